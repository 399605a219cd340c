// What the ground's C and its shaders share. A place is a world position (x, z); a point is relative to the eye.
#ifndef WLK_RENDER_GROUND_BLOCKS_H
#define WLK_RENDER_GROUND_BLOCKS_H

#include "render/block.h"

#define PATCH_QUADS 8 // along a side of a patch of the mesh
#define PATCH_VERTICES ((PATCH_QUADS + 1) * (PATCH_QUADS + 1))
#define PATCH_LEVELS 28
#define LEAST_RANGE_QUADS 40.0f // what a level needs to finish morphing before the next one starts
#define FOCUS_MORPH_QUADS 32.0f // where a level with that range starts to
#define DETAIL_TEXELS 448       // in the period of a pattern of detail
#define DETAIL_TILE_TEXELS 512  // with its margins
#define DETAIL_LEVELS 4
#define NOISE_TEXELS 512
#define NOISE_LEVELS 7         // the last holds no octave, and is zero
#define SASTRUGI_ALONG_M 14.0f // the sides of their tile
#define SASTRUGI_ACROSS_M 5.0f
#define SURVEY_SIDE 2048 // of the maps, at most
#define SKY_REACH_M 3000.0f
#define SLOPE_INNER 0.7f // with the next, a little sharper than the true derivative, since filtering softens it
#define SLOPE_OUTER 0.1f
#define CASCADES 4            // of horizon maps, two by two in one image
#define NEAR_CASCADES 2       // in a third row of it
#define NEAR_PERIOD_M 4096.0  // every fine pattern repeats after this, so that it stays exact far from the origin
#define FAR_PERIOD_M 131072.0 // and every broad one after this

BLOCK(ground) {
    vec4 cascades[CASCADES]; // the place in the middle, and the side of a texel; 0 where there is no relief
    vec4 near_cascades[NEAR_CASCADES];
    vec2 reach_m; // of the grid, from the origin
    float lowest_m;
    float relief_m; // from the lowest to the highest; 0 for level ground
    float map_cell_m;
    float aridity;
    float cascade_texels;
    float plant_columns; // how many cells of plants a ray crosses at most
    vec2 focus_place;
    float turf_line_m;
    float farmland;
    vec2 units_per_m, origin_units, cell_units; // these three and the next two are a detail_lattice
    float unit_m, detail;
    float cell_m;      // the shorter side, in the grid itself
    float map_floor_m; // the maps' heights are from this: the lowest land when they were made
    int detail_layers; // not a constant, so that no compiler unrolls the shading's loop
    float unused;
}
AS(ground);

BLOCK(ground_view) {
    vec2 anchor;          // a round place near the eye, from which the mesh's vertices are exact
    vec2 eye_from_anchor; // small
    vec2 eye_place;
    vec2 eye_near_place; // within NEAR_PERIOD_M of the origin
    vec2 eye_far_place;  // within FAR_PERIOD_M
    vec2 finest_place;   // from the anchor: where the mesh is finest
    vec2 viewer_place;   // from the anchor: whence the rays come
    float lift_m;        // stands for the eye's height in the distances that choose a level of detail
    float focus_lift_m;  // and for the focus's
    vec2 focus_place;    // from the anchor
    uint patch_count;
    float unused;
    // The spacing of a level's vertices, and the distances over which it turns into the next coarser one.
    vec4 levels[PATCH_LEVELS];
}
AS(ground_view);

// One draw of the mesh.
BLOCK(ground_draw) {
    vec4 depth_row; // gives a point's z in clip space
    uint first, count;
    uint backward; // from the farthest triangle to the nearest
    uint unused;
}
AS(ground_draw);

struct ground_patch {
    float east_m, south_m; // of its north-west corner, from the anchor
    uint level;
};

#endif
