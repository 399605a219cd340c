// Refreshes some rows of every cascade, by marching from the plane toward the sun.
#version 450
#extension GL_GOOGLE_include_directive : require
#include "render/clouds/field.glsl"
#include "render/clouds/march.h"

layout(local_size_x = 8, local_size_y = 8) in;

layout(rgba8) uniform writeonly image3D cloud_shadow_map;

const float STOPPED_SHARE = 0.4; // of what is scattered; the rest stays so near the beam that it still casts shadows

void main() {
    // Rows are taken a group at a time, so that neighbouring rays run together.
    ivec3 texel = ivec3(gl_GlobalInvocationID);
    texel.y = int((gl_WorkGroupID.y * rows.stride + rows.first) * gl_WorkGroupSize.y + gl_LocalInvocationID.y);
    vec4 place = cloud_shadows.cascades[texel.z];
    vec2 from_middle = fract((vec2(texel.xy) + 0.5) / cloud_shadows.texels - place.xy + 0.5) - 0.5;
    vec2 foot = cloud_shadows.middle_from_focus_m + from_middle / place.z;
    vec3 sun = cloud_shadows.toward_sun;

    cloud_ray ray;
    ray.direction = sun;
    ray.curve = 0.0;
    ray.step_m = 35.0 + 0.4 / (place.z * cloud_shadows.texels) + 6.0 / sun.y;
    ray.step_growth = 0.02;
    ray.longest_step_m = 100.0 / sun.y;
    ray.footprint = 0.7;
    ray.jitter = 0.5;
    ray.gain = STOPPED_SHARE;
    ray.near_m = 0.0;
    ray.thresholds = vec3(0.0);

    vec2 stopped = vec2(0.0);
    for (uint field = 0; field < clouds.count && stopped.x < 0.999; field++) {
        float bottom_m = LAYER.base_m - CLOUD_SAG_M;
        ray.start = vec3(foot.x, cloud_shadows.plane_m, foot.y) + sun * (bottom_m - cloud_shadows.plane_m) / sun.y;
        ray.length_m = (LAYER.ceiling_m + CLOUD_SAG_M + CLOUD_BULGE_M) / sun.y;
        cloud_trace trace = cloud_march(field, ray);
        float moment_m = trace.opacity * max(bottom_m - cloud_shadows.plane_m, 0.0) + trace.moment_m * sun.y;
        stopped += (1.0 - stopped.x) * vec2(trace.opacity, moment_m / (cloud_shadows.top_m - cloud_shadows.plane_m));
    }
    imageStore(cloud_shadow_map, texel, vec4(stopped, 0.0, 0.0));
}
