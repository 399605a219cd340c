// Sand that the wind carries.
#ifndef WLK_GROUND_SAND_H
#define WLK_GROUND_SAND_H

#include "base/system.h"

extern const wlk_system wlk_sand_system;

WLK_API bool wlk_sand_blows(const wlk_world *world);

#endif
