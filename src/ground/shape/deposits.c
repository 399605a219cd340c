#include "ground/shape/deposits.h"

#include "ground/shape/repose.h"

#include <math.h>

enum {
    MERGING_PASSES = 3,
    LEVELLING_PASSES = 5,
};

static const float TALUS_SLOPE = 0.72f; // at the head of a dry cone: the tangent of 36 degrees
static const float WETTING_M = 750;     // the root of the area whose water halves that
static const float FLATTENING = 0.2f;   // the share of a straight cone's fall that a hollow one lacks
static const float TALUS_RADIUS_M = 230;
static const float FAN_RADIUS = 0.4f; // more, for each metre of the root of the area
static const float WIDEST_M = 1100;
static const float FLATTEST_FAN = 0.15f; // as a share of the slope of talus
static const float OPEN_SHARE = 0.25f;   // of the rim that must be lower than the head of a river's fan
static const float RIVER_M = 1500;       // the root of the area that can spread a fan over level ground
static const float STEEP_BED = 0.8f;     // of any other gully, against its cone, which would else stand free
static const float SITE_SPACING_M = 140;
static const float DEEPEST_HEAD = 0.12f; // of a cone under the ground, in radii
static const float HIGHEST_HEAD = 0.06f; // and over it
static const float THROAT = 0.2f;        // the half width of the gully that holds a head, in radii
static const float CLIFF_SLOPE = 0.8f;   // of the ground above a head, for anything to fall

static const float STREAM_M = 520;    // the root of the area that keeps its bed clear of talus
static const float TOE_SLOPE = 0.5f;  // of an apron
static const float WALL_SLOPE = 2.1f; // of the cliff over it
static const float DEEPEST_WEAR_M = 90;
static const float DEBRIS_SHARE = 0.4f; // of the rock that is worn away, the depth that lies there
static const float SMOOTH_DEBRIS_M = 4; // hides the rock's roughness

static const float FOOT_ROUNDING = 0.6f; // of a valley's sides, in depths of its fill

// In cells, but for its heights.
typedef struct cone {
    int32_t column, row;
    float radius, head_m, fall_m; // the last in a cell, at the head
} cone;

static float drop_m(const cone *of, float distance) {
    return of->fall_m * distance * (1 - FLATTENING * distance / of->radius);
}

static int32_t half_chord(const cone *of, int32_t down) {
    return (int32_t)sqrtf(most(of->radius * of->radius - (float)(down * down), 0));
}

typedef struct rim {
    float lowest_m, highest_m;
    int cells, below_head;
} rim;

// Takes every cell of it, since a cone would otherwise overhang a gully that slipped between two.
static rim rim_of(const height_grid *grid, const cone *of) {
    rim found = {INFINITY, -INFINITY, 0, 0};
    for (int32_t step = 0, chord = half_chord(of, 0); step <= chord; chord = half_chord(of, ++step)) {
        for (int octant = 0; octant < 8; octant++) {
            const int32_t along = octant & 1 ? -step : step;
            const int32_t out = octant & 2 ? -chord : chord;
            const float height_m =
                grid_at(grid, of->column + (octant & 4 ? along : out), of->row + (octant & 4 ? out : along));
            found = (rim){least(found.lowest_m, height_m), most(found.highest_m, height_m), found.cells + 1,
                          found.below_head + (height_m < of->head_m)};
        }
    }
    return found;
}

static void stamp(const height_grid *grid, const cone *of, float *heights_m) {
    const int32_t reach = (int32_t)of->radius;
    const uint32_t last_row = grid_clamp(of->row + reach, grid->height);
    for (uint32_t row = grid_clamp(of->row - reach, grid->height); row <= last_row; row++) {
        const int32_t down = (int32_t)row - of->row;
        const uint32_t last_column = grid_clamp(of->column + half_chord(of, down), grid->width);
        for (uint32_t column = grid_clamp(of->column - half_chord(of, down), grid->width); column <= last_column;
             column++) {
            const int32_t across = (int32_t)column - of->column;
            float *height_m = &heights_m[row * grid->width + column];
            *height_m = most(*height_m, of->head_m - drop_m(of, sqrtf((float)(across * across + down * down))));
        }
    }
}

