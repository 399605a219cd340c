#include "ground/shape/shape.h"

#include "base/dialect.h"

#include <math.h>

typedef struct usual_land {
    land_form form;
    float elevation_m;
} usual_land;

static const usual_land USUAL[] = {
    [KIND_NONE] = {{.extent_m = 28000}, 0},
    [KIND_FLAT] = {{.extent_m = 28000}, 0},
    [KIND_MOUNTAINS] = {{.extent_m = 28000, .feature_m = 7000, .ridges = 1}, 1300},
    [KIND_PLAINS] = {{.extent_m = 16000, .relief_m = 50, .feature_m = 5500, .ridges = 0.3f}, 150},
    [KIND_HILLS] = {{.extent_m = 12000, .relief_m = 280, .feature_m = 4200, .ridges = 0.4f}, 250},
    [KIND_DUNES] = {{.extent_m = 3072, .feature_m = 160, .ridges = 0.5f}, 400},
};

// Along the side of carved land.
static const float FEWEST_FEATURES = 0.5f;
static const float MOST_FEATURES = 128;

static float given_or(float value, float otherwise) {
    return isnan(value) ? otherwise : value;
}

// A small map holds a whole landscape in miniature, with the same slopes. Dunes are small enough as they are.
land_form wlk_form_of(terrain_kind kind, land_form asked) {
    const land_form usual = USUAL[kind].form;
    const float extent_m = given_or(asked.extent_m, usual.extent_m);
    if (!kind_is_shaped(kind)) {
        return (land_form){.extent_m = kind == KIND_FLAT ? extent_m : usual.extent_m};
    }
    const float shrink = kind == KIND_DUNES ? 1 : least(extent_m / usual.extent_m, 1);
    const float wanted_m = given_or(asked.feature_m, usual.feature_m * shrink);
    const float feature_m =
        kind == KIND_DUNES ? wanted_m : clamped(wanted_m, extent_m / MOST_FEATURES, extent_m / FEWEST_FEATURES);
    return (land_form){.extent_m = extent_m,
                       .relief_m = given_or(asked.relief_m, usual.relief_m * (feature_m / usual.feature_m)),
                       .feature_m = feature_m,
                       .ridges = given_or(asked.ridges, usual.ridges),
                       .octaves = asked.octaves,
                       .key = asked.key};
}

float wlk_usual_elevation_m(terrain_kind kind) {
    return USUAL[kind].elevation_m;
}

float wlk_stretch_relief(height_grid *grid, float relief_m) {
    wlk_grid_measure(grid);
    const float has_m = grid->highest_m - grid->lowest_m;
    if (relief_m <= 0 || has_m < 1e-6f) {
        return 1;
    }
    const float factor = relief_m / has_m;
    for (uint32_t cell = 0; cell < grid_cells(grid); cell++) {
        grid->heights_m[cell] = (grid->heights_m[cell] - grid->lowest_m) * factor;
    }
    wlk_grid_measure(grid);
    return factor;
}

wlk_status wlk_shape_land(const shaping *job, float elevation_m) {
    const wlk_status status = job->kind == KIND_DUNES ? wlk_heap_dunes(job) : wlk_carve_land(job);
    if (status != WLK_OK) {
        return status;
    }
    height_grid *grid = job->grid;
    wlk_grid_measure(grid);
    const float lift_m = elevation_m - wlk_land_height(grid, (vec2){0, 0});
    for (uint32_t cell = 0; cell < grid_cells(grid); cell++) {
        grid->heights_m[cell] += lift_m;
    }
    return WLK_OK;
}
