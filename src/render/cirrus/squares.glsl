// The squares of pixels in which a view draws the cirrus.
#ifndef WLK_RENDER_CIRRUS_SQUARES_GLSL
#define WLK_RENDER_CIRRUS_SQUARES_GLSL

#include "render/cirrus/blocks.h"
#include "render/view.glsl"

int square_side_px() {
    return 1 << cirrus.square_bits;
}

// The place of a pixel's square in the buffer cirrus_squares.
int square_index(ivec2 pixel) {
    int bits = cirrus.square_bits;
    return (pixel.y >> bits) * ((int(view.size.x) >> bits) + 1) + (pixel.x >> bits);
}

#endif
