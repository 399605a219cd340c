// The cascade that a dispatch fills, a texel to a thread.
#ifndef WLK_RENDER_GROUND_HORIZON_JOB_GLSL
#define WLK_RENDER_GROUND_HORIZON_JOB_GLSL

#include "render/ground/ground_blocks.h"

layout(local_size_x = 8, local_size_y = 8) in;

layout(std140) uniform horizon_job {
    int job_index;
};

vec4 job_cascade() {
    return job_index < CASCADES ? ground.cascades[job_index] : ground.near_cascades[job_index - CASCADES];
}

vec2 job_place() {
    return job_cascade().xy + (vec2(gl_GlobalInvocationID.xy) + 0.5 - 0.5 * ground.cascade_texels) * job_cascade().z;
}

// In `ground_horizons`.
ivec2 job_texel() {
    return ivec2(job_index & 1, job_index >> 1) * int(ground.cascade_texels) + ivec2(gl_GlobalInvocationID.xy);
}

#endif
