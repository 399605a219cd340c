// Makes all four levels of the texture of shaders/welkin/waves.glsl from the windows' fields.
#version 450
#extension GL_GOOGLE_include_directive : require
#include "ground/waves/layout.h"

const int SIDE = 16, RIM = 2, WIDE = SIDE + 2 * RIM;

layout(local_size_x = SIDE, local_size_y = SIDE) in;

layout(std140) uniform waves_map_block {
    grid_shape grid;
    int height, rise, foam; // where those fields start
    float finest_m;
    float tick_fraction;
}
map;

layout(std430) readonly buffer wave_words {
    uint words[];
};

layout(rgba16f) uniform writeonly image2D waves_level_0;
layout(rgba16f) uniform writeonly image2D waves_level_1;
layout(rgba16f) uniform writeonly image2D waves_level_2;
layout(rgba16f) uniform writeonly image2D waves_level_3;

shared float heights[WIDE * WIDE];
shared vec4 texels[SIDE * SIDE];

float slope_at(int at, int stride) {
    return (8.0 * (heights[at + stride] - heights[at - stride]) - heights[at + 2 * stride] + heights[at - 2 * stride]) /
           12.0;
}

// Leaves the mean of four texels, `apart` from each other, in the first. False for the threads of the other three.
bool gathers(int apart) {
    int own = int(gl_LocalInvocationIndex);
    bool is_first = all(equal(ivec2(gl_LocalInvocationID.xy) % (2 * apart), ivec2(0)));
    barrier();
    if (is_first) {
        texels[own] =
            0.25 * (texels[own] + texels[own + apart] + texels[own + apart * SIDE] + texels[own + apart * (SIDE + 1)]);
    }
    return is_first;
}

void main() {
    int window = int(gl_WorkGroupID.z), own = int(gl_LocalInvocationIndex);
    ivec2 local = ivec2(gl_LocalInvocationID.xy), corner = SIDE * ivec2(gl_WorkGroupID.xy);
    int first = column_index(map.grid, corner.x, first_row_of(map.grid, window) + corner.y);
    for (int i = own; i < WIDE * WIDE; i += SIDE * SIDE) {
        int at = first + (i / WIDE - RIM) * map.grid.row_step + i % WIDE - RIM;
        heights[i] =
            uintBitsToFloat(words[map.height + at]) + map.tick_fraction * uintBitsToFloat(words[map.rise + at]);
    }
    barrier();
    int at = (local.y + RIM) * WIDE + local.x + RIM;
    texels[own] = vec4(heights[at] * map.finest_m * float(1 << 2 * window), slope_at(at, 1), slope_at(at, WIDE),
                       cover_of(words[map.foam + first + local.y * map.grid.row_step + local.x]));
    ivec2 texel = corner + local + ivec2(0, window * map.grid.columns);
    imageStore(waves_level_0, texel, texels[own]);
    if (gathers(1)) {
        imageStore(waves_level_1, texel / 2, texels[own]);
    }
    if (gathers(2)) {
        imageStore(waves_level_2, texel / 4, texels[own]);
    }
    if (gathers(4)) {
        imageStore(waves_level_3, texel / 8, texels[own]);
    }
}
