// One bare material, before it is laid over the others.
#ifndef WLK_RENDER_STONE_LAYER_GLSL
#define WLK_RENDER_STONE_LAYER_GLSL

#include "render/ground/surface.glsl"

struct bare_layer {
    vec3 albedo;
    vec2 slope;
    float open, sunlit;
    float share;
};

void lay(inout surface land, bare_layer top) {
    float left = 1.0 - top.share;
    land.albedo = mix(land.albedo, top.albedo, top.share);
    land.slope = mix(land.slope, top.slope, top.share);
    land.open = mix(land.open, top.open, top.share);
    land.sunlit = mix(land.sunlit, top.sunlit, top.share);
    land.turf *= left;
    land.rock *= left;
    land.scree *= left;
    land.sand *= left;
}

// How far a ray moves over a slope for each metre that it climbs above it. A grazing one is cut short.
vec2 drift_over(vec2 slope, vec3 direction, float least_climb) {
    return direction.xz / max(direction.y - dot(slope, direction.xz), least_climb);
}

#endif
