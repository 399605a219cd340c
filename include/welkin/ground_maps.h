// A host's own PBR maps, as detail over the layers of Welkin's ground. Part of welkin-render.
#ifndef WELKIN_GROUND_MAPS_H
#define WELKIN_GROUND_MAPS_H

#include <welkin/render.h>
#include <welkin/terrain.h>

#ifdef __cplusplus
extern "C" {
#endif

// Bytes, row by row from the top, with no padding. All zeros for a map that is not given.
typedef struct wlk_ground_map {
    const uint8_t *texels;
    uint32_t width, height; // 4 to 8,192, and the same for all the maps of a layer
    uint32_t channels;      // 1 to 4
    uint32_t reserved;      // 0
} wlk_ground_map;

enum {
    WLK_MAPS_NORMAL_Y_DOWN = 1, // green points down the picture, as in Direct3D; in glTF and OpenGL it points up
    WLK_MAPS_DELIGHT = 2,       // takes a photograph's shading out of its colour
    WLK_MAPS_MAKE_TILE = 4,     // blends each edge into the opposite one
};

// Only the colour is needed: the rest are derived from it.
typedef struct wlk_ground_maps {
    uint32_t size;
    uint32_t flags;
    wlk_ground_map color; // sRGB
    wlk_ground_map normal;
    wlk_ground_map roughness, occlusion, height; // the first channel of each
    wlk_ground_map packed; // in place of two of those, glTF's: occlusion in red, and roughness in green
    float tile_m;          // the width of the picture on the ground; 0 for 2 m
    float own_color;       // from 0, which keeps the layer's mean colour, to 1, which takes the map's
} wlk_ground_maps;

typedef struct wlk_ground_texture wlk_ground_texture;

// Does all the slow work, on any thread. The maps are not needed afterwards. `allocator` may be null.
WLK_API wlk_status wlk_ground_texture_create(const wlk_ground_maps *maps, const wlk_allocator *allocator,
                                             wlk_ground_texture **texture);
WLK_API void wlk_ground_texture_destroy(wlk_ground_texture *texture);

// Gives a layer a texture, or with null takes it away. The last one shows until this has been uploaded, a little in
// each frame. Keep the texture until the layer has been given another, or the renderer is gone.
WLK_API wlk_status wlk_renderer_set_ground_texture(wlk_renderer *renderer, wlk_ground_layer layer,
                                                   const wlk_ground_texture *texture);

#ifdef __cplusplus
}
#endif
#endif
