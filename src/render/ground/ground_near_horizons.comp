#version 450
#extension GL_GOOGLE_include_directive : require
// Fills a near cascade with the tangent of the horizon that the crags round a place make toward the sun, how far away
// that is, and the share of the sky that they leave.
#include "render/ground/horizon_job.glsl"
#include "render/view.glsl"

uniform sampler2D ground_near_heights;
layout(rgba16f) uniform writeonly image2D ground_horizons;

const float FIRST_STEP = 1.5; // in texels; nearer slopes shade by their normals
const float STEP_GROWTH = 0.14;
const float REACH = 0.2; // in the cascade's widths

float height_at(vec2 texel) {
    vec2 first = floor(texel), way = texel - first;
    vec4 four = textureGather(ground_near_heights, (first + 1.0) / ground.cascade_texels);
    return mix(mix(four.w, four.z, way.x), mix(four.x, four.y, way.x), way.y);
}

float height_of_texel(ivec2 texel) {
    return texelFetch(ground_near_heights, clamp(texel, 0, int(ground.cascade_texels) - 1), 0).x;
}

// An even slope hides as much sky uphill as it opens downhill, and the shading already knows of it.
float open_share(ivec2 texel, float own_m, float texel_m) {
    float closed = 0.0;
    for (int way = 0; way < 4; way++) {
        ivec2 step = way < 3 ? ivec2(way - 1, 1) : ivec2(1, 0);
        float deepest = 0.0;
        for (int run = 2; run <= 18; run *= 3) {
            vec2 rises = vec2(height_of_texel(texel + run * step), height_of_texel(texel - run * step)) - own_m;
            float run_m = float(run) * texel_m * length(vec2(step));
            vec2 sines = rises * inversesqrt(rises * rises + run_m * run_m);
            deepest = max(deepest, sines.x + sines.y);
        }
        closed += 0.125 * deepest;
    }
    return 1.0 - closed;
}

void main() {
    ivec2 texel = ivec2(gl_GlobalInvocationID.xy);
    float texel_m = job_cascade().z, own_m = height_of_texel(texel);
    vec2 sunward = world.light_direction.xz / max(length(world.light_direction.xz), 1e-3);
    vec2 horizon = vec2(-4.0, 1.0);
    for (float run = FIRST_STEP; run < REACH * ground.cascade_texels; run += max(STEP_GROWTH * run, 1.0)) {
        vec2 there = vec2(texel) + run * sunward;
        float tangent = (height_at(there) - own_m) / (run * texel_m);
        bool inside = min(there.x, there.y) >= 0.0 && max(there.x, there.y) <= ground.cascade_texels - 1.0;
        horizon = inside && tangent > horizon.x ? vec2(tangent, 1.0 / run) : horizon;
    }
    imageStore(ground_horizons, job_texel(), vec4(horizon, open_share(texel, own_m, texel_m), 0.0));
}
