// A step of the shallow-water equations, after Stelling and Duinmeijer (2003), and the choice of when to take one.
#ifndef WLK_GROUND_WATER_FLOW_KERNELS_H
#define WLK_GROUND_WATER_FLOW_KERNELS_H

#include "base/cell_gathers.h"
#include "ground/water/fields.h"

#define COURANT 0.85f
#define FASTEST_FLOW_MS 30.0f
#define RESTING_MS 2e-4f
#define CREEPING_MS 0.02f  // below this a linear drag sets in, since Manning's would never bring a lake to rest...
#define CREEP_PER_S 0.008f // ...and grows to this

GRID_KERNEL(water_wake_tiles, water, KERNEL_TILES) {
    const int stirred = TILE_WORD(fields.tiles, TILE_STIRRED);
    uint within_one = 0U;
    uint within_two = 0U;
    for (int z = -2; z <= 2; z++) {
        for (int x = -2; x <= 2; x++) {
            const uint bits =
                LOOK_BITS(stirred, tile_index(cell.grid, clamped_int(cell.x + x, -1, tiles_across(cell.grid)),
                                              clamped_int(cell.z + z, -1, tiles_down(cell.grid))));
            within_two |= bits;
            within_one |= x * x + z * z <= 2 ? bits : 0U;
        }
    }
    WRITE(TILE_WORD(fields.tiles, TILE_NEAR), within_two != 0U ? 1.0f : 0.0f);
    WRITE(TILE_WORD(fields.tiles, TILE_FLOWING), within_one != 0U ? 1.0f : 0.0f);
}

// Cuts what is left of the round into the fewest equal steps that are stable, and takes one if its time has come.
// Uneven steps would pump energy into the shortest waves.
GRID_KERNEL(water_pace, water, KERNEL_GATHERING) {
    if (cell.x + cell.z > 0) {
        return;
    }
    LET left_over_s = READ(TILE_WORD(fields.tiles, TILE_OWED), cell.tile);
    LET fastest = most(greatest_in_plane(cell, TILE_WORD(fields.tiles, TILE_PACE)), 1e-6f);
    if (has_only_helped()) {
        return;
    }
    LET slots_left = most(numbers.slots_left, 1.0f);
    LET owed_s = slots_left == numbers.slots ? numbers.round_s : left_over_s;
    LET steps = rounded_down(clamped(owed_s * fastest * (1.0f / COURANT), 0.0f, 1e6f)) + 1.0f;
    LET even_s = steps == 1.0f ? owed_s : owed_s * reciprocal(steps);
    LET step_s = steps > slots_left ? COURANT * reciprocal(fastest) : even_s;
    LET ahead = (owed_s - step_s) * numbers.slots - (slots_left - 1.001f) * numbers.round_s;
    LET taken_s = ahead >= 0.0f || steps >= slots_left ? step_s : 0.0f;
    LET left_s = owed_s - taken_s;
    WRITE(TILE_WORD(fields.tiles, TILE_STEP), taken_s);
    WRITE(TILE_WORD(fields.tiles, TILE_OWED), left_s);
}

// A step waits on one long chain of arithmetic, so these four are shorter and coarser than the dialect's own.

// `factor` over x to the power 4/3, within 0.05%: a guess at the cube root from the exponent, and a fitted correction.
FN float over_four_thirds_power(float factor, float x) {
    const int third = TO_INT(TO_FLOAT(TO_INT(floatBitsToUint(x) >> 8)) * 0.33333334f);
    LET guess = uintBitsToFloat(0x54890000U - (TO_UINT(third) << 8));
    LET square = guess * guess;
    LET miss = (x * guess) * square;
    LET power = ((factor * square) * square) * ((6.691637f - 11.464346f * miss) + 6.003918f * (miss * miss));
    return power;
}

// Within 0.03%, and exact near 1, so that slight friction stays slight.
FN float root_near_one(float x) {
    LET guess = uintBitsToFloat(0x5f400000U - (floatBitsToUint(x) >> 1));
    LET half_x = 0.5f * x;
    LET rough = guess * (1.5f - half_x * (guess * guess));
    LET root = (x * rough) * (1.5f - half_x * (rough * rough));
    return root;
}

// Likewise, and exact at each power of two. It is never over the true value by more than a rounding.
FN float reciprocal_near_one(float x) {
    LET guess = uintBitsToFloat(0x7f000000U - floatBitsToUint(x));
    LET miss = 1.0f - x * guess;
    LET close = (guess + guess * miss) * (1.0f + miss * miss);
    return close;
}

// Under the true value, whatever the rounding, by at most 0.3%.
FN float scant_reciprocal(float x) {
    LET guess = uintBitsToFloat(0x7ef311c7U - floatBitsToUint(x));
    LET rough = guess * (1.999998f - x * guess);
    return rough;
}

DIALECT_STRUCT(face_flow)
struct face_flow {
    float velocity_ms, flux_m;
};

