// The mantle as a system: its settings, and what it does when time passes and the land changes.
#include "astro/clock.h"
#include "base/shortage.h"
#include "ground/mantle/state.h"
#include "ground/surface.h"

static const wlk_setting SETTINGS[] = {
    {"snow.resolution", offsetof(mantle_settings, resolution), WLK_SETTING_INTEGER, WLK_AUTO,
     "The most cells of snow and wetness along the terrain's longer side; auto is the terrain's, up to 2048. A change "
     "lays both evenly",
     .min = 16, .max = LARGEST_OVERLAY_SIDE, .takes_long = true},
    {"snow.drift", offsetof(mantle_settings, drift), WLK_SETTING_NUMBER, "1",
     "Scales how much snow the wind moves over a terrain", .min = 0, .max = 100},
};

const mantle_grid *wlk_mantle_of(const wlk_world *world) {
    return &mantle_of(world)->mantle;
}

static wlk_status change(wlk_world *world, const char *name) {
    const height_grid land = wlk_overlay_land(world, mantle_settings_of(world)->resolution);
    const bool is_resized =
        strcmp(name, "snow.resolution") == 0 && grid_cells(&land) != grid_cells(&mantle_of(world)->mantle.land);
    if (is_resized || strncmp(name, INITIAL_SNOW, strlen(INITIAL_SNOW)) == 0) {
        wlk_go_without(world, wlk_mantle_restart(world)); // with no memory, it starts bare
    }
    return WLK_OK;
}

static void after_command(wlk_world *world) {
    wlk_mantle_follow_terrain(world);
    if (mantle_of(world)->has_skipped) {
        wlk_mantle_learn(world);
    }
}

static void tick(wlk_world *world, int64_t ticks) {
    wlk_mantle_follow_terrain(world);
    if (ticks > 0 && mantle_of(world)->mantle.grid) {
        wlk_mantle_work(world, ticks);
        wlk_mantle_keep_checkpoints(world);
    }
}

static void refresh(wlk_world *world) {
    mantle_state *state = mantle_of(world);
    if (state->mantle.grid) {
        wlk_shared_grid_receive(state->mantle.grid);
        wlk_warm_a_little(state->cold, sizeof state->cold / sizeof *state->cold);
    }
}

static void succeed(wlk_world *world, wlk_world *old) {
    mantle_state *state = mantle_of(world);
    height_grid terrain;
    state->terrain_revision = wlk_terrain_grid(world, &terrain);
    state->known_revision += mantle_of(old)->known_revision + 1;
    if (state->mantle.grid) {
        wlk_shared_grid_move(state->mantle.grid, &world->executor);
        wlk_shared_grid_publish(state->mantle.grid, wlk_clocks_of(world).ticks);
    }
}

const wlk_system wlk_mantle_system = {
    WLK_SYSTEM_SETTINGS(SETTINGS, mantle_settings),
    .state_bytes = sizeof(mantle_state),
    .create = wlk_mantle_restart,
    .destroy = wlk_mantle_release,
    .change = change,
    .after_command = after_command,
    .reshaped = wlk_mantle_follow_terrain,
    .tick = tick,
    .tick_stride = WLK_TICKS_PER_SECOND,
    .elapse = wlk_mantle_elapse,
    .refresh = refresh,
    .tag = "MANT",
    .version = 1,
    .transfer = wlk_mantle_transfer,
    .succeed = succeed,
};
