// The wind field's kernels: stable fluids (Stam 1999) on a staggered grid whose layers follow the ground.
//
// Lengths are in cells and speeds in shares of the coarse wind's, so one solution serves every gust and every height of
// the mean profile. A velocity is stored less the coarse wind, so the border's zeros feed that wind in. `up` is the
// speed through the layers, and the ground acts through its curvature, as in the linear theory of flow over hills.
#ifndef WLK_GROUND_BREEZE_KERNELS_H
#define WLK_GROUND_BREEZE_KERNELS_H

#include "base/cell.h"
#include "ground/breeze/result.h"

// The faces of a cell through which pressure drives air. The field's sides and floor are shut, and its top is open.
#define OPEN_EAST 1U
#define OPEN_WEST 2U
#define OPEN_UP 4U
#define OPEN_DOWN 8U
#define OPEN_SOUTH 16U
#define OPEN_NORTH 32U

// Rates are per cell that the coarse wind travels. They are round figures.
#define BREEZE_MIXING 0.06f     // by the eddies that the grid cannot hold
#define BREEZE_RELAXING 0.03f   // toward the coarse wind
#define BREEZE_LEE_DRAG 0.6f    // where the flow has left the ground
#define BREEZE_LEE_SLOPE 0.268f // which it does under a line that falls 15 degrees from a crest
#define BREEZE_SHARPEST_BEND 0.5f

struct breeze_fields {
    int faces;           // OPEN_*
    int ground;          // flat: its height
    int result;          // see result.h
    int east, up, south; // on a cell's east, top and south faces
    int pressure;
    int next_east, next_up, next_south, next_pressure;
    int excess;                // what flows out of a cell, over the step's travel
    int rise_east, rise_south; // flat: the sines of the ground's slope
    int bend;                  // flat: its curvature along the wind
    int lee;                   // flat: the depth of still air
};

struct breeze_numbers {
    float heading_east, heading_south; // of unit length
    float travel;                      // of the coarse wind in a step
    float weight;                      // of a sweep
    float shift_east, shift_south;     // of a scroll
};

GRID_FAMILY(breeze)

FN float kept_if(bool condition, float value) {
    return condition ? value : 0.0f;
}

// 1 if the index is below the count and not negative, and else 0.
FN float inside(int index, int count) {
    return TO_FLOAT(TO_INT(TO_UINT(~index & (index - count)) >> 31));
}

// A shift of up to the grid's width reads no further than the layers of border above and below.
GRID_KERNEL(breeze_scroll, breeze, KERNEL_STENCIL) {
    const int east = clamped_int(TO_INT(numbers.shift_east), -cell.grid.columns, cell.grid.columns);
    const int south = clamped_int(TO_INT(numbers.shift_south), -cell.grid.rows, cell.grid.rows);
    const int from = cell.at + south * cell.grid.row_step + east;
    LET kept = inside(cell.x + east, cell.grid.columns) * inside(cell.z + south, cell.grid.rows);
    WRITE(fields.next_east, kept * READ(fields.east, from));
    WRITE(fields.next_up, kept * READ(fields.up, from));
    WRITE(fields.next_south, kept * READ(fields.south, from));
    WRITE(fields.next_pressure, kept * READ(fields.pressure, from));
}

// The height here of the line of separation that leaves the ground so many cells upwind; or, if that is outside the
// field, a great depth. No index is clamped along a row, which would make its loads a gather.
FN float separation_from(grid_cell cell, int ground, breeze_numbers numbers, float cells) {
    LET east = -cells * numbers.heading_east;
    LET south = -cells * numbers.heading_south;
    LET share_east = east - rounded_down(east);
    LET share_south = south - rounded_down(south);
    const int x = cell.x + clamped_int(floor_to_int(east), -cell.grid.row_step, cell.grid.row_step);
    const int z = cell.z + floor_to_int(south);
    const int nearer = column_index(cell.grid, x, clamped_int(z, -1, cell.grid.rows - 1));
    const int farther = nearer + cell.grid.row_step;
    LET north_edge = blend(READ(ground, nearer), READ(ground, nearer + 1), share_east);
    LET south_edge = blend(READ(ground, farther), READ(ground, farther + 1), share_east);
    LET height = blend(north_edge, south_edge, share_south) - BREEZE_LEE_SLOPE * cells;
    return inside(x + 1, cell.grid.columns + 1) * inside(z + 1, cell.grid.rows + 1) > 0.0f ? height : -1e30f;
}

