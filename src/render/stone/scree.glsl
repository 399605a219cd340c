// Loose stones: the baked heap at several sizes, each sunk into the smaller ones until only so many stand out.
#ifndef WLK_RENDER_STONE_SCREE_GLSL
#define WLK_RENDER_STONE_SCREE_GLSL

#include "render/stone/heap.glsl"
#include "render/stone/layer.glsl"
#include "render/stone/palette.glsl"

const int STONE_SIZES = 4;
// The tilings of the sizes, whose stones are about 8 cm, 25 cm, 80 cm and 2 m long.
const vec4 HEAPS_EAST = vec4(3.0, -2.0, 1.0, 4.0) / vec4(4.0, 8.0, 64.0, 128.0);
const vec4 HEAPS_SOUTH = vec4(2.0, 1.0, 6.0, -3.0) / vec4(4.0, 8.0, 64.0, 128.0);
const tiling GRIT_TILE = tiling(vec2(3, 1), 2.0);
const float HEAP_TOP = 0.9;
const float FRESH_STONE = 1.05; // it is paler than the weathered cliff that it fell from

// One size of the heap, at one pixel.
struct heap {
    vec2 uv;
    mat2 turn; // from the map's axes to the tile's
    float tile_m;
    float level; // of the mip maps
    float sunk;  // the height in the tile that the ground comes up to
};

float heap_height(heap stones, vec2 uv) {
    return textureLod(stone_heap, uv, stones.level).z;
}

// Follows the eye's ray down from the heap's top, to where it meets a stone or the ground.
vec2 first_met(heap stones, vec2 to_eye) {
    const float STEPS_A_TILE = 30.0;
    float depth = HEAP_TOP - stones.sunk, steps = ceil(STEPS_A_TILE * depth * length(to_eye) + 1.0);
    float stride = depth / steps, height = HEAP_TOP, clear = 0.1;
    for (; steps > 0.0; steps--) {
        height -= stride;
        float gap = height - heap_height(stones, stones.uv + to_eye * (height - stones.sunk));
        if (gap < 0.0) {
            height += stride * gap / (gap - clear);
            break;
        }
        clear = gap;
    }
    return stones.uv + to_eye * (height - stones.sunk);
}

float heap_sunlit(heap stones, vec2 uv, float height, vec2 to_sun) {
    float over = -1.0;
    for (float climb = 0.05; climb < 0.5; climb *= 2.7) {
        over = max(over, heap_height(stones, uv + to_sun * climb) - height - climb);
    }
    return fade_out(-0.03, 0.04, over);
}

// The share of the ground that a heap so far sunk covers.
float heap_cover(float sunk) {
    return fade_out(-0.05, 0.75, sunk);
}

// `loose` holds what lies beneath, with its albedo multiplied by its share.
void add_heap(inout bare_layer loose, inout vec2 shade, inout float run_m, heap stones, site here, vec3 color,
              float bed) {
    const float MEAN_OPEN = 0.81;
    vec2 to_sun = HEAP_DEPTH * drift_over(here.slope, world.light_direction, 0.2);
    float shown = fade_out(3.7, float(HEAP_LEVELS) - 1.3, stones.level) * fade_out(0.6, 1.4, here.footprint_m);
    float cover = heap_cover(stones.sunk);
    float mean_sunlit = 1.0 / (1.0 + 4.0 * length(to_sun));
    bare_layer top = bare_layer(color, vec2(0.0), MEAN_OPEN, mean_sunlit, cover);
    vec2 beside = mix(vec2(1.0), vec2(MEAN_OPEN, mean_sunlit), cover);
    if (shown > 0.0) {
        vec2 uv = stones.level < 4.3 ? first_met(stones, stones.turn * drift_over(here.slope, here.to_eye, 0.15) *
                                                             (HEAP_DEPTH * fade_out(3.3, 4.3, stones.level)))
                                     : stones.uv;
        vec4 texel = textureLod(stone_heap, uv, stones.level);
        float height = max(texel.z, stones.sunk), blur = 0.01 + 0.012 * exp2(max(stones.level, 0.0));
        float around = textureLod(stone_heap, uv, max(stones.level + 1.5, 4.0)).z;
        float open = saturate(1.0 - 3.5 * (around + 0.1 - height));
        float sunlit = heap_sunlit(stones, uv, height, stones.turn * to_sun) * saturate(0.2 + 2.0 * open);
        top.albedo = mix(color,
                         FRESH_STONE * mix(stone.mean_color, rock_albedo(bed + fract(2.0 * texel.w) - 0.5), 0.6) *
                             (0.55 + 0.9 * texel.w),
                         shown);
        top.slope = shown * 0.75 * HEAP_STEEPEST * (2.0 * texel.xy - 1.0) * stones.turn;
        top.open = mix(top.open, open, shown);
        top.sunlit = mix(top.sunlit, sunlit, shown);
        top.share = mix(cover, smoothstep(-blur, blur, texel.z - stones.sunk), shown);
        run_m = mix(run_m, distance(uv, stones.uv) * stones.tile_m, shown * top.share);
        beside = mix(beside, vec2(open, sunlit), shown);
    }
    loose.albedo = mix(loose.albedo, top.albedo, top.share);
    loose.slope = mix(loose.slope, top.slope, top.share);
    loose.share = mix(loose.share, 1.0, top.share);
    shade = mix(shade * beside, vec2(top.open, top.sunlit), top.share);
}

