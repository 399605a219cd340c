// The cirrus that a view has drawn, for the pass that lays the clouds over the picture.
#ifndef WLK_RENDER_CIRRUS_SEEN_GLSL
#define WLK_RENDER_CIRRUS_SEEN_GLSL

#include "render/cirrus/order.glsl"
#include "render/cirrus/squares.glsl"
#include "render/quad.glsl"

uniform sampler2D cirrus_seen; // light, and opacity, which keeps its precision where it is slight
layout(std430) readonly buffer cirrus_squares {
    uint has_ice[]; // the pixels of a square that has none are not drawn
};

// `cloud` has a column for each pixel of a quad.
mat4 with_cirrus_seen(mat4 cloud, float cloud_m, ivec2 corner) {
    if (world.cirrus_m <= 0.0 || has_ice[square_index(corner)] == 0) {
        return cloud;
    }
    vec2 uv = quad_uv(corner);
    float in_front = cirrus_in_front(ray_start(uv), view_point(uv, cloud_m));
    for (int i = 0; i < 4; i++) {
        cloud[i] = with_cirrus(cloud[i], texelFetch(cirrus_seen, quad_pixel(corner, i), 0), in_front);
    }
    return cloud;
}

#endif
