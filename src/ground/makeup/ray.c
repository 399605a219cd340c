// A ray goes over the land a cell at a time. Where it is lower than the samples round it, it takes steps so short that
// the steepest ground there could not rise to meet it.
#include <welkin/terrain.h>

#include "base/maths.h"
#include "base/sized.h"
#include "ground/makeup/land_model.h"

enum {
    WINDOW = 8, // samples each way: all that the shape of a cell and of its neighbours follows from
    HALVINGS = 20,
};

static const double SPLINE_STEEPNESS = 1.9; // at most, over that between its samples
static const double BENDING = 2;            // what the shears beyond the grid can multiply a slope by
static const double SWELL_UNITS = 0.13, SWELL_STEEPNESS = 0.8, CRAG_STEEPNESS = 4, LEDGE_STEEPENING = 3;
static const double SHORTEST_STEP_CELLS = 0.004; // a ray may pass through an edge that is narrower
static const double FLOAT_GRAIN = 2e-6;          // no step is a smaller share of the distance from the origin
static const double FARTHEST_M = 4e12;

typedef struct ray {
    land_model land;
    wlk_point from, direction;
    double level; // the length of the direction on the map
} ray;

// What holds for the ground over one stride of the ray.
typedef struct stride {
    double length_m, shortest_m; // on the map
    double ceiling_m;            // of the spline
    double detail_m;             // at most, above it
    double smooth_steepness, steepness;
} stride;

static vec2 place_along(const ray *line, double along_m) {
    return place_on_land(line->from.x + along_m * line->direction.x, line->from.z + along_m * line->direction.z);
}

static double height_along(const ray *line, double along_m) {
    return line->from.y + along_m * line->direction.y;
}

static double gap_m(const ray *line, double along_m) {
    return height_along(line, along_m) - (double)wlk_model_height(&line->land, place_along(line, along_m));
}

typedef struct window {
    float lowest_m, highest_m;
    vec2 step_m; // the largest between neighbours
} window;

static window window_round(const height_grid *grid, vec2 source) {
    const vec2 cell_m = grid_cell_m(grid);
    const int32_t column = floor_to_int(source.x / cell_m.x + 0.5f * (float)(grid->width - 1)) - 3;
    const int32_t row = floor_to_int(source.y / cell_m.y + 0.5f * (float)(grid->height - 1)) - 3;
    window found = {grid->highest_m, grid->lowest_m, {0, 0}};
    float heights_m[WINDOW][WINDOW];
    for (int y = 0; y < WINDOW; y++) {
        for (int x = 0; x < WINDOW; x++) {
            const float own_m = heights_m[y][x] = grid_at(grid, column + x, row + y);
            found.lowest_m = least(found.lowest_m, own_m);
            found.highest_m = most(found.highest_m, own_m);
            found.step_m.x = most(found.step_m.x, magnitude(own_m - heights_m[y][x - (x > 0)]));
            found.step_m.y = most(found.step_m.y, magnitude(own_m - heights_m[y - (y > 0)][x]));
        }
    }
    return found;
}

static stride stride_from(const land_model *land, vec2 place) {
    const height_grid *grid = &land->grid;
    const vec2 cell_m = grid_cell_m(grid);
    const double side_m = (double)least(cell_m.x, cell_m.y);
    const window near = window_round(grid, land_source(place, grid->reach_m));
    const vec2 slope = {near.step_m.x / cell_m.x, near.step_m.y / cell_m.y};
    const float steepest = sqrtf(slope.x * slope.x + slope.y * slope.y);
    const bool beyond = land_beyond_m(place, grid->reach_m) > 0;
    const double bending = beyond ? BENDING : 1;
    const double swelling =
        beyond ? (double)((grid->highest_m - grid->lowest_m) / (grid->reach_m.x + grid->reach_m.y)) : 0;
    const double craggy = (double)craggy_share(HARDEST * steepest);
    const double strength = (double)land->lattice.strength;
    const double grain_m = FLOAT_GRAIN * (double)most(magnitude(place.x), magnitude(place.y));
    const double smooth = bending * SPLINE_STEEPNESS * (double)steepest + swelling;
    return (stride){
        .length_m = wlk_max(side_m / bending, 16 * grain_m),
        .shortest_m = wlk_max(SHORTEST_STEP_CELLS * (double)least((float)side_m, land->lattice.unit_m), grain_m),
        .ceiling_m = (double)near.highest_m + (double)SPLINE_OVERSHOOT * (double)(near.highest_m - near.lowest_m),
        .detail_m = strength * (double)land->lattice.unit_m * wlk_lerp(SWELL_UNITS, (double)DETAIL_REACH_UNITS, craggy),
        .smooth_steepness = smooth,
        .steepness = (smooth + bending * strength * wlk_lerp(SWELL_STEEPNESS, CRAG_STEEPNESS, craggy)) *
                     wlk_lerp(1, LEDGE_STEEPENING, craggy * wlk_min(strength, 1))};
}

