// The layout of a view's buffer of cirrus. The path and the light change slowly, so a square of pixels shares them.
#ifndef WLK_RENDER_CIRRUS_SQUARES_GLSL
#define WLK_RENDER_CIRRUS_SQUARES_GLSL

#include "render/cirrus/blocks.h"
#include "render/view.glsl"

// Each plane has a vec4 for each square. A square without ice has only the first.
const int PATHS_PLANE = 0;   // for each sheet, the distance at which the ray enters, and its path there: 0 for no ice
const int LEVELS_PLANE = 1;  // for each sheet, the levels of a fibre_lens
const int DIFFUSE_PLANE = 2; // of an ice_light
const int BEAM_PLANE = 3;
// Three for each sheet follow: the place, and the bent place; how the one slides from pixel to pixel; how the other
// does.
const int SHEET_PLANES = 4;

int square_value(ivec2 square, int plane) {
    return (plane * cirrus.squares.y + square.y) * cirrus.squares.x + square.x;
}

// In pixels, from a square's first to its middle.
float square_half_px() {
    return 0.5 * float((1 << cirrus.square_bits) - 1);
}

#endif
