#version 450
#extension GL_GOOGLE_include_directive : require
// Maps the ground's heights, with their detail, over one of the near cascades.
#define PICTURE_ONLY
#include "render/ground/heights.glsl"
#include "render/ground/horizon_job.glsl"

layout(r32f) uniform writeonly image2D ground_near_heights;

void main() {
    imageStore(ground_near_heights, ivec2(gl_GlobalInvocationID.xy),
               vec4(above_lowest_m(job_place(), job_cascade().z)));
}
