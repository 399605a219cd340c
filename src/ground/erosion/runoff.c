// The water in a bake. Under steady rain the flow through a cell is the rain on all that drains to it, so no waves need
// be stepped: one pass downhill moves the water and its load by the same shares.
#include "ground/erosion/landscape.h"

#include "base/dialect.h"

#include <math.h>

enum {
    SIDES = 8
};

static const ivec2 STEPS[SIDES] = {{-1, 0}, {1, 0}, {0, -1}, {0, 1}, {-1, -1}, {1, -1}, {-1, 1}, {1, 1}};

static const float LEAST_OUTFALL = 0.001f;
static const float FLOODED_CELL_M = 16; // hollows are filled at about this scale, at which their least fall is slight
static const float FLOODED_RELIEF_M = 8000;

// Lengths are in cells, so that a bake does the same to land of any size.
static const float CUT_CELLS = 0.012f; // into rock in a round, for each unit of speed times slope
static const float WIDE_SPEED = 16;    // the root of the cells drained, which levels off here as a stream widens
static const float LEAST_SPEED = 0.7f;
static const float CAPACITY = 2.5f; // the load of each cell's rain, in such cuts
static const float LOOSE_YIELD = 5; // against rock's
static const float ROCK_UNEVENNESS = 0.6f;
static const float SETTLING_SHARE = 0.1f; // of the load beyond the capacity, in each cell
static const float DEEPEST_CUT = 0.4f;    // of the fall to the next cell, and...
static const float HIGHEST_FILL = 0.3f;   // ...of that from the last
static const float POND_CELLS = 0.05f;    // under more water than this, nothing is lifted
static const float FAN_CELLS = 0.5f;      // on a deposit so deep, the water spreads freely
static const float SOFT_LURE = 0.8f;      // how far the water prefers soft ground
static const float WHIM = 0.05f;          // and how far chance, for each of 16 steps
static const float WANED_CUT = 0.5f;
static const float WANED_CAPACITY = 0.25f;

// Beyond the edge the slope runs on, so that the edge wears as the land within it does, down to the lowest there was.
static void extend(const landscape *land, size_t at, ptrdiff_t inward, float cell_m) {
    const float *base_m = land->base_m + at;
    float *ring_m = land->surface.heights_m + at;
    const float within_m = base_m[2 * inward] - base_m[inward];
    *ring_m = ring_m[inward] - most(least(within_m, ring_m[inward]), LEAST_OUTFALL * cell_m);
}

static void stretch(const height_grid *grid, float factor) {
    for (size_t at = 0; at < grid_cells(grid); at++) {
        grid->heights_m[at] *= factor;
    }
}

void wlk_landscape_flood(landscape *land) {
    height_grid *grid = &land->surface;
    const vec2 cell_m = grid_cell_m(grid);
    const size_t down = grid->width;
    for (size_t at = 0; at < grid_cells(grid); at++) {
        grid->heights_m[at] = most(land->base_m[at] + land->moved_m[at], land->sea_m);
    }
    for (size_t z = 1; z + 1 < grid->height; z++) {
        extend(land, z * down, 1, cell_m.x);
        extend(land, z * down + down - 1, -1, cell_m.x);
    }
    for (size_t x = 0; x < down; x++) {
        extend(land, x, (ptrdiff_t)down, cell_m.y);
        extend(land, grid_cells(grid) - 1 - x, -(ptrdiff_t)down, cell_m.y);
    }
    wlk_grid_measure(grid);
    const float wanted = least(FLOODED_CELL_M / cell_m.x, FLOODED_RELIEF_M / most(grid->highest_m, 1e-6f));
    const float power_of_two = uintBitsToFloat(floatBitsToUint(wanted) & 0x7f800000U);
    stretch(grid, power_of_two);
    wlk_drain(grid, &land->flow);
    stretch(grid, 1 / power_of_two);
}

typedef struct washing {
    landscape *land;
    ptrdiff_t steps[SIDES];
    float per_m[SIDES];
    float cell_m, cut_m, capacity;
    uint32_t key;
} washing;

// How the water leaves a cell.
typedef struct outflow {
    float shares[SIDES], total;
    float slope, fall_m; // the greatest
} outflow;

