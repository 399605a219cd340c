// The map between a host's axes and unit, and Welkin's frame.
#ifndef WLK_BASE_SPACE_H
#define WLK_BASE_SPACE_H

#include <welkin/space.h>

typedef struct space_map {
    double axes[3][3]; // east, up and south, as unit vectors in the host's axes
    double metres_per_unit;
} space_map;

// Checks a host's description, and names what is wrong with it.
WLK_API wlk_status wlk_space_read(const wlk_space *space, space_map *map);

// Turns a direction of the host's into Welkin's axes, and multiplies it.
static inline wlk_point wlk_turn_to_world(const space_map *map, wlk_point v, double scale) {
    double turned[3];
    for (int i = 0; i < 3; i++) {
        turned[i] = (map->axes[i][0] * v.x + map->axes[i][1] * v.y + map->axes[i][2] * v.z) * scale;
    }
    return (wlk_point){turned[0], turned[1], turned[2]};
}

static inline wlk_point wlk_turn_to_host(const space_map *map, wlk_point v, double scale) {
    double turned[3];
    for (int i = 0; i < 3; i++) {
        turned[i] = (map->axes[0][i] * v.x + map->axes[1][i] * v.y + map->axes[2][i] * v.z) * scale;
    }
    return (wlk_point){turned[0], turned[1], turned[2]};
}

static inline wlk_point wlk_point_to_world(const space_map *map, wlk_point point) {
    return wlk_turn_to_world(map, point, map->metres_per_unit);
}

#endif
