// What water and gravity do to the land.
#ifndef WLK_GROUND_EROSION_EROSION_H
#define WLK_GROUND_EROSION_EROSION_H

#include "base/system.h"

extern const wlk_system wlk_erosion_system;

typedef struct erosion_settings {
    bool enabled;
    double pace;
} erosion_settings;

static inline const erosion_settings *erosion_settings_of(const wlk_world *world) {
    return wlk_system_settings(world, &wlk_erosion_system);
}

#endif
