// The rocks that lie on the ground, for a game's colliders. They follow from the seed, the terrain and the paths.
#ifndef WELKIN_ROCKS_H
#define WELKIN_ROCKS_H

#include <welkin/shelter.h>

#ifdef __cplusplus
extern "C" {
#endif

enum {
    WLK_ROCK_SHAPES = 32,
    WLK_ROCK_CORNERS = 32, // of a hull, at most
};

// A faceted block, which fits the box. Its diameter is the geometric mean of its length and its width.
typedef struct wlk_rock {
    uint32_t size;
    uint32_t shape; // for wlk_rock_hull()
    uint64_t id;    // the same for as long as it lies there
    wlk_pose pose;  // of its middle. Its length is along x, and its thickness along y.
    float half_extents_m[3];
    float roundness; // 0 for angular talus, 1 for a worn stone
} wlk_rock;

// The rocks of at least a diameter whose middles lie in a rectangle: from its west and north, to before the others.
typedef struct wlk_rock_search {
    uint32_t size;
    float smallest_m;
    double west_m, north_m, east_m, south_m;
} wlk_rock_search;

// Writes up to `capacity`, in an order that is the same on every machine, and counts them all. Set the first one's
// size. A region too large for its smallest diameter is refused.
WLK_API wlk_status wlk_rocks_list(const wlk_world *world, const wlk_rock_search *search, wlk_rock *rocks,
                                  uint32_t capacity, uint32_t *count);

// The corners of a shape's convex hull as x, y and z from -1 to 1, to be scaled by the half extents. Writes up to
// `capacity` corners, and counts them all.
WLK_API wlk_status wlk_rock_hull(uint32_t shape, float *corners, uint32_t capacity, uint32_t *count);

#ifdef __cplusplus
}
#endif
#endif
