#version 450
#extension GL_GOOGLE_include_directive : require
// Sums the slopes of two tiles of ripples. Each mip level has only the waves that it can hold.
#include "render/water/blocks.h"

layout(local_size_x = 16, local_size_y = 8) in;

layout(rgba16f) uniform writeonly image2D level_0;
layout(rgba16f) uniform writeonly image2D level_1;
layout(rgba16f) uniform writeonly image2D level_2;
layout(rgba16f) uniform writeonly image2D level_3;

vec2 slope_of(vec4 wave, vec2 turns) {
    return wave.xy * (wave.w * sin(dot(wave.xy, turns) - wave.z));
}

void main() {
    ivec2 texel = ivec2(gl_GlobalInvocationID.xy);
    int level = int(gl_GlobalInvocationID.z), side = RIPPLE_TEXELS >> level;
    if (max(texel.x, texel.y) >= side) {
        return;
    }
    vec2 turns = 6.2831853 * ((vec2(texel) + 0.5) / float(side) - 0.5);
    int held = int(RIPPLE_WAVES *
                   min(log2(RIPPLE_HELD * side / RIPPLE_LONGEST) / log2(RIPPLE_SHORTEST / RIPPLE_LONGEST), 1.0));
    vec4 slopes = vec4(0.0);
    for (int i = 0; i < held; i += 4) {
        for (int j = 0; j < 4; j++) {
            slopes += vec4(slope_of(water_spectrum.waves[i + j], turns),
                           slope_of(water_spectrum.waves[RIPPLE_WAVES + i + j], turns));
        }
    }
    if (level == 0) {
        imageStore(level_0, texel, slopes);
    } else if (level == 1) {
        imageStore(level_1, texel, slopes);
    } else if (level == 2) {
        imageStore(level_2, texel, slopes);
    } else {
        imageStore(level_3, texel, slopes);
    }
}