// `pace` is the step over the cell's length. Friction is implicit, as a film on a steep slope needs: the velocity u
// solves u (1 + a (|u| + e)) = pushed, where e is what the flow along the face adds to the speed.
FN face_flow pushed_face(water_numbers numbers, float step_s, float pace, float velocity_ms, float along_ms,
                         float here_m, float there_m, float rise_m) {
    LET pushed_ms = velocity_ms + GRAVITY * pace * ((here_m - there_m) - rise_m);
    LET over_sill_m = pushed_ms > 0.0f ? here_m - most(rise_m, 0.0f) : there_m + least(rise_m, 0.0f);
    LET roughness = most(numbers.roughness, 0.0f);
    LET friction = over_four_thirds_power(step_s * roughness, clamped(over_sill_m, DRY_M, 1e4f));
    LET speed_ms = rough_root(velocity_ms * velocity_ms + along_ms * along_ms);
    LET stillest = roughness > 0.0f ? CREEP_PER_S * step_s : 0.0f;
    LET creep = most(stillest - speed_ms * (stillest * (1.0f / CREEPING_MS)), 0.0f);
    LET linear = 1.0f + creep + friction * most(speed_ms - magnitude(velocity_ms), 0.0f);
    LET root = root_near_one(linear * linear + friction * (4.0f * magnitude(pushed_ms)));
    LET slowed_ms = clamped((2.0f * pushed_ms) * reciprocal_near_one(linear + root), -FASTEST_FLOW_MS, FASTEST_FLOW_MS);
    LET wet_ms = over_sill_m > DRY_M ? slowed_ms : 0.0f;
    LET flux_m = wet_ms * pace * most(over_sill_m, 0.0f);
    const face_flow flow = {wet_ms, flux_m};
    return flow;
}

// Gravity and friction. A face is open only between flowing tiles, but what would cross a shut one stirs its tile.
GRID_KERNEL(water_push, water, KERNEL_TILED | KERNEL_STENCIL) {
    const int at = cell.at;
    const int down = cell.grid.row_step;
    const int flowing = TILE_WORD(fields.tiles, TILE_FLOWING);
    LET step_s = magnitude(LOOK(TILE_WORD(fields.tiles, TILE_STEP), tile_index(cell.grid, 0, 0)));
    LET here_m = LOOK(fields.depth, at);
    LET east_m = LOOK(fields.depth, at + 1);
    LET south_m = LOOK(fields.depth, at + down);
    LET bed_m = LOOK(fields.bed, at);
    LET moved_m = LOOK(fields.moved, at);
    LET east_rise_m = (LOOK(fields.bed, at + 1) - bed_m) + (LOOK(fields.moved, at + 1) - moved_m);
    LET south_rise_m = (LOOK(fields.bed, at + down) - bed_m) + (LOOK(fields.moved, at + down) - moved_m);
    LET east_ms = LOOK(fields.east, at);
    LET south_ms = LOOK(fields.south, at);
    LET mean_south_ms = 0.25f * ((south_ms + LOOK(fields.south, at + 1)) +
                                 (LOOK(fields.south, at - down) + LOOK(fields.south, at - down + 1)));
    LET mean_east_ms = 0.25f * ((east_ms + LOOK(fields.east, at + down)) +
                                (LOOK(fields.east, at - 1) + LOOK(fields.east, at + down - 1)));
    LET east_pace = step_s * numbers.per_east_m;
    LET south_pace = step_s * numbers.per_south_m;
    const face_flow east = pushed_face(numbers, step_s, east_pace, east_ms, mean_south_ms, here_m, east_m, east_rise_m);
    const face_flow south =
        pushed_face(numbers, step_s, south_pace, south_ms, mean_east_ms, here_m, south_m, south_rise_m);

    LET own_open = LOOK(flowing, cell.tile);
    LET next_open = LOOK(flowing, cell.tile + 1);
    LET south_open =
        own_open *
        LOOK(flowing, cell.tile + ((cell.z & (TILE_ROWS - 1)) == TILE_ROWS - 1 ? tile_row_step(cell.grid) : 0));
    LET east_open = own_open * ((cell.x & (TILE_COLUMNS - 1)) == TILE_COLUMNS - 1 ? next_open : 1.0f);
    LET pushed_east = east_open * east.velocity_ms;
    LET pushed_south = south_open * south.velocity_ms;
    LET flux_east = east_open * east.flux_m;
    LET flux_south = south_open * south.flux_m;
    WRITE(fields.pushed_east, pushed_east);
    WRITE(fields.pushed_south, pushed_south);
    WRITE(fields.flux_east, flux_east);
    WRITE(fields.flux_south, flux_south);
    WRITE_BITS(fields.had, floatBitsToUint(here_m));
    WRITE_BITS(fields.carried, LOOK_BITS(fields.load, at));
    NOTE(most(magnitude(east.velocity_ms), magnitude(south.velocity_ms)) > RESTING_MS ? 1.0f : 0.0f);
}

// What leaves a cell for each metre that its faces ask for. It gives no more than it has.
DIALECT_STRUCT(cell_yield)
struct cell_yield {
    float water, solid;
};

