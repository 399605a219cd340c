// Refreshes some rows of every cascade, by marching from the plane toward the sun.
#version 450
#extension GL_GOOGLE_include_directive : require
#include "render/cirrus/shadow.glsl"
#include "render/clouds/field.glsl"
#include "render/volumes/shadow.glsl"
#include "weather/clouds/shadow_ray.h"

layout(local_size_x = 8, local_size_y = 8) in;

layout(rgba8) uniform writeonly image3D cloud_shadow_map;

void main() {
    // Rows are taken a group at a time, so that neighbouring rays run together.
    ivec3 texel = ivec3(gl_GlobalInvocationID);
    texel.y = int((gl_WorkGroupID.y * rows.stride + rows.first) * gl_WorkGroupSize.y + gl_LocalInvocationID.y);
    vec4 place = cloud_shadows.cascades[texel.z % SHADOW_CASCADES];
    vec2 from_middle = fract((vec2(texel.xy) + 0.5) / cloud_shadows.texels - place.xy + 0.5) - 0.5;
    vec2 foot = cloud_shadows.middle_from_focus_m + from_middle / place.z;
    vec3 sun = cloud_shadows.toward_sun;
    float texel_m = 1.0 / (place.z * cloud_shadows.texels);
    if (texel.z >= SHADOW_CASCADES) {
        vec2 by_bodies = stopped_by_bodies(vec3(foot.x, cloud_shadows.plane_m, foot.y), sun, texel_m);
        imageStore(cloud_shadow_map, texel,
                   vec4(by_bodies.x, by_bodies.y / (cloud_shadows.top_m - cloud_shadows.plane_m), 0.0, 0.0));
        return;
    }

    vec2 stopped = vec2(0.0);
    for (uint field = 0; field < clouds.count && stopped.x < 0.999; field++) {
        float bottom_m = underside_m(field);
        cloud_trace trace =
            cloud_march(field, shadow_ray(field, vec3(foot.x, cloud_shadows.plane_m, foot.y), bottom_m, sun, texel_m));
        float moment_m = trace.opacity * max(bottom_m - cloud_shadows.plane_m, 0.0) + trace.moment_m * sun.y;
        stopped += (1.0 - stopped.x) * vec2(trace.opacity, moment_m / (cloud_shadows.top_m - cloud_shadows.plane_m));
    }
    imageStore(cloud_shadow_map, texel, vec4(stopped, cirrus_shadow(vec3(foot.x, cloud_shadows.plane_m, foot.y), sun)));
}
