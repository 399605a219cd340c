// The cirrus that a view has drawn, for the pass that lays the clouds over the picture.
#ifndef WLK_RENDER_CIRRUS_SEEN_GLSL
#define WLK_RENDER_CIRRUS_SEEN_GLSL

#include "render/cirrus/order.glsl"
#include "render/cirrus/squares.glsl"

uniform sampler2D cirrus_seen; // light, and opacity, which keeps its precision where it is slight
layout(std430) readonly buffer cirrus_squares {
    uint has_ice[]; // the pixels of a square that has none are not drawn
};

bool has_cirrus(ivec2 pixel) {
    return world.cirrus_m > 0.0 && has_ice[square_index(pixel)] != 0;
}

// For a pixel that has some.
vec4 with_cirrus_seen(vec4 cloud, float cloud_m, ivec2 pixel) {
    vec2 uv = pixel_uv(pixel);
    float in_front = cloud.a < 1.0 ? cirrus_in_front(ray_start(uv), view_point(uv, cloud_m)) : 0.0;
    return with_cirrus(cloud, texelFetch(cirrus_seen, pixel, 0), in_front);
}

#endif
