// One path as a world keeps it, and the geometry of its legs.
#ifndef WLK_GROUND_PATHS_ROUTE_H
#define WLK_GROUND_PATHS_ROUTE_H

#include "base/maths.h"

#include <welkin/paths.h>

typedef struct path_point {
    double x, z;
} path_point;

typedef struct route {
    wlk_path_id id;
    wlk_path_kind kind;
    float half_width_m, rut_depth_m;
    float lane_m, half_gauge_m; // see section.h
    uint32_t point_count;
    path_point *points;
    path_point low, high; // the bounds of the points
    double length_m;
} route;

typedef struct route_list {
    route *all; // in the order of their ids
    uint32_t count;
    uint32_t point_count;
} route_list;

enum {
    LEG_FIRST = 1, // of its route
    LEG_LAST = 2,
};

_Static_assert(WLK_MOST_PATHS <= UINT16_MAX, "a leg names its route");

// The stretch between two points of a route.
typedef struct leg {
    path_point start, run;
    double per_square_m; // of its length; 0 if it has none
    float half_width_m;
    uint16_t route; // its place in the list
    uint16_t ends;
} leg;

// Checks what a host gives, and names what is wrong with it.
wlk_status wlk_route_check(const wlk_path *path);

// Copies a checked path. The caller sets the id, and releases the points.
wlk_status wlk_route_copy(route *copy, const wlk_path *path, const wlk_allocator *allocator);

static inline double path_length_m(path_point run) {
    return sqrt(run.x * run.x + run.z * run.z);
}

static inline path_point path_run(path_point from, path_point to) {
    return (path_point){to.x - from.x, to.z - from.z};
}

static inline leg leg_between(path_point from, path_point to) {
    const double least_square_m = 1e-18;
    const path_point run = path_run(from, to);
    const double square_m = run.x * run.x + run.z * run.z;
    return (leg){.start = from, .run = run, .per_square_m = square_m > least_square_m ? 1 / square_m : 0};
}

static inline leg leg_of(const route_list *routes, uint32_t index, uint32_t point) {
    const route *path = &routes->all[index];
    leg made = leg_between(path->points[point], path->points[point + 1]);
    made.half_width_m = path->half_width_m;
    made.route = (uint16_t)index;
    made.ends = (uint16_t)((point == 0 ? LEG_FIRST : 0) | (point + 2 == path->point_count ? LEG_LAST : 0));
    return made;
}

// How far along it the closest point to a place lies, from 0 to 1. Comparisons would compile to branches.
static inline double leg_share(const leg *stretch, path_point place) {
    const path_point from = path_run(stretch->start, place);
    const double share = (from.x * stretch->run.x + from.z * stretch->run.z) * stretch->per_square_m;
    return 0.5 * (fabs(share) - fabs(share - 1) + 1);
}

// From its closest point to a place.
static inline path_point leg_offset(const leg *stretch, path_point place) {
    const path_point from = path_run(stretch->start, place);
    const double share = leg_share(stretch, place);
    return (path_point){from.x - share * stretch->run.x, from.z - share * stretch->run.z};
}

static inline double leg_edge_m(const leg *stretch, path_point place) {
    return path_length_m(leg_offset(stretch, place)) - (double)stretch->half_width_m;
}

#endif
