// The local weather over a tiled grid: planes that hold it at each tile's north-west corner. C and GLSL.
#ifndef WLK_GROUND_SKY_PLANES_H
#define WLK_GROUND_SKY_PLANES_H

#include "base/cell.h"
#include "weather/snow_share.h"

#define SKY_FALL 0        // precipitation, in m/s
#define SKY_WARMTH 1      // the temperature, brought down to sea level
#define SKY_SNOW_OFFSET 2 // these two are as in a wlk_air_profile
#define SKY_MOST_SNOW 3
#define FALL_PLANES 4

#define SKY_DRYNESS 4 // the temperature less the dew point
#define SKY_WIND 5    // its speed at 10 m
#define SKY_BEAM 6    // sunlight on level ground, in W/m2: straight from the sun...
#define SKY_DIFFUSE 7 // ...and from the rest of the sky
#define SKY_EMISSIVITY 8
#define SKY_PLANES 9
#define LARGEST_SKY 1e5f // of any of their values

// The planes of a field that holds the wind alone.
#define WIND_EAST 0
#define WIND_SOUTH 1
#define WIND_PLANES 2

#define MS_PER_MM_H (1e-3f / 3600)
#define MM_H_PER_MS 3.6e6f

#if !defined(GL_core_profile) || defined(KERNEL_CELL)

FN float sky_over(grid_cell cell, int sky, int plane) {
    const int start = TILE_WORD(sky, plane);
    const int down = tile_row_step(cell.grid);
    LET across = (TO_FLOAT(cell.x & (TILE_COLUMNS - 1)) + 0.5f) * (1.0f / TILE_COLUMNS);
    LET along = (TO_FLOAT(cell.z & (TILE_ROWS - 1)) + 0.5f) * (1.0f / TILE_ROWS);
    return blend(blend(LOOK(start, cell.tile), LOOK(start, cell.tile + down), along),
                 blend(LOOK(start, cell.tile + 1), LOOK(start, cell.tile + down + 1), along), across);
}

FN float temperature_over(grid_cell cell, int sky, float height_m) {
    LET temperature_c = sky_over(cell, sky, SKY_WARMTH) - WLK_LAPSE_C_PER_M * height_m;
    return temperature_c;
}

FN float snow_share_over(grid_cell cell, int sky, float temperature_c) {
    LET snowy = sky_over(cell, sky, SKY_SNOW_OFFSET) + snow_share(temperature_c);
    return clamped(snowy, 0.0f, sky_over(cell, sky, SKY_MOST_SNOW));
}

// Not zero if anything falls on the cell's tile.
FN uint fall_bits(grid_cell cell, int sky) {
    const int fall = TILE_WORD(sky, SKY_FALL);
    const int down = tile_row_step(cell.grid);
    return LOOK_BITS(fall, cell.tile) | LOOK_BITS(fall, cell.tile + 1) | LOOK_BITS(fall, cell.tile + down) |
           LOOK_BITS(fall, cell.tile + down + 1);
}

#endif
#endif
