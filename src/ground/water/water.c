// The water as a system: its settings, and what it does when time passes and the land changes.
#include "astro/clock.h"
#include "base/maths.h"
#include "base/shortage.h"
#include "ground/water/state.h"

static const wlk_setting SETTINGS[] = {
    {"water.enabled", offsetof(water_settings, enabled), WLK_SETTING_FLAG, "true",
     .help = "Whether water flows over the terrain. Turning it off takes all water away", .takes_long = true},
    {"water.resolution", offsetof(water_settings, resolution), WLK_SETTING_INTEGER, WLK_AUTO,
     "The most cells along the water's longer side; auto is the terrain's, up to 2048. A change starts the water "
     "afresh",
     .min = 16, .max = LARGEST_OVERLAY_SIDE, .takes_long = true},
    {"water.manning_n", offsetof(water_settings, manning_n), WLK_SETTING_NUMBER, "0.035",
     "The bed's roughness: 0.012 for concrete, 0.1 for dense brush", .min = 0, .max = 1},
    {"water.boundary", offsetof(water_settings, boundary), WLK_SETTING_CHOICE, "open",
     "Whether water runs off the terrain's edges, or they are walls", .choices = "open|closed"},
    {"water.infiltration_mm_h", offsetof(water_settings, infiltration_mm_h), WLK_SETTING_NUMBER, "6",
     "How fast water soaks into the ground; lighter rain makes no streams", .unit = "mm/h", .min = 0, .max = 1e4},
    {"water.evaporation", offsetof(water_settings, evaporation), WLK_SETTING_FLAG, "true",
     .help = "Whether sun and wind take water away"},
    {"water.pace", offsetof(water_settings, pace), WLK_SETTING_NUMBER, "1",
     "The water's seconds in one of motion time; 0 holds it still", .min = 0, .max = 3600},
    {"water.level_m", offsetof(water_settings, level_m), WLK_SETTING_NUMBER, WLK_AUTO,
     "Floods the land below this height, and holds it back at open edges; auto for none. A change replaces the water",
     .unit = "m", .min = -1e5, .max = 1e5, .takes_long = true},
    {"water.start", offsetof(water_settings, start), WLK_SETTING_CHOICE, "dry",
     "The land starts dry, with its lakes full, or with its rivers running too. A change replaces the water",
     .choices = "dry|lakes|rivers", .takes_long = true},
    {"water.runoff_mm_h", offsetof(water_settings, runoff_mm_h), WLK_SETTING_NUMBER, "0.2",
     "What the land gives to the rivers of water.start: 1 in a wet season, 10 in spate. A change replaces their "
     "water",
     .unit = "mm/h", .min = 0, .max = 1000, .takes_long = true},
};

const water_basin *wlk_water_basin(const wlk_world *world) {
    return &water_of(world)->basin;
}

// Of a world with no grid.
static wlk_status begin(wlk_world *world) {
    water_state *state = water_of(world);
    height_grid terrain;
    state->terrain_revision = wlk_terrain_grid(world, &terrain);
    state->basin.land = wlk_water_land(world);
    state->skip = (water_skip){0};
    const wlk_status status = wlk_water_start(world);
    return status == WLK_OK && state->source_count > 0 && water_settings_of(world)->enabled ? wlk_water_wake(world)
                                                                                            : status;
}

static void destroy(wlk_world *world) {
    wlk_water_release(world);
    wlk_release(&world->allocator, water_of(world)->sources);
}

static wlk_status change(wlk_world *world, const char *name) {
    water_state *state = water_of(world);
    const bool is_start = strcmp(name, "water.level_m") == 0 || strcmp(name, "water.start") == 0 ||
                          (strcmp(name, "water.runoff_mm_h") == 0 && water_settings_of(world)->start == START_RIVERS);
    const height_grid land = wlk_water_land(world);
    const bool is_resized =
        strcmp(name, "water.resolution") == 0 && grid_cells(&land) != grid_cells(&state->basin.land);
    if (is_resized ||
        (strcmp(name, "water.enabled") == 0 && !(state->basin.grid && water_settings_of(world)->enabled))) {
        wlk_water_drain(world);
        wlk_go_without(world, begin(world)); // with no memory, it begins dry
    }
    if (state->basin.grid && strcmp(name, "water.boundary") == 0) {
        wlk_water_lay_ring(world);
    }
    return is_start ? wlk_water_start(world) : WLK_OK;
}

static void follow_terrain(wlk_world *world) {
    water_state *state = water_of(world);
    grid_region edit;
    const terrain_news news = wlk_terrain_news(world, &state->terrain_revision, &edit);
    if (news == TERRAIN_REPLACED) {
        wlk_water_release(world);
        state->source_count = 0;
        state->in_m3 = state->out_m3 = 0;
        state->erosion = (erosion_state){0};
        wlk_go_without(world, begin(world));
    } else if (news == TERRAIN_EDITED && state->basin.grid) {
        wlk_water_lay_bed(world, wlk_overlay_touched(world, edit, &state->basin.land));
    }
}

static void follow(wlk_world *world) {
    follow_terrain(world);
    wlk_water_take_melt(world);
}

static void tick(wlk_world *world, int64_t ticks) {
    water_state *state = water_of(world);
    const int64_t now = wlk_clocks_of(world).ticks;
    follow_terrain(world);
    if (ticks == 0 || state->basin.land.width == 0 || !water_settings_of(world)->enabled) {
        return;
    }
    wlk_water_catch_up(world);
    if (state->basin.grid) {
        wlk_water_work(world, now - ticks, now);
    }
    wlk_water_take_melt(world);
    if (now % WLK_TICKS_PER_SECOND == 0) {
        if (state->basin.grid) {
            wlk_water_keep_checkpoints(world);
        }
        wlk_water_read_sky(world);
    }
}

static void refresh(wlk_world *world) {
    water_state *state = water_of(world);
    if (state->basin.grid) {
        wlk_shared_grid_receive(state->basin.grid);
        wlk_warm_a_little(state->cold, sizeof state->cold / sizeof *state->cold);
    }
}

static void succeed(wlk_world *world, wlk_world *old) {
    water_state *state = water_of(world);
    height_grid terrain;
    state->terrain_revision = wlk_terrain_grid(world, &terrain);
    if (state->basin.grid) {
        wlk_shared_grid_move(state->basin.grid, &world->executor);
        wlk_shared_grid_publish(state->basin.grid, wlk_clocks_of(world).ticks);
    }
    (void)old;
}

static void transfer(wlk_world *world, wlk_archive *archive) {
    wlk_water_transfer_skip(world, archive);
    wlk_water_transfer(world, archive);
}

static const wlk_command *const COMMANDS[] = {&wlk_water_source_command, &wlk_water_settle_command, NULL};

const wlk_system wlk_water_system = {
    WLK_SYSTEM_SETTINGS(SETTINGS, water_settings),
    .state_bytes = sizeof(water_state),
    .create = begin,
    .destroy = destroy,
    .change = change,
    .after_command = follow,
    .reshaped = follow_terrain,
    .tick = tick,
    .tick_stride = WLK_TICKS_PER_SECOND,
    .elapse = wlk_water_elapse,
    .refresh = refresh,
    .tag = "WATR",
    .version = 1,
    .transfer = transfer,
    .succeed = succeed,
    .commands = COMMANDS,
    .develop = wlk_water_settle,
};
