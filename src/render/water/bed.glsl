// What lies under the water and along its edge, in place of the plants that are painted on Welkin's ground.
#ifndef WLK_RENDER_WATER_BED_GLSL
#define WLK_RENDER_WATER_BED_GLSL

#include "render/stone/grade.glsl"
#include "render/stone/heap.glsl"
#include "render/water/noise.glsl"

struct bed {
    vec3 albedo;
    vec3 normal;
};

// Gravel of the land's own rock, which gives way to mud in patches and with depth.
bed bed_at(vec2 place, float depth_m, float footprint_m) {
    const vec3 MUD = vec3(0.072, 0.066, 0.04), ALGAE = vec3(0.62, 0.62, 0.38);
    const vec2 GRAVEL_TURN = vec2(1601.0, 707.0);
    vec4 patches = mottle_at(place, vec2(53.0, -31.0), footprint_m);
    vec3 mud = MUD * (1.0 + 0.12 * patches.y);
    float level = level_of(GRAVEL_TURN, HEAP_TEXELS, footprint_m);
    vec4 heap = textureLod(stone_heap, tiled(place + 0.1 * patches.zw, GRAVEL_TURN), level);
    heap = textureSize(stone_heap, 0).x > 1 ? mix(heap, vec4(0.5, 0.5, 0.42, 0.5), saturate(level - 5.0)) : vec4(0.5);
    float sunk = 0.25 + 0.12 * patches.x + 0.1 * max(depth_m, 0.0);
    float softness = 0.04 + 0.04 * max(level, 0.0), stony = smoothstep(-softness, softness, heap.z - sunk);
    vec3 stones = vec3(0.76, 0.8, 0.68) * stone.mean_color * (0.55 + 0.9 * heap.w) * (0.45 + 1.2 * heap.z) *
                  mix(vec3(1.0), ALGAE, saturate(6.0 * depth_m));
    vec2 slope = stony * HEAP_STEEPEST * (heap.xy - 0.5), axis = normalize(GRAVEL_TURN);
    slope = slope.x * axis + slope.y * vec2(-axis.y, axis.x);
    return bed(graded(mix(mud * (0.6 + heap.z), stones, stony)), normalize(vec3(-slope.x, 1.0, -slope.y)));
}

// The net of light that ripples throw on a shallow bed. Its mean is about 1.
float caustic(vec2 place, float depth_m, float footprint_m) {
    const float LINE_MEAN = 0.42, LEVEL = 2.0, FINEST_M = 0.05;
    const vec2 TURN = vec2(1601.0, 0.0);
    float strength = min(0.12 * depth_m * (0.5 + water_view.wind_ms), 0.45) * saturate(1.5 - footprint_m / FINEST_M);
    if (strength <= 0.0) {
        return 1.0;
    }
    vec2 slope = textureLod(water_ripples, tiled(place, TURN), LEVEL).zw;
    return mix(1.0, exp(-2.0 * abs(slope.x)) * exp2(0.7 * slope.y) / LINE_MEAN, strength);
}

#endif
