// The meshes' base colours, as the square layers of one texture array.
#ifndef APP_PROPS_TEXTURES_H
#define APP_PROPS_TEXTURES_H

#include <welkin/base.h>

enum {
    MOST_TEXTURES = 256, // the layers that every Vulkan device allows
    TEXEL_BYTES = 4,     // sRGB and alpha
};

typedef struct texture_source {
    uint8_t *texels;
    int width, height;
} texture_source;

typedef struct textures {
    texture_source sources[MOST_TEXTURES];
    uint32_t source_count;
    // From textures_pack() on. Each level holds all its layers, and is followed by the next smaller.
    uint8_t *texels;
    uint32_t side, levels, layers;
} textures;

// Adds layer `source_count`. It takes the texels, which are from malloc(), even after a failure.
wlk_status textures_add(textures *self, texture_source source);

// Brings the sources to one size, and makes their levels. There is a layer even if there is no source.
wlk_status textures_pack(textures *self);

// Where a level starts in `texels`; for level `levels`, their whole size.
size_t textures_level_offset(const textures *self, uint32_t level);

void textures_release(textures *self);

#endif
