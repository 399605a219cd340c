#include "render/air/haze.h"

#include <math.h>

#include "base/maths.h"

#define KOSCHMIEDER 3.912f        // the optical depth that leaves 2% of contrast
#define THICKEST_HAZE_PER_M 2e-4f // a visibility near 18 km; what is thicker lies in the fog layer
#define AIR_SCALE_HEIGHT_M 8400.0f
#define HAZE_STEP_PER_M 2.5e-7f
#define ALBEDO_STEP 0.002f

// Dense fog is shallow, and thin mist fills the boundary layer.
#define FOG_DEPTH_PER_VISIBILITY 0.2f
#define SHALLOWEST_FOG_M 300.0f
#define DEEPEST_FOG_M 1500.0f
#define DUST_DEPTH_M 1200.0f
#define STEADY_PRECIPITATION_MM_H 0.3f // from this rate on, the layer reaches the clouds
#define FOG_FADE 0.5f                  // of its depth

static float in_steps(float value, float step) {
    return roundf(value / step) * step;
}

// What the visibility leaves for particles, once clean air has had its share.
static float particles_per_m(const struct world_block *world) {
    float clean = (AIR_MOLECULES_PER_M + AIR_BACKGROUND_HAZE_PER_M) * expf(-world->place_m / AIR_SCALE_HEIGHT_M);
    return fmaxf(KOSCHMIEDER / world->visibility_m - clean, 0.0f);
}

static float haze_per_m(const struct world_block *world) {
    return fminf(particles_per_m(world) * (1.0f - world->dust), THICKEST_HAZE_PER_M);
}

static float fog_depth_m(const struct world_block *world) {
    float depth_m = wlk_clampf(FOG_DEPTH_PER_VISIBILITY * world->visibility_m, SHALLOWEST_FOG_M, DEEPEST_FOG_M);
    float to_clouds_m = fmaxf(world->deck_base_m - world->place_m, depth_m);
    depth_m = wlk_lerpf(depth_m, to_clouds_m, fminf(world->precipitation_mm_h / STEADY_PRECIPITATION_MM_H, 1.0f));
    return wlk_lerpf(depth_m, DUST_DEPTH_M, world->dust);
}

struct haze_block wlk_air_haze(const struct world_block *world) {
    vec3 albedo = world->ground_albedo;
    return (struct haze_block){
        .ground_albedo = {in_steps(albedo.x, ALBEDO_STEP), in_steps(albedo.y, ALBEDO_STEP),
                          in_steps(albedo.z, ALBEDO_STEP)},
        .floor_m = world->floor_m,
        .place_m = world->place_m,
        .extinction_per_m = in_steps(haze_per_m(world), HAZE_STEP_PER_M),
    };
}

struct fog_block wlk_air_fog(const struct world_block *world) {
    float extinction_per_m = world->omit_fog ? 0.0f : particles_per_m(world) - haze_per_m(world);
    float depth_m = fog_depth_m(world);
    return (struct fog_block){
        .extinction_per_m = extinction_per_m,
        .top_m = world->place_m + depth_m,
        .fade_m = FOG_FADE * depth_m,
        .dust = extinction_per_m > 0.0f ? particles_per_m(world) * world->dust / extinction_per_m : 0.0f,
    };
}
