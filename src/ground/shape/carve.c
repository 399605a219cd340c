// Rock rises, and rivers cut it at a rate that grows with their area and slope, by the implicit scheme of Braun and
// Willett (2013). Slopes too steep to stand slide down, and soil creeps. A coarse grid settles the ranges and the large
// valleys cheaply, and each finer one adds its own ravines.
//
// All this happens in a model whose features are MODEL_FEATURE_M wide, which is then stretched to the size asked for.
#include "ground/shape/shape.h"

#include "base/maths.h"
#include "ground/noise.h"
#include "ground/shape/deposits.h"

enum {
    FIRST_CELLS = 32, // along the side of a model with one main valley
    MOST_FIRST_CELLS = 256,
    USUAL_FINEST_CELLS = 2048,
    FINEST_CELLS = 4096,
    FIRST_FINE_STAGE = 4,
    RUN_CELLS = 32, // laid at once; every stage's side is a multiple
};

// One step from coarse to fine.
typedef struct stage {
    uint32_t rounds;
    float rise_m; // in a round, where the uplift is fastest
    float crags;  // how much rougher hard rock is
} stage;

static const stage STAGES[] = {{40, 400, 1},  {16, 160, 1},  {10, 70, 1},  {7, 32, 2},
                               {4, 16, 3.5f}, {1, 12, 3.5f}, {1, 6, 3.5f}, {1, 3, 3.5f}};

// What sets a kind of land apart.
typedef struct geology {
    float steepness_m;            // slope x sqrt(area) of a stream that keeps pace with the fastest uplift
    float grading_per_m;          // how much faster than that a river flattens, as the root of its area grows
    float soft_talus, hard_talus; // the steepest slopes that stand
    float roughness;              // of the noise that seeds new ravines, in cells
    float floor_m;                // from the main river to where the ranges start to rise
    float side_m;                 // and from there to where they rise freely
    float meander_m;
    float fine_bend; // the share of the bending that the fine stages keep, since only sliding hides its lumps
    float notch;     // how deep a round cuts along the lines of flow, in cells
    float plateau;   // how far the heights are pressed flat toward the top
    alluvium fill;
} geology;

static const geology GEOLOGIES[] = {
    [KIND_MOUNTAINS] = {620, 0, 0.7f, 1.5f, 0.3f, 650, 2600, 0, 1, 0, 0, {14, 3000, 0.03f}},
    [KIND_HILLS] = {300, 0.002f, 0.3f, 0.55f, 0.15f, 200, 1000, 600, 0.35f, 0.6f, 1, {16, 1500, 0.012f}},
    [KIND_PLAINS] = {300, 0.002f, 0.35f, 0.45f, 0.12f, 520, 1500, 600, 0.35f, 0.6f, 2, {26, 1500, 0.012f}},
};

static const float MODEL_FEATURE_M = 7000;
static const float RIVER_SPACING_M = 28000;
static const float WANDER_M = 10000; // of a main river to either side, where there are several
static const float BENDS_M = 4200;
static const float MEANDER_LENGTH_M = 1100;
static const float SCOURING_M = 250; // the root of the area at which debris flows have half of their effect on a slope
static const float SLIDING_SHARE = 0.4f;   // of the height above the steepest slope, in a round
static const float BEND_CELLS = 2.6f;      // how far a stage pushes the last one's land about
static const float FLOOR_UPLIFT = 0.002f;  // enough to keep the valley's floor draining
static const float VALLEY_FALL = 0.004f;   // southward
static const float ROUNDEST_CREST_M = 170; // the radius of a crest with no ridge mix
static const float APRON_M = 170;          // the height of the talus under a slope of 45 degrees
static const float NOTCH_CELLS = 60;       // that drain through a notch of half the depth
static const float WIDEST_NOTCH_M = 36;
static const float MOST_CREEP = 1.5f; // in a round, in square cells

typedef struct carving {
    height_grid grid, coarse; // this stage's and the last one's
    drainage flow;
    float *uplift; // 0 to 1
    float *talus;  // the steepest slope that stands
    float *spare;  // the field that the last stage does not use
    uint32_t key;
    stage stage;
    float bend_cells;
    geology rock;
} carving;

// A longer river falls no farther, since it would start above the land.
FN float river_height_m(const carving *land, float south_m) {
    return -VALLEY_FALL * least(0.5f * RIVER_SPACING_M / land->grid.reach_m.y, 1) * south_m;
}

static float swing(uint32_t key, float south_m, float wavelength_m, uint32_t octaves) {
    return fractal(key, (vec2){0, south_m}, wavelength_m, octaves) - fractal(key, (vec2){0, 0}, wavelength_m, octaves);
}

