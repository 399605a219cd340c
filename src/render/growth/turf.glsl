// Grass, and the soil that shows through it.
#ifndef WLK_RENDER_GROWTH_TURF_GLSL
#define WLK_RENDER_GROWTH_TURF_GLSL

#include "render/ground/surface.glsl"

const vec3 LUSH_GRASS = vec3(0.055, 0.084, 0.029);
const vec3 THIN_GRASS = vec3(0.1, 0.108, 0.05);
const vec3 DRY_GRASS = vec3(0.185, 0.156, 0.095);
const vec3 SOIL = vec3(0.205, 0.175, 0.135);

vec3 turf_albedo(mottling noise, float lushness, vec4 gully, out float soil) {
    vec3 grass =
        mix(mix(DRY_GRASS, THIN_GRASS, smoothstep(0.1, 0.55, lushness)), LUSH_GRASS, smoothstep(0.45, 1.0, lushness));
    float worn =
        0.35 * noise.field.y + 0.3 * noise.yard.y + 0.5 * noise.tuft.y + 0.25 * noise.country.y + 0.25 * gully.z;
    soil = smoothstep(-0.2, 1.0, worn - 1.6 * lushness + 0.1);
    vec3 albedo = mix(grass, SOIL, 0.8 * soil);
    return albedo * exp(0.05 * noise.country.x + 0.05 * noise.field.w + 0.12 * noise.yard.z + 0.2 * noise.tuft.z);
}

// Plants meet along edges that are ragged at every scale. Thresholds of the noise give those, where sums give a blur.
void add_turf(inout surface land, site here, mottling noise, vec4 gully, float fan) {
    float sward = 0.7 * noise.country.x - 0.4 * fan + 0.4 * gully.w + 0.5 * noise.field.x + 0.25 * noise.yard.x - 0.3;
    float thicket = 0.9 * noise.country.z + 0.5 * fan - 0.6 * gully.z + 0.4 * noise.field.z;
    float wash = smoothstep(0.38, 0.6, here.stream + 0.02 * noise.field.z);
    land.lushness = here.cover.z + 0.04 * noise.country.x + 0.03 * noise.field.x +
                    0.1 * (edge(sward, 0.2, here.footprint_m) - 0.5) + 0.1 * land.trough;
    land.scrub = saturate(0.22 + 0.5 * edge(thicket, 0.15, here.footprint_m) + 0.08 * noise.field.y +
                          0.35 * land.trough + 0.3 * wash - 0.15 * here.convexity);
    land.albedo = turf_albedo(noise, land.lushness + 0.05 * noise.yard.x + 0.07 * noise.tuft.x, gully, land.soil);
}

#endif
