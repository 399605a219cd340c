// The ground's own pixel already shows the grass that stands before a rock, so some of it is kept, in blades.
#ifndef WLK_RENDER_ROCKS_GRASS_GLSL
#define WLK_RENDER_ROCKS_GRASS_GLSL

#include "render/ground/site.glsl"
#include "render/growth/atlas.glsl"

// The share of a rock's pixel that grass hides. It grows shorter round a small stone.
float behind_grass(site here, vec2 from_middle, float above_m, float diameter_m, uint bits) {
    const float SWARD_M = 0.24, LENGTH_M = 1.3, MOST_OF_DIAMETER = 0.5;
    const int ROWS = 3;
    float turf = (1.0 - smoothstep(0.3, 0.6, max(here.scree, here.rock))) * (1.0 - 0.5 * here.alpine) *
                 saturate(2.5 - 5.0 * here.cover.w);
    float rise = saturate(here.to_eye.y - dot(here.slope, here.to_eye.xz));
    float height_m = min(SWARD_M * growth.grass_height, MOST_OF_DIAMETER * diameter_m) * turf *
                     mix(1.0, 0.6, ground.aridity) * (1.0 - rise * rise);
    if (max(above_m, 0.0) >= height_m) {
        return 0.0;
    }
    // Each row is nearer the eye, so the ray crosses it higher up.
    float across = dot(from_middle, normalize(vec2(here.to_eye.z, -here.to_eye.x) + 1e-6)) / LENGTH_M;
    float level = min(log2(here.footprint_m * float(GROWTH_WIDTH) / LENGTH_M) - 0.4, 4.0);
    vec4 shifts = unpackUnorm4x8(bits);
    float lift = max(above_m / height_m, 0.0), clear = smoothstep(-0.12, 0.22, lift); // the matted foot of the sward
    for (int row = 0; row < ROWS; row++) {
        float up = 0.7 * lift + 0.04 + 0.12 * rise * float(row);
        vec2 at = vec2(GROWTH_WIDTH, STRIP_TEXELS) * vec2(across + shifts[row], float(STRIP_MEADOW) + up);
        clear *= 1.0 - saturate(1.4 * atlas_texel(at, level).w) * saturate(5.0 - 5.0 * lift);
    }
    return 1.0 - clear;
}

#endif
