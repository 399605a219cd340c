// The water's chunk of a save. Its grid goes cell by cell, so that the layout in memory may change.
#include "astro/clock.h"
#include "base/maths.h"
#include "ground/water/state.h"

#include <float.h>

#define LARGEST_WORD (2 * WALL_M)
#define LARGEST_SUM 1e15f

// A rectangle of words.
typedef struct word_patch {
    float *first;
    int columns, rows, row_step;
} word_patch;

// In runs: a count of zeros, a count of other values, and those.
static void transfer_row(wlk_archive *archive, float *words, uint32_t count, float least, float most) {
    for (uint32_t at = 0; at < count && archive->status == WLK_OK;) {
        uint32_t zeros = 0;
        uint32_t others = 0;
        while (!wlk_reading(archive) && at + zeros < count && floatBitsToUint(words[at + zeros]) == 0) {
            zeros++;
        }
        while (!wlk_reading(archive) && at + zeros + others < count &&
               floatBitsToUint(words[at + zeros + others]) != 0) {
            others++;
        }
        wlk_archive_u32(archive, &zeros, count - at);
        wlk_archive_u32(archive, &others, count - at - zeros);
        for (uint32_t i = at + zeros; i < at + zeros + others; i++) {
            wlk_archive_float(archive, &words[i], least, most);
        }
        at += zeros + others;
    }
}

static void transfer_patch(wlk_archive *archive, word_patch patch, float least, float most) {
    for (ptrdiff_t row = 0; row < patch.rows; row++) {
        transfer_row(archive, patch.first + row * patch.row_step, (uint32_t)patch.columns, least, most);
    }
}

static void transfer_cells(wlk_archive *archive, grid_shape shape, float *field, float least) {
    transfer_patch(archive, (word_patch){field + column_index(shape, 0, 0), shape.columns, shape.rows, shape.row_step},
                   least, LARGEST_WORD);
}

static void transfer_planes(wlk_archive *archive, grid_shape shape, float *field, int planes) {
    const int words = tile_plane(shape, 0, 1);
    transfer_patch(archive, (word_patch){field, words, planes, words}, -LARGEST_SUM, LARGEST_SUM);
}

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
                transfer_patch(archive, (word_patch){corner + starts[i], TILE_COLUMNS, TILE_ROWS, shape.row_step},
                               -LARGEST_WORD, LARGEST_WORD);
            }
        }
    }
}

static void transfer_grid(wlk_archive *archive, const water_state *state, float *words) {
    const water_fields *fields = &state->basin.fields;
    const grid_shape shape = state->basin.grid->shape;
    const int unsigned_fields[] = {fields->open, fields->springs, fields->depth, fields->load, fields->held_loose};
    const int signed_fields[] = {fields->supply, fields->bed,  fields->moved, fields->east,
                                 fields->south,  fields->rest, fields->rock,  fields->held_height};
    for (size_t i = 0; i < WLK_COUNT_OF(unsigned_fields); i++) {
        transfer_cells(archive, shape, words + unsigned_fields[i], 0);
    }
    for (size_t i = 0; i < WLK_COUNT_OF(signed_fields); i++) {
        transfer_cells(archive, shape, words + signed_fields[i], -LARGEST_WORD);
    }
    transfer_planes(archive, shape, words + fields->sky, SKY_PLANES);
    transfer_planes(archive, shape, words + fields->tiles, TILE_PLANES);
    transfer_planes(archive, shape, words + fields->tallies, SUM_PLANES);
    transfer_planes(archive, shape, words + fields->budget, SUM_PLANES);
    transfer_planes(archive, shape, words + fields->held, SUM_PLANES);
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

// The grid's size follows from the terrain and the settings, but is saved so that a mismatch shows.
static void transfer_size(wlk_world *world, wlk_archive *archive) {
    const height_grid *land = &water_of(world)->basin.land;
    uint32_t sides[2] = {land->width, land->height};
    wlk_archive_u32(archive, &sides[0], LARGEST_WATER_SIDE);
    wlk_archive_u32(archive, &sides[1], LARGEST_WATER_SIDE);
    if (wlk_reading(archive) && archive->status == WLK_OK) {
        const bool fits = sides[0] == land->width && sides[1] == land->height && land->width > 0;
        wlk_archive_keep(archive, fits
                                      ? wlk_water_allocate(world)
                                      : wlk_fail(WLK_BAD_FORMAT, "water of %u by %u cells does not go with the terrain",
                                                 (unsigned)sides[0], (unsigned)sides[1]));
    }
}

void wlk_water_transfer(wlk_world *world, wlk_archive *archive) {
    water_state *state = water_of(world);
    bool has_grid = state->basin.grid != NULL;
    if (wlk_reading(archive)) {
        state->basin.land = wlk_water_land(world);
    }
    wlk_water_transfer_sources(world, archive);
    wlk_archive_double(archive, &state->in_m3, -DBL_MAX, DBL_MAX);
    wlk_archive_double(archive, &state->out_m3, -DBL_MAX, DBL_MAX);
    wlk_archive_bool(archive, &has_grid);
    if (has_grid) {
        transfer_size(world, archive);
    }
    wlk_erosion_transfer(archive, &state->erosion, has_grid);
    if (!has_grid || archive->status != WLK_OK) {
        return;
    }
    wlk_archive_float(archive, &state->melt_ms, 0, 1);
    wlk_archive_float(archive, &state->evaporation_ms, 0, 1);
    wlk_archive_bool(archive, &state->has_springs);
    wlk_archive_bool(archive, &state->is_quiet);
    wlk_archive_double(archive, &state->soaked_m3, 0, DBL_MAX);
    wlk_archive_u64(archive, &state->digest);
    transfer_round(archive, state, wlk_clocks_of(world).ticks);
    if (archive->is_brief || archive->status != WLK_OK) {
        return;
    }
    float *words = wlk_shared_grid_whole(state->basin.grid);
    if (wlk_archive_keep(archive, words ? WLK_OK : WLK_PENDING) && words) {
        transfer_grid(archive, state, words);
    }
}
