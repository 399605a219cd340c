// Where rock, scree and sand lie, in C and GLSL. Soil is what is left.
#ifndef WLK_GROUND_MAKEUP_KINDS_H
#define WLK_GROUND_MAKEUP_KINDS_H

#include "ground/makeup/detail.h"

#define ROCK_STEEPNESS 0.84f   // the tangent of 40 degrees
#define SCREE_STEEPNESS 0.287f // and of 16
#define MILD_BELOW_M 1000.0f
#define BARREN_OVER_M 700.0f // the height over which turf gives way
#define NO_BARRENS_M (-1e5f) // stands for the height above the turf line on level ground, which has none

// Each is from 0 to 1, and its kind shows where it is over a half: rock before sand, sand before scree.
LAND_STRUCT(ground_shares) {
    float rock, scree, sand;
};

// `hillside` is the steepness without the detail, and `steepness` that with it. `proud` is how far the detail stands
// above the spline, in units. `above_turf_m` is from where half of a slope is barren.
FN ground_shares shares_of(ground_traits traits, float hillside, float steepness, float proud, float above_turf_m) {
    float mild = saturated(-above_turf_m / MILD_BELOW_M); // where plants hold steeper ground, and cover old talus
    float exposure = 0.4f * hillside + 0.35f * steepness + 0.5f * traits.craggy + 0.6f * proud - 0.1f * mild +
                     traits.thin * 0.95f * (1.0f - eased(2.0f * most(hillside, traits.craggy))) - 0.5f * traits.sandy;
    float fallen = traits.talus * (1.0f - 0.28f * mild) * eased(0.5f + 5.0f * (hillside - SCREE_STEEPNESS));
    float barren = eased(0.5f + (above_turf_m + 500.0f * (least(hillside, 0.7f) - 0.45f)) / BARREN_OVER_M);
    float stony = most(fallen, barren) + 0.3f * least(fallen, barren);
    ground_shares shares;
    shares.rock = saturated(0.5f + 3.0f * (exposure - ROCK_STEEPNESS));
    shares.scree = saturated(stony * (1.0f + 0.8f * (steepness - hillside) * (1.0f - traits.craggy) - 1.3f * proud));
    shares.sand = traits.sandy;
    return shares;
}

#endif
