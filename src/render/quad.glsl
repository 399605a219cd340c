// For passes in which a thread takes a quad of two by two pixels, which share what changes slowly. A vec4 then has a
// component for each pixel, row by row.
#ifndef WLK_RENDER_QUAD_GLSL
#define WLK_RENDER_QUAD_GLSL

#include "render/view.glsl"

ivec2 quad_offset(int index) {
    return ivec2(index & 1, index >> 1);
}

// Past the picture's edge, the last pixel stands in.
ivec2 quad_pixel(ivec2 corner, int index) {
    return min(corner + quad_offset(index), ivec2(view.size) - 1);
}

vec4 quad_values(sampler2D image, ivec2 corner) {
    return vec4(texelFetch(image, corner, 0).x, texelFetch(image, quad_pixel(corner, 1), 0).x,
                texelFetch(image, quad_pixel(corner, 2), 0).x, texelFetch(image, quad_pixel(corner, 3), 0).x);
}

bvec4 quad_in_view(ivec2 corner) {
    bvec2 more = lessThan(vec2(corner + 1), view.size);
    return bvec4(true, more, all(more));
}

// Where its middle looks.
vec2 quad_uv(ivec2 corner) {
    return pixel_uv(corner) + 0.5 / view.size;
}

float least_of(vec4 four) {
    return min(min(four.x, four.y), min(four.z, four.w));
}

float most_of(vec4 four) {
    return max(max(four.x, four.y), max(four.z, four.w));
}

#endif
