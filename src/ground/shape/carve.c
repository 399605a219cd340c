// Rock rises, and rivers cut it at a rate of sqrt(area) x slope, by the implicit scheme of Braun and Willett (2013).
// Slopes too steep to stand slide down. A coarse grid settles the ranges and the large valleys cheaply, and each finer
// one adds its own ravines.
#include "ground/shape/shape.h"

#include "base/maths.h"
#include "ground/drainage.h"
#include "ground/noise.h"

// One step from coarse to fine.
typedef struct stage {
    uint32_t cells; // along a side
    uint32_t rounds;
    float rise_m; // in a round, where the uplift is fastest
    float crags;  // how much rougher hard rock is
} stage;

static const stage STAGES[] = {
    {32, 40, 400, 1}, {64, 16, 160, 1}, {128, 10, 70, 1}, {256, 7, 32, 2}, {512, 4, 16, 3.5f}, {1024, 1, 12, 3.5f},
};

static const float STEEPNESS_M = 620; // slope x sqrt(area) of a river that keeps pace with the fastest uplift
static const float SOFT_TALUS = 0.7f; // the tangent of 35 degrees
static const float HARD_TALUS = 1.5f; // of 56 degrees
static const float SCOURING_M = 250;  // the root of the area at which debris flows have half of their effect on a slope
static const float SLIDING_SHARE = 0.4f;  // of the height above the steepest slope, in a round
static const float ROUGHNESS = 0.3f;      // of the noise that seeds new ravines, in cells
static const float BEND_CELLS = 2.6f;     // how far a stage pushes the last one's land about
static const float FLOOR_UPLIFT = 0.002f; // enough to keep the valley's floor draining
static const float VALLEY_FLOOR_M = 650;  // from the main river to where the ranges start to rise
static const float VALLEY_SIDE_M = 2600;  // and from there to where they rise freely
static const float VALLEY_FALL = 0.004f;  // southward

typedef struct carving {
    height_grid grid, coarse; // this stage's and the last one's
    drainage flow;
    float *uplift; // 0 to 1
    float *talus;  // the steepest slope that stands
    uint32_t key;
    stage stage;
} carving;

// How far east of a place the main river runs. It winds from north to south, past the origin.
static float river_offset_m(uint32_t key, vec2 place) {
    const float wavelength_m = 7000;
    const float swing_m = 4200;
    const float bend = fractal(key, (vec2){0, place.y}, wavelength_m, 2) - fractal(key, (vec2){0, 0}, wavelength_m, 2);
    return swing_m * bend - 0.5f * VALLEY_FLOOR_M - place.x;
}

// The last stage's land, bent so that its valleys leave the eight directions of its grid.
static float inherited_m(const carving *land, vec2 place) {
    const float cell_m = grid_cell_m(&land->grid).x;
    const uint32_t key = hash_bits(land->key + land->grid.width);
    const vec2 bent = {place.x + BEND_CELLS * cell_m * fractal(key, place, 6 * cell_m, 1),
                       place.y + BEND_CELLS * cell_m * fractal(key + 1, place, 6 * cell_m, 1)};
    return wlk_land_height(&land->coarse, bent);
}

// Gives a cell its rock, and the last stage's height with new roughness.
static void lay_rock(carving *land, uint32_t column, uint32_t row) {
    const uint32_t cell = row * land->grid.width + column;
    const vec2 place = grid_place(&land->grid, column, row);
    const float cell_m = grid_cell_m(&land->grid).x;
    const float from_river_m = magnitude(river_offset_m(land->key, place));
    const float remote = eased(magnitude(place.y) / VALLEY_SIDE_M); // the valley opens out round the origin
    const float across_m = from_river_m * blend(0.7f, 1.1f + 0.7f * fractal(land->key + 16, place, 3000, 2), remote);
    const float side = eased((across_m - VALLEY_FLOOR_M) / VALLEY_SIDE_M);
    const float massif = saturated(0.62f + 0.75f * fractal(land->key + 32, place, 7000, 2));
    const float hardness = eased(0.35f + fractal(land->key + 48, place, 900, 3));
    const float uplift = side * blend(0.22f, 1, massif);
    land->uplift[cell] = FLOOR_UPLIFT + uplift * blend(0.75f, 1.25f, hardness);
    land->talus[cell] = blend(SOFT_TALUS, HARD_TALUS, hardness * massif);
    land->flow.outlet[cell] = from_river_m < cell_m;

    const float crags = blend(1, land->stage.crags, hardness);
    const float grain = fractal(land->key + land->grid.width, place, 2.5f * cell_m, 2);
    const float rough_m = inherited_m(land, place) + ROUGHNESS * crags * cell_m * sqrtf(uplift) * grain;
    // The river planes its floor, which the coarse grids could not hold.
    const float kept = land->flow.outlet[cell] ? 0 : blend(0.45f, 1, eased(across_m / VALLEY_FLOOR_M - 0.6f));
    land->grid.heights_m[cell] = blend(-VALLEY_FALL * place.y, rough_m, kept);
}

