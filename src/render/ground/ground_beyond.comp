#version 450
#extension GL_GOOGLE_include_directive : require
// Gives the land that left no depth its true distance, for the haze and the clouds.
#include "render/ground/marks.glsl"
#include "render/water/distance.glsl"

layout(local_size_x = 32, local_size_y = 8) in;

uniform sampler2D ground_marks;
uniform sampler2D host_depth;
layout(r32f) uniform writeonly image2D view_distance;

void main() {
    ivec2 pixel = ivec2(gl_GlobalInvocationID.xy);
    if (in_view(pixel) && texelFetch(host_depth, view.corner + pixel, 0).x == view.clear_depth) {
        float mark = texelFetch(ground_marks, view.corner + pixel, 0).x;
        if (mark != NO_GROUND) {
            imageStore(view_distance, pixel, vec4(before_water_m(pixel, marked_distance_m(mark, pixel_uv(pixel)))));
        }
    }
}