// Where a main river crosses a row. They wind from north to south, and number 0 passes the origin.
static float river_east_m(const carving *land, int32_t number, float south_m) {
    const uint32_t key = land->key + 128 * (uint32_t)number;
    const float wander_m = clamped(land->grid.reach_m.x - 0.5f * RIVER_SPACING_M, 0, WANDER_M);
    const float bends_m = BENDS_M * swing(key, south_m, MODEL_FEATURE_M, 2) +
                          land->rock.meander_m * swing(key + 8, south_m, MEANDER_LENGTH_M, 1) +
                          wander_m * swing(key + 9, south_m, RIVER_SPACING_M, 1);
    return RIVER_SPACING_M * (float)number + clamped(bends_m, -WANDER_M, WANDER_M) - 0.5f * land->rock.floor_m;
}

// What the noise gives some neighbouring cells of a row.
typedef struct cell_run {
    float east_m[RUN_CELLS], from_river_m[RUN_CELLS];
    float uplift[RUN_CELLS], talus[RUN_CELLS], grain_m[RUN_CELLS], kept[RUN_CELLS];
    float source_x[RUN_CELLS], source_y[RUN_CELLS];
} cell_run;

FN void place_run(const carving *land, uint32_t first_column, uint32_t row, cell_run *run) {
    int32_t river = INT32_MAX;
    float river_m = 0;
    for (uint32_t at = 0; at < RUN_CELLS; at++) {
        const vec2 place = grid_place(&land->grid, first_column + at, row);
        const int32_t nearest = floor_to_int(place.x * (1 / RIVER_SPACING_M) + 0.5f);
        river_m = nearest == river ? river_m : river_east_m(land, nearest, place.y);
        river = nearest;
        run->east_m[at] = place.x;
        run->from_river_m[at] = magnitude(river_m - place.x);
    }
}

FN void draw_rock(const carving *land, float south_m, cell_run *restrict run) {
    const geology rock = land->rock;
    const uint32_t key = land->key;
    const uint32_t grain_key = key + land->grid.width;
    const float cell_m = grid_cell_m(&land->grid).x;
    const float bend_m = land->bend_cells * cell_m;
    const float hard_crags = land->stage.crags;
    const float remote = eased(magnitude(south_m) / rock.side_m); // the valley opens out round the origin
    for (uint32_t at = 0; at < RUN_CELLS; at++) {
        const vec2 place = {run->east_m[at], south_m};
        const float across_m =
            run->from_river_m[at] * blend(0.7f, 1.1f + 0.7f * fractal(key + 16, place, 3000, 2), remote);
        const float side = eased((across_m - rock.floor_m) / rock.side_m);
        const float massif = saturated(0.62f + 0.75f * fractal(key + 32, place, MODEL_FEATURE_M, 2));
        const float hardness = eased(0.35f + fractal(key + 48, place, 900, 3));
        const float uplift = side * blend(0.22f, 1, massif);
        const float crags = blend(1, hard_crags, hardness);
        run->uplift[at] = FLOOR_UPLIFT + uplift * blend(0.75f, 1.25f, hardness);
        run->talus[at] = blend(rock.soft_talus, rock.hard_talus, hardness * massif);
        run->grain_m[at] =
            rock.roughness * crags * cell_m * square_root(uplift) * fractal(grain_key, place, 2.5f * cell_m, 2);
        // The river planes its floor, which the coarse grids could not hold.
        run->kept[at] = blend(0.45f, 1, eased(across_m / rock.floor_m - 0.6f));
        // The last stage's land is bent, so that its valleys leave the eight directions of its grid.
        run->source_x[at] = place.x + bend_m * fractal(hash_bits(grain_key), place, 6 * cell_m, 1);
        run->source_y[at] = place.y + bend_m * fractal(hash_bits(grain_key) + 1, place, 6 * cell_m, 1);
    }
}

// Gives each cell its rock, and the last stage's height with new roughness.
FN void lay_row(const carving *land, uint32_t row) {
    const float south_m = grid_place(&land->grid, 0, row).y;
    const float cell_m = grid_cell_m(&land->grid).x;
    for (uint32_t column = 0; column < land->grid.width; column += RUN_CELLS) {
        cell_run run;
        place_run(land, column, row, &run);
        draw_rock(land, south_m, &run);
        for (uint32_t at = 0; at < RUN_CELLS; at++) {
            const uint32_t cell = row * land->grid.width + column + at;
            const bool is_river = run.from_river_m[at] < cell_m;
            const float rough_m =
                wlk_land_height(&land->coarse, (vec2){run.source_x[at], run.source_y[at]}) + run.grain_m[at];
            land->uplift[cell] = run.uplift[at];
            land->talus[cell] = run.talus[at];
            land->flow.outlet[cell] = is_river;
            land->grid.heights_m[cell] = blend(river_height_m(land, south_m), rough_m, is_river ? 0 : run.kept[at]);
        }
    }
}

