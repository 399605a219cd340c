#include "world/systems.h"

#include "astro/clock.h"
#include "astro/daylight.h"
#include "astro/events.h"
#include "astro/luminaries.h"
#include "astro/place.h"
#include "astro/seasons.h"
#include "astro/sunrise.h"
#include "base/maths.h"
#include "base/shortage.h"
#include "ground/breeze/breeze.h"
#include "ground/erosion/erosion.h"
#include "ground/makeup/makeup.h"
#include "ground/mantle/mantle.h"
#include "ground/paths/paths.h"
#include "ground/rocks/rocks.h"
#include "ground/sand/sand.h"
#include "ground/shelter/blockers.h"
#include "ground/surface.h"
#include "ground/terrain.h"
#include "ground/trails/trails.h"
#include "ground/voxels/voxels.h"
#include "ground/water/water.h"
#include "ground/waves/waves.h"
#include "weather/biomes.h"
#include "weather/climate/climate.h"
#include "weather/clouds/clouds.h"
#include "weather/clouds/local.h"
#include "weather/clouds/paint.h"
#include "weather/fog/extinction.h"
#include "weather/fog/showers.h"
#include "weather/history.h"
#include "weather/lightning/strikes.h"
#include "weather/presets.h"
#include "weather/record/record.h"
#include "weather/regional.h"
#include "weather/storms/fronts.h"
#include "weather/storms/storms.h"
#include "weather/timeline.h"
#include "weather/volumes/own.h"
#include "weather/volumes/survey.h"
#include "weather/wind/focus.h"
#include "weather/wind/gusts.h"
#include "weather/zones.h"
#include "world/air.h"
#include "world/fall_look.h"
#include "world/ground_look.h"
#include "world/heavens.h"
#include "world/lockstep.h"
#include "world/plant_look.h"
#include "world/shafts.h"
#include "world/sights.h"
#include "world/water_look.h"

const wlk_system *const wlk_systems[] = {
    &wlk_seed_system,          // what all randomness comes from
    &wlk_shortage_system,      // whether a tick has gone without memory
    &wlk_place_system,         // latitude, longitude, elevation and time zone
    &wlk_clock_system,         // ticks before the rest, which then read the new time
    &wlk_events_system,        // the queue that a host polls
    &wlk_presets_system,       // weather by name
    &wlk_climate_system,       // three sources of weather...
    &wlk_biome_system,         //
    &wlk_record_system,        //
    &wlk_regional_system,      // ...and the director, which makes that of the whole place
    &wlk_timeline_system,      // a forecast copies the systems as far as this one
    &wlk_terrain_system,       // the ground, which the place follows
    &wlk_makeup_system,        // its detail, and where it is rock, scree or sand
    &wlk_paths_system,         // a game's tracks and roads
    &wlk_rocks_system,         // which keep off them
    &wlk_zones_system,         // regions with weather of their own
    &wlk_paint_system,         // where cloud may be
    &wlk_fronts_system,        // lines that a game sends across the land
    &wlk_storms_system,        // the grid of the lowest air, and its cells
    &wlk_clouds_system,        // their shapes and their drift
    &wlk_own_clouds_system,    // those that a game adds
    &wlk_local_weather_system, // the maps of cover and steady rain
    &wlk_showers_system,       // the rain that hangs in the air...
    &wlk_shafts_system,        // ...and its shafts under the cells
    &wlk_fog_system,           // its depth and its patches
    &wlk_thunder_system,       // on its way to the listener
    &wlk_lightning_system,     // strikes, from the storms or the weather
    &wlk_bolt_cues_system,     // those of the timeline
    &wlk_flashes_system,       // the limit on their flashing
    &wlk_history_system,       // the last days
    &wlk_seasons_system,       // the event of their turning
    &wlk_sunrise_system,       // and those of the sun
    &wlk_focus_system,         // where what is local lives
    &wlk_gusts_system,         // bands and eddies
    &wlk_blockers_system,      // a game's roofs and walls
    &wlk_voxels_system,        // the tops of its voxels
    &wlk_breeze_system,        // the fine wind round the focus
    &wlk_surface_system,       // wetness and snow on level ground
    &wlk_mantle_system,        // and in each cell of a terrain
    &wlk_erosion_system,       // what the water does to the land
    &wlk_water_system,         // floods, rivers and lakes
    &wlk_sand_system,          // what the wind carries
    &wlk_trails_system,        // what feet and wheels leave
    &wlk_waves_system,         // those that contacts make round the focus
    &wlk_body_survey_system,   // storm clouds and a game's own, for queries
    &wlk_air_system,           // the air at a point
    &wlk_lockstep_system,      // a server's or a client's commands
    &wlk_luminaries_system,    // the sun and the moon, placed by hand
    &wlk_daylight_system,      // a town's glow
    &wlk_sights_system,        // rainbows, halos and the aurora
    &wlk_heavens_system,       // the discs and the stars
    &wlk_fall_look_system,     // how precipitation is drawn
    &wlk_ground_look_system,   // and stone
    &wlk_plant_look_system,    // and what grows
    &wlk_water_look_system,    // and water
    &wlk_terrain_file_system,  // settings for welkin-io
    &wlk_picture_system,       // settings for welkin-render
};

const size_t wlk_system_count = WLK_COUNT_OF(wlk_systems);

_Static_assert(WLK_COUNT_OF(wlk_systems) <= WLK_MOST_SYSTEMS, "raise WLK_MOST_SYSTEMS");
