// Live erosion: its settings, its part in the water's rounds and checkpoints, and its budget.
#include "astro/clock.h"
#include "base/archive_limits.h"
#include "base/sized.h"
#include "ground/erosion/kernels.h"
#include "ground/voxels/voxels.h"
#include "ground/water/state.h"

enum {
    FOLDING_TICKS = CHECKPOINT_TICKS / 2, // from the recall to the next checkpoint
    FASTEST_PACE = 1000,
};

static const float FOLDED_M = 0.01f; // the least change that the terrain follows while there is water

typedef struct erosion_settings {
    bool enabled;
    double pace;
} erosion_settings;

static const wlk_setting SETTINGS[] = {
    {"erosion.enabled", offsetof(erosion_settings, enabled), WLK_SETTING_FLAG, "true",
     .help = "Whether flowing water wears the terrain while the world runs. A bake does not need it"},
    {"erosion.pace", offsetof(erosion_settings, pace), WLK_SETTING_NUMBER, "1",
     "How many times faster than in nature the land wears while the world runs", .min = 0, .max = FASTEST_PACE},
};

static void run(const wlk_world *world, const wlk_grid_kernel *kernel, wlk_tile_gates gates, wlk_bands bands) {
    const water_basin *basin = &water_of(world)->basin;
    const water_numbers numbers = wlk_water_numbers(world);
    wlk_shared_grid_run(basin->grid, kernel, &basin->fields, &numbers, gates, bands);
}

void wlk_erosion_work(wlk_world *world, wlk_bands bands) {
    const water_basin *basin = &water_of(world)->basin;
    const int eroding = basin_plane(basin, TILE_ERODING);
    if (bands.first == 0) {
        run(world, &wlk_erosion_admit, (wlk_tile_gates){0}, wlk_all_bands(basin->grid));
    }
    run(world, &wlk_erosion_weigh, (wlk_tile_gates){.tiles = eroding},
        (wlk_bands){bands.first == 0 ? 0 : bands.first + 1, bands.end + 1});
    run(world, &wlk_erosion_apply, (wlk_tile_gates){.tiles = eroding, .notes = basin_plane(basin, TILE_CHANGED)},
        bands);
    run(world, &wlk_erosion_audit, (wlk_tile_gates){.tiles = eroding}, bands);
}

void wlk_erosion_settle(wlk_world *world) {
    const water_state *state = water_of(world);
    const wlk_bands all = wlk_all_bands(state->basin.grid);
    if (state->erosion.pace > 0) {
        run(world, &wlk_erosion_settle_load, (wlk_tile_gates){.notes = basin_plane(&state->basin, TILE_CHANGED)}, all);
        run(world, &wlk_erosion_audit, (wlk_tile_gates){0}, all);
    }
}

void wlk_erosion_begin_round(wlk_world *world) {
    const erosion_settings *settings = wlk_system_settings(world, &wlk_erosion_system);
    water_state *state = water_of(world);
    const bool is_on = settings->enabled && (float)settings->pace >= SLOWEST_EROSION_PACE &&
                       wlk_water_has_own_cells(world) && !wlk_voxels_are_ground(world);
    const float pace = is_on ? (float)settings->pace : 0;
    if (pace != state->erosion.pace) {
        wlk_erosion_settle(world);
        state->erosion.pace = pace;
        state->erosion.has_run = true;
    }
}

void wlk_erosion_hold(wlk_world *world) {
    water_state *state = water_of(world);
    const water_basin *basin = &state->basin;
    if (state->erosion.has_run) {
        const int worn = tile_plane(basin->grid->shape, basin->fields.tallies, SUM_WEAR);
        run(world, &wlk_erosion_hold_ground, (wlk_tile_gates){.tiles = worn}, wlk_all_bands(basin->grid));
    }
    state->erosion.folding = FOLDING_NOTHING;
    state->erosion.fold = (terrain_fold){0};
}

static held_ground recalled(const water_basin *basin, float least_m) {
    const float *words = wlk_shared_grid_recall(basin->grid);
    const grid_shape shape = basin->grid->shape;
    return (held_ground){shape, words + basin->fields.held_height, words + basin->fields.held_loose,
                         words + tile_plane(shape, basin->fields.held, SUM_WEAR), least_m};
}

void wlk_erosion_look_back(wlk_world *world, bool may_retire) {
    water_state *state = water_of(world);
    const held_ground held = recalled(&state->basin, 0);
    float wear = 0;
    for (int tile = 0; tile < tile_plane(held.shape, 0, 1); tile++) {
        wear = most(held.tiles[tile], wear);
    }
    const bool has_ended = may_retire && (wear < WEAR_GOES_ON || state->erosion.pace == 0);
    state->erosion.folding = wear == 0 ? FOLDING_NOTHING : (has_ended ? FOLDING_ALL : FOLDING_CHANGES);
}

