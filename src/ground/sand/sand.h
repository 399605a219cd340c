// Sand that the wind carries.
#ifndef WLK_GROUND_SAND_SAND_H
#define WLK_GROUND_SAND_SAND_H

#include "base/system.h"
#include "base/vector.h"

extern const wlk_system wlk_sand_system;

WLK_API bool wlk_sand_blows(const wlk_world *world);

// A wind from another side wipes the ripples out, and then raises its own.
typedef struct sand_ripples {
    vec2 downwind; // a unit vector, toward the east and the south
    float height;  // from 0 to 1
} sand_ripples;

WLK_API sand_ripples wlk_sand_ripples(const wlk_world *world);

#endif
