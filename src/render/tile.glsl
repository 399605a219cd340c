// For passes in which a group takes a tile of the picture, with four pixels for each thread.
//
// A thread may first work out what one quad of two by two pixels shares, and leave that in shared memory. The pixels
// that it then writes lie apart, since a store is several times faster if neighbouring threads write neighbouring
// pixels.
#ifndef WLK_RENDER_TILE_GLSL
#define WLK_RENDER_TILE_GLSL

#include "render/view.glsl"

const ivec2 TILE_QUADS = ivec2(16, 8);
const int QUADS = TILE_QUADS.x * TILE_QUADS.y;

layout(local_size_x = TILE_QUADS.x, local_size_y = TILE_QUADS.y) in;

// Row by row, for an index from 0 to 3.
ivec2 quad_offset(int index) {
    return ivec2(index & 1, index >> 1);
}

// The first pixel of the thread's quad, whose place in shared memory is gl_LocalInvocationIndex.
ivec2 quad_corner() {
    return 2 * ivec2(gl_GlobalInvocationID.xy);
}

// One of the four that the thread writes.
ivec2 tile_pixel(int index) {
    return (2 * ivec2(gl_WorkGroupID.xy) + quad_offset(index)) * TILE_QUADS + ivec2(gl_LocalInvocationID.xy);
}

// The place in shared memory of the quad that holds a pixel.
int quad_of(ivec2 pixel) {
    ivec2 quad = (pixel >> 1) & (TILE_QUADS - 1);
    return quad.y * TILE_QUADS.x + quad.x;
}

// Past the picture's edge, the last pixel stands in.
ivec2 within_view(ivec2 pixel) {
    return min(pixel, ivec2(view.size) - 1);
}

#endif
