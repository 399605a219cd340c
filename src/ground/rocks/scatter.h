// Where rocks lie. Each class of sizes has a lattice, each cell of which holds one rock or none.
#ifndef WLK_GROUND_ROCKS_SCATTER_H
#define WLK_GROUND_ROCKS_SCATTER_H

#include "base/system.h"
#include "base/vector.h"

enum {
    ROCK_CLASSES = 6, // each of twice the diameter of the last
    ROCK_TILE_CELLS = 16,
    ROCKS_PER_TILE = ROCK_TILE_CELLS * ROCK_TILE_CELLS, // at most
};

#define SMALLEST_ROCK_M 0.0625f
#define FARTHEST_ROCK_M 1e8 // from the origin, along an axis

typedef struct rock_rules {
    wlk_random random;
    float cover; // 0 if there is no rock anywhere
    float level_share;
} rock_rules;

typedef struct rock_tile {
    int32_t size_class, column, row;
} rock_tile;

// Some of a tile's cells, from the first to the last.
typedef struct rock_cells {
    uint32_t first_column, first_row, last_column, last_row;
} rock_cells;

#define ALL_ROCK_CELLS ((rock_cells){0, 0, ROCK_TILE_CELLS - 1, ROCK_TILE_CELLS - 1})

typedef struct lying_rock {
    float east_m, south_m; // of its middle, from the tile's north-west corner
    float ground_m;        // the height of the ground there
    float lift_m;          // of its middle above that
    vec2 slope;            // of the ground
    vec4 rotation;
    vec3 half_m;
    float diameter_m;
    uint16_t shape, cell;
} lying_rock;

// A cell is as wide as its class's largest diameter.
static inline float rock_cell_m(int32_t size_class) {
    return SMALLEST_ROCK_M * (float)(2 << size_class);
}

static inline double rock_tile_m(int32_t size_class) {
    return ROCK_TILE_CELLS * (double)rock_cell_m(size_class);
}

static inline uint64_t rock_id(rock_tile tile, uint32_t cell) {
    const uint64_t place = (uint64_t)(uint32_t)tile.column << 32 | (uint32_t)tile.row;
    return wlk_mix64(place) + (uint64_t)tile.size_class * ROCKS_PER_TILE + cell;
}

// Returns how many, and adds to `soundings` how often it asked about the ground, which is most of the work.
WLK_API uint32_t wlk_scatter_rocks(const wlk_world *world, const rock_rules *rules, rock_tile tile, rock_cells cells,
                                   lying_rock rocks[ROCKS_PER_TILE], uint32_t *soundings);

#endif
