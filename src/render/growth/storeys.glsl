// One storey of plants over a pixel: traced where they can be told apart, and otherwise their mean.
#ifndef WLK_RENDER_GROWTH_STOREYS_GLSL
#define WLK_RENDER_GROWTH_STOREYS_GLSL

#include "render/growth/hedges.glsl"

const uint EYE_RAY = 1u, SUN_RAY = 2u;

// Plants too small to tell apart still leave a grain.
foliage mean_foliage(site here, stand plants) {
    vec2 dice = vec2(saturate(0.5 + 0.4 * plants.grain), 0.5);
    return foliage(1.0 - pow(gap_share(plants, climb_of(here, here.to_eye)), exp(-plants.grain)),
                   vec3(0.55 * here.to_eye.x, 0.6, 0.55 * here.to_eye.z), 0.6,
                   leaf_albedo(plants, plants.broad, dice) * exp(0.5 * plants.grain), 0.0);
}

// Seen from the sun's side, plants hide their own shadows.
float mean_sunlight(site here, stand plants) {
    return mix(gap_share(plants, climb_of(here, world.light_direction)), 1.0,
               0.8 * smoothstep(0.6, 1.0, dot(here.to_eye, world.light_direction)));
}

// Gives so much of a pixel to the plants that were met.
foliage blended(foliage mean, foliage met, float distinct) {
    float kept = (1.0 - distinct) * mean.share, share = kept + distinct * met.share;
    vec2 weights = vec2(kept + 1e-6, distinct) / (share + 1e-6);
    return foliage(mix(share, 1.0, distinct * smoothstep(0.8, 0.9, met.share)),
                   weights.x * mean.normal + weights.y * met.normal,
                   min(weights.x * mean.height + weights.y * met.height, 1.0),
                   weights.x * mean.albedo + weights.y * met.albedo, met.run_m / (met.share + 1e-6));
}

// The plants that the eye sees before the ground, and the share of the sunlight that they leave it. The two rays share
// a loop that is not unrolled, to keep the code small.
foliage plants_over(site here, surface land, stand plants, out float sunlit) {
    bool is_hedge = plants.storey == HEDGES;
    float crowns = crowns_to_a_pixel(here, plants), pixel_m = pixel_size_m(0.8 * length(here.point));
    float distinct = is_hedge ? plants.ceiling : fade_out(0.5, 0.95, crowns);
    float sharp = is_hedge ? plants.ceiling : fade_out(0.15, 0.3, crowns) * fade_out(0.5, 0.75, plants.density);
    // A shrub's shadow is small, and soon passes for its share of the mean.
    sharp *= plants.storey == SHRUBS ? fade_out(0.08, 0.16, crowns) : 1.0;
    float columns = 5.0 + 0.3 * ground.plant_columns * fade_out(0.25, 0.6, crowns);
    foliage met = NO_FOLIAGE;
    float shaded = 0.0;
    uint rays = (distinct > 0.0 ? EYE_RAY : 0u) | (sharp > 0.0 ? SUN_RAY : 0u);
    for (; rays != 0u && met.share < 0.9; rays &= rays - 1u) {
        bool is_seen = (rays & EYE_RAY) != 0u;
        vec3 direction = is_seen ? here.to_eye : world.light_direction;
        float blur_m = is_seen ? pixel_m : pixel_m + 0.03 * plants.cell_m;
        foliage found = is_hedge ? trace_hedges(here, land, plants, direction, blur_m)
                                 : trace_plants(here, land, plants, direction, is_seen ? columns : 0.5 * columns + 1.0,
                                                blur_m, is_seen);
        met = is_seen ? found : met;
        shaded = is_seen ? 0.0 : found.share;
    }
    sunlit = mix(mix(mean_sunlight(here, plants), 1.0 - shaded, sharp), 1.0, 0.6 * plants.sheer);
    return blended(mean_foliage(here, plants), met, distinct);
}

#endif
