// The uniform blocks of wet and snowy surfaces, in C and GLSL.
#ifndef WLK_RENDER_SURFACES_BLOCKS_H
#define WLK_RENDER_SURFACES_BLOCKS_H

#include "render/block.h"

#define SURFACE_LAMPS 70          // the sun, a flash, and all of the host's
#define SCENE_FARTHEST_M 60000.0f // what a half float holds
#define EAVES_TEXELS 512          // a multiple of 16
#define EAVES_TEXEL_M 0.2f
#define MANTLE_FILL_CELLS 3

// The same for all views. Members named `level` stand for the maps where there is no mantle.
struct mantle_outline {
    vec2 reach_m; // of the grid; zeros if there is none
    vec2 focus_place;
    vec2 eaves_from_focus_m; // the middle of `ground_eaves`
    float cell_m;
    float deepest_m; // no snow is drawn thicker
    float level_depth_m, level_carved, level_blowing;
    float wind_turns; // whence came the wind that carved the snow, from 0 to 1
    float noon_south; // 1 where the noon sun stands in the south, and -1 in the north
    uint has_eaves;
    float unused, unused_too;
};

#ifndef GL_core_profile
typedef struct mantle_outline mantle_outline;
#endif

// Rows of the mantle's grid, and the words at which its fields start.
BLOCK(mantle_job) {
    ivec2 cells;
    vec2 cell_m;
    int depth, water, film, dullness;
    int blowing, roof, row_step, first_row;
    int end_row;
    int unused, unused_too, unused_also;
}
AS(mantle_job);

// What lies on open ground at the focus.
BLOCK(weathering) {
    vec4 water;         // wetness, the film in mm, rain in mm/h, and seconds within WLK_PATTERN_PERIOD_S
    vec4 snow;          // depth in metres, cover and albedo
    vec4 pattern_place; // the eye's, within WLK_PATTERN_PERIOD_M of the origin
    vec4 fall;          // of unit length
    mantle_outline land;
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

// What bounds the light of four lamps.
struct lamp_bounds {
    vec4 x, y, z;
    vec4 blur_m2;   // over a distance squared, what a lamp's size adds to the square of GGX's alpha
    vec4 strength;  // the luminance of its light, or far more if that is no bound
    vec4 brightest; // no film mirrors more of it than this times its reflectance
};

#ifndef GL_core_profile
typedef struct surface_lamp surface_lamp;
typedef struct lamp_bounds lamp_bounds;
#endif

// The first lamp is the sun, and the others follow from the brightest down.
BLOCK(surfaces) {
    vec4 axes[3];       // east, up and south in the host's axes
    vec2 normal_decode; // a texel's factor and offset; zeros if there are no normals
    uint has_albedo, has_finish;
    uint lamp_count, mirror_steps;
    float hail_layers;   // the outlines of the stones that lie, over the area that they lie on
    float scene_gain;    // this frame's pre-exposure over the copy's
    mat4 scene_from_eye; // to the copy: a place from 0 to 1 times w, how far ahead it is, and w
    vec2 scene_texels;
    vec2 scene_share; // of those, that its picture fills
    surface_lamp lamps[SURFACE_LAMPS];
    lamp_bounds bounds[(SURFACE_LAMPS + 3) / 4];
}
AS(surfaces);

#endif
