// The water's chunk of a save.
#include "astro/clock.h"
#include "base/archive_limits.h"
#include "base/grid_archive.h"
#include "base/maths.h"
#include "ground/water/state.h"

#define LARGEST_WORD (2 * WALL_M)
#define LARGEST_SUM 1e15f

// In a tile that the step passes over, these fields hold what nothing will read.
static void transfer_half_step(wlk_archive *archive, const water_state *state, float *words) {
    const water_fields *fields = &state->basin.fields;
    const grid_shape shape = state->basin.grid->shape;
    const int starts[] = {fields->flux_east, fields->flux_south,  fields->had, // erosion uses these three
                          fields->carried,   fields->pushed_east, fields->pushed_south};
    bool is_eroding = false;
    const wlk_bands half = wlk_water_half_stepped(state, &is_eroding);
    const size_t count = is_eroding ? 3 : WLK_COUNT_OF(starts);
    const float *admitted = words + basin_plane(&state->basin, is_eroding ? TILE_ERODING : TILE_NEAR);
    const bool is_stepping = words[basin_plane(&state->basin, TILE_STEP) + tile_index(shape, 0, 0)] != 0;
    const wlk_bands bands = is_stepping || is_eroding ? half : (wlk_bands){0, 0};
    for (int band = bands.first; band < bands.end; band++) {
        for (int across = 0; across < tiles_across(shape); across++) {
            float *corner = words + column_index(shape, across * TILE_COLUMNS, band * TILE_ROWS);
            for (size_t i = 0; i < count && admitted[tile_index(shape, across, band)] != 0; i++) {
                wlk_archive_patch(archive, (word_patch){corner + starts[i], TILE_COLUMNS, TILE_ROWS, shape.row_step},
                                  -LARGEST_WORD, LARGEST_WORD);
            }
        }
    }
}

// The kernels multiply by the planes that are flags.
static void transfer_tiles(wlk_archive *archive, grid_shape shape, float *tiles) {
    for (int plane = 0; plane < TILE_PLANES; plane++) {
        const bool is_flag = plane == TILE_FLOWING || plane == TILE_ERODING;
        wlk_archive_planes(archive, shape, tiles + tile_plane(shape, 0, plane), 1, is_flag ? 0 : -LARGEST_SUM,
                           is_flag ? 1 : LARGEST_SUM);
    }
}

static void transfer_sums(wlk_archive *archive, grid_shape shape, float *sums) {
    _Static_assert(SUM_MOVING == SUM_PLANES - 1, "the plane that counts tiles comes last");
    wlk_archive_planes(archive, shape, sums, SUM_MOVING, -LARGEST_SUM, LARGEST_SUM);
    wlk_archive_planes(archive, shape, sums + tile_plane(shape, 0, SUM_MOVING), 1, 0, 1);
}

static void transfer_grid(wlk_archive *archive, const water_state *state, float *words) {
    const water_fields *fields = &state->basin.fields;
    const grid_shape shape = state->basin.grid->shape;
    const float most = LARGEST_WORD;
    const limited_field cells[] = {
        {fields->open, 0, 1},
        {fields->springs, 0, most},
        {fields->depth, 0, most},
        {fields->load, 0, most},
        {fields->held_loose, 0, most},
        {fields->supply, -most, most},
        {fields->bed, -most, most},
        {fields->moved, -most, most},
        {fields->east, -most, most},
        {fields->south, -most, most},
        {fields->rest, -most, most},
        {fields->rock, -most, most},
        {fields->held_height, -most, most},
    };
    wlk_archive_fields(archive, shape, words, cells, WLK_COUNT_OF(cells));
    wlk_archive_planes(archive, shape, words + fields->sky, FALL_PLANES, -LARGEST_SKY, LARGEST_SKY);
    transfer_tiles(archive, shape, words + fields->tiles);
    transfer_sums(archive, shape, words + fields->tallies);
    transfer_sums(archive, shape, words + fields->budget);
    transfer_sums(archive, shape, words + fields->held);
    if (archive->status == WLK_OK) {
        transfer_half_step(archive, state, words);
    }
}

static void transfer_round(wlk_archive *archive, water_state *state, int64_t now) {
    water_round *round = &state->round;
    wlk_archive_u32(archive, &round->ticks, LONGEST_ROUND_TICKS);
    if (round->ticks > 0) {
        wlk_archive_i64(archive, &round->start, now - round->ticks + 1, now);
        wlk_archive_u32(archive, &round->repeats, MOST_REPEATS);
        wlk_archive_u32(archive, &round->slots, MOST_SLOTS);
        wlk_archive_u32(archive, &round->done, wlk_water_jobs(state));
        wlk_archive_float(archive, &round->seconds, 0, 1e5f);
    }
}

void wlk_water_transfer(wlk_world *world, wlk_archive *archive) {
    water_state *state = water_of(world);
    bool has_grid = state->basin.grid != NULL;
    if (wlk_reading(archive)) {
        state->basin.land = wlk_water_land(world);
    }
    wlk_water_transfer_sources(world, archive);
    wlk_archive_double(archive, &state->in_m3, -WLK_LARGEST_TOTAL, WLK_LARGEST_TOTAL);
    wlk_archive_double(archive, &state->out_m3, -WLK_LARGEST_TOTAL, WLK_LARGEST_TOTAL);
    wlk_archive_bool(archive, &has_grid);
    if (wlk_reading(archive) && archive->status == WLK_OK && has_grid && !water_settings_of(world)->enabled) {
        archive->status = wlk_fail(WLK_BAD_FORMAT, "it has water, though that is off");
    }
    if (has_grid && wlk_overlay_transfer_size(archive, &state->basin.land, "water") && wlk_reading(archive)) {
        wlk_archive_keep(archive, wlk_water_allocate(world));
    }
    wlk_erosion_transfer(archive, &state->erosion, has_grid);
    if (!has_grid || archive->status != WLK_OK) {
        return;
    }
    wlk_archive_float(archive, &state->most_melt_ms, 0, 1);
    wlk_archive_float(archive, &state->evaporation_ms, 0, 1);
    wlk_archive_bool(archive, &state->has_springs);
    wlk_archive_bool(archive, &state->is_quiet);
    wlk_archive_double(archive, &state->soaked_m3, 0, WLK_LARGEST_TOTAL);
    wlk_archive_u64(archive, &state->digest);
    transfer_round(archive, state, wlk_clocks_of(world).ticks);
    if (archive->is_brief || archive->status != WLK_OK) {
        return;
    }
    float *words = wlk_shared_grid_whole(state->basin.grid);
    if (wlk_archive_keep(archive, words ? WLK_OK : WLK_PENDING) && words) {
        transfer_grid(archive, state, words);
    }
    if (wlk_reading(archive)) {
        wlk_water_take_melt(world);
    }
}
