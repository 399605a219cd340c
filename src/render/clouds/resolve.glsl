// The cloud in front of one pixel's surface, from the history and this frame's rays.
#ifndef WLK_RENDER_CLOUDS_RESOLVE_GLSL
#define WLK_RENDER_CLOUDS_RESOLVE_GLSL

#include "render/clouds/samples.glsl"

uniform sampler2D cloud_far;
uniform sampler2D cloud_near;
uniform sampler2D cloud_distances;
uniform sampler2D cloud_motion;

// Where a pixel lies among this frame's rays.
vec2 uv_among_rays(ivec2 pixel) {
    return (vec2(pixel - rays.chosen) / float(rays.block) + 0.5) / vec2(rays.count);
}

// `far` is all the cloud up to the farthest surface nearby. Takes out what is behind this pixel's own.
vec4 cloud_before(vec4 far, ivec2 pixel, float distance_m) {
    if (distance_m >= SKY_DISTANCE_M) {
        return far;
    }
    vec2 uv = uv_among_rays(pixel);
    vec4 near = textureLod(cloud_near, uv, 0.0);
    float hidden = near.a - textureLod(cloud_far, uv, 0.0).a;
    cloud_span span = unpack_distances(texelFetch(cloud_distances, pixel / rays.block, 0));
    float in_front =
        saturate((distance_m - span.beyond_m) /
                 clamp(span.far_m - span.beyond_m, 0.01 * span.beyond_m + 0.01, 150.0 + 0.02 * span.beyond_m));
    // With nothing before the nearest surface, even the history's faintest trace is behind it.
    float matters = max(saturate(12.0 * hidden), step(0.999, near.a));
    return mix(far, near, matters * (1.0 - in_front));
}

#endif
