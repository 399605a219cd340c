#version 450
#extension GL_GOOGLE_include_directive : require
// Fills one cascade with the tangent of the horizon toward the sun, and how far away that horizon is.
// Unlike a shadow, a horizon interpolates into an edge finer than a texel.
#include "render/ground/maps.glsl"

layout(local_size_x = 8, local_size_y = 8) in;

layout(std140) uniform horizon_job {
    ivec2 quarter; // of the image
};

layout(rgba16f) uniform writeonly image2D ground_horizons;

const float FIRST_STEP = 1.3; // in texels; nearer slopes shade by their normals
const float STEP_GROWTH = 0.11;
const float FARTHEST_M = 150e3;
const float PENUMBRA = 0.12; // how far below the sun, as a tangent, a horizon is still worth finding

float rise_at(vec2 place, float size_m) {
    return textureLod(ground_relief, map_uv(place), map_level(size_m)).z * land_gain(place, ground.reach_m);
}

void main() {
    ivec2 texel = ivec2(gl_GlobalInvocationID.xy);
    vec4 cascade = ground.cascades[quarter.x + 2 * quarter.y];
    float texel_m = cascade.z;
    vec2 place = cascade.xy + (vec2(texel) + 0.5 - 0.5 * ground.cascade_texels) * texel_m;
    float level = max(length(world.sun_direction.xz), 1e-3);
    vec2 sunward = world.sun_direction.xz / level;
    float start_m = rise_at(place, 0.5 * texel_m);
    vec2 horizon = vec2(world.sun_direction.y / level * 0.85 - PENUMBRA, texel_m);
    for (float run_m = FIRST_STEP * texel_m; run_m < FARTHEST_M; run_m += max(STEP_GROWTH * run_m, texel_m)) {
        float dip = run_m / (2.0 * EARTH_RADIUS_M);
        if ((ground.relief_m - start_m) / run_m - dip < horizon.x) {
            break;
        }
        float tangent = (rise_at(place + run_m * sunward, 0.5 * texel_m) - start_m) / run_m - dip;
        horizon = tangent > horizon.x ? vec2(tangent, run_m) : horizon;
    }
    imageStore(ground_horizons, quarter * int(ground.cascade_texels) + texel,
               vec4(horizon.x, 1.0 / horizon.y, 0.0, 0.0));
}