// The cell of a square that most water runs through.
static uint32_t wettest_cell(const height_grid *grid, const drainage *flow, uint32_t column, uint32_t row,
                             uint32_t side) {
    uint32_t wettest = row * grid->width + column;
    for (uint32_t y = row; y < row + side; y++) {
        for (uint32_t x = column; x < column + side; x++) {
            wettest = flow->area_m2[y * grid->width + x] > flow->area_m2[wettest] ? y * grid->width + x : wettest;
        }
    }
    return wettest;
}

// In a gully this is well above its bed, and on a plane it is the ground itself.
static float mean_round_m(const height_grid *grid, const cone *of) {
    const int32_t reach = (int32_t)(THROAT * of->radius) + 1;
    float sum_m = 0;
    for (int32_t near = 0; near < 9; near++) {
        sum_m += grid_at(grid, of->column + (near % 3 - 1) * reach, of->row + (near / 3 - 1) * reach);
    }
    return sum_m / 9;
}

// The highest cone whose head lies in a gully and whose whole rim is buried, so that it bridges a hollow and ends in no
// step. The more water feeds it, the wider and flatter it is. False if none would form.
static bool fit_cone(const height_grid *ground, const drainage *flow, uint32_t cell, float radius_m, cone *heap) {
    const float drained_m = sqrtf(flow->area_m2[cell]);
    const float cell_m = grid_cell_m(ground).x;
    const float dryness = 1 / (1 + drained_m * drained_m / (WETTING_M * (WETTING_M + drained_m)));
    const float bed_m = ground->heights_m[cell];
    *heap = (cone){(int32_t)(cell % ground->width), (int32_t)(cell / ground->width), radius_m / cell_m, bed_m,
                   cell_m * TALUS_SLOPE * most(dryness, FLATTEST_FAN)};
    const bool is_river = drained_m > RIVER_M;
    const float fall_m = bed_m - ground->heights_m[flow->receiver[cell]];
    if (heap->radius < 2 || (!is_river && fall_m < STEEP_BED * heap->fall_m)) {
        return false;
    }
    heap->head_m = least(mean_round_m(ground, heap), bed_m + HIGHEST_HEAD * radius_m);
    const rim edge = rim_of(ground, heap);
    const bool is_fed = edge.highest_m - bed_m > CLIFF_SLOPE * most(dryness, 0.5f) * radius_m;
    const bool has_room = !is_river || (float)edge.below_head > OPEN_SHARE * (float)edge.cells;
    heap->head_m = least(heap->head_m, edge.lowest_m + drop_m(heap, heap->radius - 1));
    return is_fed && has_room && bed_m - heap->head_m < DEEPEST_HEAD * radius_m;
}

void wlk_heap_fans(const height_grid *ground, const drainage *flow, uint32_t key, float scale, float *heights_m) {
    const uint32_t spacing = (uint32_t)most(scale * SITE_SPACING_M / grid_cell_m(ground).x, 1);
    for (uint32_t row = 0; row + spacing <= ground->height; row += spacing) {
        for (uint32_t column = 0; column + spacing <= ground->width; column += spacing) {
            const uint32_t cell = wettest_cell(ground, flow, column, row, spacing);
            const float drained_m = sqrtf(flow->area_m2[cell]);
            const float size = blend(0.6f, 1.4f, unit_of_bits(hash_bits(key + cell)));
            const float radius_m = scale * least(size * (TALUS_RADIUS_M + FAN_RADIUS * drained_m), WIDEST_M);
            cone heap;
            if (fit_cone(ground, flow, cell, radius_m, &heap)) {
                stamp(ground, &heap, heights_m);
            }
        }
    }
}

void wlk_merge_fans(const height_grid *ground, float scale, float *room, float *heights_m) {
    height_grid smooth = *ground;
    smooth.heights_m = memcpy(room, heights_m, grid_cells(ground) * sizeof(float));
    for (int pass = 0; pass < MERGING_PASSES; pass++) {
        wlk_grid_soften(&smooth, 0.25f);
    }
    for (uint32_t cell = 0; cell < grid_cells(ground); cell++) {
        const float share = saturated((heights_m[cell] - ground->heights_m[cell]) / (scale * SMOOTH_DEBRIS_M));
        heights_m[cell] = most(blend(heights_m[cell], room[cell], share), ground->heights_m[cell]);
    }
}

