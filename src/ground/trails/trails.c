#include "astro/clock.h"
#include "base/things.h"
#include "ground/trails/state.h"

#include <string.h>

static const wlk_setting SETTINGS[] = {
    {"trails.texel_m", offsetof(trail_settings, texel_m), WLK_SETTING_NUMBER, "0.05",
     "The side of a texel of the trails; a change erases them", .unit = "m", .min = TRAIL_FINEST_TEXEL_M, .max = 0.5},
    {"trails.memory_mb", offsetof(trail_settings, memory_mb), WLK_SETTING_NUMBER, "64",
     "The most that trails may take, beyond which the oldest go", .unit = "MB", .min = 0.25, .max = 2048},
    {"trails.mud", offsetof(trail_settings, mud), WLK_SETTING_NUMBER, "1",
     "How far soaked soil turns to mud: under a walker it gives 0.5 cm at 0, 4 cm at 0.5, and 30 cm at 1", .min = 0,
     .max = 1},
};

static void destroy(wlk_world *world) {
    wlk_tiles_release(&trails_of(world)->tiles, &world->allocator);
    wlk_release(&world->allocator, trails_of(world)->imprints);
}

static wlk_status change(wlk_world *world, const char *name) {
    trails_state *state = trails_of(world);
    if (strncmp(name, "trails.", strlen("trails.")) != 0) {
        return WLK_OK;
    }
    if (state->texel_m != trail_settings_of(world)->texel_m) {
        state->texel_m = trail_settings_of(world)->texel_m;
        wlk_tiles_release(&state->tiles, &world->allocator);
    }
    while (state->tiles.count > trail_budget(world)) {
        wlk_tile_drop(&state->tiles, state->tiles.front[BY_AGE]);
    }
    trim_spares(world);
    return WLK_OK;
}

static wlk_status create(wlk_world *world) {
    trails_of(world)->texel_m = trail_settings_of(world)->texel_m;
    return WLK_OK;
}

static void transfer(wlk_world *world, wlk_archive *archive) {
    if (wlk_reading(archive)) {
        (void)create(world);
    }
    wlk_trails_transfer(world, archive);
}

static void tick(wlk_world *world, int64_t ticks) {
    const tile_store *store = &trails_of(world)->tiles;
    if (store->count == 0) {
        return;
    }
    const int64_t now = wlk_clocks_of(world).ticks;
    for (int64_t each = now - ticks + 1; each <= now && store->front[BY_SLUMP]; each++) {
        wlk_trails_slump(world, each);
    }
    if (now % WEAR_TICKS == 0) {
        wlk_trails_wear_some(world);
    }
}

static uint32_t stride(const wlk_world *world) {
    return trails_of(world)->tiles.count > 0 ? WEAR_TICKS : 0;
}

static void succeed(wlk_world *world, wlk_world *old) {
    tile_store *store = &trails_of(world)->tiles;
    trails_of(world)->host = trails_of(old)->host;
    store->revision = trails_of(old)->tiles.revision + 1;
    for (kept_tile *tile = store->front[BY_AGE]; tile; tile = tile->after[BY_AGE]) {
        tile_changed(store, tile);
    }
}

static wlk_status finish_slumping(wlk_world *world, const void *arguments) {
    (void)arguments;
    wlk_trails_finish_slumping(world);
    return WLK_OK;
}

static const wlk_command SETTLE = {"trails_settle", 0, wlk_transfer_nothing, .apply = finish_slumping,
                                   .takes_long = true};

static wlk_status develop(wlk_world *world) {
    return trails_of(world)->tiles.front[BY_SLUMP] ? wlk_command_run(world, &SETTLE, NULL) : WLK_OK;
}

const wlk_system wlk_trails_system = {
    WLK_SYSTEM_SETTINGS(SETTINGS, trail_settings),
    .state_bytes = sizeof(trails_state),
    .create = create,
    .destroy = destroy,
    .change = change,
    .after_command = wlk_trails_wear_after_skip,
    .tick = tick,
    .stride = stride,
    .elapse = wlk_trails_elapse,
    .tag = "TRLS",
    .version = 1,
    .transfer = transfer,
    .succeed = succeed,
    .commands =
        (const wlk_command *const[]){&wlk_imprint_move_command, &wlk_imprint_stamp_command, &wlk_imprint_add_command,
                                     &wlk_imprint_remove_command, &wlk_trails_clear_command, &SETTLE, NULL},
    .has_own_commands = true,
    .develop = develop,
};
