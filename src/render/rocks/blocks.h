// What the rocks' C and their shaders share.
#ifndef WLK_RENDER_ROCKS_BLOCKS_H
#define WLK_RENDER_ROCKS_BLOCKS_H

#include "render/block.h"

#define ROCK_CASCADES 4 // of shadow maps, two by two in one image
#define SHADOW_TILE 16  // texels along the side of a group's share of a cascade
#define SHAPE_FACETS 12
#define OUTLINE_CORNERS 24
#define LONGEST_SHADOW 10.0f // over the height of what casts it

BLOCK(rocks) {
    vec4 cascades[ROCK_CASCADES]; // the middle on the map, from the eye; and one over the side
    float texels;                 // along a cascade's side; 0 if there are no rocks
    uint count;
    float unused, unused_too;
}
AS(rocks);

// One level of detail.
BLOCK(rock_draw) {
    uint first_rock, first_vertex, vertices, unused;
}
AS(rock_draw);

// As the processor chose it, relative to the eye.
struct chosen_rock {
    vec4 place; // x and z; the height of its middle above the ground; the share of its size that is drawn
    vec4 rotation;
    vec4 half_m; // and how far it has turned from the next coarser mesh into its own
    vec2 slope;
    uint shape, bits;
};

// On the ground as that is drawn.
struct placed_rock {
    vec4 snow;    // its depth and its albedo where the rock stands, since the shading has no sampler for the mantle
    vec4 rows[3]; // from its box to a point
    vec4 ground;  // the slope, and the y of the ground under its middle; its diameter before it shrank
    float morph, shrink;
    uint shape, bits;
};

// What it takes from the ground's light. Places are on the map, from the rock's middle.
struct rock_caster {
    vec4 across;     // a place's coordinate as seen from the sun is dot(xyz, (place, 1)); its unit in metres
    vec4 along;      // likewise the other; how dark the shadow is
    vec4 behind;     // likewise how far it lies behind the rock's middle
    vec4 back;       // likewise in metres along the beam
    vec4 outline[4]; // the rock's reach in 16 directions, as seen from the sun
    vec4 plan[2];    // and in 8, from above, in metres
    vec4 middle;     // x and z from the eye; its height above the ground; how far out it dims the sky
};

struct shape_planes {
    vec4 facets[SHAPE_FACETS];
    vec4 corners[OUTLINE_CORNERS];
    vec4 form; // its sharpness and its roundness
};

struct rock_vertex {
    vec4 fine, coarse;
};

#endif