// The water must not take these edits for a game's, since its bed has them already.
static void fold(wlk_world *world, float least_m, uint32_t share, uint32_t shares) {
    water_state *state = water_of(world);
    height_grid terrain;
    if (wlk_terrain_grid(world, &terrain) != state->terrain_revision || !wlk_water_has_own_cells(world)) {
        state->erosion.fold.has_gaps = true;
        return;
    }
    const held_ground held = recalled(&state->basin, least_m);
    wlk_fold_share(world, &state->erosion.fold, &held, share, shares);
    state->terrain_revision = wlk_terrain_grid(world, &terrain);
    WLK_SYSTEMS_CALL(world, reshaped, world)
}

void wlk_erosion_fold_now(wlk_world *world) {
    fold(world, 0, 0, 1);
}

static uint32_t stride(const wlk_world *world) {
    const water_state *state = water_of(world);
    return state->erosion.folding != FOLDING_NOTHING ? wlk_fold_stride(state->basin.grid->shape, FOLDING_TICKS) : 0;
}

// The last share is in the checkpoint's own tick, before the water has its turn.
static void tick(wlk_world *world, int64_t ticks) {
    const uint32_t every = stride(world);
    const int64_t now = wlk_clocks_of(world).ticks;
    if (ticks > 0 && every > 0 && now % every == 0) {
        fold(world, water_of(world)->erosion.folding == FOLDING_ALL ? 0 : FOLDED_M,
             (uint32_t)((now - 1) % FOLDING_TICKS) / every, FOLDING_TICKS / every);
    }
}

const wlk_system wlk_erosion_system = {
    WLK_SYSTEM_SETTINGS(SETTINGS, erosion_settings),
    .tick = tick,
    .stride = stride,
};

static wlk_erosion_budget budget_with(const water_state *state, const float *sums) {
    const erosion_state *erosion = &state->erosion;
    wlk_erosion_budget budget = {sizeof budget, .lifted_m3 = erosion->lifted_m3, .laid_m3 = erosion->laid_m3,
                                 .gone_m3 = erosion->gone_m3};
    if (sums) {
        budget.lifted_m3 += wlk_water_summed_m3(&state->basin, sums, SUM_LIFTED, 2);
        budget.laid_m3 += wlk_water_summed_m3(&state->basin, sums, SUM_LAID, 2);
        budget.suspended_m3 = wlk_water_summed_m3(&state->basin, sums, SUM_SUSPENDED, 1);
        budget.gone_m3 += wlk_water_summed_m3(&state->basin, sums, SUM_GONE, 2);
    }
    return budget;
}

void wlk_erosion_retire(wlk_world *world, const float *held) {
    water_state *state = water_of(world);
    const wlk_erosion_budget budget = budget_with(state, held);
    state->erosion.lifted_m3 = budget.lifted_m3;
    state->erosion.laid_m3 = budget.laid_m3;
    state->erosion.gone_m3 = budget.gone_m3 + budget.suspended_m3;
}

wlk_status wlk_world_erosion_budget(const wlk_world *world, wlk_erosion_budget *budget) {
    if (!world) {
        return wlk_fail_null("world");
    }
    const water_basin *basin = &water_of(world)->basin;
    const wlk_erosion_budget found =
        budget_with(water_of(world), basin->grid ? wlk_shared_grid_shown(basin->grid, basin->fields.budget) : NULL);
    return WLK_WRITE_SIZED(wlk_erosion_budget, budget, &found);
}

void wlk_erosion_transfer(wlk_archive *archive, erosion_state *state, bool has_grid) {
    wlk_archive_double(archive, &state->lifted_m3, -WLK_LARGEST_TOTAL, WLK_LARGEST_TOTAL);
    wlk_archive_double(archive, &state->laid_m3, -WLK_LARGEST_TOTAL, WLK_LARGEST_TOTAL);
    wlk_archive_double(archive, &state->gone_m3, -WLK_LARGEST_TOTAL, WLK_LARGEST_TOTAL);
    if (has_grid) {
        wlk_archive_float(archive, &state->pace, 0, FASTEST_PACE);
        wlk_archive_bool(archive, &state->has_run);
        wlk_archive_u32(archive, &state->folding, FOLDING_ALL);
        wlk_fold_transfer(archive, &state->fold);
    }
}