// 0 where the last stones lie in the grass, and 1 where there is nothing else. Scree ends in tongues, down its chutes.
float scree_thickness(site here, mottling noise, vec4 gully, vec4 chute) {
    float tongues =
        0.07 * noise.field.x + 0.1 * gully.w - 0.12 * gully.z + 0.1 * chute.w - 0.12 * chute.z + 0.09 * noise.yard.x;
    float reach = here.scree + 2.4 * sqrt(here.scree) * (1.08 - here.scree) * tongues;
    return 0.45 * saturate(2.0 * reach) + 0.55 * edge(reach - 0.55, 0.15, 4.0 * here.footprint_m);
}

void add_scree(inout surface land, site here, mottling noise, vec4 gully) {
    const float CHUTE_TILE_M = 130.0;
    vec4 chute = vec4(smoothstep(0.1, 0.4, length(here.hill_slope)) * fade_out(1.5, 3.0, here.footprint_m));
    if (chute.x > 0.0) {
        chute *= gullies(here, here.place + 0.4 * noise.yard.xy, CHUTE_TILE_M);
    }
    float thickness = scree_thickness(here, noise, gully, chute);
    // Large stones roll farthest, and fine ones stay in the chutes under the cliff.
    float coarse = 0.12 * noise.field.y + 0.06 * gully.w + 0.14 * chute.z + 0.05 * noise.yard.y +
                   0.5 * (0.6 - min(length(here.slope), 0.8));
    float bed = 0.47 + 0.14 * noise.country.w;
    vec3 color = FRESH_STONE * mix(stone.mean_color, rock_albedo(bed), 0.4);
    float fines = smoothstep(0.65, 0.9, thickness);
    bare_layer loose = bare_layer(0.6 * color * fines, vec2(0.0), 1.0, 1.0, fines);
    vec2 shade = vec2(1.0);
    float pixel_m = pixel_size_m(length(here.point)); // stones stand up, and are not foreshortened
    vec2 place = here.near_place + 0.02 * noise.yard.zw + 0.3 * noise.field.zw;

    vec4 sunk = vec4(0.0, 0.3, 0.5, 0.68) - coarse * vec4(0.0, 0.9, 0.9, 0.6);
    // From close by the large ones would look flat, and meshes stand for them.
    sunk.zw = mix(vec2(HEAP_TOP), sunk.zw, smoothstep(vec2(0.015, 0.04), vec2(0.06, 0.15), vec2(here.footprint_m)));
    sunk.y += 0.4 * (1.0 - fines) * fade_out(0.012, 0.05, here.footprint_m); // so would a middling one, alone in grass
    sunk =
        mix(vec4(HEAP_TOP), sunk, saturate(thickness) * mix(vec4(0.7, 0.9, 1.3, 1.5), vec4(1.0), saturate(thickness)));
    for (int size = 0; size < STONE_SIZES; size++, sunk = sunk.yzwx) {
        vec2 turn = vec2(HEAPS_EAST[size], HEAPS_SOUTH[size]);
        float per_m = length(turn);
        vec2 axis = normalize(turn);
        heap stones;
        stones.turn = mat2(axis.x, -axis.y, axis.y, axis.x);
        stones.uv = stones.turn * place * per_m;
        stones.tile_m = 1.0 / per_m;
        stones.level = log2(pixel_m * per_m * float(HEAP_TEXELS)) - 0.3;
        stones.sunk = max(sunk.x, 0.0);
        if (stones.sunk < HEAP_TOP - 0.05) {
            add_heap(loose, shade, land.run_m, stones, here, color, bed);
        }
    }
    vec4 grain = tile_texel(ground_mottle, GRIT_TILE, place + 0.1 * loose.slope, here.footprint_m);
    loose.albedo *= exp(0.12 * gully.w - 0.1 * gully.z - 0.1 * chute.z + 0.08 * noise.yard.w + 0.08 * noise.tuft.w +
                        (0.07 + 0.12 * stone.grain) * grain.x) /
                    max(loose.share, 1e-4);
    loose.slope = loose.slope / max(loose.share, 1e-4) + land.slope + 0.08 * grain.zw + 0.1 * chute.xy;
    loose.open = land.open;
    lay(land, loose);

    land.open *= shade.x;
    land.sunlit *= shade.y * (0.4 + 0.6 * shade.x);
    land.scree += loose.share;
}

#endif
