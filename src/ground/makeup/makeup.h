// What the ground is made of at a place. The picture and the rocks follow the same rules.
#ifndef WLK_GROUND_MAKEUP_MAKEUP_H
#define WLK_GROUND_MAKEUP_MAKEUP_H

#include "base/system.h"
#include "base/vector.h"

extern const wlk_system wlk_makeup_system;

// Each share is from 0 to 1, and its kind shows where it is over a half: rock before sand, sand before scree.
typedef struct ground_makeup {
    float height_m;
    vec2 slope; // eastward and southward
    float rock, scree, sand;
    float talus; // 0.6 to 1 at the foot of a cliff, most in a gully, and 0 where nothing falls
    float loose_m;
} ground_makeup;

// The same bits on every machine. On rock it takes as long as three heights.
WLK_API ground_makeup wlk_makeup_at(const wlk_world *world, double x, double z);

// The height without its detail, for what is in the air. The place must be finite.
WLK_API double wlk_smooth_ground_m(const wlk_world *world, double x, double z);

// Whether the host draws the ground, so that Welkin draws neither it nor its rocks.
WLK_API bool wlk_ground_is_external(const wlk_world *world);

#endif
