// Chooses a view's volumes, and shares its particles out among them and the kinds. It keeps nothing between frames.
#ifndef WLK_RENDER_PRECIPITATION_PLAN_H
#define WLK_RENDER_PRECIPITATION_PLAN_H

#include "render/blocks.h"
#include "render/precipitation/blocks.h"
#include "world/fall_look.h"

typedef struct fall_conditions {
    wlk_point eye;
    double seconds; // of motion time
    uint32_t key;
    float above_ground_m, detail_m;
    float rain_mm_h, snow_mm_h, hail_mm_h;
    float grit, streams, leaves; // each from 0 to about 1
    float blowing;               // as in the block
    bool has_eaves, has_crests;
    vec3 open_wind_ms, local_wind_ms; // before and after it has met what stands round the eye
    vec3 low_wind_ms;                 // along the ground
    vec3 grit_color, leaf_color;
    float per_m, melting;
} fall_conditions;

// Fills the block but for the eye's velocity and the ground. Returns the invocations that it needs: at most `budget`,
// and a group for each swarm.
uint32_t wlk_fall_plan(const fall_conditions *now, const wlk_fall_look *look, const struct view_block *view,
                       uint32_t budget, struct fall_block *block);

#endif
