// What water and gravity do to the land while the world runs. The water calls these, since it owns the grid.
#ifndef WLK_GROUND_EROSION_EROSION_H
#define WLK_GROUND_EROSION_EROSION_H

#include "base/shared_grid.h"
#include "base/system.h"
#include "ground/terrain_fold.h"

#include <welkin/erosion.h>

#define SLOWEST_EROSION_PACE 1e-3f // a slower one is off

extern const wlk_system wlk_erosion_system;

typedef enum erosion_folding {
    FOLDING_NOTHING,
    FOLDING_CHANGES, // those that matter
    FOLDING_ALL,     // and then the grid may retire
} erosion_folding;

// A part of the water's state.
typedef struct erosion_state {
    double lifted_m3, laid_m3, gone_m3; // beyond the grid's tallies
    float pace;                         // at which the grid's load was lifted; 0 while erosion is off
    bool has_run;                       // on this grid
    uint32_t folding;                   // an erosion_folding
    terrain_fold fold;
} erosion_state;

// Follows the settings, between rounds.
void wlk_erosion_begin_round(wlk_world *world);

// Does a slice of the round's erosion. The first half keeps a band ahead of the second.
void wlk_erosion_work(wlk_world *world, wlk_bands bands);

// Has the water drop its load, between rounds.
void wlk_erosion_settle(wlk_world *world);

// Copies the ground to the held fields, before a mark.
void wlk_erosion_hold(wlk_world *world);

// Starts to fold what was held into the terrain. `may_retire` if the water has no more use for the grid.
void wlk_erosion_look_back(wlk_world *world, bool may_retire);

// Folds all that was held, at once.
void wlk_erosion_fold_now(wlk_world *world);

// Takes over the held tallies of a grid that is about to go.
void wlk_erosion_retire(wlk_world *world, const float *held);

void wlk_erosion_transfer(wlk_archive *archive, erosion_state *state, bool has_grid);

#endif
