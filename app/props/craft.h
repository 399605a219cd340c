// The shapes in which contacts are drawn: a small launch, a marker buoy and a pebble.
#ifndef APP_PROPS_CRAFT_H
#define APP_PROPS_CRAFT_H

#include "props/geometry.h"

#define CRAFT_REACH 4.0 // no vertex is farther from the middle than so many of the longest radii

// About the origin, and heading north.
wlk_status craft_add(geometry *shapes, const wlk_placed_contact *contact);

#endif
