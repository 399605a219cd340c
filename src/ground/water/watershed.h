// A passing survey of the water's grid, from which lakes and rivers are worked out with no steps. Its arrays are laid
// out like the grid's fields. Water passes only through faces, so a cell has four neighbours.
#ifndef WLK_GROUND_WATER_WATERSHED_H
#define WLK_GROUND_WATER_WATERSHED_H

#include "base/heap.h"
#include "base/maths.h"
#include "ground/water/state.h"

// The sides of a cell are west, east, north and south, so that `side ^ 1` is the opposite one.
enum {
    SIDES = 4
};

// The bits of a cell's mark.
enum {
    ON_LAND = 1,
    OUTLET = 2, // it takes all water that comes, and keeps its level: the ring, the sea, or a lake that is not full
    REACHED = 4,
    IN_HOLLOW = 8,
    OPENS_HOLLOW = 16, // it is the first of its hollow in `order`, and the rest follow it
    ON_RIVER = 32,
    IN_VALLEY = 64,
};

typedef struct watershed {
    uint32_t words;        // in each array
    uint32_t steps[SIDES]; // to a neighbour; they wrap round
    float gaps_m[2];       // from a cell's middle to the next, across and down
    float cell_m2;
    float *bed_m, *depth_m;
    float *springs_ms;
    float *flows[2]; // through the east and south faces: in m3/s, and at the end in m/s
    uint8_t *marks;

    // Null, all of these, unless routes were asked for.
    double *surface_m; // the level at which a cell spills, and then that of the rivers
    float *inflow_m3_s, *passing, *heads_m;
    uint32_t *order; // the cells that are no outlets, each after all that it drains to
    uint32_t *valley;
    uint8_t *toward; // the side that a cell drains through
    key_heap heap;   // with room for twice the words
    uint32_t ordered;
} watershed;

static inline uint32_t receiver_of(const watershed *shed, uint32_t cell) {
    return cell + shed->steps[shed->toward[cell]];
}

// What leaves a cell through a side is this, times the side's sign.
static inline float *face_of(const watershed *shed, uint32_t cell, int side) {
    return &shed->flows[side / 2][side % 2 ? cell : cell + shed->steps[side]];
}

static inline float sign_of(int side) {
    return side % 2 ? 1.0f : -1.0f;
}

// A heap's key is a height, to half a micrometre, above the cell's index.
#define KEY_CELL_BITS 25
#define KEY_STEP (UINT64_C(1) << KEY_CELL_BITS)

static inline uint64_t height_key(double height_m) {
    return (uint64_t)(int64_t)((wlk_clamp(height_m, -1.25e5, 1.25e5) + 1.25e5) * 0x1p21) << KEY_CELL_BITS;
}

static inline uint32_t cell_of_key(uint64_t key) {
    return (uint32_t)(key % KEY_STEP);
}

// watershed.c

// Wakes the grid. After a failure nothing has changed.
wlk_status wlk_watershed_create(wlk_world *world, bool with_routes, watershed *shed);

// Copies the ground, with the ring for outlets. Returns the grid's words, even if the CPU must do the GPU's work for
// it.
const float *wlk_watershed_survey(wlk_world *world, watershed *shed);

// Replaces the grid's water and its springs, and releases the survey.
void wlk_watershed_lay(wlk_world *world, watershed *shed);

// hollows.c

// Finds `order`, `toward`, the hollows, and the levels at which they spill.
void wlk_watershed_flood(watershed *shed);

// Fills the hollows that are large enough to be lakes.
void wlk_watershed_fill_lakes(watershed *shed);

// Moves the water that has a way down from `depth_m` to `passing`.
void wlk_watershed_run_off(watershed *shed);

// Has the depths in `passing` run down into the hollows. One that is not filled becomes an outlet. Returns whether all
// are full.
bool wlk_watershed_store(watershed *shed, bool keeps_pits);

// rivers.c

// Adds to `inflow_m3_s` what runs off the hillsides, at the cells where it joins a river. A river drains at least so
// many cells.
void wlk_watershed_gather(watershed *shed, float runoff_ms, float catchment_cells);

// Lays the steady flow of `inflow_m3_s` over the depths.
void wlk_watershed_run_rivers(watershed *shed, float manning_n);

// silt.c: gives the grid the load of those rivers, if the runoff makes a spate of them.
void wlk_watershed_lay_silt(wlk_world *world, watershed *shed, float runoff_ms);

#endif
