// How the trails' tiles reach the GPU, for C and GLSL.
//
// A tile is 4 x 4 patches of 8 x 8 texels. `trail_store` keeps each page's tile. `trail_news` brings the patches that
// have changed, and after them a job for each page that is to be made again: theirs, and their neighbours' for the sake
// of the aprons.
#ifndef WLK_RENDER_TRAILS_LAYOUT_H
#define WLK_RENDER_TRAILS_LAYOUT_H

#include "render/block.h"

#define PATCH_SIDE 8
#define TILE_PATCHES 16U

// Where the planes of a trail_tile start in a patch, in words.
#define PATCH_SNOW 0U
#define PATCH_GROUND 32U
#define PATCH_EDGE 64U
#define PATCH_COVER 80U
#define PATCH_MARKS 96U
#define PATCH_WORDS 160U
#define TILE_WORDS (TILE_PATCHES * PATCH_WORDS)

// A job starts with a source for each of the 3 x 3 tiles about its own: 0 for none, or these flags and a slot.
#define SOURCE_SLOT 0xffffU
#define SOURCE_PRESENT 0x10000U
#define SOURCE_SAND 0x40000U
#define SOURCE_SOAK_SHIFT 19  // five bits
#define SOURCE_WATER_SHIFT 24 // a byte: the depth from which water stands, as a share of WLK_TRAIL_DEEPEST_M
// Then for each of them a bit for every patch that the news has, and in the upper half the place of the first.
#define JOB_NEWS 9U
#define JOB_CELL 18U // in the table, and the lap: a byte for each coordinate
#define JOB_WORDS 19U

#define PAGES_IN_A_ROW 32U
#define PAGE_STRIPS 10U // groups that make a page
#define STRIP_THREADS 256U

// From the corner of a page of marks: the texel that holds a bit for each trampled one in a row of its tile.
#define TRAMPLED_TEXEL(row) ivec2(30 + ((row)&7), 80 + ((row) >> 3))

// Of `trail_pixels`, in trails.glsl.
#define TRAMPLED_SIDE 2048U
#define TRAMPLED_WORDS (TRAMPLED_SIDE * TRAMPLED_SIDE / 32U)
#define TRAIL_WORDS 5U
#define RUN_PIXELS 4U // side by side

BLOCK(trail_jobs) {
    uint first_job; // a word of the news
    float texel_m;
    uint unused_1, unused_2;
}
AS(trail_jobs);

BLOCK(trail_view) {
    ivec2 runs; // across and down the picture
    uint turn;  // 0 or 1
    uint unused;
}
AS(trail_view);

#endif
