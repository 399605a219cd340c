// What the water gains and loses once a round, and the budget of that.
//
// A cell leaves its gain in `flux_east` and its loss in `flux_south`, for the audit.
#ifndef WLK_GROUND_WATER_TRADE_KERNELS_H
#define WLK_GROUND_WATER_TRADE_KERNELS_H

#include "ground/water/tallies.h"

GRID_KERNEL(water_admit, water, KERNEL_TILES) {
    const uint falling = fall_bits(cell, fields.sky);
    const uint wet = READ_BITS(TILE_WORD(fields.tiles, TILE_PACE), cell.tile) |
                     READ_BITS(TILE_WORD(fields.tallies, SUM_STORED), cell.tile);
    const uint fed = READ_BITS(TILE_WORD(fields.tiles, TILE_FED), cell.tile);
    WRITE(TILE_WORD(fields.tiles, TILE_TRADING),
          (falling | wet | fed) != 0U || numbers.most_melt_ms + numbers.has_springs > 0.0f ? 1.0f : 0.0f);
}

FN float rain_and_melt_ms(grid_cell cell, water_fields fields) {
    LET snow = snow_share_over(cell, fields.sky, temperature_over(cell, fields.sky, LOOK(fields.bed, cell.at)));
    LET both = sky_over(cell, fields.sky, SKY_FALL) * (1.0f - snow) + LOOK(fields.melt, cell.at);
    return most(both, 0.0f);
}

FN void settle_trade(grid_cell cell, water_fields fields, water_numbers numbers, fine_sum depth, float gained_m,
                     float lost_m) {
    const int at = cell.at;
    LET across_ms = most(magnitude(LOOK(fields.east, at)), magnitude(LOOK(fields.east, at - 1)));
    LET down_ms = most(magnitude(LOOK(fields.south, at)), magnitude(LOOK(fields.south, at - cell.grid.row_step)));
    LET depth_m = flushed(most(depth.sum, 0.0f));
    WRITE(fields.depth, depth_m);
    WRITE(fields.rest, depth.rest);
    WRITE(fields.flux_east, gained_m);
    WRITE(fields.flux_south, lost_m);
    NOTE(pace_of(numbers, depth_m, across_ms, down_ms, true));
}

// Rain, melt, springs and sources come in. The ground, the air and sinks take what they can, and the ring all it has.
GRID_KERNEL(water_trade, water, KERNEL_TILED) {
    const int at = cell.at;
    const bool on_land = is_land(numbers, cell.x, cell.z);
    LET depth_m = READ(fields.depth, at);
    LET rest_m = READ(fields.rest, at);
    LET supply_ms = LOOK(fields.supply, at);
    LET spring_ms = LOOK(fields.springs, at);
    LET offered_ms = rain_and_melt_ms(cell, fields) * LOOK(fields.open, at) +
                     (most(supply_ms, 0.0f) + (spring_ms > SEEP_MS ? spring_ms : 0.0f));
    LET gained_m = on_land ? numbers.round_s * offered_ms : 0.0f;
    LET asked_m = numbers.round_s * ((spring_ms > 0.0f ? 0.0f : numbers.loss_ms) - least(supply_ms, 0.0f));
    LET held_m = depth_m + (rest_m + gained_m);
    const bool keeps_some = (on_land ? held_m : 0.0f) > most(asked_m, 0.0f);
    LET net_m = gained_m - asked_m;
    const fine_sum added = finely_added(depth_m, rest_m, net_m);
    const fine_sum depth = {keeps_some ? added.sum : 0.0f, keeps_some ? added.rest : 0.0f};
    settle_trade(cell, fields, numbers, depth, gained_m, keeps_some ? asked_m : held_m);
}

// Replaces the depths with those in `had`.
GRID_KERNEL(water_swap, water, KERNEL_TILED) {
    const fine_sum depth = {READ(fields.had, cell.at), 0.0f};
    LET change_m = (depth.sum - READ(fields.depth, cell.at)) - READ(fields.rest, cell.at);
    settle_trade(cell, fields, numbers, depth, most(change_m, 0.0f), most(-change_m, 0.0f));
}

// A tile that has gained water and kept some is stirred. Even losses leave a lake level.
GRID_KERNEL(water_audit, water, KERNEL_GATHERING) {
    const tile_sums sums = sums_of_tile(cell, fields.flux_east, fields.flux_south, fields.depth);
    if (has_only_helped()) {
        return;
    }
    const fine_sum gained = tally_with(cell, fields, SUM_GAINED, sums.positive);
    const fine_sum lost = tally_with(cell, fields, SUM_LOST, sums.second);
    const bool is_fed = READ(TILE_WORD(fields.tiles, TILE_FED), cell.tile) != 0.0f;
    keep_tally(cell, fields, SUM_GAINED, gained);
    keep_tally(cell, fields, SUM_LOST, lost);
    WRITE(TILE_WORD(fields.tallies, SUM_STORED), sums.third);
    if ((sums.positive > 0.0f && sums.third > 0.0f) || is_fed) {
        WRITE(TILE_WORD(fields.tiles, TILE_STIRRED), 1.0f);
    }
}

// Copies the tallies to `budget`, or to whichever field stands in its place.
GRID_KERNEL(water_close, water, KERNEL_TILES) {
    for (int plane = 0; plane < SUM_MOVING; plane++) {
        WRITE_BITS(TILE_WORD(fields.budget, plane), LOOK_BITS(TILE_WORD(fields.tallies, plane), cell.tile));
    }
    WRITE_BITS(TILE_WORD(fields.budget, SUM_MOVING), LOOK_BITS(TILE_WORD(fields.tiles, TILE_FLOWING), cell.tile));
}

#endif
