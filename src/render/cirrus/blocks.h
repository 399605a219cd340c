// The cirrus's uniform blocks and the measures of its map of fibres, in C and GLSL.
#ifndef WLK_RENDER_CIRRUS_BLOCKS_H
#define WLK_RENDER_CIRRUS_BLOCKS_H

#include "render/block.h"
#include "weather/clouds/cirrus_sheet.h"

// The map tiles, with u along the wind. Its channels are hooked tufts, long fibres, and mottling.
#define FIBRES_SIDE 1024
#define FIBRES_LEVELS 11
#define FIBRES_CHANNELS 3

#define TUFTS 90
#define SKEINS 90
#define STRANDS 448 // in each

// It is read at two sizes that share no period, and bent by three waves.
#define BROAD_ALONG_M 83000.0f
#define BROAD_ACROSS_M 47000.0f
#define FINE_ALONG_M 23300.0f
#define FINE_ACROSS_M 12100.0f
#define BEND_LONG_M 97000.0f
#define BEND_SHORT_M 29000.0f
#define BEND_ACROSS_M 37000.0f

#define CIRRUS_SQUARE_PLANES (4 + 3 * CIRRUS_SHEETS) // see squares.glsl

// For points relative to an origin: the eye in a view, and the focus in what the views share.
BLOCK(cirrus) {
    cirrus_sheet sheets[CIRRUS_SHEETS];
    vec4 fibres_uv[CIRRUS_SHEETS];  // where the origin lies in the map: xy at its broad size, and zw at its fine one
    vec4 bend_turns[CIRRUS_SHEETS]; // and in the waves
    float height_m;
    float halo; // 0 to 1
    uint present;
    int square_bits; // in a view, squares of pixels share a ray; their side is 2 to this power
    ivec2 squares;   // that cover it
    vec2 unused;
}
AS(cirrus);

// One level of the map. The sums of all levels lie in one buffer.
BLOCK(cirrus_level) {
    uint side;
    uint first, first_finer; // in texels
    uint unused;
}
AS(level);

#endif
