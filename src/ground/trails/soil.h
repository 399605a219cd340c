// How snow, sand and soil give under a sole.
#ifndef WLK_GROUND_TRAILS_SOIL_H
#define WLK_GROUND_TRAILS_SOIL_H

#include <welkin/trails.h>

#define TRAIL_LOOSE_LAYER_M 0.30f
#define TRAIL_SNOW_RIM_SHARE 0.1f

// What a sole meets at a place.
typedef struct trail_site {
    wlk_trail_floor ground; // sand, soil or rock
    float height_m;         // of the ground
    float loose_m;          // of it, over what does not give
    float soak;             // 0 to 1
    float snow_m;           // that is loose
    float snow_density_kg_m3;
    bool is_hosted;
    bool is_packed_under; // the loose snow lies on more
} trail_site;

typedef struct sinkage {
    float snow_m, ground_m;
} sinkage;

sinkage wlk_sinkage(const trail_site *site, const float half_extents_m[2], float load_n);

// Of the ground that a sole displaces.
float wlk_rim_share(const trail_site *site);

// The tangent of the steepest wall that stands; 0 if any does.
float wlk_repose(bool is_sand, float soak);

#endif
