// Rebuilds the clouds at full resolution from a few rays and their history, and lays them and the air over the picture.
#ifndef WLK_RENDER_CLOUDS_COMPOSITE_GLSL
#define WLK_RENDER_CLOUDS_COMPOSITE_GLSL

#include "render/air/air.glsl"
#include "render/cirrus/seen.glsl"
#include "render/clouds/drift.glsl"
#include "render/clouds/resolve.glsl"
#include "render/heavens/discs.glsl"
#include "render/history.glsl"

layout(local_size_x = 16, local_size_y = 8) in;

uniform sampler2D view_distance;
uniform sampler3D cloud_range;
uniform sampler2D cloud_last_history;
layout(rgba16f) uniform writeonly image2D cloud_history;
layout(rgba16f) uniform image2D host_color;
// How far away what a pixel mostly shows is, for reprojecting it. Negative where that is cloud.
layout(r32f) uniform writeonly image2D view_apparent;

vec4 rebuild(ivec2 pixel, vec4 motion) {
    vec2 uv = uv_among_rays(pixel);
    vec4 now = textureLod(cloud_far, uv, 0.0);
    vec2 was = last_uv(before_drift((vec2(pixel) + 0.5) / view.size, SPAN_UNIT_M / motion.x));
    if (rays.unrest >= 1.0 || motion.z > 0.0 || was != clamp(was, 0.0, 1.0)) {
        return now;
    }
    vec4 least = textureLod(cloud_range, vec3(uv, 0.25), 0.0);
    vec4 most = textureLod(cloud_range, vec3(uv, 0.75), 0.0);
    if (least.a >= 1.0) {
        return NO_CLOUD;
    }
    vec4 history = sharp_history(cloud_last_history, was) * vec4(vec3(view.history_gain), 1.0);
    // Detail finer than the rays may lie outside their range, so a trusted history is given slack.
    float doubt = motion.y;
    vec4 slack = (1.0 - saturate(4.0 * doubt)) * 0.5 * (most - least);
    history = clamp(history, max(least - slack, 0.0), min(most + slack, vec4(vec3(LARGEST_HALF), 1.0)));
    vec2 from_ray = abs(fract(vec2(pixel - rays.chosen) / float(rays.block) + 0.5) - 0.5) * float(rays.block);
    float closeness = exp2(-3.0 * dot(from_ray, from_ray));
    return mix(history, now, max(rays.fresh * closeness, 0.5 * doubt));
}

float cloud_distance_m(ivec2 pixel) {
    return rays.block == 1 ? unpack_distances(texelFetch(cloud_distances, pixel, 0)).cloud_m
                           : SPAN_UNIT_M / textureLod(cloud_motion, uv_among_rays(pixel), 0.0).x;
}

void main() {
    ivec2 pixel = ivec2(gl_GlobalInvocationID.xy);
    if (!in_view(pixel)) {
        return;
    }
    float distance_m = texelFetch(view_distance, pixel, 0).x;
    float apparent_m = distance_m;
    vec4 cloud = NO_CLOUD;
    if (clouds.count + clouds.bodies > 0 && rays.block == 1) {
        cloud = texelFetch(cloud_far, pixel, 0);
        imageStore(cloud_history, pixel, cloud);
    } else if (clouds.count + clouds.bodies > 0) {
        vec4 motion = textureLod(cloud_motion, uv_among_rays(pixel), 0.0);
        cloud = rebuild(pixel, motion);
        imageStore(cloud_history, pixel, cloud);
        cloud = cloud_before(cloud, pixel, motion, distance_m);
        apparent_m = cloud.a < 0.5 ? -SPAN_UNIT_M / motion.x : max(distance_m, 0.0);
    }
    imageStore(view_apparent, pixel, vec4(apparent_m));
    if (world.cirrus_m > 0.0) {
        cloud = with_cirrus_seen(cloud, cloud.a < 1.0 ? cloud_distance_m(pixel) : 0.0, pixel);
    }
    vec3 color = cloud.rgb;
    if (distance_m >= SKY_DISTANCE_M && world.omit_sky != 0) {
        color += cloud.a * imageLoad(host_color, view.corner + pixel).rgb;
    } else if (cloud.a > 0.0) {
        vec3 direction = view_direction(pixel_uv(pixel));
        bool is_sky = distance_m >= SKY_DISTANCE_M;
        vec3 behind = is_sky && world.backdrop == 0 ? vec3(0.0) : imageLoad(host_color, view.corner + pixel).rgb;
        air_path air = air_between(direction, distance_m);
        color += cloud.a * (behind * air.transmittance + view.pre_exposure * air.light);
        if (is_sky) {
            color += view.pre_exposure * discs_at(pixel, direction, cloud.a * air.transmittance, cloud.a * air.light);
        }
    }
    imageStore(host_color, view.corner + pixel, vec4(min(color, LARGEST_HALF), 1.0));
}

#endif
