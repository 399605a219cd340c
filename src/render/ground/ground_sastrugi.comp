#version 450
#extension GL_GOOGLE_include_directive : require
// Bakes a tile of snow that a wind along its first axis has carved: its slope, its height, and a smooth field.
#include "render/ground/gradient_noise.glsl"
#include "render/ground/ground_blocks.h"

layout(local_size_x = 8, local_size_y = 8) in;

layout(rgba16f) uniform writeonly image2D ground_sastrugi;

float noise_at(uint key, vec2 uv, int period) {
    return gradient_noise(key, fract(uv) * float(period), period).z;
}

// The wind undercuts each layer of a crust from upwind, which leaves steps that point into it, and long tails.
float height_m(vec2 uv) {
    const float LEAN = 0.012, STEPS = 0.8, RISER = 0.13;
    uv.y += 0.012 * noise_at(100u, uv, 5);
    uv.x += LEAN * noise_at(101u, uv, 8) + 0.35 * LEAN * noise_at(102u, uv, 21);
    float ribs = noise_at(101u, uv, 8) + 0.5 * noise_at(102u, uv, 21) + 0.16 * noise_at(103u, uv, 47);
    float ahead = noise_at(101u, uv + vec2(0.006, 0.0), 8) + 0.5 * noise_at(102u, uv + vec2(0.006, 0.0), 21);
    float behind = noise_at(101u, uv - vec2(0.006, 0.0), 8) + 0.5 * noise_at(102u, uv - vec2(0.006, 0.0), 21);
    float windward = smoothstep(-0.35, 0.35, ahead - behind);
    float layers = STEPS * ribs + 0.4 * noise_at(104u, uv, 3);
    float stepped = floor(layers) + smoothstep(0.5 - RISER, 0.5 + RISER, fract(layers));
    return 0.02 * (ribs + 0.95 * windward * (stepped - layers) / STEPS) + 0.0012 * noise_at(105u, uv, 96);
}

void main() {
    const vec2 TILE_M = vec2(SASTRUGI_ALONG_M, SASTRUGI_ACROSS_M);
    vec2 uv = (vec2(gl_GlobalInvocationID.xy) + 0.5) / float(NOISE_TEXELS);
    vec4 corners_m;
    for (int corner = 0; corner < 4; corner++) {
        corners_m[corner] = height_m(uv + (vec2(corner & 1, corner >> 1) - 0.5) / float(NOISE_TEXELS));
    }
    vec2 rises_m = vec2(dot(corners_m, vec4(-1, 1, -1, 1)), dot(corners_m, vec4(-1, -1, 1, 1)));
    imageStore(ground_sastrugi, ivec2(gl_GlobalInvocationID.xy),
               vec4(0.5 * float(NOISE_TEXELS) * rises_m / TILE_M, dot(corners_m, vec4(0.25)), noise_at(106u, uv, 6)));
}
