#version 450
#extension GL_GOOGLE_include_directive : require
// Sums the slopes of two tiles of ripples. Each mip level has only the waves that it can hold.
#include "render/water/blocks.h"

layout(local_size_x = 16, local_size_y = 8) in;

layout(rgba16f) uniform writeonly image2D level_0;
layout(rgba16f) uniform writeonly image2D level_1;
layout(rgba16f) uniform writeonly image2D level_2;
layout(rgba16f) uniform writeonly image2D level_3;

vec2 slope_of(vec4 wave, vec2 uv, float side) {
    float cycles = length(wave.xy), held = clamp(3.0 - 8.0 * cycles / side, 0.0, 1.0);
    return wave.xy * (held * wave.w / cycles * sin(6.2831853 * fract(dot(wave.xy, uv) - wave.z)));
}

void main() {
    ivec2 texel = ivec2(gl_GlobalInvocationID.xy);
    int level = int(gl_GlobalInvocationID.z), side = RIPPLE_TEXELS >> level;
    if (max(texel.x, texel.y) >= side) {
        return;
    }
    vec2 uv = (vec2(texel) + 0.5) / float(side);
    vec4 slopes = vec4(0.0);
    for (int i = 0; i < RIPPLE_WAVES; i++) {
        slopes += vec4(slope_of(water_spectrum.waves[i], uv, float(side)),
                       slope_of(water_spectrum.waves[RIPPLE_WAVES + i], uv, float(side)));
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
