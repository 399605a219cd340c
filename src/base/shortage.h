// A tick cannot be taken back. A system that gets no memory in one goes without, and the world has then left the course
// that other machines take. It is noted here, for lockstep to tell the host.
#ifndef WLK_BASE_SHORTAGE_H
#define WLK_BASE_SHORTAGE_H

#include "base/system.h"

extern const wlk_system wlk_shortage_system;

// For the status of work on the shared state, whose failure no caller will hear of.
void wlk_go_without(wlk_world *world, wlk_status status);

// Whether memory has been gone without since this was last asked.
bool wlk_shortage_take(wlk_world *world);

#endif
