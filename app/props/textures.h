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

// These add a PNG or a JPEG as layer `source_count`.
wlk_status textures_add_file(textures *self, const char *path);
wlk_status textures_add_encoded(textures *self, const void *bytes, uint32_t count);

// Brings the sources to one size, and makes their levels. There is a layer even if there is no source.
wlk_status textures_pack(textures *self);

// Where a level starts in `texels`; for level `levels`, their whole size.
size_t textures_level_offset(const textures *self, uint32_t level);

void textures_release(textures *self);

#endif
