// The sand's chunk of a save.
#include "astro/clock.h"
#include "base/archive_limits.h"
#include "base/grid_archive.h"
#include "base/maths.h"
#include "ground/sand/state.h"

#define LARGEST_WORD 1e15f
#define FASTEST_WIND_MS 1e4f

// Any bits will do for these, since they are only ever taken as integers.
static void transfer_levels(wlk_archive *archive, grid_shape shape, float *field) {
    for (int row = 0; row < shape.rows; row++) {
        wlk_archive_floats(archive, field + column_index(shape, 0, row), (size_t)shape.columns);
    }
}

static void transfer_crossed(wlk_archive *archive, const sand_state *state, float *field) {
    for (uint32_t row = 0; row < state->land.height; row++) {
        float *cells = field + column_index(state->grid->shape, 0, (int)row);
        for (uint32_t column = 0; column < state->land.width; column += edge_step(&state->land, row)) {
            uint32_t bits = floatBitsToUint(cells[column]);
            wlk_archive_u32(archive, &bits, UINT32_MAX);
            if (wlk_reading(archive)) {
                memcpy(cells + column, &bits, sizeof bits);
            }
        }
    }
}

// In what differs from the level before, which is little.
static void transfer_folded(wlk_archive *archive, sand_state *state) {
    uint32_t before = UNMOVED_LEVEL;
    for (uint32_t cell = 0; cell < grid_cells(&state->land) && archive->status == WLK_OK; cell++) {
        int64_t grains = grains_between(before, state->folded[cell]);
        wlk_archive_i64(archive, &grains, INT32_MIN, INT32_MAX);
        before += (uint32_t)grains;
        if (wlk_reading(archive)) {
            state->folded[cell] = before;
        }
    }
}

static void transfer_grid(wlk_archive *archive, sand_state *state, float *words) {
    const sand_fields *fields = &state->fields;
    const grid_shape shape = state->grid->shape;
    const int levels[] = {fields->floor, fields->level, fields->held_level};
    const int lasting[] = {fields->base, fields->grip,       fields->shade,      fields->upwind,
                           fields->flux, fields->slide_east, fields->slide_south};
    const int passing[] = {fields->next_shade, fields->next_upwind, fields->next_flux, fields->to_east,
                           fields->to_west,    fields->to_south,    fields->to_north};
    for (size_t i = 0; i < WLK_COUNT_OF(levels); i++) {
        transfer_levels(archive, shape, words + levels[i]);
    }
    for (size_t i = 0; i < WLK_COUNT_OF(lasting); i++) {
        wlk_archive_cells(archive, shape, words + lasting[i], -LARGEST_WORD, LARGEST_WORD);
    }
    const wlk_bands half = wlk_sand_half_stepped(state);
    for (size_t i = 0; i < WLK_COUNT_OF(passing); i++) {
        const word_patch patch = {words + passing[i] + column_index(shape, 0, half.first * TILE_ROWS), shape.columns,
                                  (half.end - half.first) * TILE_ROWS, shape.row_step};
        wlk_archive_patch(archive, patch, -LARGEST_WORD, LARGEST_WORD);
    }
    wlk_archive_planes(archive, shape, words + fields->wind, SAND_WIND_PLANES, -FASTEST_WIND_MS, FASTEST_WIND_MS);
    transfer_crossed(archive, state, words + fields->crossed);
    transfer_crossed(archive, state, words + fields->held_crossed);
    transfer_folded(archive, state);
}

static void transfer_totals(wlk_archive *archive, sand_state *state) {
    wlk_archive_u64(archive, &state->steps);
    wlk_archive_double(archive, &state->in_m3, 0, WLK_LARGEST_TOTAL);
    wlk_archive_double(archive, &state->out_m3, 0, WLK_LARGEST_TOTAL);
    wlk_archive_double(archive, &state->dropped_m2, 0, WLK_LARGEST_TOTAL);
    wlk_archive_double(archive, &state->retired_m3, -WLK_LARGEST_TOTAL, WLK_LARGEST_TOTAL);
    wlk_archive_float(archive, &state->dry_share, -1, 1);
    wlk_archive_float(archive, &state->ripples.downwind.x, -2, 2);
    wlk_archive_float(archive, &state->ripples.downwind.y, -2, 2);
    wlk_archive_float(archive, &state->ripples.height, 0, 1);
}

void wlk_sand_transfer(wlk_world *world, wlk_archive *archive) {
    sand_state *state = sand_of(world);
    bool has_grid = state->grid != NULL;
    if (wlk_reading(archive)) {
        wlk_sand_survey(world);
    }
    transfer_totals(archive, state);
    wlk_archive_bool(archive, &has_grid);
    if (!has_grid || !wlk_overlay_transfer_size(archive, &state->land, "sand")) {
        return;
    }
    if (wlk_reading(archive)) {
        if (!sand_fits(&state->land)) {
            wlk_archive_keep(archive, wlk_fail(WLK_BAD_FORMAT, "sand cannot move on so large a terrain"));
            return;
        }
        if (!wlk_archive_keep(archive, wlk_sand_allocate(world) ? WLK_OK : WLK_OUT_OF_MEMORY)) {
            return;
        }
    }
    wlk_archive_u32(archive, &state->stage, SAND_FOLDING_ALL);
    wlk_archive_bool(archive, &state->is_quiet);
    wlk_archive_bool(archive, &state->is_gripped);
    wlk_archive_u64(archive, &state->digest);
    wlk_archive_double(archive, &state->gained_m3, -WLK_LARGEST_TOTAL, WLK_LARGEST_TOTAL);
    wlk_archive_u32(archive, &state->round.steps, SAND_ROUND_TICKS);
    wlk_archive_u32(archive, &state->round.done, wlk_sand_jobs(state));
    wlk_archive_float(archive, &state->round.seconds, 0, LONGEST_SAND_STEP_S);
    if (archive->is_brief || archive->status != WLK_OK) {
        return;
    }
    float *words = wlk_shared_grid_whole(state->grid);
    if (wlk_archive_keep(archive, words ? WLK_OK : WLK_PENDING) && words) {
        transfer_grid(archive, state, words);
    }
}
