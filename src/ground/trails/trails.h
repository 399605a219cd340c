// The trails, for the passes that draw them: sparse square tiles of texels, on one lattice through the origin.
#ifndef WLK_GROUND_TRAILS_TRAILS_H
#define WLK_GROUND_TRAILS_TRAILS_H

#include "base/system.h"

#include <welkin/trails.h>

extern const wlk_system wlk_trails_system;

enum {
    TRAIL_TILE_SIDE = 32,
    TRAIL_TILE_TEXELS = TRAIL_TILE_SIDE * TRAIL_TILE_SIDE,
    TRAIL_UNITS_PER_M = 32768,
};

// The units of a tile's marks.
enum {
    TRAIL_EDGE_OUTLINE = 128,
    TRAIL_EDGE_PER_TEXEL = 32,
    TRAIL_EDGE_REACH = 2, // texels outside the outline
    TRAIL_PER_HALF_EXTENT = 64,
};

#define TRAIL_ROLL_UNIT_M 0.002f
#define TRAIL_WIDTH_UNIT_M 0.008f
#define TRAIL_COVER_UNIT_M 0.004f

#define TRAIL_THIN_SNOW_M 0.01f // under less than this, a print's floor is the ground

// Planes, each row by row from the north-west.
typedef struct trail_texels {
    // Down is positive and a rim negative; the surface is lowered by the sum of both. A sole presses, to its full
    // sinkage, the texels whose middles are under it.
    int16_t snow[TRAIL_TILE_TEXELS];   // how much thinner the snow is
    int16_t ground[TRAIL_TILE_TEXELS]; // how far the ground under it has sunk

    // From the rest a picture redraws outlines and treads. They stay as the depths slump and wear.
    // The greatest distance within any sole's swept outline, from TRAIL_EDGE_OUTLINE. It is 0 beyond TRAIL_EDGE_REACH,
    // and where a print is gone.
    uint8_t edge[TRAIL_TILE_TEXELS];
    uint8_t cover[TRAIL_TILE_TEXELS]; // the depth of the snow, when a sole last came within that reach

    // Of the last sole that pressed the texel, or else of the nearest within 1.5 texels. From the lowest byte: its
    // heading, 256 to a turn; the texel's offset to its right, signed; likewise toward its toe, or for a tyre the
    // distance rolled, which wraps; and its wlk_sole less 1, with its half width in the upper six bits.
    uint32_t marks[TRAIL_TILE_TEXELS];
} trail_texels;

// The middle of texel (i, j) is (TRAIL_TILE_SIDE * column + i + 0.5) texels east of the origin, and likewise south.
// Between the middles, depths are bilinear. Where there is no tile they are 0.
typedef struct trail_tile {
    trail_texels texels;
    int64_t column, row;
    uint64_t revision; // the map's, when the tile last changed
    float soak;        // from 0 to 1, where soil is mud
    bool is_sand;      // where it was last pressed
} trail_tile;

// Water stands where the ground has sunk farther than this.
static inline float wlk_trail_water_m(const trail_tile *tile) {
    const float least_soak = 0.5f;
    return !tile->is_sand && tile->soak >= least_soak ? 0.02f + 0.16f * (1 - tile->soak) : 1e3f;
}

typedef struct trail_map {
    double texel_m;
    uint32_t tile_count;
    uint64_t revision; // grows whenever a tile comes, changes or goes, and at a load
} trail_map;

WLK_API trail_map wlk_trail_map(const wlk_world *world);

// Null if there is none. It is lent until the world next changes.
WLK_API const trail_tile *wlk_trail_tile(const wlk_world *world, int64_t column, int64_t row);

// Goes through them all, from the one last pressed, which follows null, to the oldest, which null follows.
WLK_API const trail_tile *wlk_trail_tile_after(const wlk_world *world, const trail_tile *tile);

#endif
