// This frame's samples round a pixel. A group reads them once, for all of its threads.
#ifndef WLK_CAMERA_NEIGHBOURS_GLSL
#define WLK_CAMERA_NEIGHBOURS_GLSL

#include "render/camera/blocks.h"
#include "render/precipitation/marks.glsl"

layout(local_size_x = 16, local_size_y = 16) in;

uniform sampler2D host_color;

const uint TILE_SIDE = 18u;
shared vec4 tile[TILE_SIDE * TILE_SIDE]; // the colour behind the particles, as YCoCg

vec3 ycocg_of(vec3 rgb) {
    return vec3(0.25 * (rgb.r + rgb.b) + 0.5 * rgb.g, 0.5 * (rgb.r - rgb.b), 0.5 * rgb.g - 0.25 * (rgb.r + rgb.b));
}

vec3 rgb_of(vec3 ycocg) {
    return max(vec3(ycocg.x + ycocg.y - ycocg.z, ycocg.x + ycocg.z, ycocg.x - ycocg.y - ycocg.z), 0.0);
}

// A host's infinity or NaN would otherwise stay in the history for ever.
vec3 frame_color(ivec2 pixel) {
    vec3 color = texelFetch(host_color, view.corner + pixel, 0).rgb;
    return clamp(mix(color, vec3(0.0), isnan(color)), 0.0, LARGEST_HALF);
}

void read_into_tile(uint index) {
    ivec2 pixel = ivec2(gl_WorkGroupID.xy * gl_WorkGroupSize.xy + uvec2(index % TILE_SIDE, index / TILE_SIDE)) - 1;
    pixel = clamp(pixel, ivec2(0), ivec2(view.size) - 1);
    tile[index] = vec4(ycocg_of(frame_color(pixel)) * exp2(-particle_mark_at(pixel).stops), 0.0);
}

// Every thread of the group must call this, and then barrier().
void read_neighbours() {
    const uint THREADS = gl_WorkGroupSize.x * gl_WorkGroupSize.y;
    read_into_tile(gl_LocalInvocationIndex);
    if (gl_LocalInvocationIndex + THREADS < TILE_SIDE * TILE_SIDE) {
        read_into_tile(gl_LocalInvocationIndex + THREADS);
    }
}

vec3 neighbour(int i) {
    return tile[gl_LocalInvocationID.y * TILE_SIDE + gl_LocalInvocationID.x + uint(i / 3) * TILE_SIDE + uint(i % 3)]
        .xyz;
}

struct neighbourhood {
    vec3 own;      // the pixel's sample
    vec3 centre;   // the pixel as the nine samples give it, without the jitter
    vec4 quarters; // their luma, by its weights in each quarter
    vec3 mean, deviation;
};

neighbourhood survey_neighbours() {
    vec3 centre = vec3(0.0), sum = vec3(0.0), squares = vec3(0.0);
    vec4 quarters = vec4(0.0);
    for (int i = 0; i < 9; i++) {
        vec3 color = neighbour(i);
        centre += film.centre_weights[i / 3][i % 3] * color;
        quarters += film.quarter_weights[i] * color.x;
        sum += color;
        squares += color * color;
    }
    vec3 mean = sum / 9.0;
    return neighbourhood(neighbour(4), centre, quarters, mean, sqrt(max(squares / 9.0 - mean * mean, 0.0)));
}

#endif
