// The mantle's grid, in C and GLSL. It is the terrain's, filled up to whole tiles with cells that hold nothing.
//
// A cell under a blocker holds what lies on the blocker's top. Amounts of snow are millimetres of water.
#ifndef WLK_GROUND_MANTLE_FIELDS_H
#define WLK_GROUND_MANTLE_FIELDS_H

#include "ground/sky_planes.h"

#define DRIFTING_MS 5.0f       // the wind at 10 m from which snow drifts
#define DRIFT_LAW 1.2e-4f      // kg/m/s, over the cube of the excess
#define PACKED_M_PER_MM 0.004f // what the wind or a slide lays down has 250 kg/m3

// The planes of the field `tiles`. The first and the last are one of HOLDS_*, or 0.
#define MANTLE_HOLDS 0
#define MANTLE_ADMITTED 1 // this round's column runs in it
#define MANTLE_HELD 2     // as of the latest checkpoint
#define MANTLE_PLANES 3

#define HOLDS_WATER 1.0f
#define HOLDS_SNOW 2.0f

struct mantle_fields {
    int ground; // its height

    int roof;                                  // the height over that of a blocker's top, or 0
    int depth, water, film, dullness, surface; // with `soil`, `owed` and `heat`, a ground_column
    int blowing;                               // in kg/m/s
    int soil;

    int owed, heat;
    int melted; // since the latest checkpoint, less the rain that the pack kept

    int sunlit;    // the sun's beam, over that on open, level ground
    int lee;       // the depth up to which snow is out of the wind
    int windswept; // what the wind can carry, over what it does on level ground

    int moving, next_moving; // in the air
    int laid;                // by the wind in this round; negative for what it has lifted

    int slide_east, slide_south; // on its way to a neighbour; negative toward the west and the north
    int next_slide_east, next_slide_south;

    int held_depth, held_water, held_film, held_soil, held_melted; // as of the latest checkpoint

    int sky, tiles;
};

struct mantle_numbers {
    float columns, rows;
    float east_m, south_m; // a cell's sides
    float seconds;
    float sea_hpa;
    float sun_east, sun_up, sun_south;
    float wind_east, wind_south; // about a cell downwind, in cells
    float carry;                 // the load at capacity, over the cube of the excess; 0 while nothing drifts
    float flux_per_mm;           // of that load
    float lifting, dropping;     // the shares of the gap to capacity that one hop closes
    float spreading;             // and of that between two neighbours' snow, that a survey of the wind does
};
GRID_FAMILY(mantle)

// 1 on the land, and 0 off it. A product with it is vectorised where a choice may not be.
FN float land_share(mantle_numbers numbers, int x, int z) {
    LET across = least(TO_FLOAT(x + 1), numbers.columns - TO_FLOAT(x));
    LET down = least(TO_FLOAT(z + 1), numbers.rows - TO_FLOAT(z));
    return saturated(least(across, down));
}

FN bool is_mantled(mantle_numbers numbers, int x, int z) {
    return land_share(numbers, x, z) > 0.0f;
}

#endif