WLK_KERNEL(wlk_lay_rock_kernel, "lay rock", false, carving, lay_row);

// One round of uplift, incision and sliding, from the outlets upstream.
static void erode(carving *land) {
    wlk_drain(&land->grid, &land->flow);
    float *heights = land->grid.heights_m;
    const float cell_m = grid_cell_m(&land->grid).x;
    const float erodibility = land->stage.rise_m / land->rock.steepness_m;
    for (uint32_t rank = 0; rank < grid_cells(&land->grid); rank++) {
        const uint32_t cell = land->flow.order[rank];
        const uint32_t receiver = land->flow.receiver[cell];
        if (receiver != cell) {
            const uint32_t apart = cell > receiver ? cell - receiver : receiver - cell;
            const float run_m = cell_m * (apart == 1 || apart == land->grid.width ? 1 : sqrtf(2));
            const float drained_m = sqrtf(land->flow.area_m2[cell]);
            const float cut = erodibility * drained_m / run_m * (1 + land->rock.grading_per_m * drained_m);
            const float raised_m = heights[cell] + land->stage.rise_m * land->uplift[cell];
            const float carved_m = (raised_m + cut * heights[receiver]) / (1 + cut);
            const float steepest = land->talus[cell] * (0.5f + 0.5f / (1 + drained_m / SCOURING_M));
            const float excess_m = most(carved_m - heights[receiver] - steepest * run_m, 0);
            heights[cell] = carved_m - SLIDING_SHARE * excess_m;
        }
    }
}

// Creep would smooth a hillside bare. This keeps the small valleys that gather its water.
static void notch(carving *land) {
    const float cell_m = grid_cell_m(&land->grid).x;
    const float depth_m = land->rock.notch * least(cell_m, WIDEST_NOTCH_M);
    const float half_m2 = NOTCH_CELLS * cell_m * cell_m;
    for (uint32_t cell = 0; depth_m > 0 && cell < grid_cells(&land->grid); cell++) {
        const float area_m2 = land->flow.area_m2[cell];
        land->grid.heights_m[cell] -= depth_m * saturated(4 * land->uplift[cell]) * area_m2 / (area_m2 + half_m2);
    }
}

// Lowers a crest of the given radius as fast as it rises. The main rivers stay where they are.
static void creep(carving *land, float crest_m) {
    const float cell_m = grid_cell_m(&land->grid).x;
    const float spread = least(land->stage.rise_m * crest_m / (cell_m * cell_m), MOST_CREEP);
    const int passes = (int)ceilf(4 * spread);
    for (int pass = 0; pass < passes; pass++) {
        wlk_grid_soften(&land->grid, spread / (float)passes);
    }
    for (uint32_t cell = 0; passes > 0 && cell < grid_cells(&land->grid); cell++) {
        if (land->flow.outlet[cell]) {
            land->grid.heights_m[cell] = river_height_m(land, grid_place(&land->grid, 0, cell / land->grid.width).y);
        }
    }
}

static void press_flat(height_grid *grid, float plateau) {
    const float per_m = plateau / most(grid->highest_m - grid->lowest_m, 1);
    for (uint32_t cell = 0; plateau > 0 && cell < grid_cells(grid); cell++) {
        const float above_m = grid->heights_m[cell] - grid->lowest_m;
        grid->heights_m[cell] = above_m / sqrtf(1 + per_m * above_m * per_m * above_m);
    }
    wlk_grid_measure(grid);
}

static void add_heights(float *sums_m, const height_grid *grid, float weight) {
    for (uint32_t cell = 0; cell < grid_cells(grid); cell++) {
        sums_m[cell] += weight * grid->heights_m[cell];
    }
}

