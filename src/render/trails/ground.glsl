// What the trails do to Welkin's own ground: to its materials, its grass and its light.
#ifndef WLK_RENDER_TRAILS_GROUND_GLSL
#define WLK_RENDER_TRAILS_GROUND_GLSL

#include "render/growth/turf.glsl"
#include "render/stone/grade.glsl"
#include "render/trails/trails.glsl"

// Whether grass stands at a place from the eye. Beyond the map of what is trampled, tread_on() lays it flat.
float spared_by_trails(vec2 place) {
    if (traced.row_runs == 0u) {
        return 1.0;
    }
    uvec2 texel = uvec2(ivec2(floor(traced.eye_texels + place * traced.texels_per_m)));
    bool is_trampled = max(texel.x, texel.y) < TRAMPLED_SIDE &&
                       (traced.words[(texel.y * TRAMPLED_SIDE + texel.x) / 32u] >> (texel.x & 31u) & 1u) != 0u;
    return is_trampled ? 0.0 : 1.0;
}

// The ground's patterns are read where the ray meets the trail.
void follow_into_trail(inout site here, ivec2 pixel) {
    if (is_on_trail(pixel)) {
        here.near_place += print_under(pixel).position.xz;
    }
}

// Turf is flattened, which shows its paler side, or torn away. `snow` is the share that snow hides.
void tread_on(inout surface land, inout float snow, site here, mottling noise, ivec2 pixel) {
    const float FLATTENED = 0.3, FRESH_SOIL = 0.25;
    if (!is_on_trail(pixel)) {
        return;
    }
    wlk_print print = print_under(pixel);
    land.run_m = dot(print.position.xz, normalize(here.to_eye.xz + 1e-6));
    float grown = land.turf * (1.0 - land.soil);
    vec3 soil = graded(mix(soil_albedo(land, noise), SOIL, FRESH_SOIL)) * (1.0 + 0.1 * noise.tuft.z);
    land.albedo = mix(land.albedo, 0.6 * graded(STRAW), FLATTENED * grown * print.pressed);
    land.albedo = mix(land.albedo, soil, land.turf * print.soil) * print.tone;
    land.stature *=
        1.0 - print.pressed * step(0.45 * float(TRAMPLED_SIDE), length(here.point.xz) * traced.texels_per_m);
    land.soil = max(land.soil, print.soil);
    land.trodden += land.turf * print.soil;
    land.turf *= 1.0 - print.soil;
    land.drained *= 1.0 - print.water;
    land.slope = mix(land.slope, here.slope, print.touched * mix(0.92, 0.5, snow * (1.0 - print.pressed))) -
                 print.normal.xz / print.normal.y;
    land.sunlit = mix(land.sunlit, 1.0, print.touched);
    snow *= 1.0 - print.bared;
}

// `direct` and `diffuse` are what the ground would return with no walls round it, and `clear` the share with no grass.
void shade_by_trail(inout vec3 direct, inout vec3 diffuse, vec3 albedo, vec3 sun_on_ground, float clear, ivec2 pixel) {
    if (is_on_trail(pixel)) {
        wlk_print print = print_under(pixel);
        vec3 passed_on = wlk_print_lux(print, albedo, vec3(0.0), albedo * sun_on_ground, diffuse);
        direct *= mix(1.0, print.sunlit, clear);
        diffuse = mix(diffuse, passed_on, clear);
    }
}

#endif
