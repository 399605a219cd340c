// Makes four mip levels in one dispatch, as wlk_bind_levels() binds them. A thread has two by two texels of the first.
#ifndef WLK_RENDER_WATER_LEVELS_GLSL
#define WLK_RENDER_WATER_LEVELS_GLSL

layout(local_size_x = 16, local_size_y = 8) in;

layout(rgba16f) uniform writeonly image2D level_0;
layout(rgba16f) uniform writeonly image2D level_1;
layout(rgba16f) uniform writeonly image2D level_2;
layout(rgba16f) uniform writeonly image2D level_3;

shared vec4 texels[8][16];

vec4 mean_of_four(ivec2 at) {
    return 0.25 * (texels[at.y][at.x] + texels[at.y][at.x + 1] + texels[at.y + 1][at.x] + texels[at.y + 1][at.x + 1]);
}

// `four` has the thread's texels row by row, and `mean` is its texel of the second level.
void store_levels(mat4 four, vec4 mean) {
    ivec2 texel = ivec2(gl_GlobalInvocationID.xy), own = ivec2(gl_LocalInvocationID.xy);
    for (int i = 0; i < 4; i++) {
        imageStore(level_0, 2 * texel + ivec2(i & 1, i >> 1), four[i]);
    }
    imageStore(level_1, texel, mean);
    texels[own.y][own.x] = mean;
    barrier();
    ivec2 group = ivec2(gl_WorkGroupID.xy);
    if (own.y < 2) {
        ivec2 at = ivec2(own.x & 7, 2 * own.y + (own.x >> 3));
        imageStore(level_2, group * ivec2(8, 4) + at, mean_of_four(2 * at));
    } else if (own.y == 2 && own.x < 8) {
        ivec2 at = ivec2(own.x & 3, own.x >> 2);
        imageStore(level_3, group * ivec2(4, 2) + at,
                   0.25 * (mean_of_four(4 * at) + mean_of_four(4 * at + ivec2(2, 0)) +
                           mean_of_four(4 * at + ivec2(0, 2)) + mean_of_four(4 * at + 2)));
    }
}

#endif
