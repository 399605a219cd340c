// The uniform blocks of wet and snowy surfaces, in C and GLSL.
#ifndef WLK_RENDER_SURFACES_BLOCKS_H
#define WLK_RENDER_SURFACES_BLOCKS_H

#include "render/block.h"

#define SURFACE_LAMPS 70          // the sun, a flash, and all of the host's
#define SCENE_FARTHEST_M 60000.0f // what a half float holds

// What lies on open, level ground.
BLOCK(weathering) {
    vec4 water;         // wetness, the film in mm, rain in mm/h, and seconds within WLK_PATTERN_PERIOD_S
    vec4 snow;          // depth in metres, cover and albedo
    vec4 pattern_place; // the eye's, within WLK_PATTERN_PERIOD_M of the origin
    vec4 fall;          // of unit length
}
AS(weathering);

// A distant lamp stands very far off, and has no falloff.
struct surface_lamp {
    vec3 place; // from the eye
    float area_m2;
    vec3 light; // candela times the pre-exposure
    float falloff;
    vec3 axis;
    float outer_cosine;
    vec3 across; // a rectangle's first side
    float per_fade;
    vec2 half_sides_m; // zeros for a round lamp
    float per_range_m2;
    float unused;
};

// What bounds the highlights of four lamps.
struct lamp_bounds {
    vec4 x, y, z;
    vec4 blur_m2;  // over a distance squared, what a lamp's size adds to the square of GGX's alpha
    vec4 strength; // the luminance of its light, or far more if that is no bound
};

#ifndef GL_core_profile
typedef struct surface_lamp surface_lamp;
typedef struct lamp_bounds lamp_bounds;
#endif

// The first lamp is the sun.
BLOCK(surfaces) {
    vec4 axes[3];       // east, up and south in the host's axes
    vec2 normal_decode; // a texel's factor and offset; zeros if there are no normals
    uint has_albedo, has_finish;
    uint lamp_count, mirror_steps;
    uint unused, unused_too;
    surface_lamp lamps[SURFACE_LAMPS];
    lamp_bounds bounds[(SURFACE_LAMPS + 3) / 4];
}
AS(surfaces);

#endif
