// The column in each cell, with the snow that slides from one to the next.
#ifndef WLK_GROUND_MANTLE_COLUMN_KERNELS_H
#define WLK_GROUND_MANTLE_COLUMN_KERNELS_H

#include "base/fine_sum.h"
#include "ground/column.h"
#include "ground/mantle/fields.h"

#define GRIPPING_COSINE 0.819152f // of 35 degrees
#define BARE_COSINE 0.573576f     // and of 55
#define PER_SHEDDING 4.07206f     // one over their difference
#define PER_GRIPPING 5.52951f     // and over that of the first from 1
#define WALLED 1e3f               // times a roof's height: no slide runs onto one, or off it
#define DEEPEST_CONE_M 6.0f
#define PRESSURE_PER_M 1.2e-4f // one over the air's scale height

GRID_KERNEL(mantle_admit, mantle, KERNEL_TILES) {
    const int holds = TILE_WORD(fields.tiles, MANTLE_HOLDS);
    const int down = tile_row_step(cell.grid);
    LET beside = most(most(READ(holds, cell.tile - 1), READ(holds, cell.tile + 1)),
                      most(READ(holds, cell.tile - down), READ(holds, cell.tile + down)));
    const bool is_busy = (fall_bits(cell, fields.sky) | READ_BITS(holds, cell.tile)) != 0U;
    WRITE(TILE_WORD(fields.tiles, MANTLE_ADMITTED), is_busy || beside == HOLDS_SNOW ? 1.0f : 0.0f);
}

FN column_forcing forcing_over(grid_cell cell, mantle_fields fields, mantle_numbers numbers) {
    LET height_m = LOOK(fields.ground, cell.at);
    LET temperature_c = clamped(temperature_over(cell, fields.sky, height_m), -120.0f, 100.0f);
    LET dew_point_c = clamped(temperature_c - sky_over(cell, fields.sky, SKY_DRYNESS), -150.0f, temperature_c);
    LET pressure_hpa = clamped(numbers.sea_hpa * exponential(-PRESSURE_PER_M * height_m), 10.0f, 2000.0f);
    LET shortwave_w_m2 =
        sky_over(cell, fields.sky, SKY_DIFFUSE) + sky_over(cell, fields.sky, SKY_BEAM) * LOOK(fields.sunlit, cell.at);
    LET longwave_w_m2 = sky_over(cell, fields.sky, SKY_EMISSIVITY) * black_body_w_m2(temperature_c);
    LET sky_mm_h = clamped(sky_over(cell, fields.sky, SKY_FALL) * MM_H_PER_MS, 0.0f, 5000.0f);
    LET fall_mm_h = is_mantled(numbers, cell.x, cell.z) ? sky_mm_h : 0.0f;
    LET snow_mm_h = fall_mm_h * saturated(snow_share_over(cell, fields.sky, temperature_c));
    LET rain_mm_h = fall_mm_h - snow_mm_h;
    const saturation vapour = saturation_over_water(dew_point_c);
    const column_forcing sky = {
        temperature_c,  vapour.hpa,    pressure_hpa, most(sky_over(cell, fields.sky, SKY_WIND), 0.0f),
        shortwave_w_m2, longwave_w_m2, rain_mm_h,    snow_mm_h};
    return sky;
}

FN ground_column column_under(grid_cell cell, mantle_fields fields, snowpack pack) {
    const ground_column column = {pack, READ(fields.film, cell.at), READ(fields.soil, cell.at)};
    return column;
}

// Returns what the cell holds, its snow aside.
FN float keep_water(grid_cell cell, mantle_fields fields, ground_column column) {
    WRITE(fields.film, column.film_mm);
    WRITE(fields.soil, column.soil_mm);
    return most(column.film_mm, column.soil_mm) > 0.0f ? HOLDS_WATER : 0.0f;
}

// The whole column while there is no snow anywhere.
GRID_KERNEL(mantle_film, mantle, KERNEL_TILED) {
    const column_forcing sky = forcing_over(cell, fields, numbers);
    const snowpack none = {0.0f, 0.0f, 0.0f, 0.0f, 0.0f, 0.0f};
    const snowpack_result bare = {none, 0.0f, 0.0f};
    LET rain_mm = sky.rain_mm_h * (numbers.seconds * HOURS_PER_SECOND);
    const column_result after = film_step(column_under(cell, fields, none), bare, sky, rain_mm, numbers.seconds);
    LET holds = keep_water(cell, fields, after.column);
    NOTE(holds);
}

// The way down from a cell.
DIALECT_STRUCT(fall_line)
struct fall_line {
    float east, south; // slopes; negative toward the west and the north
    float cosine;
};

