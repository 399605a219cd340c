// How ground that is too steep slides, in C and GLSL.
#ifndef WLK_GROUND_EROSION_SLUMP_H
#define WLK_GROUND_EROSION_SLUMP_H

#include "base/quick.h"

#define LOOSE_REPOSE 0.70020754f // the tangent of 35 degrees
#define ROCK_REPOSE 1.0f
#define SLIDING_SHARE 0.2f // of the excess, in one go; over a quarter would overshoot

// The depths that would cross a face from its higher cell, if all were loose and if all were rock.
DIALECT_STRUCT(slide)
struct slide {
    float loose_m, rock_m;
};

// The slope along the face counts too, or a heap would become a pyramid.
FN slide slide_down(float drop_m, float per_m, float side_slope) {
    LET slope = drop_m * per_m;
    LET per_slope = inverse_square_root(clamped(slope * slope + side_slope * side_slope, 1e-6f, 1e20f));
    LET loose_m = SLIDING_SHARE * drop_m * most(1.0f - LOOSE_REPOSE * per_slope, 0.0f);
    LET rock_m = SLIDING_SHARE * drop_m * most(1.0f - ROCK_REPOSE * per_slope, 0.0f);
    const slide sliding = {loose_m, rock_m};
    return sliding;
}

// Each of a cell's four faces may take a quarter of what is loose on it.
FN float slid_m(slide sliding, float loose_m, float most_loose_m, float most_rock_m) {
    return most(least(least(sliding.loose_m, 0.25f * loose_m), most_loose_m), least(sliding.rock_m, most_rock_m));
}

#endif
