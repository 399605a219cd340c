// What the stone's C and its shaders share.
#ifndef WLK_RENDER_STONE_BLOCKS_H
#define WLK_RENDER_STONE_BLOCKS_H

#include "render/block.h"

#define PALETTE_COLORS 8
#define PARTINGS 14 // from the widest apart to the closest: joints, cross joints and beds in turn

// The tile of heaped stones holds their slope, height and tone.
#define HEAP_TEXELS 512
#define HEAP_LEVELS 7
#define HEAP_DEPTH 0.05   // from the lowest height to the highest, in the tile's widths
#define HEAP_STEEPEST 3.0 // the slope that a channel can hold

BLOCK(stone) {
    vec4 palette[PALETTE_COLORS];
    vec4 partings[PARTINGS]; // the normal of a set of planes, and the metres between them
    vec3 tint;
    float saturation;
    vec3 mean_color;  // of the palette
    float last_color; // its index
    vec3 sand;
    float grain;
    vec3 bedding; // the normal of the beds
    float bedded;
    vec2 downwind; // of the ripples on sand
    float rippled, unused;
}
AS(stone);

#endif
