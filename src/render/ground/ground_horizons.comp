#version 450
#extension GL_GOOGLE_include_directive : require
// Fills one cascade with the tangent of the horizon toward the sun, and how far away that horizon is.
// With them goes the height to which the air above is in shadow, and the ground's own.
// Unlike a shadow, a horizon interpolates into an edge finer than a texel.
#include "render/ground/horizon_job.glsl"
#include "render/ground/maps.glsl"

layout(rgba16f) uniform writeonly image2D ground_horizons;

const float FIRST_STEP = 1.3; // in texels; nearer slopes shade by their normals
const float STEP_GROWTH = 0.11;
const float FARTHEST_M = 150e3;
const float PENUMBRA = 0.12;       // how far below the sun, as a tangent, a horizon is still worth finding
const float SHADE_DEPTH_M = 100.0; // how far under sunlit ground the shadow is taken to end

float rise_at(vec2 place, float texel_m) {
    float rise_m = textureLod(ground_relief, map_uv(place), map_level(0.5 * texel_m)).z;
    return (rise_m + ground.map_floor_m - ground.lowest_m) * land_gain(place, ground.reach_m);
}

// The horizon so far, or the land at `run_m` if that stands higher: a tangent and a distance.
vec2 higher(vec2 horizon, vec3 start, vec2 sunward, float run_m, float texel_m) {
    float tangent = (rise_at(start.xz + run_m * sunward, texel_m) - start.y) / run_m - run_m / (2.0 * EARTH_RADIUS_M);
    return tangent > horizon.x ? vec2(tangent, run_m) : horizon;
}

vec4 horizon_from(vec2 place, float texel_m) {
    float level = max(length(world.light_direction.xz), 1e-3);
    vec2 sunward = world.light_direction.xz / level;
    vec3 start = vec3(place.x, rise_at(place, texel_m), place.y);
    float lowest = 0.75 * world.light_direction.y / level - PENUMBRA;
    vec2 horizon = vec2(lowest, texel_m);
    float run_m = FIRST_STEP * texel_m;
    float sun_tangent = world.light_direction.y / level;
    float shaded_m = -SHADE_DEPTH_M; // above the ground
    while (run_m < FARTHEST_M && (ground.relief_m - start.y) / run_m - run_m / (2.0 * EARTH_RADIUS_M) >
                                     min(horizon.x, sun_tangent + shaded_m / run_m)) {
        vec2 land = higher(vec2(-1e3, run_m), start, sunward, run_m, texel_m);
        horizon = land.x > horizon.x ? land : horizon;
        shaded_m = max(shaded_m, (land.x - sun_tangent) * run_m);
        run_m += max(STEP_GROWTH * run_m, texel_m);
    }
    // Long steps straddle a sharp crest, so close in on it.
    for (float gap_m = 0.5 * STEP_GROWTH * horizon.y; gap_m > 0.25 * texel_m; gap_m *= 0.5) {
        run_m = horizon.y;
        horizon =
            higher(higher(horizon, start, sunward, run_m - gap_m, texel_m), start, sunward, run_m + gap_m, texel_m);
    }
    return vec4(horizon, start.y + shaded_m, start.y);
}

void main() {
    vec4 horizon = horizon_from(job_place(), job_cascade().z);
    imageStore(ground_horizons, job_texel(), vec4(horizon.x, 1.0 / horizon.y, horizon.zw));
}