static double closed_in(const ray *line, double above_m, double below_m) {
    for (int halving = 0; halving < HALVINGS; halving++) {
        const double middle_m = 0.5 * (above_m + below_m);
        *(gap_m(line, middle_m) > 0 ? &above_m : &below_m) = middle_m;
    }
    return below_m;
}

// The ray is above the ground at `along_m`. Infinity if it still is all the way to `end_m`.
static double search(const ray *line, const stride *over, double along_m, double end_m) {
    const double shortest_m = over->shortest_m / wlk_max(line->level, 1e-3);
    for (double clear_m = along_m;;) {
        const float smooth_m = wlk_land_height(&line->land.grid, place_along(line, along_m));
        const double over_detail_m = height_along(line, along_m) - (double)smooth_m - over->detail_m;
        const bool near = over_detail_m <= 0.1 * over->detail_m;
        const double above_m = near ? gap_m(line, along_m) : over_detail_m;
        if (above_m <= 0) {
            return closed_in(line, clear_m, along_m);
        }
        const double closing = (near ? over->steepness : over->smooth_steepness) * line->level - line->direction.y;
        if (along_m >= end_m || closing <= 0 || above_m > closing * (end_m - along_m)) {
            return (double)INFINITY;
        }
        clear_m = along_m;
        along_m = wlk_min(along_m + wlk_max(above_m / closing, shortest_m), end_m);
    }
}

// Where the ray comes down to a height; infinity if it does not.
static double down_to(const ray *line, double height_m) {
    return line->direction.y < 0 ? (height_m - line->from.y) / line->direction.y : (double)INFINITY;
}

static double march(const ray *line, double reach_m) {
    const height_grid *grid = &line->land.grid;
    const double relief_m = (double)(grid->highest_m - grid->lowest_m);
    const double top_m =
        (double)grid->highest_m + (double)SPLINE_OVERSHOOT * relief_m + (double)detail_reach_m(&line->land);
    const double floor_m = down_to(line, (double)grid->lowest_m);
    const double last_m = wlk_min(wlk_min(reach_m, floor_m), FARTHEST_M);
    double along_m = line->from.y > top_m ? down_to(line, top_m) : 0;
    while (relief_m > 0 && along_m < last_m && (line->direction.y < 0 || height_along(line, along_m) <= top_m)) {
        const vec2 place = place_along(line, along_m);
        const double outside_m = (double)(land_beyond_m(place, grid->reach_m) - LAND_FADE_END_M);
        const stride over = outside_m > 0 ? (stride){.length_m = outside_m + 1000, .ceiling_m = -(double)INFINITY}
                                          : stride_from(&line->land, place);
        const double end_m = wlk_min(along_m + over.length_m / wlk_max(line->level, 1e-9), last_m);
        if (wlk_min(height_along(line, along_m), height_along(line, end_m)) <= over.ceiling_m + over.detail_m) {
            const double found_m = search(line, &over, along_m, end_m);
            if (found_m <= end_m) {
                return found_m;
            }
        }
        along_m = end_m;
    }
    return floor_m <= reach_m ? floor_m : (double)INFINITY;
}

static bool is_finite(wlk_point point) {
    return isfinite(point.x) && isfinite(point.y) && isfinite(point.z);
}

wlk_status wlk_ground_ray(const wlk_world *world, wlk_point from, wlk_point direction, double reach_m,
                          double *distance_m) {
    if (!world || !distance_m) {
        return wlk_fail_null(world ? "distance_m" : "world");
    }
    const double largest = wlk_max(wlk_max(fabs(direction.x), fabs(direction.y)), fabs(direction.z));
    if (!is_finite(from) || !is_finite(direction) || largest == 0) {
        return wlk_fail(WLK_INVALID,
                        "a ray cannot go from (%g, %g, %g) along (%g, %g, %g): give a finite start and direction",
                        from.x, from.y, from.z, direction.x, direction.y, direction.z);
    }
    if (!(reach_m >= 0)) {
        return wlk_fail(WLK_INVALID, "a ray cannot reach %g m: give 0 or more", reach_m);
    }
    const wlk_point way = {direction.x / largest, direction.y / largest, direction.z / largest};
    const double level = sqrt(way.x * way.x + way.z * way.z);
    const double length = sqrt(level * level + way.y * way.y);
    const ray line = {wlk_land_model(world), from, {way.x / length, way.y / length, way.z / length}, level / length};
    *distance_m = gap_m(&line, 0) <= 0 ? 0 : march(&line, reach_m);
    return WLK_OK;
}
