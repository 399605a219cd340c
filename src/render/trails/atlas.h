// The textures that hold the trails' pages, as shaders/welkin/trails.glsl reads them.
#ifndef WLK_RENDER_TRAILS_ATLAS_H
#define WLK_RENDER_TRAILS_ATLAS_H

#include "render/pass.h"
#include "render/trails/pages.h"

typedef struct trail_atlas {
    gpu_pipeline *crumbs, *pages;
    struct atlas_room *room; // null while it is empty
    double texel_m;
    uint32_t rings; // how far it reaches from the centres, in tiles
    vec2 relief_texel, marks_texel;
    uint64_t uploads; // of tiles, ever
} trail_atlas;

void wlk_trail_atlas_create(trail_atlas *atlas, gpu_scope *scope);

// Leaves textures of one texel, and no memory on the host.
void wlk_trail_atlas_empty(trail_atlas *atlas, const render_frame *frame);

// Brings it up to date, uploading only the tiles that have changed.
void wlk_trail_atlas_fill(trail_atlas *atlas, const render_frame *frame, const centre_list *centres);

#endif
