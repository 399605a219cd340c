// What the water's C and its shaders share.
#ifndef WLK_RENDER_WATER_BLOCKS_H
#define WLK_RENDER_WATER_BLOCKS_H

#include "render/block.h"

#define NO_LEVEL_M (-1e6f) // of a cell that is far from any pool

#define RIPPLE_TEXELS 256
#define RIPPLE_LEVELS 4
#define RIPPLE_WAVES 64     // in each of the two tiles, from the longest to the shortest
#define RIPPLE_LONGEST 7.0f // how many of them fit in a tile
#define RIPPLE_SHORTEST 44.0f
#define RIPPLE_HELD 0.3f // the most cycles to a texel
#define FINE_TILE_M 1.6f
#define BROAD_TILE_M 9.6f

#define PICTURE_LEVELS 4
#define PICTURE_FARTHEST_M 60000.0f // what a half float holds

// One refresh of some rows of the maps.
BLOCK(water_job) {
    int bed, moved, depth, east; // the word of the north-west cell in each field
    int south, load, row_step;
    int first_row;
    ivec2 cells;
    vec2 cell_m;
    float fresh; // the share of the way to the fields that the maps go
    int end_row;
    vec2 unused;
}
AS(water_job);

// A wave is its cycles across a tile, east and south, its phase in radians, and its steepness over its cycles.
BLOCK(water_spectrum) {
    vec4 waves[2 * RIPPLE_WAVES];
}
AS(water_spectrum);

BLOCK(water_view) {
    vec3 absorption_per_m;
    float silt_kg_m3;     // besides the flow's
    vec2 eye_place;       // in the world
    vec2 near_place;      // the same, within NEAR_PERIOD_M of the origin
    vec2 reach_m, cell_m; // of the grid
    float wind_ms, rain_mm_h;
    float time_s;     // within WLK_PATTERN_PERIOD_S
    float slow_turns; // from 0 to 1, in about an hour
    uint is_endless;  // the land beyond the grid is Welkin's, and has water too
    uint has_ground;  // Welkin's was drawn in this view
    uint has_last;    // the last frame left its picture
    uint mirror_steps;
}
AS(water_view);

#endif
