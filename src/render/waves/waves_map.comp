// Makes all four levels of the texture of shaders/welkin/waves.glsl from the windows' fields.
#version 450
#extension GL_GOOGLE_include_directive : require
#include "ground/waves/layout.h"
#include "render/water/levels.glsl"

const int RIM = 2, WIDE = 32 + 2 * RIM, TALL = 16 + 2 * RIM, THREADS = 128;

layout(std140) uniform waves_map_block {
    grid_shape grid;
    int height, rise, foam; // where those fields start
    float finest_m;
    float to_come; // of the rise
}
map;

layout(std430) readonly buffer wave_words {
    uint words[];
};

shared float heights[WIDE * TALL];

float slope_at(int at, int stride) {
    return (8.0 * (heights[at + stride] - heights[at - stride]) - heights[at + 2 * stride] + heights[at - 2 * stride]) *
           (1.0 / 12.0);
}

void main() {
    ivec2 own = ivec2(gl_LocalInvocationID.xy) * ivec2(1, 4), corner = first_texel() - own;
    int window = int(corner.y >= map.grid.columns) + int(corner.y >= 2 * map.grid.columns), down = map.grid.row_step;
    int first = column_index(map.grid, corner.x, corner.y + (window + 1) * DRY_ROWS);
    int at = map.foam + first + own.y * down + own.x;
    uvec4 foams = uvec4(words[at], words[at + down], words[at + 2 * down], words[at + 3 * down]);
    for (int turn = 0; turn < (WIDE * TALL + THREADS - 1) / THREADS; turn++) {
        uint i = min(gl_LocalInvocationIndex + turn * THREADS, WIDE * TALL - 1);
        at = first + (int(i / WIDE) - RIM) * down + int(i % WIDE) - RIM;
        heights[i] = uintBitsToFloat(words[map.height + at]) - map.to_come * uintBitsToFloat(words[map.rise + at]);
    }
    barrier();
    mat4 four;
    for (int i = 0; i < 4; i++) {
        at = (own.y + i + RIM) * WIDE + own.x + RIM;
        four[i] = vec4(heights[at] * map.finest_m * float(1 << 2 * window), slope_at(at, 1), slope_at(at, WIDE),
                       cover_of(foams[i]));
    }
    store_levels(four, four);
}
