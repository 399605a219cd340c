// The map's layout, and what its tracer is told. C and GLSL; shaders/welkin/shelter.glsl has the terms.
#ifndef WLK_RENDER_SHELTER_BLOCKS_H
#define WLK_RENDER_SHELTER_BLOCKS_H

#include "render/block.h"

// The first four are also in that include.
#define SHELTER_LEVELS 5
#define SHELTER_TEXELS 512
#define SHELTER_TEXEL_M 0.125
#define SHELTER_USED_TEXELS 232 // from the middle: the rest is room to scroll and to filter
#define SHELTER_TILE_TEXELS 32
#define NO_SHELTER_M (-1e9f)

// The work is rows of four floats. It starts with the tiles:
//   x and y of its first texel in the map; the first row of its blockers, and the row after their last
//   the foot of that texel, from that of the focus; a texel's size
#define SHELTER_TILE_ROWS 2

// Each tile's blockers follow:
//   the foot of its origin, from that of the tile's first texel; that origin's height; the first row of its mesh
//   its rotation
//   a box's half extents; the row after its mesh's last, or 0 for a box
//   in place of that, a relief's voxels along each axis; their size, negated
#define SHELTER_BLOCKER_ROWS 3

BLOCK(shelter_trace) {
    // Rows of the map from (a foot's x, a height, that foot's z, 1) to the host's drawing: two of texels, and a depth
    // that runs from 0 at its near plane to 1.
    vec4 drawn_from_foot[3];
    vec2 drawn_size; // 0 if there is none
    vec2 slant;
}
AS(trace);

BLOCK(shelter_copy) {
    ivec2 corner;
    uint reversed;
    uint unused;
}
AS(copy);

#endif