// Toward the lower of two neighbours, so that nothing slides out of a pit, or to and fro.
FN float slope_down(float own_m, float before_m, float after_m, float side_m) {
    LET drop_m = most(own_m - least(before_m, after_m), 0.0f);
    LET slope = (after_m < before_m ? drop_m : -drop_m) * reciprocal(side_m);
    return slope;
}

FN float neighbour_m(grid_cell cell, mantle_fields fields, mantle_numbers numbers, int east, int south) {
    const int at = cell.at + south * cell.grid.row_step + east;
    LET height_m = LOOK(fields.ground, at) + WALLED * LOOK(fields.roof, at);
    return is_mantled(numbers, cell.x + east, cell.z + south) ? height_m : 1e9f;
}

FN fall_line fall_line_of(grid_cell cell, mantle_fields fields, mantle_numbers numbers) {
    LET own_m = LOOK(fields.ground, cell.at) - WALLED * LOOK(fields.roof, cell.at);
    LET east = slope_down(own_m, neighbour_m(cell, fields, numbers, -1, 0), neighbour_m(cell, fields, numbers, 1, 0),
                          numbers.east_m);
    LET south = slope_down(own_m, neighbour_m(cell, fields, numbers, 0, -1), neighbour_m(cell, fields, numbers, 0, 1),
                           numbers.south_m);
    LET cosine = inverse_square_root(1.0f + east * east + south * south);
    const fall_line line = {east, south, cosine};
    return line;
}

// The share of the snow that stays where it lands.
FN float grip_of(fall_line line) {
    LET grip = saturated((line.cosine - BARE_COSINE) * PER_SHEDDING);
    return grip;
}

// The share of a slide that stops in a cell. It runs out over gentle ground, and over its own debris.
FN float stopping_share(fall_line line, float depth_m) {
    LET gentle = saturated((line.cosine - GRIPPING_COSINE) * PER_GRIPPING);
    LET share = gentle * gentle * saturated(1.0f - depth_m * reciprocal(DEEPEST_CONE_M));
    return magnitude(line.east) + magnitude(line.south) > 1e-3f ? share : 1.0f;
}

FN float slid_in_mm(grid_cell cell, mantle_fields fields) {
    const int down = cell.grid.row_step;
    LET arriving_mm =
        (most(LOOK(fields.slide_east, cell.at - 1), 0.0f) - least(LOOK(fields.slide_east, cell.at + 1), 0.0f)) +
        (most(LOOK(fields.slide_south, cell.at - down), 0.0f) - least(LOOK(fields.slide_south, cell.at + down), 0.0f));
    return arriving_mm;
}

FN void slide_on(grid_cell cell, mantle_fields fields, fall_line line, float sliding_mm) {
    LET across = magnitude(line.east) * reciprocal(most(magnitude(line.east) + magnitude(line.south), 1e-6f));
    LET east_mm = line.south == 0.0f ? sliding_mm : sliding_mm * least(across, 1.0f);
    LET south_mm = sliding_mm - east_mm;
    WRITE(fields.next_slide_east, line.east > 0.0f ? east_mm : -east_mm);
    WRITE(fields.next_slide_south, line.south > 0.0f ? south_mm : -south_mm);
}

// The pack, after it has lost some of its own snow and gained some that is packed.
FN snowpack traded_pack(grid_cell cell, mantle_fields fields, float lost_mm, float gained_mm, float temperature_c) {
    const int at = cell.at;
    LET had_mm = most(READ(fields.water, at), 0.0f);
    LET kept = saturated(1.0f - lost_mm * reciprocal(most(had_mm, LEAST_SNOW_MM)));
    LET change_mm = gained_mm - lost_mm;
    const fine_sum water = finely_added(had_mm, READ(fields.owed, at), change_mm);
    LET heat_j_m2 = READ(fields.heat, at) * kept + gained_mm * ICE_HEAT_J_KG_K * least(temperature_c, 0.0f);
    LET depth_m = most(READ(fields.depth, at), 0.0f) * kept + gained_mm * PACKED_M_PER_MM;
    const snowpack pack = {most(water.sum, 0.0f),   water.rest, heat_j_m2, depth_m, READ(fields.dullness, at),
                           READ(fields.surface, at)};
    return pack;
}

FN void keep_pack(grid_cell cell, mantle_fields fields, snowpack pack) {
    WRITE(fields.water, pack.water_mm);
    WRITE(fields.owed, pack.owed_mm);
    WRITE(fields.heat, pack.heat_j_m2);
    WRITE(fields.depth, pack.depth_m);
    WRITE(fields.dullness, pack.dullness);
    WRITE(fields.surface, pack.surface_c);
}

