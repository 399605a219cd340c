#include "world/systems.h"

#include "astro/clock.h"
#include "astro/place.h"
#include "base/maths.h"
#include "ground/terrain.h"
#include "weather/clouds/clouds.h"
#include "weather/regional.h"

const wlk_system *const wlk_systems[] = {
    &wlk_seed_system,         // what all randomness comes from
    &wlk_place_system,        // latitude, longitude, elevation and time zone
    &wlk_terrain_system,      // the ground, which the place follows
    &wlk_clock_system,        // ticks before the rest, which then read the new time
    &wlk_regional_system,     // the weather of the whole place
    &wlk_clouds_system,       // their shapes and their drift
    &wlk_terrain_file_system, // settings for welkin-io
    &wlk_picture_system,      // settings for welkin-render
};

const size_t wlk_system_count = WLK_COUNT_OF(wlk_systems);

_Static_assert(WLK_COUNT_OF(wlk_systems) <= WLK_MOST_SYSTEMS, "raise WLK_MOST_SYSTEMS");
