// The cloud that wlk_view_sky() drew, for the passes that come after it.
#ifndef WLK_RENDER_CLOUDS_SEEN_GLSL
#define WLK_RENDER_CLOUDS_SEEN_GLSL

#include "render/clouds/resolve.glsl"

uniform sampler2D view_distance;
uniform sampler2D cloud_history;

// Light and transmittance, in front of the pixel's surface.
vec4 cloud_seen(ivec2 pixel) {
    if (clouds.count + clouds.bodies == 0) {
        return NO_CLOUD;
    }
    vec4 cloud = texelFetch(cloud_history, pixel, 0);
    float distance_m = texelFetch(view_distance, pixel, 0).x;
    if (rays.block == 1 || distance_m >= SKY_DISTANCE_M) {
        return cloud;
    }
    vec4 motion = textureLod(cloud_motion, uv_among_rays(vec2(pixel)), 0.0);
    return cloud_before(cloud, pixel, motion, distance_m);
}

#endif
