// Tracks and roads, laid on the ground.
#ifndef WELKIN_PATHS_H
#define WELKIN_PATHS_H

#include <welkin/world.h>

#ifdef __cplusplus
extern "C" {
#endif

enum {
    WLK_MOST_PATHS = 8192,
    WLK_MOST_PATH_POINTS = 131072, // of all a world's paths together
};

typedef enum wlk_path_kind {
    WLK_PATH_EARTH = 1,
    WLK_PATH_GRAVEL = 2,
    WLK_PATH_STONE = 3,
    WLK_PATH_SNOW_TRACK = 4,
} wlk_path_kind;

typedef struct wlk_path {
    uint32_t size;
    wlk_path_kind kind;
    float half_width_m;     // 0.1 to 50
    float rut_depth_m;      // 0 to 0.5
    const double *points_m; // x and z of each; copied
    uint32_t point_count;   // from 2
    uint32_t reserved;      // 0
} wlk_path;

// Never 0. An id that was removed is refused ever after.
typedef uint64_t wlk_path_id;

// `id` may be null.
WLK_API wlk_status wlk_path_add(wlk_world *world, const wlk_path *path, wlk_path_id *id);
WLK_API wlk_status wlk_path_change(wlk_world *world, wlk_path_id id, const wlk_path *path);
WLK_API wlk_status wlk_path_remove(wlk_world *world, wlk_path_id id);

// Of the path that wlk_nearest_path_at() gives. All zeros beyond its verge.
typedef struct wlk_path_surface {
    uint32_t size;
    wlk_path_kind kind;
    wlk_path_id id;
    float coverage; // 1 on the path, and falling to 0 across its verge
    float half_width_m, rut_depth_m;
    float in_rut; // from 0 outside a rut to 1 on its floor
} wlk_path_surface;

WLK_API wlk_status wlk_path_surface_at(const wlk_world *world, double x, double z, wlk_path_surface *surface);

// The id is 0 and the distance infinite if there is no path.
typedef struct wlk_nearest_path {
    uint32_t size;
    wlk_path_kind kind;
    wlk_path_id id;
    double x, z;   // the closest point of its centre line
    double edge_m; // to its edge; negative on it
} wlk_nearest_path;

// The path whose edge is nearest, or that the place lies deepest within.
WLK_API wlk_status wlk_nearest_path_at(const wlk_world *world, double x, double z, wlk_nearest_path *nearest);

// Within the edge of any path. The verge does not count.
WLK_API wlk_status wlk_is_on_path(const wlk_world *world, double x, double z, bool *is_on);

#ifdef __cplusplus
}
#endif
#endif
