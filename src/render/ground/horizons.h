// Keeps `ground_horizons` up to date: cascades round the focus that hold the horizon toward the sun. Four are of the
// smooth land, and two near ones of its detail.
#ifndef WLK_RENDER_GROUND_HORIZONS_H
#define WLK_RENDER_GROUND_HORIZONS_H

#include "render/ground/ground_blocks.h"
#include "render/pass.h"

typedef struct horizon_maps {
    gpu_pipeline *far, *near_heights, *near;
    bool stale;        // no cascade is of use
    uint32_t outdated; // a bit for each that an edit has left behind
    uint32_t next;
    vec3 suns[CASCADES + NEAR_CASCADES];
} horizon_maps;

void wlk_horizons_create(horizon_maps *maps, gpu_scope *scope);

// Also sets the block's cascades. `texels` is a multiple of 8.
void wlk_horizons_refresh(horizon_maps *maps, const render_frame *frame, uint32_t texels, struct ground_block *block);

#endif
