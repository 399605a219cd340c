// A ground texture, ready to upload, and the steps that make one.
#ifndef WLK_RENDER_TEXTURES_TEXTURE_H
#define WLK_RENDER_TEXTURES_TEXTURE_H

#include <welkin/ground_maps.h>

#include "render/textures/plane.h"

struct wlk_ground_texture {
    wlk_allocator allocator;
    vec3 mean_color;
    float own_color;
    vec2 tile_m;
    uint32_t texels[]; // each mip level in turn, as layout.h has them
};

// The texels before a mip level.
static inline size_t texture_level_start(uint32_t level) {
    size_t start = 0;
    for (uint32_t finer = 0; finer < level; finer++) {
        start += (size_t)2 * PLANE_TEXELS >> 2 * finer;
    }
    return start;
}

wlk_status wlk_maps_check(const wlk_ground_maps *maps);

// Fills the planes of the maps that are given, and returns a bit for each.
uint32_t wlk_maps_import(const wlk_ground_maps *maps, plane *planes);

void wlk_maps_delight(plane *planes);

// Fills the planes that `given` lacks.
void wlk_maps_derive(plane *planes, uint32_t given);

#endif
