// The numbers that shape a body of cloud, for C and GLSL. They are laid out for std140.
#ifndef WLK_WEATHER_VOLUMES_TOWER_TYPES_H
#define WLK_WEATHER_VOLUMES_TOWER_TYPES_H

#include "weather/clouds/layer.h"

#define TURRETS 56
#define ANVIL_LOBES 0.2f // of its rim's distance

struct tower_shape {
    vec4 turrets[TURRETS]; // spheres: the middle, and the radius
    vec3 head_m;           // the top of the anvil, over the updraught
    float anvil_width_m;   // from there to its rim, across the wind
    vec2 blown;            // downwind; its length is the rim's eccentricity
    float anvil_depth_m;
    float neck_m;       // the radius within which the anvil flares
    float anvil_lack_m; // shrinks an anvil that has not yet formed
    float anvil_density;
    float fillet_m; // rounds the join of the two
    float skin_m;   // buds are looked for within this distance of the turrets
    float density;
    float freezing_m; // above the floor
    float glaciated;  // how far the turrets above that have turned to ice
    uint key;
};
TYPE_NAME(tower_shape)

// A body's coarse shape at one point.
struct body_envelope {
    float distance_m; // negative inside
    float ice;        // 0 for hard billows of droplets, 1 for soft fibres
    float density;    // as a share of the body's extinction
};
TYPE_NAME(body_envelope)

// How noise roughens a body's envelope.
struct body_look {
    vec3 noise_m; // shifts the noise
    float extinction_per_m;
    vec2 downwind;   // a unit vector, along which fibres lie
    float bulk;      // scales the largest billows, which only a great cloud has
    float roughness; // and all the others
    float sag_m;     // how far the base may hang below the floor
    float wasted_m;  // shrinks a body that is coming or going
    float ice_m;     // the scale of the fibres' relief
    float bulge_m;   // no cloud stands further out of the envelope
    float firm;      // 1 for cauliflower, 0 for a dying cloud in shreds
    float unused_1, unused_2, unused_3;
};
TYPE_NAME(body_look)

#endif
