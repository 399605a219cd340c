// The water's grid, in C and GLSL.
//
// It is the terrain's with a ring of cells round it, which take what flows over the edge, and is filled up to whole
// tiles with walls. Velocities lie on each cell's east and south faces.
#ifndef WLK_GROUND_WATER_FIELDS_H
#define WLK_GROUND_WATER_FIELDS_H

#include "base/fine_sum.h"
#include "ground/sky_planes.h"

#define WALL_M 1e7f // the bed of a cell that no water enters
#define DRY_M 5e-5f // a film that is thinner does not flow
#define GRAVITY 9.81f
#define SEEP_MS 1e-20f // in `springs`: the cell loses nothing to the ground or the air, and gains nothing either

// The planes of `tiles`.
#define TILE_STIRRED 0 // not zero if water moves in it, or is about to
#define TILE_PACE 1    // the steps a second that its water needs; 0 if it is dry
#define TILE_FLOWING 2 // it is next to a stirred tile, or is one
#define TILE_NEAR 3    // likewise for a flowing one
#define TILE_TRADING 4 // it has water to gain or lose
#define TILE_FED 5     // a source or a sink lies in it
#define TILE_STEP 6    // in the grid's first tile, the seconds of the step that is under way; 0 for none
#define TILE_OWED 7    // and those of the round that are left after it
#define TILE_ERODING 8 // this round's erosion runs in it
#define TILE_CHANGED 9 // and the most by which that changed its bed
#define TILE_PLANES 10

// Those of `tallies` and `budget`, in metres of depth, summed over a tile. A REST is what its sum had no digits for.
#define SUM_GAINED 0
#define SUM_GAINED_REST 1
#define SUM_LOST 2
#define SUM_LOST_REST 3
#define SUM_STORED 4
#define SUM_LIFTED 5 // this and the next two are of solids, and each is followed by its rest
#define SUM_LAID 7
#define SUM_GONE 9
#define SUM_SUSPENDED 11
#define SUM_WEAR 12   // 0 until erosion has changed the tile's bed
#define SUM_MOVING 13 // 1 if the tile is flowing
#define SUM_PLANES 14

#define WEAR_HAS_BEEN 1.0f
#define WEAR_GOES_ON 2.0f

struct water_fields {
    int open;    // the share of the rain that reaches a cell
    int supply;  // from sources and sinks, in m/s
    int springs; // likewise, from the ground
    int melt;    // and from the snow, less the rain that it keeps

    int bed, moved; // the ground is their sum, of which erosion changes only the second
    int depth;
    int east, south; // in m/s
    int load;        // of sediment, as a depth of solid
    int budget;      // `tallies`, as of the latest whole round

    int rest; // of the depth: what it had no digits for, and in the ring all of it

    // From the first half of a step to the second; between steps, anything.
    int pushed_east, pushed_south;
    int flux_east, flux_south; // as a depth
    int had, carried;          // `depth` and `load` before the step

    int sky; // its FALL_PLANES
    int tiles, tallies;
    int held; // `tallies`, as of the latest checkpoint

    int rock;                    // the bedrock's top, relative to `bed`: the loose depth is `moved` less this
    int held_height, held_loose; // of the ground in the worn tiles, as of the latest checkpoint
};

struct water_numbers {
    float columns, rows; // within the ring
    float per_east_m, per_south_m;
    float per_diagonal_m; // the root of the sum of their squares
    float roughness;      // gravity times the square of Manning's n
    float round_s;
    float slots, slots_left; // of the round, each with room for a step; the second counts this one
    float most_melt_ms;
    float loss_ms; // into the ground and the air
    float has_springs;
    float erosion_pace, per_erosion_pace;
    float sea_m; // the lowest that the ring may sink
};
GRID_FAMILY(water)

// Whether a cell is one of the terrain's.
FN bool is_land(water_numbers numbers, int x, int z) {
    LET across = least(TO_FLOAT(x), numbers.columns + 1.0f - TO_FLOAT(x));
    LET down = least(TO_FLOAT(z), numbers.rows + 1.0f - TO_FLOAT(z));
    return least(across, down) > 0.0f;
}

// Within 0.2%, at half the cost of square_root().
FN float rough_root(float x) {
    LET guess = uintBitsToFloat(0x5f375a86U - (floatBitsToUint(x) >> 1));
    LET half_root = 0.5f * x * guess;
    LET root = half_root * (3.0f - 2.0f * half_root * guess);
    return root;
}

// The steps a second at which a wave would cross a cell in each. It is over zero wherever there is any water.
FN float pace_of(water_numbers numbers, float depth_m, float east_ms, float south_ms, bool on_land) {
    LET crossings = east_ms * numbers.per_east_m + south_ms * numbers.per_south_m +
                    rough_root(GRAVITY * depth_m) * numbers.per_diagonal_m;
    LET pace = most(on_land ? crossings : 0.0f, 1e-6f);
    return depth_m > 0.0f ? pace : 0.0f;
}

#endif
