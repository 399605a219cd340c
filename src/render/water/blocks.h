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

#define SLOW_PERIOD_S 4096.0 // after which the ripples and the gusts repeat

#define REGION_BITS_X 4 // of the blocks of the outlook in a region
#define REGION_BITS_Y 3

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

BLOCK(water_breeze) {
    vec2 downwind;
    uint time; // 2^32 of these make SLOW_PERIOD_S
    uint unused;
}
AS(water_breeze);

// What is the same in all of a view, but only the GPU knows.
struct water_eye {
    vec3 sky;       // lux on open, level ground, times the pre-exposure
    float depth_m;  // under the water, if over 0
    float entering; // the share of the beam's lux that comes through a level surface
    float secant;   // of the refracted beam
};

BLOCK(water_view) {
    vec3 absorption_per_m;
    float silt_kg_m3;     // besides the flow's
    vec2 eye_place;       // in the world
    vec2 near_place;      // the same, within NEAR_PERIOD_M of the origin
    vec2 reach_m, cell_m; // of the grid
    vec2 uv_per_m, cells;
    vec2 picture_per_px;               // from the view's pixels to places in its two small pictures
    vec2 outlook_per_px, outlook_size; // and in its outlook
    float wind_ms, rain_mm_h;
    float time_s;     // within WLK_PATTERN_PERIOD_S
    float slow_turns; // from 0 to 1, in SLOW_PERIOD_S
    uint is_endless;  // the land beyond the grid is Welkin's, and has water too
    uint has_ground;  // Welkin's was drawn in this view
    uint has_last;    // the last frame left its picture
    uint mirror_steps, outlook_steps;
    int regions_across;
    ivec2 block_bits; // of the pixels across and down a block of the outlook
    vec2 last_block_px;
}
AS(water_view);

#ifdef GL_core_profile
// The pixel that stands for a block of the outlook. Rows take turns to either side, lest a mast fall between them.
ivec2 pixel_of_block(ivec2 block, vec2 view_size) {
    return min((4 * block + ivec2(1 + 2 * (block.y & 1), 2) << water_view.block_bits) >> 2, ivec2(view_size) - 1);
}
#endif

#endif