// Stretches the model to its true size, in which slopes are what they will be, and lays the deposits on it. Their depth
// takes the place of the uplift.
static void settle(carving *land, const shaping *job) {
    height_grid *grid = &land->grid;
    const float scale = job->form.feature_m / MODEL_FEATURE_M;
    press_flat(grid, land->rock.plateau);
    const float relief_m = job->form.relief_m > 0 ? job->form.relief_m : scale * (grid->highest_m - grid->lowest_m);
    const float stretch = wlk_stretch_relief(grid, relief_m);
    grid->reach_m = job->grid->reach_m;
    for (uint32_t cell = 0; cell < grid_cells(grid); cell++) {
        land->talus[cell] = scale * APRON_M * land->talus[cell] * land->talus[cell];
    }
    wlk_lay_aprons(grid, &land->flow, land->talus, scale, land->spare, land->uplift);
    add_heights(land->uplift, grid, -1);
    const alluvium fill = {stretch * land->rock.fill.depth_m, land->rock.fill.basin_m,
                           stretch / scale * land->rock.fill.side_slope};
    wlk_fill_valleys(grid, &land->flow, fill, land->talus);
    const height_grid before = {land->spare, grid->width, grid->height, grid->reach_m, 0, 0};
    memcpy(before.heights_m, grid->heights_m, grid_cells(grid) * sizeof(float));
    wlk_heap_fans(&before, &land->flow, land->key, scale, grid->heights_m);
    wlk_merge_fans(&before, scale, land->talus, grid->heights_m);
    wlk_fill_hollows(grid, &land->flow);
    add_heights(land->uplift, grid, 1);
}

typedef struct handover {
    height_grid carved, deposits; // become...
    height_grid heights, loose;
} handover;

static void hand_rows_over(void *context, uint32_t first, uint32_t end) {
    const handover *grids = context;
    wlk_grid_resample_rows(&grids->carved, &grids->heights, first, end);
    wlk_grid_resample_rows(&grids->deposits, &grids->loose, first, end);
    for (uint32_t cell = first * grids->loose.width; cell < end * grids->loose.width; cell++) {
        grids->loose.heights_m[cell] = most(grids->loose.heights_m[cell], 0);
    }
}

static void hand_over(const carving *land, const shaping *job) {
    handover grids = {land->grid, land->grid, *job->grid, *job->grid};
    grids.deposits.heights_m = land->uplift;
    grids.loose.heights_m = job->loose_m;
    wlk_parallel_for(job->executor, hand_rows_over, &grids, job->grid->height);
    (void)wlk_stretch_relief(job->grid, job->form.relief_m);
    wlk_add_soil(job->executor, job->grid, job->loose_m);
}

static uint32_t first_cells(float model_extent_m) {
    uint32_t cells = FIRST_CELLS;
    while (cells < MOST_FIRST_CELLS && model_extent_m / (float)cells > 1.5f * RIVER_SPACING_M / FIRST_CELLS) {
        cells *= 2;
    }
    return cells;
}

static uint32_t count_stages(const shaping *job, uint32_t first) {
    const uint32_t wanted = job->form.octaves ? job->form.octaves : WLK_COUNT_OF(STAGES);
    const uint32_t finest = job->form.octaves ? FINEST_CELLS : USUAL_FINEST_CELLS;
    uint32_t stages = 1;
    while (stages < wanted && first << (stages - 1) < job->grid->width && first << stages <= finest) {
        stages++;
    }
    return stages;
}

wlk_status wlk_carve_land(const shaping *job) {
    const wlk_allocator *allocator = &job->executor->allocator;
    const float reach_m = job->grid->reach_m.x * (MODEL_FEATURE_M / job->form.feature_m);
    const uint32_t first = first_cells(2 * reach_m);
    const uint32_t stages = count_stages(job, first);
    const size_t cells = (size_t)(first << (stages - 1)) * (first << (stages - 1));
    carving land = {.key = job->form.key, .rock = GEOLOGIES[job->kind]};
    float *fields = wlk_allocate(allocator, cells, 4 * sizeof(float));
    if (!fields || wlk_drainage_create(allocator, (uint32_t)cells, &land.flow) != WLK_OK) {
        wlk_release(allocator, fields);
        return WLK_OUT_OF_MEMORY;
    }
    land.spare = fields + stages % 2 * cells;
    land.uplift = fields + 2 * cells;
    land.talus = fields + 3 * cells;
    for (uint32_t index = 0; index < stages; index++) {
        land.stage = STAGES[index];
        land.bend_cells = BEND_CELLS * (index < FIRST_FINE_STAGE ? 1 : land.rock.fine_bend);
        land.coarse = land.grid;
        land.grid = (height_grid){fields + index % 2 * cells, first << index, first << index, {reach_m, reach_m}, 0, 0};
        wlk_kernel_run(job->executor, &wlk_lay_rock_kernel, &land, land.grid.height);
        for (uint32_t round = 0; round < land.stage.rounds; round++) {
            erode(&land);
            notch(&land);
            creep(&land, (1 - job->form.ridges) * (1 - job->form.ridges) * ROUNDEST_CREST_M);
        }
        wlk_grid_measure(&land.grid);
    }
    settle(&land, job);
    hand_over(&land, job);
    wlk_drainage_destroy(allocator, &land.flow);
    wlk_release(allocator, fields);
    return WLK_OK;
}
