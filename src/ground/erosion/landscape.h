// The copy of the land that a bake wears down, on the cells of one of its stages.
#ifndef WLK_GROUND_EROSION_LANDSCAPE_H
#define WLK_GROUND_EROSION_LANDSCAPE_H

#include "base/kernel.h"
#include "ground/drainage.h"

// What the water brings to a cell.
typedef struct stream {
    float cells;   // that drain through it
    float load_m;  // as a depth on one cell
    float level_m; // the sum, over those cells' water, of the height from which it last came down
} stream;

// Each field has a ring of one cell, which takes what leaves the land.
typedef struct landscape {
    height_grid surface; // of the water: the ground with its hollows filled
    float *base_m;       // the ground as it was laid
    float *moved_m;      // its change since
    float *rock_m;       // the bedrock's top, relative to the base
    float *softness;     // round 1
    float *slid_east_m, *slid_south_m;
    stream *streams;
    drainage flow;
    float floor_m; // the terrain's lowest height, from which all the others here count
    float sea_m;
    uint32_t key;
    double lifted_m, laid_m, gone_m; // in the latest round, summed over cells
} landscape;

typedef struct bake_round {
    uint32_t number;
    float strength; // at most 1
    float rain;     // against the usual rate
    float late;     // from 0 to 1 over a stage
    float waning;   // from 0 to 1 as the rain ends
} bake_round;

// landscape.c

// Makes room for a terrain's own cells. The land below `sea_m` is under water; NaN for none.
wlk_status wlk_landscape_create(const wlk_allocator *allocator, const height_grid *terrain, float sea_m,
                                landscape *land);
void wlk_landscape_destroy(const wlk_allocator *allocator, landscape *land);

// Starts a stage, whose cells are so many times as wide as the ground's.
void wlk_landscape_lay(landscape *land, const height_grid *ground, const float *loose_m, uint32_t coarseness,
                       uint32_t key);

// Ends it, and gives its change to the same ground.
void wlk_landscape_hand_back(landscape *land, const height_grid *ground, float *loose_m);

// runoff.c and talus.c: a round's three parts, in their order.

void wlk_landscape_flood(landscape *land);
void wlk_landscape_wash(landscape *land, bake_round round);
void wlk_landscape_slump(landscape *land, wlk_executor *executor, bake_round round);

#endif
