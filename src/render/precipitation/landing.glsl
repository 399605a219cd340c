// The surfaces that stop particles. Heights are from the eye's.
#ifndef WLK_RENDER_PRECIPITATION_LANDING_GLSL
#define WLK_RENDER_PRECIPITATION_LANDING_GLSL

#include "render/ground/heights.glsl"
#include "render/precipitation/blocks.h"
#include "render/shelter/shelter.glsl"
#include "render/surfaces/mantle.glsl"

uniform sampler2D view_distance;

const float NO_ROOF_M = -1e8;

const float BLIND_M = 1e6; // a spacing that holds none of the ground's detail

// With the snow on it. The detail costs several times the rest; without it, the ground has that under the eye.
float ground_height(vec2 from_eye_m, bool is_detailed) {
    vec2 place = ground.focus_place + view.eye_from_focus.xz + from_eye_m;
    float snow_m = weathering.land.deepest_m > 0.0 ? snow_relief_at(place, 0.0).x : 0.0;
    float land_m = above_lowest_m(place, is_detailed ? 0.0 : BLIND_M) + (is_detailed ? 0.0 : fall.detail_m);
    return ground.lowest_m - view.eye_height_m + land_m + snow_m;
}

// The height of a roof straight above or below a point, or NO_ROOF_M or less. Lines of fall are slanted, so the
// search goes from one to the next, and may miss.
float roof_height(vec3 point) {
    const float FOUND_M = 0.3;
    float last_m = point.y;
    for (int i = 0; i < 3 && point.y > NO_ROOF_M; i++) {
        last_m = point.y;
        point.y = shelter_height(point);
    }
    return abs(point.y - last_m) < FOUND_M ? point.y : NO_ROOF_M;
}

vec3 surface_at(ivec2 pixel) {
    return view_point(pixel_uv(pixel), texelFetch(view_distance, pixel, 0).x);
}

// Moves a landing place along its ray to the surface that the picture shows there, if that is level and open. So
// particles land on water, on a host's own ground, and exactly on a roof.
bool settle(inout vec3 point, vec2 at_px, float within_m) {
    const float LEVEL = 0.6; // the least cosine of its slope
    ivec2 pixel = ivec2(floor(at_px));
    if (any(lessThan(pixel, ivec2(0))) || !in_view(pixel + 1)) {
        return false;
    }
    vec3 seen = surface_at(pixel);
    vec3 normal = cross(surface_at(pixel + ivec2(1, 0)) - seen, surface_at(pixel + ivec2(0, 1)) - seen);
    vec3 ray = view_ray(pixel_uv(pixel));
    normal *= -sign(dot(normal, ray)) * inversesqrt(dot(normal, normal) + 1e-30);
    if (!(distance(seen, point) < within_m && normal.y > LEVEL) || open_to_fall(seen, normal) < 0.99) {
        return false;
    }
    // To the surface's plane, and not to the pixel's middle, which jitters.
    point += ray * (dot(seen - point, normal) / dot(ray, normal));
    return true;
}

#endif
