// How plants are drawn. None of it changes the world.
#ifndef WLK_WORLD_PLANT_LOOK_H
#define WLK_WORLD_PLANT_LOOK_H

#include <welkin/world.h>

// Each is the setting plants.* of its name.
typedef struct wlk_plant_look {
    double forest, tree_distance_m, shrubs, grass_height, flowers;
} wlk_plant_look;

WLK_API const wlk_plant_look *wlk_plant_look_of(const wlk_world *world);

// What terrain.aridity's "auto" stands for, or NaN if the world's weather does not tell of a climate.
WLK_API float wlk_climate_aridity(const wlk_world *world);

#endif