// From the streams upward, each cell is held to the slope that its height above its stream allows.
static void wear_back(height_grid *grid, const drainage *flow, const float *aprons_m, float scale, float *feet_m,
                      float *worn_m) {
    const float cell_m = grid_cell_m(grid).x;
    for (uint32_t rank = 0; rank < grid_cells(grid); rank++) {
        const uint32_t cell = flow->order[rank];
        const uint32_t receiver = flow->receiver[cell];
        const float rock_m = grid->heights_m[cell];
        if (receiver == cell || flow->area_m2[cell] > STREAM_M * STREAM_M) {
            feet_m[cell] = rock_m;
            worn_m[cell] = 0;
            continue;
        }
        feet_m[cell] = feet_m[receiver];
        const float up = (grid->heights_m[receiver] - feet_m[cell]) / aprons_m[cell];
        const float slope = up < 1 ? blend(TOE_SLOPE, TALUS_SLOPE, up) : WALL_SLOPE;
        const float stable_m =
            grid_highest_stable_m(grid, (int32_t)(cell % grid->width), (int32_t)(cell / grid->width), slope * cell_m);
        grid->heights_m[cell] = clamped(stable_m, rock_m - scale * DEEPEST_WEAR_M, rock_m);
        worn_m[cell] = up < 1 ? rock_m - grid->heights_m[cell] : 0;
    }
}

// A cliff retreats, and its debris buries its foot at the angle of repose.
void wlk_lay_aprons(height_grid *grid, const drainage *flow, const float *aprons_m, float scale, float *room,
                    float *loose_m) {
    wear_back(grid, flow, aprons_m, scale, room, loose_m);
    height_grid smooth = *grid;
    height_grid debris = *grid;
    smooth.heights_m = memcpy(room, grid->heights_m, grid_cells(grid) * sizeof(float));
    debris.heights_m = loose_m;
    wlk_grid_soften(&smooth, 0.25f);
    wlk_grid_soften(&debris, 0.25f);
    for (uint32_t cell = 0; cell < grid_cells(grid); cell++) {
        loose_m[cell] *= DEBRIS_SHARE;
        grid->heights_m[cell] =
            blend(grid->heights_m[cell], room[cell], saturated(loose_m[cell] / (scale * SMOOTH_DEBRIS_M)));
    }
}

// The greater of two, with the corner rounded off where they are within `width` of each other.
static float rounded_most(float a, float b, float width) {
    const float overlap = most(width - magnitude(a - b), 0);
    return most(a, b) + 0.25f * overlap * overlap / width;
}

// A river's fill reaches up all that drains to it, and grows no thicker on the way.
void wlk_fill_valleys(height_grid *grid, drainage *flow, alluvium fill, float *levels_m) {
    // Water that spreads over two cells is still one river.
    for (uint32_t rank = grid_cells(grid); rank-- > 0;) {
        float *area_m2 = &flow->area_m2[flow->receiver[flow->order[rank]]];
        *area_m2 = most(*area_m2, flow->area_m2[flow->order[rank]]);
    }
    const float rise_m = fill.side_slope * grid_cell_m(grid).x;
    for (uint32_t rank = 0; rank < grid_cells(grid); rank++) {
        const uint32_t cell = flow->order[rank];
        const uint32_t receiver = flow->receiver[cell];
        const float size = sqrtf(flow->area_m2[cell]) / fill.basin_m;
        const float height_m = grid->heights_m[cell];
        const float own_m = fill.depth_m * (2.5f * sqrtf(least(size, 1)) - 1.5f);
        if (receiver == cell) {
            levels_m[cell] = height_m + fill.depth_m;
            continue;
        }
        const float below_m = levels_m[receiver] - grid->heights_m[receiver];
        levels_m[cell] = most(height_m + own_m, least(levels_m[receiver] + rise_m, height_m + below_m));
    }
    height_grid levels = *grid;
    levels.heights_m = levels_m;
    for (int pass = 0; pass < LEVELLING_PASSES; pass++) {
        wlk_grid_soften(&levels, 0.25f);
    }
    for (uint32_t cell = 0; cell < grid_cells(grid); cell++) {
        grid->heights_m[cell] = rounded_most(grid->heights_m[cell], levels_m[cell], FOOT_ROUNDING * fill.depth_m);
    }
}