GRID_KERNEL(breeze_relief, breeze, KERNEL_STENCIL | KERNEL_FLAT) {
    const int here = fields.ground + cell.column;
    const int row = cell.grid.row_step;
    LET height = READ(here, 0);
    LET slope_east = 0.5f * (READ(here, 1) - READ(here, -1));
    LET slope_south = 0.5f * (READ(here, row) - READ(here, -row));
    LET bend_east = (READ(here, 1) - height) + (READ(here, -1) - height);
    LET bend_south = (READ(here, row) - height) + (READ(here, -row) - height);
    LET twist = 0.5f * ((READ(here, row + 1) - READ(here, row - 1)) - (READ(here, 1 - row) - READ(here, -1 - row)));
    LET cosine = inverse_square_root(1.0f + slope_east * slope_east + slope_south * slope_south);
    LET bend = (numbers.heading_east * (numbers.heading_east * bend_east + numbers.heading_south * twist) +
                numbers.heading_south * numbers.heading_south * bend_south) *
               (cosine * cosine * cosine);
    LET nearer =
        most(separation_from(cell, fields.ground, numbers, 2.0f), separation_from(cell, fields.ground, numbers, 4.0f));
    LET farther =
        most(separation_from(cell, fields.ground, numbers, 8.0f), separation_from(cell, fields.ground, numbers, 16.0f));
    LET lee = most(most(nearer, farther) - height, 0.0f);
    LET rise_east = slope_east * cosine;
    LET rise_south = slope_south * cosine;
    WRITE(fields.rise_east, rise_east);
    WRITE(fields.rise_south, rise_south);
    WRITE(fields.bend, clamped(bend, -BREEZE_SHARPEST_BEND, BREEZE_SHARPEST_BEND));
    WRITE(fields.lee, lee);
}

// A neighbour's value less the cell's own. Nothing passes a shut face.
FN float difference(grid_cell cell, int field, int away, uint open) {
    LET gap = READ(field, cell.at + away) - READ(field, cell.at);
    return kept_if(open != 0U, gap);
}

// What the wind along one axis brings from upwind, and the eddies from both sides.
FN float brought(grid_cell cell, int field, int away, float speed, uint open_ahead, uint open_behind) {
    LET gain = (BREEZE_MIXING - least(speed, 0.0f)) * difference(cell, field, away, open_ahead) +
               (BREEZE_MIXING + most(speed, 0.0f)) * difference(cell, field, -away, open_behind);
    return gain;
}

// Traces back, and interpolates between the cell and its upwind neighbours. The trace stops at those, so that no speed
// makes it unstable. The drag of a lee pulls the value to `still`.
FN float carried(grid_cell cell, int field, uint open, float east, float up, float south, float travel, float drag,
                 float still) {
    LET own = READ(field, cell.at);
    LET gain = brought(cell, field, 1, east, open & OPEN_EAST, open & OPEN_WEST) +
               brought(cell, field, cell.grid.layer_step, up, open & OPEN_UP, open & OPEN_DOWN) +
               brought(cell, field, cell.grid.row_step, south, open & OPEN_SOUTH, open & OPEN_NORTH) +
               (drag * (still - own) - BREEZE_RELAXING * own);
    LET rate = magnitude(east) + magnitude(up) + magnitude(south) + (drag + (6.0f * BREEZE_MIXING + BREEZE_RELAXING));
    LET next = own + least(travel, reciprocal(rate)) * gain;
    return next;
}

// A velocity on another axis's face: the mean of the four that are nearest.
FN float mean_round(grid_cell cell, int field, int own_axis, int face_axis) {
    const int here = field + cell.at;
    LET mean =
        0.25f * ((READ(here, 0) + READ(here, -own_axis)) + (READ(here, face_axis) + READ(here, face_axis - own_axis)));
    return mean;
}

FN float lee_drag(grid_cell cell, int lee) {
    LET drag = BREEZE_LEE_DRAG * saturated(READ(lee, cell.column) - TO_FLOAT(cell.layer));
    return drag;
}

// The faces that are open both in the cell and in its neighbour.
FN uint open_in_both(grid_cell cell, int faces, int away) {
    return READ_BITS(faces, cell.at) & READ_BITS(faces, cell.at + away);
}

// On a shut face the air stands still, or at the field's side is the coarse wind.
GRID_KERNEL(breeze_carry_east, breeze, KERNEL_STENCIL) {
    LET east = numbers.heading_east + READ(fields.east, cell.at);
    LET up = mean_round(cell, fields.up, cell.grid.layer_step, 1);
    LET south = numbers.heading_south + mean_round(cell, fields.south, cell.grid.row_step, 1);
    LET next = carried(cell, fields.east, open_in_both(cell, fields.faces, 1) | OPEN_EAST | OPEN_WEST, east, up, south,
                       numbers.travel, lee_drag(cell, fields.lee), -numbers.heading_east);
    LET shut = kept_if(cell.x + 1 < cell.grid.columns, -numbers.heading_east);
    WRITE(fields.next_east, (READ_BITS(fields.faces, cell.at) & OPEN_EAST) != 0U ? next : shut);
}

