// What lies on the land, for every pass: an overview of it, the block `weathering_block`, and two images with a texel
// for each cell of the mantle. `mantle_map` is described in welkin/surfaces.glsl, and `mantle_relief` in mantle.glsl.
#ifndef WLK_RENDER_SURFACES_MANTLE_MAPS_H
#define WLK_RENDER_SURFACES_MANTLE_MAPS_H

#include "render/pass.h"
#include "render/surfaces/blocks.h"

// Of the focus and a lattice of places over the land, so a small patch may be missed.
typedef struct mantle_overview {
    mantle_outline outline;
    float snow_cover, snow_albedo; // means
    float blowing;                 // the most, as blowing_seen() gives it
    bool has_snow;                 // false only if there is none anywhere
    bool is_wet;
} mantle_overview;

// For the frame that is being described or drawn.
const mantle_overview *wlk_surfaces_overview(const render_frame *frame);

#endif
