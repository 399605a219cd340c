// How precipitation is drawn. None of it changes the world.
#ifndef WLK_WORLD_FALL_LOOK_H
#define WLK_WORLD_FALL_LOOK_H

#include "base/system.h"
#include "base/vector.h"

#include <welkin/world.h>

// The chosen look, with the parts that have been set laid over it. Each is the setting precipitation.* of its name.
typedef struct wlk_fall_look {
    float amount, opacity;
    float fall_scale, wind_scale;
    float flake_spread;
    float smallest_px;
    float shutter_s;
    float debris;
    vec3 tint;
    bool covers_view; // the volume reaches the ground from any height, and what falls in it grows with it
} wlk_fall_look;

extern const wlk_system wlk_fall_look_system;

WLK_API wlk_fall_look wlk_fall_look_of(const wlk_world *world);

#endif
