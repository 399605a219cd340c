// Hex-tiling (Mikkelsen 2022): each point of a lattice shows its own part of a texture, and the nearest three are
// blended, the highest winning.
#ifndef WLK_RENDER_TEXTURES_HEXAGONS_GLSL
#define WLK_RENDER_TEXTURES_HEXAGONS_GLSL

#include "base/dialect.h"
#include "render/ground/ground_blocks.h"
#include "render/textures/layout.h"
#include "render/view.glsl"

uniform sampler2D ground_atlas;

// The columns are the colour and the height; and the normal's two parts, the roughness and the occlusion.
#define texture_sample mat2x4

// Filtering stops short of a square's edge, beyond which lies another.
texture_sample texel_of(layer_texture layer, vec2 uv, float level) {
    const vec2 SQUARES = vec2(2 * ATLAS_COLUMNS, ATLAS_ROWS);
    float margin = 0.5 * exp2(ceil(level)) / TEXTURE_SIDE;
    vec2 corner = vec2(2 * (layer.slot % ATLAS_COLUMNS), layer.slot / ATLAS_COLUMNS);
    vec2 at = corner + clamp(fract(uv), margin, 1.0 - margin);
    vec4 color = textureLod(ground_atlas, at / SQUARES, level);
    vec4 relief = textureLod(ground_atlas, (at + vec2(1.0, 0.0)) / SQUARES, level);
    return texture_sample(vec4(color.rgb * color.rgb, color.a), vec4(2.0 * relief.xy - 1.0, relief.zw));
}

// Every other row of the lattice is shifted by half a step, and all repeats after NEAR_PERIOD_M.
texture_sample hexagon_of(layer_texture layer, vec2 at, vec2 node, float level, float turning) {
    vec2 middle = vec2(node.x + 0.5 * node.y, node.y);
    float rows = float(layer.lattice_rows);
    vec2 wrapped = middle - rows * floor((middle + 0.25) / rows);
    vec4 dice = unpackUnorm4x8(hash_cell(layer.lattice_rows, int(2.0 * wrapped.x), int(wrapped.y)));
    float angle = 2.0 * PI * turning * dice.z;
    mat2 turn = mat2(cos(angle), sin(angle), -sin(angle), cos(angle));
    texture_sample found =
        texel_of(layer, turn * (at - middle) * (NEAR_PERIOD_M / rows) * layer.per_m + dice.xy, level);
    found[1].xy *= turn;
    return found;
}

// `turning` is 0 where the picture has a way up, and else 1.
texture_sample hex_tiled(layer_texture layer, vec2 place_m, float level, float turning) {
    const float FAINTEST = 0.15, RELIEF = 5.0;
    vec2 at = place_m * (float(layer.lattice_rows) / NEAR_PERIOD_M);
    vec2 skewed = vec2(at.x - 0.5 * at.y, at.y), first = floor(skewed), within = skewed - first;
    float upper = step(1.0, within.x + within.y);
    vec3 shares = abs(vec3(1.0 - within.x - within.y, mix(within, 1.0 - within.yx, upper)));
    shares = max(shares - FAINTEST, 0.0);
    texture_sample sum = texture_sample(0.0);
    float total = 0.0;
    for (int corner = 0; corner < 3; corner++, shares = shares.yzx) {
        if (shares.x > 0.0) {
            vec2 node = first + (corner == 0 ? vec2(upper) : vec2(2 - corner, corner - 1));
            texture_sample found = hexagon_of(layer, at, node, level, turning);
            float weight = shares.x * shares.x * shares.x * exp(2.0 * RELIEF * found[0].a);
            sum += weight * found;
            total += weight;
        }
    }
    return sum / total;
}

#endif
