// How a stage of a bake takes the ground onto its own cells, and gives it back.
#include "ground/erosion/landscape.h"

#include "base/quick.h"
#include "ground/noise.h"

#include <math.h>

enum {
    FLOAT_FIELDS = 7
};

// Uneven rock starts the gullies, and bends them off the grid's eight directions.
static const float BROAD_CELLS = 14, BROAD_UNEVENNESS = 0.8f;
static const float FINE_CELLS = 4, FINE_UNEVENNESS = 1.2f;
static const float ERASING_CELLS = 1; // a change so deep leaves none of the detail that the stage could not see

wlk_status wlk_landscape_create(const wlk_allocator *allocator, const height_grid *terrain, float sea_m,
                                landscape *land) {
    const size_t cells = (size_t)(terrain->width + 2) * (terrain->height + 2);
    float *fields = wlk_allocate(allocator, cells, FLOAT_FIELDS * sizeof(float) + sizeof(stream));
    *land = (landscape){.floor_m = terrain->lowest_m, .sea_m = isnan(sea_m) ? -HUGE_VALF : sea_m - terrain->lowest_m};
    if (!fields || wlk_drainage_create(allocator, (uint32_t)cells, &land->flow) != WLK_OK) {
        wlk_release(allocator, fields);
        return WLK_OUT_OF_MEMORY;
    }
    float **const starts[FLOAT_FIELDS] = {
        &land->surface.heights_m, &land->base_m,      &land->moved_m,     &land->rock_m,
        &land->softness,          &land->slid_east_m, &land->slid_south_m};
    for (size_t i = 0; i < FLOAT_FIELDS; i++) {
        *starts[i] = fields + i * cells;
    }
    land->streams = (stream *)(fields + FLOAT_FIELDS * cells);
    return WLK_OK;
}

void wlk_landscape_destroy(const wlk_allocator *allocator, landscape *land) {
    wlk_release(allocator, land->surface.heights_m);
    wlk_drainage_destroy(allocator, &land->flow);
    *land = (landscape){0};
}

static height_grid grid_like(height_grid grid, const float *values) {
    grid.heights_m = (float *)values;
    return grid;
}

static uint32_t coarser(uint32_t cells, uint32_t coarseness) {
    const uint32_t fewer = (cells + coarseness / 2) / coarseness;
    return fewer > 2 ? fewer : 2;
}

void wlk_landscape_lay(landscape *land, const height_grid *ground, const float *loose_m, uint32_t coarseness,
                       uint32_t key) {
    height_grid heights = {land->slid_east_m, coarser(ground->width, coarseness), coarser(ground->height, coarseness),
                           .reach_m = ground->reach_m};
    height_grid loose = grid_like(heights, land->slid_south_m);
    const height_grid given_loose = grid_like(*ground, loose_m);
    wlk_grid_resample(ground, &heights);
    wlk_grid_resample(&given_loose, &loose);
    const vec2 cell_m = grid_cell_m(&heights);
    land->surface = (height_grid){land->surface.heights_m, heights.width + 2, heights.height + 2,
                                  .reach_m = {heights.reach_m.x + cell_m.x, heights.reach_m.y + cell_m.y}};
    size_t at = 0;
    for (int32_t z = -1; z <= (int32_t)heights.height; z++) {
        for (int32_t x = -1; x <= (int32_t)heights.width; x++, at++) {
            const vec2 place = {(float)x, (float)z};
            land->base_m[at] = grid_at(&heights, x, z) - land->floor_m;
            land->moved_m[at] = 0;
            land->rock_m[at] = -most(grid_at(&loose, x, z), 0);
            land->softness[at] = exponential(BROAD_UNEVENNESS * fractal(key, place, BROAD_CELLS, 2) +
                                             FINE_UNEVENNESS * fractal(key + 8, place, FINE_CELLS, 2));
            land->flow.outlet[at] = x < 0 || z < 0 || x == (int32_t)heights.width || z == (int32_t)heights.height;
        }
    }
    land->key = key;
}

// Puts a field, less its ring, on the ground's cells. Returns the mean that it had.
static double refine(const landscape *land, const float *field, const height_grid *ground, float *fine) {
    const height_grid coarse = {land->slid_east_m, land->surface.width - 2, land->surface.height - 2,
                                .reach_m = ground->reach_m};
    double sum = 0;
    for (size_t z = 0; z < coarse.height; z++) {
        for (size_t x = 0; x < coarse.width; x++) {
            coarse.heights_m[z * coarse.width + x] = field[(z + 1) * land->surface.width + x + 1];
            sum += (double)coarse.heights_m[z * coarse.width + x];
        }
    }
    const height_grid to = grid_like(*ground, fine);
    wlk_grid_resample_rows(&coarse, &to, 0, to.height);
    return sum / grid_cells(&coarse);
}

// Resampling gains or loses a little, which is taken back from each cell by the size of its change.
static void add_conserving(const height_grid *ground, const float *change_m, double mean_m) {
    double excess_m = -mean_m * grid_cells(ground);
    double sizes_m = 0;
    for (size_t cell = 0; cell < grid_cells(ground); cell++) {
        excess_m += (double)change_m[cell];
        sizes_m += (double)magnitude(change_m[cell]);
    }
    const float share = sizes_m > 0 ? clamped((float)(excess_m / sizes_m), -1, 1) : 0;
    for (size_t cell = 0; cell < grid_cells(ground); cell++) {
        ground->heights_m[cell] += change_m[cell] - share * magnitude(change_m[cell]);
    }
}

void wlk_landscape_hand_back(landscape *land, const height_grid *ground, float *loose_m) {
    float *change_m = land->slid_south_m;
    float *base_m = land->softness;
    float *depth_m = land->surface.heights_m;
    for (size_t at = 0; at < grid_cells(&land->surface); at++) {
        land->rock_m[at] = land->moved_m[at] - land->rock_m[at];
    }
    const double mean_m = refine(land, land->moved_m, ground, change_m);
    (void)refine(land, land->base_m, ground, base_m);
    (void)refine(land, land->rock_m, ground, depth_m);
    const bool is_last = land->surface.width == ground->width + 2;
    const float per_m = 1 / (ERASING_CELLS * grid_cell_m(&land->surface).x);
    for (size_t cell = 0; cell < grid_cells(ground); cell++) {
        const float erased = is_last ? 1 : saturated(magnitude(change_m[cell]) * per_m);
        loose_m[cell] = most(blend(most(loose_m[cell] + change_m[cell], 0), depth_m[cell], erased), 0);
        change_m[cell] -= erased * ((ground->heights_m[cell] - land->floor_m) - base_m[cell]);
    }
    add_conserving(ground, change_m, mean_m);
}
