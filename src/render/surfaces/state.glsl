// What the ground's shader and the surfaces' share.
#ifndef WLK_RENDER_SURFACES_STATE_GLSL
#define WLK_RENDER_SURFACES_STATE_GLSL

#include "render/public.glsl"
#include "render/view.glsl"

// See roofs.h.
#define wlk_shelter_map surface_roofs
#define wlk_shelter_block surface_roofs_block
#include "render/shelter/shelter.glsl"
#include "render/surfaces/mantle.glsl"

// The ground leaves in its pixels: its snow, the share that can carry a film, its hollowness from 0 to 1, and its
// porosity. A rock has a hollowness of 0. The surfaces' stage leaves in every pixel: snow, wetness, how well hail would
// lie there, and while it hails the share of the sun.
layout(rgba8) uniform image2D surface_state;

// Of the pixel that is being shaded, once its shader has found that.
wlk_weathering weathering_here;

wlk_weathering weathering_now() {
    return weathering_here;
}

wlk_spot open_spot_at(vec3 point, vec3 normal, float footprint_m) {
    return wlk_spot(weathering.pattern_place.xyz + point, normal, footprint_m, 1.0, 0.0, 0.0);
}

wlk_spot spot_at(vec3 point, vec3 normal, float footprint_m) {
    const float LIFT_M = 0.04; // or a bumpy normal would have a surface shelter itself
    wlk_spot spot = open_spot_at(point, normal, footprint_m);
    spot.open = open_to_fall(point + LIFT_M * normal, normal);
    return spot;
}

#endif
