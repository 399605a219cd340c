// A world from the inside, for welkin-render: its allocator and executor, and its state and settings with their types.
#ifndef WLK_WORLD_WORLD_H
#define WLK_WORLD_WORLD_H

#include "astro/clock.h"
#include "astro/place.h"
#include "base/system.h"
#include "weather/regional.h"
#include "world/picture.h"

#define WLK_LONGEST_SKIP_S (36525.0 * 86400.0)

// The steps of making a world, for loading and forecasting too. The first gives one with no system yet, of which
// wlk_world_destroy() disposes at any stage.
wlk_status wlk_world_start(const wlk_world_desc *desc, wlk_world **world);

// Brings the next of wlk_systems into being: from its chunk, or anew if that is null.
wlk_status wlk_world_add_system(wlk_world *world, wlk_archive *chunk);

// Calls the systems' `refresh` hooks, as a loaded world needs once it is whole.
void wlk_world_refresh(wlk_world *world);

// Calls the systems' `settle` hooks: the part of wlk_world_settle() that changes no shared state.
WLK_API wlk_status wlk_world_prepare(wlk_world *world);

// The calendar has been set: drops the slow step that was under way, and tells the systems.
void wlk_world_jump(wlk_world *world);

// The commands that belong to no system.
extern const wlk_command wlk_set_command, wlk_skip_command;

// Any system's command, or one of those; null if none has that name.
const wlk_command *wlk_command_named(const char *name);

#endif