static void lay_rows(void *context, uint32_t first, uint32_t end) {
    carving *land = context;
    for (uint32_t row = first; row < end; row++) {
        for (uint32_t column = 0; column < land->grid.width; column++) {
            lay_rock(land, column, row);
        }
    }
}

// One round of uplift, incision and sliding, from the outlets upstream.
static void erode(carving *land) {
    wlk_drain(&land->grid, &land->flow);
    float *heights = land->grid.heights_m;
    const float cell_m = grid_cell_m(&land->grid).x;
    const float erodibility = land->stage.rise_m / STEEPNESS_M;
    for (uint32_t rank = 0; rank < grid_cells(&land->grid); rank++) {
        const uint32_t cell = land->flow.order[rank];
        const uint32_t receiver = land->flow.receiver[cell];
        if (receiver != cell) {
            const uint32_t apart = cell > receiver ? cell - receiver : receiver - cell;
            const float run_m = apart == 1 || apart == land->grid.width ? cell_m : cell_m * sqrtf(2);
            const float drained_m = sqrtf(land->flow.area_m2[cell]);
            const float cut = erodibility * drained_m / run_m;
            const float raised_m = heights[cell] + land->stage.rise_m * land->uplift[cell];
            const float carved_m = (raised_m + cut * heights[receiver]) / (1 + cut);
            const float steepest = land->talus[cell] * (0.5f + 0.5f / (1 + drained_m / SCOURING_M));
            const float excess_m = most(carved_m - heights[receiver] - steepest * run_m, 0);
            heights[cell] = carved_m - SLIDING_SHARE * excess_m;
        }
    }
}

wlk_status wlk_carve_land(const shaping *job) {
    wlk_executor *executor = job->executor;
    height_grid *grid = job->grid;
    const float scale = job->form.feature_m / 7000;
    size_t stages = 1;
    while (stages < WLK_COUNT_OF(STAGES) && STAGES[stages - 1].cells < grid->width) {
        stages++;
    }
    const size_t cells = (size_t)STAGES[stages - 1].cells * STAGES[stages - 1].cells;
    carving land = {.key = job->form.key};
    float *fields = wlk_allocate(&executor->allocator, cells, 4 * sizeof(float));
    if (!fields || wlk_drainage_create(&executor->allocator, (uint32_t)cells, &land.flow) != WLK_OK) {
        wlk_release(&executor->allocator, fields);
        return WLK_OUT_OF_MEMORY;
    }
    land.uplift = fields + 2 * cells;
    land.talus = fields + 3 * cells;
    for (size_t index = 0; index < stages; index++) {
        land.stage = STAGES[index];
        land.coarse = land.grid;
        land.grid = (height_grid){.heights_m = fields + index % 2 * cells,
                                  .width = land.stage.cells,
                                  .height = land.stage.cells,
                                  .reach_m = {grid->reach_m.x / scale, grid->reach_m.y / scale}};
        wlk_parallel_for(executor, lay_rows, &land, land.grid.height);
        for (uint32_t round = 0; round < land.stage.rounds; round++) {
            erode(&land);
        }
        wlk_grid_measure(&land.grid);
    }
    wlk_grid_resample(&land.grid, grid);
    wlk_stretch_relief(grid, job->form.relief_m > 0 ? job->form.relief_m : scale * (grid->highest_m - grid->lowest_m));
    for (int pass = 0; pass < (int)(6 * (1 - job->form.ridges)); pass++) {
        wlk_grid_soften(grid, 0.25f);
    }
    wlk_add_soil(executor, grid, job->loose_m);
    wlk_drainage_destroy(&executor->allocator, &land.flow);
    wlk_release(&executor->allocator, fields);
    return WLK_OK;
}
