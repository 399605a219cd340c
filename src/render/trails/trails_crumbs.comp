#version 450
#extension GL_GOOGLE_include_directive : require
// Makes one level of the two tiles in the head of the relief: crumbs and clods, and their slopes. Both repeat.
#include "welkin/surfaces.glsl"
#include "welkin/trails.glsl"

layout(local_size_x = 8, local_size_y = 8) in;

layout(rgba16f) uniform writeonly image2D crumbs_level;

// Gradient noise, of deviation about 1.
float noise(vec2 uv, float cells, uint key) {
    vec2 cell = floor(uv * cells), t = uv * cells - cell, share = t * t * t * (t * (6.0 * t - 15.0) + 10.0);
    float sum = 0.0;
    for (int i = 0; i < 4; i++) {
        vec2 corner = vec2(i & 1, i >> 1), weight = mix(1.0 - share, share, corner);
        sum += weight.x * weight.y * dot(wlk_dice(mod(cell + corner + 0.5, cells), key).zw - 0.5, t - corner);
    }
    return 9.0 * sum;
}

// How much is left of something with so many cells in the tile.
float resolved(float cells, float texel) {
    return 1.0 - smoothstep(0.25, 0.6, cells * texel);
}

float crumbs(vec2 uv, float texel, uint key, float first) {
    float sum = 0.0, strength = 0.7;
    for (float cells = first; cells < 128.0; cells = 2.0 * cells + 1.0, strength *= 0.55) {
        sum += strength * resolved(cells, texel) * noise(uv, cells, key++);
    }
    return sum;
}

// Lumps of three sizes, few of them large, which gather in patches.
float clods(vec2 uv, float texel) {
    float highest = 0.0, height = 1.0, chance = 0.35;
    vec2 bent = uv + 0.005 * vec2(crumbs(uv, texel, 40u, 23.0), crumbs(uv, texel, 50u, 23.0));
    for (float cells = 13.0; cells < 64.0; cells = 2.0 * cells + 1.0, height *= 0.55, chance += 0.12) {
        for (int i = 0; i < 9; i++) {
            vec2 cell = floor(bent * cells) + vec2(i % 3, i / 3) - 1.0;
            vec4 dice = wlk_dice(mod(cell + 0.5, cells), uint(cells));
            float radius = mix(0.25, 0.6, dice.z * dice.z), away = distance(bent * cells, cell + dice.xy) / radius;
            float there = step(dice.w, chance + 0.2 * noise((cell + 0.5) / cells, 5.0, 60u));
            highest = max(highest, there * height * radius / 0.6 * (1.0 - smoothstep(0.0, 1.2, away * away)) *
                                       resolved(cells, texel));
        }
    }
    return highest + 0.13 * noise(uv, 7.0, 69u) + 0.08 * crumbs(uv, texel, 70u, 15.0);
}

vec2 heights(vec2 uv, float texel) {
    return vec2(0.8 * noise(uv, 4.0, 9u) + crumbs(uv, texel, 10u, 11.0), clods(uv, texel));
}

void main() {
    ivec2 at = ivec2(gl_GlobalInvocationID.xy);
    int side = int(gl_NumWorkGroups.y * gl_WorkGroupSize.y);
    float scale = float(WLK_TRAIL_HEAD / side), texel = scale / WLK_CRUMB_TEXELS;
    vec2 uv = ((vec2(at) + 0.5) * scale - float(WLK_TRAIL_APRON)) / WLK_CRUMB_TEXELS;
    vec2 middle = heights(uv, texel);
    float step_by = 0.25 * texel;
    vec2 east = (heights(uv + vec2(step_by, 0.0), texel) - middle) / step_by;
    vec2 south = (heights(uv + vec2(0.0, step_by), texel) - middle) / step_by;
    imageStore(crumbs_level, at,
               vec4(middle, crumbs(uv, texel, 20u, 7.0), 0.8 * noise(uv, 2.0, 30u) + 0.6 * noise(uv, 5.0, 31u)));
    imageStore(crumbs_level, at + ivec2(side, 0), vec4(east.x, south.x, east.y, south.y));
}