// It keeps to the steepest ways in a gully, and takes all on a fan.
static inline outflow outflow_of(const washing *job, size_t at) {
    const float *surface_m = job->land->surface.heights_m + at;
    const float *softness = job->land->softness + at;
    outflow out = {.total = 0};
    for (int side = 0; side < SIDES; side++) {
        const float fall_m = most(*surface_m - surface_m[job->steps[side]], 0);
        out.shares[side] = fall_m * job->per_m[side];
        out.slope = most(out.slope, out.shares[side]);
        out.fall_m = most(out.fall_m, fall_m);
    }
    const uint32_t bits = hash_bits(job->key + (uint32_t)at);
    const float spread = saturated(job->land->moved_m[at] / (FAN_CELLS * job->cell_m));
    const float per_slope = 1 / most(out.slope, 1e-20f);
    for (int side = 0; side < SIDES; side++) {
        const float lure =
            blend(1, softness[job->steps[side]], SOFT_LURE) * (1 + WHIM * (float)(bits >> 4 * side & 15));
        const float way = out.shares[side] * per_slope * lure;
        out.shares[side] = (1 - spread) * (way * way) * (way * way) + spread * way;
        out.total += out.shares[side];
    }
    return out;
}

// The capacity follows speed times slope, as it does live. Less than 0 if the water lifts.
static inline float laid_down_m(const washing *job, size_t at, stream water, const outflow *out) {
    const landscape *land = job->land;
    const float level_m = land->surface.heights_m[at];
    const float pond_m = level_m - (land->base_m[at] + land->moved_m[at]);
    const float root = sqrtf(water.cells + 1);
    const float cut_m = job->cut_m * (root * WIDE_SPEED / (root + WIDE_SPEED) - LEAST_SPEED) * out->slope;
    const float room_m = job->capacity * cut_m * (water.cells + 1) - water.load_m;
    if (room_m < 0) {
        const float above_m = water.cells > 0 ? most(water.level_m / water.cells - level_m, 0) : 0;
        return least(-SETTLING_SHARE * room_m, HIGHEST_FILL * above_m + most(pond_m, 0));
    }
    if (room_m == 0 || pond_m > POND_CELLS * job->cell_m) {
        return 0;
    }
    const float hunger = room_m / (room_m + water.load_m);
    const float wanted_m = least(LOOSE_YIELD * cut_m * hunger * blend(1, land->softness[at], ROCK_UNEVENNESS), room_m);
    const float loose_m = clamped(land->moved_m[at] - land->rock_m[at], 0, wanted_m);
    return -least(loose_m + (wanted_m - loose_m) / LOOSE_YIELD, DEEPEST_CUT * out->fall_m);
}

static inline void wash_cell(const washing *job, size_t at) {
    landscape *land = job->land;
    const outflow out = outflow_of(job, at);
    const stream came = land->streams[at];
    const float moved_m = land->moved_m[at] + laid_down_m(job, at, came, &out);
    const float laid_m = moved_m - land->moved_m[at];
    const stream goes = {came.cells + 1, came.load_m - laid_m, (came.cells + 1) * land->surface.heights_m[at]};
    land->moved_m[at] = moved_m;
    land->rock_m[at] = least(land->rock_m[at], moved_m);
    land->laid_m += (double)most(laid_m, 0);
    land->lifted_m -= (double)least(laid_m, 0);
    const float per_total = 1 / most(out.total, 1e-30f);
    for (int side = 0; side < SIDES; side++) {
        stream *next = land->streams + at + job->steps[side];
        const float share = out.shares[side] * per_total;
        next->cells += share * goes.cells;
        next->load_m += share * goes.load_m;
        next->level_m += share * goes.level_m;
    }
}

// As the rain wanes the streams can carry less, and leave fans.
void wlk_landscape_wash(landscape *land, bake_round round) {
    const height_grid *grid = &land->surface;
    const vec2 cell_m = grid_cell_m(grid);
    washing job = {land, .cell_m = sqrtf(cell_m.x * cell_m.y), .key = hash_bits(land->key + round.number)};
    job.cut_m = CUT_CELLS * job.cell_m * round.strength * blend(1, WANED_CUT, round.waning);
    job.capacity = CAPACITY * clamped(sqrtf(round.rain), 0.5f, 2) * blend(1, WANED_CAPACITY, round.waning);
    for (int side = 0; side < SIDES; side++) {
        const vec2 step_m = {(float)STEPS[side].x * cell_m.x, (float)STEPS[side].y * cell_m.y};
        job.steps[side] = STEPS[side].y * (ptrdiff_t)grid->width + STEPS[side].x;
        job.per_m[side] = 1 / sqrtf(step_m.x * step_m.x + step_m.y * step_m.y);
    }
    memset(land->streams, 0, grid_cells(grid) * sizeof *land->streams);
    land->lifted_m = land->laid_m = land->gone_m = 0;
    for (size_t rank = grid_cells(grid); rank-- > 0;) {
        const size_t at = land->flow.order[rank];
        if (land->flow.outlet[at]) {
            land->gone_m += (double)land->streams[at].load_m;
        } else {
            wash_cell(&job, at);
        }
    }
}
