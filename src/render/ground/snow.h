// The snow on the ground: its edges under roofs, the wind's pattern in it, and what lies on each pixel.
#ifndef WLK_RENDER_GROUND_SNOW_H
#define WLK_RENDER_GROUND_SNOW_H

#include "render/pass.h"

typedef struct snow_kit {
    gpu_pipeline *eaves, *sastrugi, *halve, *lying;
    bool has_tile;
} snow_kit;

void wlk_ground_snow_create(snow_kit *kit, gpu_scope *scope);
void wlk_ground_snow_prepare(snow_kit *kit, const render_frame *frame);

// Before the mesh is drawn: makes `ground_eaves`.
void wlk_ground_snow_map_eaves(const snow_kit *kit, const render_view *view);

// After it: makes `ground_lying`, which is one texel in a dry world.
void wlk_ground_snow_find_lying(const snow_kit *kit, const render_view *view);

#endif