GRID_KERNEL(breeze_carry_south, breeze, KERNEL_STENCIL) {
    const int row = cell.grid.row_step;
    LET east = numbers.heading_east + mean_round(cell, fields.east, 1, row);
    LET up = mean_round(cell, fields.up, cell.grid.layer_step, row);
    LET south = numbers.heading_south + READ(fields.south, cell.at);
    LET next = carried(cell, fields.south, open_in_both(cell, fields.faces, row) | OPEN_SOUTH | OPEN_NORTH, east, up,
                       south, numbers.travel, lee_drag(cell, fields.lee), -numbers.heading_south);
    LET shut = kept_if(cell.z + 1 < cell.grid.rows, -numbers.heading_south);
    WRITE(fields.next_south, (READ_BITS(fields.faces, cell.at) & OPEN_SOUTH) != 0U ? next : shut);
}

// Air that goes straight on rises through layers that bend down.
GRID_KERNEL(breeze_carry_up, breeze, KERNEL_STENCIL) {
    const int layer = cell.grid.layer_step;
    LET east = numbers.heading_east + mean_round(cell, fields.east, 1, layer);
    LET south = numbers.heading_south + mean_round(cell, fields.south, cell.grid.row_step, layer);
    LET next = carried(cell, fields.up, open_in_both(cell, fields.faces, layer) | OPEN_UP | OPEN_DOWN, east,
                       READ(fields.up, cell.at), south, numbers.travel, 0.0f, 0.0f) -
               numbers.travel * READ(fields.bend, cell.column);
    WRITE(fields.next_up, kept_if((READ_BITS(fields.faces, cell.at) & OPEN_UP) != 0U, next));
}

GRID_KERNEL(breeze_diverge, breeze, KERNEL_STENCIL) {
    LET outflow = (READ(fields.east, cell.at) - READ(fields.east, cell.at - 1)) +
                  (READ(fields.up, cell.at) - READ(fields.up, cell.at - cell.grid.layer_step)) +
                  (READ(fields.south, cell.at) - READ(fields.south, cell.at - cell.grid.row_step));
    LET excess = outflow * reciprocal(numbers.travel);
    WRITE(fields.excess, excess);
}

// One of Richardson's sweeps toward the pressure whose Laplacian is the excess.
GRID_KERNEL(breeze_sweep, breeze, KERNEL_STENCIL) {
    const uint open = READ_BITS(fields.faces, cell.at);
    const int row = cell.grid.row_step;
    const int layer = cell.grid.layer_step;
    LET laplacian = (difference(cell, fields.pressure, 1, open & OPEN_EAST) +
                     difference(cell, fields.pressure, -1, open & OPEN_WEST)) +
                    (difference(cell, fields.pressure, layer, open & OPEN_UP) +
                     difference(cell, fields.pressure, -layer, open & OPEN_DOWN)) +
                    (difference(cell, fields.pressure, row, open & OPEN_SOUTH) +
                     difference(cell, fields.pressure, -row, open & OPEN_NORTH));
    LET next = READ(fields.pressure, cell.at) + numbers.weight * (laplacian - READ(fields.excess, cell.at));
    WRITE(fields.next_pressure, next);
}

GRID_KERNEL(breeze_project, breeze, KERNEL_STENCIL) {
    const uint open = READ_BITS(fields.faces, cell.at);
    LET east = READ(fields.east, cell.at) - numbers.travel * difference(cell, fields.pressure, 1, open & OPEN_EAST);
    LET up = READ(fields.up, cell.at) -
             numbers.travel * difference(cell, fields.pressure, cell.grid.layer_step, open & OPEN_UP);
    LET south = READ(fields.south, cell.at) -
                numbers.travel * difference(cell, fields.pressure, cell.grid.row_step, open & OPEN_SOUTH);
    WRITE(fields.east, east);
    WRITE(fields.up, up);
    WRITE(fields.south, south);
}

// 0 in the outermost cells, and 1 an eighth of the way in.
FN float edge_fade(int index, int count) {
    const int cells = index < count - 1 - index ? index : count - 1 - index;
    LET inward = TO_FLOAT(clamped_int(8 * cells, 0, count)) * reciprocal(TO_FLOAT(count));
    LET fade = inward * inward * (3.0f - 2.0f * inward);
    return fade;
}

GRID_KERNEL(breeze_finish, breeze, KERNEL_STENCIL) {
    LET east = 0.5f * (READ(fields.east, cell.at) + READ(fields.east, cell.at - 1));
    LET south = 0.5f * (READ(fields.south, cell.at) + READ(fields.south, cell.at - cell.grid.row_step));
    LET up = 0.5f * (READ(fields.up, cell.at) + READ(fields.up, cell.at - cell.grid.layer_step)) +
             (numbers.heading_east + east) * READ(fields.rise_east, cell.column) +
             (numbers.heading_south + south) * READ(fields.rise_south, cell.column);
    LET fade = edge_fade(cell.x, cell.grid.columns) * edge_fade(cell.z, cell.grid.rows) *
               edge_fade(cell.grid.layers + cell.layer, 2 * cell.grid.layers);
    LET along = fade * (east * numbers.heading_east + south * numbers.heading_south);
    LET right = fade * (south * numbers.heading_east - east * numbers.heading_south);
    LET rising = fade * up;
    WRITE_BITS(fields.result, packed_result(along, rising, right));
}

#endif
