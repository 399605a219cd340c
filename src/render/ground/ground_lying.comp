#version 450
#extension GL_GOOGLE_include_directive : require
// Finds what lies on each pixel of the ground, for the shader that colours it, which has no samplers to spare.
#include "render/ground/eaves.glsl"
#include "render/ground/maps.glsl"
#include "render/ground/marks.glsl"
#include "render/ground/sastrugi.glsl"
#include "render/surfaces/state.glsl"

layout(local_size_x = 16, local_size_y = 8) in;

uniform sampler2D ground_marks;
// Where there is no snow, the second channel is lately_thawed().
// The snow's depth, its slope over the ground's, and the film. `surface_state` takes the snow's albedo, the share of
// the sun that its relief leaves, the share of the sky, and the field that frays its edges, over 8 and plus a half.
layout(rgba16f) uniform writeonly image2D ground_lying;

// The share of the sky that the drifts round a place leave to it.
float among_drifts(vec2 place, float depth_m) {
    float wide_m = 8.0 * weathering.land.cell_m;
    if (!has_mantle() || weathering.land.cell_m >= WLK_FINE_CELL_M) {
        return 1.0;
    }
    return 1.0 - clamp((snow_relief_at(place, wide_m).x - depth_m) / wide_m, 0.0, 0.3);
}

// From 0 to 1: how near a bare place is to snow that is melting.
float lately_thawed(vec2 place, float sunken) {
    const float NEAR_CELLS = 9.0;
    if (!has_mantle() || weathering.land.deepest_m == 0.0) {
        return 0.0;
    }
    vec2 source = wlk_land_source(place, weathering.land.reach_m);
    vec4 near = wlk_mantle_texel(mantle_map, weathering.land.reach_m, source, NEAR_CELLS * weathering.land.cell_m);
    return wlk_snow_thawed(wlk_with_texel(weathering_at_focus(), near).snow_albedo) *
           smoothstep(0.0, 0.25, sqrt(near.x) * (1.0 + 0.25 * sunken));
}

void main() {
    const float BLOWN_ALBEDO = 0.97, THICKEST_VEIL = 0.85, LEAST_M = 1e-4;
    const vec3 UP = vec3(0.0, 1.0, 0.0);
    ivec2 pixel = ivec2(gl_GlobalInvocationID.xy);
    float mark = in_view(pixel) ? texelFetch(ground_marks, view.corner + pixel, 0).x : NO_GROUND;
    if (mark == NO_GROUND) {
        return;
    }
    float distance_m = marked_distance_m(mark, pixel_uv(pixel));
    vec3 point = view_point(pixel_uv(pixel), distance_m), to_eye = -view_direction(pixel_uv(pixel));
    vec2 place = mantle_place(point);
    float footprint_m = pixel_size_m(distance_m);
    wlk_weathering weather = weathering_at_focus();
    float sunken = 0.0, carved = weathering.land.level_carved;
    if (has_mantle()) {
        vec4 texel = wlk_frayed_texel(mantle_map, weathering.land.reach_m, place, footprint_m, sunken);
        weather = wlk_with_texel(weather, texel);
        carved = min(texel.w / max(texel.x, 1e-4), 1.0);
    }
    vec4 eaves = under_eaves(point);
    float depth_m = eaves.x * weather.snow_depth_m;
    if (depth_m > 0.0 && eaves.w < 1.0) {
        depth_m *= mix(open_to_fall(point + 0.04 * UP, UP), 1.0, eaves.w);
    }
    if (depth_m < LEAST_M) {
        imageStore(ground_lying, pixel, vec4(0.0, lately_thawed(place, sunken), 0.0, weather.water_mm));
        return;
    }
    vec4 relief = snow_relief_at(place, footprint_m);
    vec2 slope = eaves.x * relief.yz + relief.x * eaves.yz;

    vec2 hillside =
        ground.relief_m > 0.0 ? textureLod(ground_relief, map_uv(place), map_level(footprint_m)).xy : vec2(0.0);
    vec3 sun = world.light_direction;
    float tangent = (sun.y - dot(hillside, sun.xz)) / max(length(sun.xz), 1e-3);
    float slanted_m = footprint_m * pow(clamp(abs(to_eye.y - dot(hillside + slope, to_eye.xz)), 0.02, 1.0), -0.3);
    carved *= smoothstep(0.0, 0.15, depth_m) * fade_out(0.1, 0.35, length(slope));
    wind_relief wind = wind_relief_at(ground_view.eye_near_place + point.xz, slanted_m, carved, relief.w,
                                      tangent - dot(slope, normalize(sun.xz + 1e-6)));
    vec2 left = vec2(past_drifts(place, 0.0, tangent) * wind.sunlit,
                     among_drifts(place, relief.x) * saturate(0.97 + 1.2 * wind.height_m));
    float veil = THICKEST_VEIL * relief.w * smoothstep(-0.4, 1.6, wind.streaming) * eaves.x;
    imageStore(ground_lying, pixel, vec4(depth_m, slope + (1.0 - veil) * wind.slope, weather.water_mm));
    imageStore(surface_state, pixel,
               vec4(mix(vec3(weather.snow_albedo, left), vec3(BLOWN_ALBEDO, 1.0, 1.0), veil), 0.125 * sunken + 0.5));
}