FN cell_yield yield_at(grid_cell cell, water_fields fields, int at) {
    LET asked_m =
        (most(LOOK(fields.flux_east, at), 0.0f) - least(LOOK(fields.flux_east, at - 1), 0.0f)) +
        (most(LOOK(fields.flux_south, at), 0.0f) - least(LOOK(fields.flux_south, at - cell.grid.row_step), 0.0f));
    LET had_m = LOOK(fields.had, at);
    LET per_m = scant_reciprocal(most(most(had_m, asked_m), DRY_M));
    LET water = asked_m > had_m ? had_m * per_m : 1.0f;
    LET solid = LOOK(fields.carried, at) * per_m;
    const cell_yield yield = {water, solid};
    return yield;
}

// What crosses a face, from the cell before it toward the one after.
FN cell_yield crossing(float flux_m, cell_yield before, cell_yield after) {
    LET water = flux_m * (flux_m > 0.0f ? before.water : after.water);
    LET solid = flux_m * (flux_m > 0.0f ? before.solid : after.solid);
    const cell_yield crossed = {water, solid};
    return crossed;
}

// A face's velocity, after the water round it has brought in its own momentum. `ahead` steps through the face, and
// `aside` along it. It is a mean of velocities that were there, so it cannot overshoot.
FN float advected(grid_cell cell, int velocity, int flux, int side_flux, int had, int ahead, int aside) {
    const int at = cell.at;
    LET own_ms = LOOK(velocity, at);
    LET behind_m = LOOK(flux, at - ahead) + LOOK(flux, at);
    LET before_m = LOOK(flux, at) + LOOK(flux, at + ahead);
    LET left_m = LOOK(side_flux, at - aside) + LOOK(side_flux, at - aside + ahead);
    LET right_m = LOOK(side_flux, at) + LOOK(side_flux, at + ahead);
    LET holds_m = (LOOK(had, at) + LOOK(had, at + ahead)) + ((behind_m - before_m) + (left_m - right_m));
    LET brought_m = (most(behind_m, 0.0f) - least(before_m, 0.0f)) + (most(left_m, 0.0f) - least(right_m, 0.0f));
    LET momentum = (most(behind_m, 0.0f) * (LOOK(velocity, at - ahead) - own_ms) -
                    least(before_m, 0.0f) * (LOOK(velocity, at + ahead) - own_ms)) +
                   (most(left_m, 0.0f) * (LOOK(velocity, at - aside) - own_ms) -
                    least(right_m, 0.0f) * (LOOK(velocity, at + aside) - own_ms));
    LET velocity_ms = own_ms + momentum * scant_reciprocal(most(most(holds_m, brought_m), DRY_M));
    return velocity_ms;
}

// Moves water, sediment and momentum by the same fluxes. The ring stays dry, and keeps what reaches it in `rest`.
GRID_KERNEL(water_carry, water, KERNEL_TILED | KERNEL_STENCIL) {
    const int at = cell.at;
    const int down = cell.grid.row_step;
    const cell_yield own = yield_at(cell, fields, at);
    const cell_yield west = crossing(LOOK(fields.flux_east, at - 1), yield_at(cell, fields, at - 1), own);
    const cell_yield east = crossing(LOOK(fields.flux_east, at), own, yield_at(cell, fields, at + 1));
    const cell_yield north = crossing(LOOK(fields.flux_south, at - down), yield_at(cell, fields, at - down), own);
    const cell_yield south = crossing(LOOK(fields.flux_south, at), own, yield_at(cell, fields, at + down));
    LET gained_m = (west.water - east.water) + (north.water - south.water);
    const fine_sum depth = finely_added(LOOK(fields.had, at), READ(fields.rest, at), gained_m);
    const bool on_land = is_land(numbers, cell.x, cell.z);
    LET depth_m = on_land ? most(depth.sum, 0.0f) : 0.0f;
    LET rest_m = depth.rest + (depth.sum - depth_m);
    LET load_m = most(LOOK(fields.carried, at) + ((west.solid - east.solid) + (north.solid - south.solid)), 0.0f);
    LET east_ms = advected(cell, fields.pushed_east, fields.flux_east, fields.flux_south, fields.had, 1, down);
    LET south_ms = advected(cell, fields.pushed_south, fields.flux_south, fields.flux_east, fields.had, down, 1);
    LET across_ms = most(magnitude(LOOK(fields.pushed_east, at)), magnitude(LOOK(fields.pushed_east, at - 1)));
    LET down_ms = most(magnitude(LOOK(fields.pushed_south, at)), magnitude(LOOK(fields.pushed_south, at - down)));
    WRITE(fields.depth, depth_m);
    WRITE(fields.rest, rest_m);
    WRITE(fields.load, load_m);
    WRITE(fields.east, east_ms);
    WRITE(fields.south, south_ms);
    NOTE(pace_of(numbers, flushed(most(depth.sum, 0.0f)), across_ms, down_ms, on_land));
}

#endif
