// Loose stones, in layers from the smallest up. Each has a cell of its layer's lattice to itself.
#ifndef WLK_RENDER_PATHS_PEBBLES_GLSL
#define WLK_RENDER_PATHS_PEBBLES_GLSL

#include "render/paths/paving.glsl"

const float STONES_LOST = 0.8; // in a pixel of this many cells

// The lattice is turned and scaled by a complex number of cells to the metre, in sixteenths so that it repeats.
void strew(inout paving top, site here, path_spot spot, wear worn, vec2 turn, float chance, vec3 color, float proud) {
    const float LEAST = 0.18, MOST = 0.43; // a stone's radius, in cells
    const float SHADOW = 0.85;             // its sunlit neighbours fill in the rest
    float blur = here.footprint_m * length(turn);
    float shown = fade_out(0.4 * STONES_LOST, STONES_LOST, blur);

    vec2 at = vec2(dot(here.near_place, turn), dot(here.near_place, vec2(-turn.y, turn.x))) + worn.jostle_m * turn.yx;
    at.x += fract(0.618 * float(int(floor(at.y)) & 255)); // or its columns would show
    ivec2 cell = ivec2(floor(at)) & 255;
    uint bits = hash_bits(uint(cell.x + (cell.y << 8) + (int(turn.x) << 16)));
    vec4 dice = unpackUnorm4x8(bits), more = unpackUnorm4x8(bits * 0x9e3779b9u);
    shown *= saturate(12.0 * (chance - dice.w));
    float radius = mix(LEAST, MOST, dice.z);
    vec2 offset = fract(at) - 0.5 - (dice.xy - 0.5) * (1.0 - 2.1 * radius);
    // Three pairs of faces, in the lattice's axes. The unequal sides make it a chip, and no hexagon.
    vec2 a = normalize(more.xy - 0.501), b = vec2(-a.y, a.x);
    vec2 c = (0.55 * a + (0.8 + 0.5 * more.z) * b), d = (0.6 * a - (0.75 + 0.5 * dice.x) * b);
    vec3 sides = vec3(dot(offset, a), dot(offset, c), dot(offset, d)) / radius + 0.4 * (more.zwx - 0.5);
    vec3 far = abs(sides);
    float rim = max(far.x, max(far.y, far.z)) + 0.05 * worn.grit.x;
    float soft = 0.03 + 0.5 * blur / radius;
    float stone = shown * fade_out(1.0 - soft, 1.0 + soft, rim);

    vec2 axis = normalize(turn), along = along_of(spot);
    vec2 x_axis = vec2(dot(axis, along), dot(axis, spot.across));
    mat2 to_path = mat2(x_axis, -x_axis.y, x_axis.x);
    vec2 sunward = (worn.sun.xy * to_path) * min(0.45 * proud / worn.sun.z, 0.8);
    vec3 behind = abs(sides + vec3(dot(sunward, a), dot(sunward, c), dot(sunward, d)));
    float shadow = shown * fade_out(0.9 - soft, 0.9 + soft, max(behind.x, max(behind.y, behind.z)));
    float crevice = shown * proud * fade_out(0.9, 1.5, rim);

    vec2 face = far.x > max(far.y, far.z) ? sign(sides.x) * a : (far.y > far.z ? sign(sides.y) * c : sign(sides.z) * d);
    vec2 slope = 0.7 * (dice.yx - 0.5) - 0.9 * smoothstep(0.25, 0.75, rim) * face;
    vec3 tint =
        (0.68 + 0.55 * more.w * more.w + 0.3 * more.w) * mix(vec3(0.96, 1.0, 1.06), vec3(1.08, 1.0, 0.85), more.z);
    top.albedo = mix(top.albedo * (1.0 - 0.15 * crevice), color * tint * (1.0 + 0.06 * worn.grit.y), stone);
    top.slope = mix(top.slope, proud * (to_path * slope), stone);
    top.sunlit = mix(top.sunlit * (1.0 - shadow * min(1.2 * proud, SHADOW)), 1.0, stone);
    top.open = mix(top.open * (1.0 - 0.45 * crevice), 1.0 - 0.25 * proud * rim * rim, stone);
    top.hollow -= 0.3 * stone * proud;
}

// The share of a layer's cells that hold a stone.
float stone_chance(float layer, float loose, float bedded) {
    return min(bedded * exp2(-0.85 * layer) + loose * fade_out(0.3, 4.6, layer), 0.72); // or their rows would show
}

// `loose` is 0 where only a few stones are pressed into the bed, and 1 where they lie on one another.
void strew_pebbles(inout paving top, site here, path_spot spot, wear worn, float loose, float bedded, vec3 color) {
    const float LAYERS = 5.0, FINEST_PER_M = 64.0;
    const float OCTAVES = 0.69, TWIST = 1.1; // from one layer to the next
    float proud = mix(0.55, 1.0, saturate(2.0 * loose));
    // Layers too fine for the pixel leave their mean.
    float lost = clamp(log2(here.footprint_m * FINEST_PER_M / STONES_LOST) / OCTAVES + 1.0, 0.0, LAYERS + 1.0);
    float unseen = (1.0 - exp2(-0.7 * lost)) * min(2.2 * bedded + 2.8 * loose, 2.9);
    top.albedo = mix(top.albedo, color, 0.19 * unseen);
    top.sunlit *= 1.0 - unseen * proud * min(0.05 / worn.sun.z, 0.1);
    top.open *= 1.0 - 0.06 * unseen * proud;
    for (float layer = floor(lost); layer < LAYERS; layer++) {
        float angle = 0.4 + TWIST * layer;
        vec2 turn = round(16.0 * FINEST_PER_M * exp2(-OCTAVES * layer) * vec2(cos(angle), sin(angle))) / 16.0;
        strew(top, here, spot, worn, turn, stone_chance(layer, loose, bedded), color, proud);
    }
}

#endif
