// The settings that colour the water.
#ifndef WLK_WORLD_WATER_LOOK_H
#define WLK_WORLD_WATER_LOOK_H

#include "base/system.h"
#include "base/vector.h"

typedef struct water_look {
    vec3 absorption_per_m;
    float silt_kg_m3;
} water_look;

extern const wlk_system wlk_water_look_system;

WLK_API water_look wlk_water_look_of(const wlk_world *world);

#endif
