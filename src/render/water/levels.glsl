// Makes four mip levels in one dispatch, as wlk_bind_levels() binds them. A thread has four texels of the first, one
// under another: a store is several times slower unless neighbouring threads write neighbouring texels.
#ifndef WLK_RENDER_WATER_LEVELS_GLSL
#define WLK_RENDER_WATER_LEVELS_GLSL

layout(local_size_x = 32, local_size_y = 4) in;

layout(rgba16f) uniform writeonly image2D level_0;
layout(rgba16f) uniform writeonly image2D level_1;
layout(rgba16f) uniform writeonly image2D level_2;
layout(rgba16f) uniform writeonly image2D level_3;

shared vec4 pairs[8][32], quads[8][16];

ivec2 first_texel() {
    return ivec2(gl_GlobalInvocationID.xy) * ivec2(1, 4);
}

vec4 sum_of_quads(ivec2 at) {
    return quads[at.y][at.x] + quads[at.y][at.x + 1] + quads[at.y + 1][at.x] + quads[at.y + 1][at.x + 1];
}

// The other levels are the means of `averaged`.
void store_levels(mat4 four, mat4 averaged) {
    ivec2 own = ivec2(gl_LocalInvocationID.xy), group = ivec2(gl_WorkGroupID.xy);
    for (int i = 0; i < 4; i++) {
        imageStore(level_0, first_texel() + ivec2(0, i), four[i]);
    }
    pairs[2 * own.y][own.x] = averaged[0] + averaged[1];
    pairs[2 * own.y + 1][own.x] = averaged[2] + averaged[3];
    barrier();
    ivec2 at = ivec2(own.x & 15, 2 * own.y + (own.x >> 4));
    quads[at.y][at.x] = 0.25 * (pairs[at.y][2 * at.x] + pairs[at.y][2 * at.x + 1]);
    imageStore(level_1, group * ivec2(16, 8) + at, quads[at.y][at.x]);
    barrier();
    if (own.y == 0) {
        at = ivec2(own.x & 7, own.x >> 3);
        imageStore(level_2, group * ivec2(8, 4) + at, 0.25 * sum_of_quads(2 * at));
    } else if (own.y == 1 && own.x < 8) {
        at = ivec2(own.x & 3, own.x >> 2);
        imageStore(level_3, group * ivec2(4, 2) + at,
                   0.0625 * (sum_of_quads(4 * at) + sum_of_quads(4 * at + ivec2(2, 0)) +
                             sum_of_quads(4 * at + ivec2(0, 2)) + sum_of_quads(4 * at + 2)));
    }
}

#endif
