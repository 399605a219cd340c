// --export: grids of the world, as files. Both calls do nothing without the option.
#ifndef APP_ROWS_EXPORT_H
#define APP_ROWS_EXPORT_H

#include "cli/options.h"
#include <welkin/world.h>

// Finds before a run what would fail at its end.
wlk_status export_check(const arguments *args, const wlk_world *world);
wlk_status export_write(const arguments *args, const wlk_world *world);

// The parts of a reading that the world must be settled for.
uint32_t export_parts(const arguments *args);

#endif
