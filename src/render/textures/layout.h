// How the ground's textures lie on the GPU, in C and GLSL.
#ifndef WLK_RENDER_TEXTURES_LAYOUT_H
#define WLK_RENDER_TEXTURES_LAYOUT_H

#include "render/block.h"

#define TEXTURE_LAYERS 5 // as wlk_ground_layer, from 0
#define TEXTURE_SIDE 1024
#define TEXTURE_LEVELS 11
// A texture is two squares, side by side. The first holds the root of the colour, and the height. The second holds the
// normal's parts to the right and down the picture, the roughness and the occlusion. The atlas has a spare slot.
#define ATLAS_COLUMNS 2
#define ATLAS_ROWS 3

struct layer_texture {
    vec3 mean_color;
    float own_color;
    vec2 per_m;        // tiles; zeros if the layer has no texture
    uint slot;         // in the atlas
    uint lattice_rows; // in NEAR_PERIOD_M; even
};

// Rows of one mip level, from the buffer `texture_rows` to the atlas.
struct texture_copy {
    ivec2 corner, size;
};

#endif
