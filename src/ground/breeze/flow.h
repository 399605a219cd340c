// The wind field while it is awake: its grid, and the slices of its step.
#ifndef WLK_GROUND_BREEZE_FLOW_H
#define WLK_GROUND_BREEZE_FLOW_H

#include "ground/breeze/kernels.h"
#include "ground/breeze/solids.h"

// One a tick.
typedef enum flow_slice {
    SLICE_AIM,
    SLICE_FIRST_CARRY, // one for each velocity
    SLICE_DIVERGE = SLICE_FIRST_CARRY + 3,
    SLICE_FIRST_SWEEP, // each has two sweeps
    SLICE_PROJECT = SLICE_FIRST_SWEEP + 8,
    SLICE_FINISH,
    SLICE_PUBLISH, // the lightest, since other systems have work in every whole second
    FLOW_SLICES,
} flow_slice;

typedef struct breeze_flow {
    wlk_cell_grid *grid; // null while it sleeps
    breeze_solids solids;
    breeze_fields fields;
    breeze_numbers numbers;
    int unrest; // the steps that it still needs, to follow the latest change
} breeze_flow;

// False if memory runs out.
bool wlk_flow_create(breeze_flow *flow, wlk_world *world, int cells, int layers, double cell_m);
void wlk_flow_destroy(breeze_flow *flow, const wlk_allocator *allocator);

// A step's first slice: follows the focus, the solids and the wind. A step that is under way is given up.
void wlk_flow_aim(breeze_flow *flow, const wlk_world *world, wlk_point focus, vec2 wind_ms);

// Any other. `tick` is the one at which it ends.
void wlk_flow_slice(breeze_flow *flow, flow_slice slice, int64_t tick);

// After aiming: takes at once the steps that it needs.
void wlk_flow_develop(breeze_flow *flow, int64_t tick);

#endif
