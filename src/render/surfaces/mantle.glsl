// The snow and the water that lie at a place, from the maps of mantle_maps.h. Points are from the eye.
#ifndef WLK_RENDER_SURFACES_MANTLE_GLSL
#define WLK_RENDER_SURFACES_MANTLE_GLSL

#include "render/public.glsl"
#include "render/surfaces/blocks.h"
#include "render/view.glsl"
#include "welkin/surfaces.glsl"

uniform sampler2D mantle_map;
uniform sampler2D mantle_relief;

bool has_mantle() {
    return weathering.land.reach_m.x > 0.0;
}

vec2 mantle_place(vec3 point) {
    return weathering.land.focus_place + view.eye_from_focus.xz + point.xz;
}

wlk_weathering weathering_at_focus() {
    return wlk_weathering_of(weathering.water, weathering.snow, weathering.fall.xyz);
}

// As the picture shows it, with ragged edges.
wlk_weathering weathering_at(vec3 point, float footprint_m) {
    wlk_weathering weather = weathering_at_focus();
    return has_mantle()
               ? wlk_weathering_on(weather, mantle_map, weathering.land.reach_m, mantle_place(point), footprint_m)
               : weather;
}

// A texel of `mantle_relief`: how thick the snow on the ground is, that thickness's slope, and how hard it blows.
vec4 snow_relief_at(vec2 place, float footprint_m) {
    if (!has_mantle()) {
        return vec4(weathering.land.level_depth_m, 0.0, 0.0, weathering.land.level_blowing);
    }
    vec2 source = wlk_land_source(place, weathering.land.reach_m);
    footprint_m = wlk_mantle_footprint_m(mantle_relief, weathering.land.reach_m, place, footprint_m);
    vec4 relief = wlk_mantle_texel(mantle_relief, weathering.land.reach_m, source, footprint_m);
    if (source != place) {
        relief.yz *= sign(wlk_land_source(place + weathering.land.cell_m, weathering.land.reach_m) - source);
    }
    return vec4(min(relief.x, weathering.land.deepest_m), relief.yzw);
}

// The share of the sun that drifts leave to a point so high above the snow.
float past_drifts(vec2 place, float above_m, float tangent) {
    vec2 sunward = normalize(world.light_direction.xz + 1e-6);
    return has_mantle() ? wlk_sun_over_drifts(mantle_map, weathering.land.reach_m, place, above_m, sunward, tangent)
                        : 1.0;
}

// By how much the open ground is raised.
float snow_depth_at(vec3 point) {
    return snow_relief_at(mantle_place(point), 0.0).x;
}

#endif
