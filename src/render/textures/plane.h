// One channel of a texture in the making: TEXTURE_SIDE by TEXTURE_SIDE floats that wrap round.
#ifndef WLK_RENDER_TEXTURES_PLANE_H
#define WLK_RENDER_TEXTURES_PLANE_H

#include <stdbool.h>
#include <stddef.h>

#include "render/textures/layout.h"

enum {
    PLANE_TEXELS = TEXTURE_SIDE * TEXTURE_SIDE
};

// Every channel. Colour is linear.
typedef enum plane_name {
    PLANE_RED,
    PLANE_GREEN,
    PLANE_BLUE,
    PLANE_HEIGHT,
    PLANE_RIGHT, // the normal's parts
    PLANE_DOWN,
    PLANE_ROUGHNESS,
    PLANE_OCCLUSION,
    PLANE_SCRATCH,
    PLANE_MORE_SCRATCH,
    PLANE_COUNT,
} plane_name;

typedef float plane[PLANE_TEXELS];

static inline size_t plane_index(int x, int y) {
    return (size_t)(y & (TEXTURE_SIDE - 1)) * TEXTURE_SIDE + (size_t)(x & (TEXTURE_SIDE - 1));
}

float wlk_plane_mean(const plane values);

// A tent of twice this radius. With `wraps` false the edges are mirrored.
void wlk_plane_blur(plane values, plane scratch, int radius, bool wraps);

// Lays the last eighth of each axis over the first, and stretches what is left to fill the plane.
void wlk_plane_make_tile(plane values, plane scratch);

#endif
