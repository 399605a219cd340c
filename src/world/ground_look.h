// The settings that colour the bare ground: its rock, its sand and its grade.
#ifndef WLK_WORLD_GROUND_LOOK_H
#define WLK_WORLD_GROUND_LOOK_H

#include "base/system.h"
#include "base/vector.h"

enum {
    MOST_ROCK_COLORS = 8
};

typedef struct rock_kind {
    uint32_t color_count;
    vec3 colors[MOST_ROCK_COLORS]; // albedos
    float dip_deg;
    float bedded;  // 0 for a massive rock, 1 for one in plain strata
    float upright; // how much more its joints stand out than its beds
    float grain;   // the contrast of its crystals
} rock_kind;

typedef struct ground_look {
    rock_kind rock;
    float dip_toward_deg;
    vec3 sand;
    float saturation;
    vec3 tint;
} ground_look;

extern const wlk_system wlk_ground_look_system;

WLK_API ground_look wlk_ground_look_of(const wlk_world *world);

// The same as graded() in the shaders.
WLK_API vec3 wlk_ground_graded(const wlk_world *world, vec3 albedo);

#endif
