// The landscape of thermals, as spheres on spheres.
#ifndef WLK_WEATHER_CLOUDS_THERMALS_H
#define WLK_WEATHER_CLOUDS_THERMALS_H

#include "base/random.h"

typedef struct cloud_sphere {
    float x, y, z, radius; // metres in the table; x and z may lie outside it, and wrap
} cloud_sphere;

enum {
    MAX_CLOUD_SPHERES = 40000
};

// Returns how many spheres it wrote.
uint32_t wlk_cloud_thermals(wlk_random random, cloud_sphere spheres[MAX_CLOUD_SPHERES]);

#endif
