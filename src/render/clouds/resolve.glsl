// The cloud in front of one pixel's surface, from the history and this frame's rays.
#ifndef WLK_RENDER_CLOUDS_RESOLVE_GLSL
#define WLK_RENDER_CLOUDS_RESOLVE_GLSL

#include "render/clouds/samples.glsl"

uniform sampler2D cloud_far;
uniform sampler2D cloud_near;
uniform sampler2D cloud_distances;
uniform sampler2D cloud_motion;
uniform sampler2D cloud_shift;

// Where a pixel lies among this frame's rays.
vec2 uv_among_rays(vec2 pixel) {
    return min(rays.first_uv + pixel * rays.uv_per_px, rays.last_uv);
}

// `far` is all the cloud up to the farthest surface nearby. Takes out what one ray found behind `distance_m`.
vec4 cloud_before_by_ray(vec4 far, ivec2 square, float distance_m, bool cloud_behind) {
    vec4 near = texelFetch(cloud_near, square, 0);
    float hidden = near.a - texelFetch(cloud_far, square, 0).a;
    cloud_span span = unpack_distances(texelFetch(cloud_distances, square, 0));
    float ramp_m = clamp(span.far_m - span.beyond_m, 0.01 * span.beyond_m + 0.01, 150.0 + 0.02 * span.beyond_m);
    // This ray may have missed a faint cloud that the history holds.
    float matters = max(saturate(12.0 * hidden), cloud_behind ? step(0.999, near.a) : 0.0);
    return mix(far, near, matters * (1.0 - saturate((distance_m - span.beyond_m) / ramp_m)));
}

// Likewise from the four rays round a pixel. Each is asked by itself, as they may have met different surfaces.
vec4 cloud_before(vec4 far, ivec2 pixel, vec4 motion, float distance_m) {
    if (distance_m >= SKY_DISTANCE_M || motion.w == 0.0) {
        return far;
    }
    vec2 place = vec2(pixel - rays.chosen) / float(rays.block);
    bool cloud_behind = distance_m * motion.x < SPAN_UNIT_M;
    vec4 sum = vec4(0.0);
    for (int i = 0; i < 4; i++) {
        vec2 corner = floor(place) + vec2(i & 1, i >> 1);
        vec2 weight = 1.0 - abs(place - corner);
        sum += weight.x * weight.y *
               cloud_before_by_ray(far, clamp(ivec2(corner), ivec2(0), rays.count - 1), distance_m, cloud_behind);
    }
    return sum;
}

#endif