FN void keep_snow(grid_cell cell, mantle_fields fields, column_result after) {
    LET melted_mm = READ(fields.melted, cell.at) + after.melt_mm;
    keep_pack(cell, fields, after.column.snow);
    WRITE(fields.melted, melted_mm);
}

GRID_KERNEL(mantle_snow, mantle, KERNEL_TILED | KERNEL_STENCIL) {
    const int at = cell.at;
    const fall_line line = fall_line_of(cell, fields, numbers);
    const column_forcing open = forcing_over(cell, fields, numbers);
    LET grip = grip_of(line);
    LET hours = numbers.seconds * HOURS_PER_SECOND;

    // When the wind drops, so does all that it carries.
    LET aloft_mm = READ(fields.moving, at);
    LET moving_mm = numbers.carry > 0.0f ? aloft_mm : 0.0f;
    LET laid_mm = READ(fields.laid, at) + (aloft_mm - moving_mm);
    LET drifted_mm = most(laid_mm, 0.0f);
    LET arriving_mm = slid_in_mm(cell, fields);
    LET stopped_mm = arriving_mm * stopping_share(line, READ(fields.depth, at));
    LET sliding_mm = (arriving_mm - stopped_mm) + (1.0f - grip) * (open.snow_mm_h * hours + drifted_mm);
    LET gained_mm = stopped_mm + grip * drifted_mm;

    LET snow_mm_h = grip * open.snow_mm_h;
    const column_forcing sky = {open.temperature_c,  open.vapour_hpa,    open.pressure_hpa, open.wind_ms,
                                open.shortwave_w_m2, open.longwave_w_m2, open.rain_mm_h,    snow_mm_h};
    const snowpack pack = traded_pack(cell, fields, most(-laid_mm, 0.0f), gained_mm, open.temperature_c);
    const column_result after = column_step(column_under(cell, fields, pack), sky, numbers.seconds);
    LET blowing = moving_mm * numbers.flux_per_mm;
    keep_snow(cell, fields, after);
    slide_on(cell, fields, line, sliding_mm);
    WRITE(fields.moving, moving_mm);
    WRITE(fields.blowing, blowing);
    WRITE(fields.laid, 0.0f);

    // A slide's last round leaves both of its fields empty.
    LET snow_mm = after.column.snow.water_mm + moving_mm + sliding_mm + magnitude(LOOK(fields.slide_east, at)) +
                  magnitude(LOOK(fields.slide_south, at));
    LET wet = keep_water(cell, fields, after.column);
    NOTE(snow_mm > 0.0f ? HOLDS_SNOW : wet);
}

// Takes from a pack that was laid evenly what the slopes would not have held.
GRID_KERNEL(mantle_shed, mantle, KERNEL_TILED | KERNEL_STENCIL) {
    const int at = cell.at;
    const bool on_land = is_mantled(numbers, cell.x, cell.z);
    LET sloping = grip_of(fall_line_of(cell, fields, numbers));
    LET grip = on_land ? sloping : 0.0f;
    LET water_mm = grip * READ(fields.water, at);
    LET heat_j_m2 = grip * READ(fields.heat, at);
    LET depth_m = grip * READ(fields.depth, at);
    LET film_mm = READ(fields.film, at);
    LET soil_mm = READ(fields.soil, at);
    const snowpack pack = {water_mm, 0.0f, heat_j_m2, depth_m, READ(fields.dullness, at), READ(fields.surface, at)};
    keep_pack(cell, fields, pack);
    WRITE(fields.film, on_land ? film_mm : 0.0f);
    WRITE(fields.soil, on_land ? soil_mm : 0.0f);
    NOTE(HOLDS_SNOW);
}

GRID_KERNEL(mantle_hold, mantle, KERNEL_TILED) {
    const int at = cell.at;
    WRITE_BITS(fields.held_depth, LOOK_BITS(fields.depth, at));
    WRITE_BITS(fields.held_water, LOOK_BITS(fields.water, at));
    WRITE_BITS(fields.held_film, LOOK_BITS(fields.film, at));
    WRITE_BITS(fields.held_soil, LOOK_BITS(fields.soil, at));
    WRITE_BITS(fields.held_melted, READ_BITS(fields.melted, at));
    WRITE(fields.melted, 0.0f);
}

GRID_KERNEL(mantle_hold_tiles, mantle, KERNEL_TILES) {
    WRITE_BITS(TILE_WORD(fields.tiles, MANTLE_HELD), READ_BITS(TILE_WORD(fields.tiles, MANTLE_HOLDS), cell.tile));
}

#endif
