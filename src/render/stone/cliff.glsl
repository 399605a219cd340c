// Bare rock: its beds, its blocks, and what weather and lichen have made of them.
#ifndef WLK_RENDER_STONE_CLIFF_GLSL
#define WLK_RENDER_STONE_CLIFF_GLSL

#include "render/stone/heap.glsl"
#include "render/stone/joints.glsl"
#include "render/stone/layer.glsl"
#include "render/stone/palette.glsl"

const tiling CRAG_TILE = tiling(vec2(5, 3), 4096.0);
const tiling STAIN_TILE = tiling(vec2(5, -2), 64.0);
const tiling CHIP_TILE = tiling(vec2(3, 1), 16.0);
const tiling PIT_TILE = tiling(vec2(3, 1), 8.0);
const tiling GRAIN_TILE = tiling(vec2(2, -1), 1.0);
const tiling STREAK_TILE = tiling(vec2(1, 0), 64.0);

const float LICHEN_SEEN_M = 1.0; // across a pixel
const vec3 PALE_LICHEN = vec3(0.3, 0.31, 0.26);
const vec3 YELLOW_LICHEN = vec3(0.25, 0.24, 0.09);
const vec3 RUST = vec3(1.08, 0.96, 0.83);

// Noise is laid on from the sides that the hillside turns to. Each weight belongs to the view along its axis.
vec3 sides_of(vec3 normal) {
    vec3 size = abs(normal);
    return normalize(max(size - 0.8 * max(size.x, max(size.y, size.z)), 0.0));
}

// The heap, turned inside out and nearly flat, is a face of angular scars: their slope, and their height about 0.
vec3 chips_at(vec2 at, float footprint_m) {
    float level = tile_level(CHIP_TILE, footprint_m);
    if (level >= float(HEAP_LEVELS - 1)) {
        return vec3(0.0);
    }
    vec3 texel = tile_texel(stone_heap, CHIP_TILE, at, footprint_m).xyz - vec3(0.5, 0.5, 0.4);
    vec2 axis = normalize(CHIP_TILE.turn);
    return -fade_out(4.0, float(HEAP_LEVELS - 1), level) *
           vec3(texel.x * axis + texel.y * vec2(-axis.y, axis.x), texel.z);
}

// From afar, scars the size of houses roughen the widest blocks, which would look like strokes of a brush. Gives their
// gradient and their height.
vec4 far_scars(face seen, mottling noise) {
    const float SIZE = 32.0; // a power of two
    vec4 scars = vec4(0.0);
    float shown = saturate(1.0 + 0.2 * log2(seen.footprint_m)) * fade_out(6.0, 12.0, seen.footprint_m);
    if (shown > 0.0) {
        // They are laid on from one side. The seams between sides wander, and pass for more edges.
        vec3 size = abs(seen.normal) * vec3(1.0, 0.8, 1.0) + 0.08 * noise.field.xyw;
        vec3 right = size.x > max(size.y, size.z) ? vec3(0.0, 0.0, 1.0) : vec3(1.0, 0.0, 0.0);
        vec3 up = size.y > max(size.x, size.z) ? vec3(0.0, 0.0, 1.0) : vec3(0.0, 1.0, 0.0);
        vec2 at = vec2(dot(seen.near, right), dot(seen.near, up)) + 3.0 * noise.field.zw;
        vec3 chip = chips_at(at / SIZE, 0.7 * seen.footprint_m / SIZE);
        scars = shown * vec4(chip.x * right + chip.y * up, chip.z);
    }
    return scars;
}

// Also gives the streaks that water leaves: a broad field and a narrow one.
face face_at(site here, out vec4 streaks) {
    const float LEAST_CLIMB = 0.25, STREAK_LENGTH = 14.0;
    face seen;
    seen.near = vec3(here.near_place.x, here.height_m, here.near_place.y);
    seen.far = vec3(here.far_place.x, here.height_m, here.far_place.y);
    seen.normal = normalize(vec3(-here.slope.x, 1.0, -here.slope.y));
    seen.to_eye = here.to_eye / max(dot(here.to_eye, seen.normal), LEAST_CLIMB);
    seen.to_sun = world.light_direction / max(dot(world.light_direction, seen.normal), LEAST_CLIMB);
    seen.footprint_m = here.footprint_m;
    seen.chips = seen.broad = seen.coarse = streaks = vec4(0.0);
    float sharp_m = 0.6 * here.footprint_m; // the noise's finest octave is four texels long
    vec3 sides = sides_of(seen.normal * vec3(1.0, 0.7, 1.0)) * fade_out(0.6, 1.4, here.footprint_m);
    for (int side = 0; sides != vec3(0.0); side++, sides = vec3(sides.yz, 0.0)) {
        if (sides.x > 0.0) {
            vec2 at = side == 0 ? seen.near.zy : (side == 1 ? seen.near.xz : seen.near.xy);
            vec4 broad = tile_texel(ground_mottle, YARD_TILE, at, sharp_m);
            seen.broad += sides.x * broad;
            seen.coarse += sides.x * tile_texel(ground_mottle, STAIN_TILE, at + 0.1 * broad.zw, sharp_m);

            vec3 chip = chips_at(at * vec2(1.0, 2.0) + 0.12 * broad.yx, here.footprint_m);
            seen.chips += sides.x * vec4(side == 0 ? vec3(0.0, chip.yx)
                                                   : (side == 1 ? vec3(chip.x, 0.0, chip.y) : vec3(chip.xy, 0.0)),
                                         chip.z);
            at = vec2(at.x + 0.04 * broad.y, at.y / STREAK_LENGTH);
            streaks += side == 1 ? vec4(0.0) : sides.x * tile_texel(ground_mottle, STREAK_TILE, at, sharp_m);
        }
    }
    return seen;
}

// The finest detail starts afresh on each block, so one side serves.
struct skin {
    vec3 gradient;
    float height;
    vec4 spots, grain;
};

skin skin_of(face seen, fracture rock) {
    float shown = fade_out(0.06, 0.16, seen.footprint_m);
    if (shown <= 0.0) {
        return skin(vec3(0.0), 0.0, vec4(0.0), vec4(0.0));
    }
    vec4 dice = unpackUnorm4x8(rock.skin_key);
    vec3 size = abs(seen.normal) + 0.15 * dice.xyz;
    vec3 right = size.x > max(size.y, size.z) ? vec3(0.0, 0.0, 1.0) : vec3(1.0, 0.0, 0.0);
    vec3 up = size.y > max(size.x, size.z) ? vec3(0.0, 0.0, 1.0) : vec3(0.0, 1.0, 0.0);
    vec2 at = vec2(dot(seen.near, right), dot(seen.near, up)) + 4.0 * dice.zw;
    vec4 pits = shown * creases(PIT_TILE, at, 0.45 * seen.footprint_m);
    vec4 grain = tile_texel(ground_mottle, GRAIN_TILE, at, 0.45 * seen.footprint_m);
    vec2 slope = 0.1 * grain.zw - 0.15 * pits.xy;
    return skin(slope.x * right + slope.y * up, -pits.z,
                shown * tile_texel(ground_mottle, TUFT_TILE, at, 0.6 * seen.footprint_m), grain);
}

// Beds of rock, folded and tilted, crop out as bands across a face: formations, and the laminae within them.
struct strata {
    vec4 beds, laminae;
};

vec4 bands_at(site here, float bed_m, float tile_m) {
    vec2 uv = vec2(0.03 * (here.place.x + here.place.y), bed_m) / tile_m;
    return textureLod(ground_mottle, uv, log2(here.footprint_m * float(NOISE_TEXELS) / tile_m));
}

strata strata_at(site here, mottling noise, face seen, fracture rock) {
    const float FORMATION_TILE_M = 1500.0, LAMINA_TILE_M = 24.0, FOLD_M = 30.0;
    float bed_m = dot(vec3(here.place.x, here.height_m, here.place.y), stone.bedding) + 0.35 * rock.height_m;
    float fold_m = FOLD_M * noise.country.z * smoothstep(0.0, 0.3, length(stone.bedding.xz));
    float bedded = stone.bedded * mix(saturate(0.6 - 0.4 * noise.country.x), 1.0, stone.bedded * stone.bedded);
    return strata(bedded * bands_at(here, bed_m + fold_m, FORMATION_TILE_M),
                  stone.bedded * bands_at(here, bed_m + 0.04 * seen.broad.y + 0.01 * seen.coarse.y, LAMINA_TILE_M));
}

vec3 with_lichen(vec3 albedo, face seen, skin fine, float thriving) {
    vec2 growth = 0.45 * seen.broad.zw + 0.4 * seen.coarse.zw + 0.65 * fine.spots.zw + 0.35 * fine.grain.y + thriving;
    float blur = 0.05 + 1.1 * smoothstep(0.05, 0.8, sqrt(seen.footprint_m));
    albedo = mix(albedo, PALE_LICHEN, 0.5 * smoothstep(-blur, blur, growth.x - 1.0));
    albedo = mix(albedo, YELLOW_LICHEN, 0.5 * smoothstep(-blur, blur, growth.y - 1.5));
    return albedo * (1.0 - 0.35 * smoothstep(-blur, blur, 2.0 * thriving - growth.x - 0.9));
}

vec3 fresh_albedo(mottling noise, face seen, fracture rock, strata layers, skin fine) {
    float bed = 0.47 + 0.14 * noise.country.w + 0.2 * layers.beds.y + 0.32 * rock.bed + 0.07 * rock.tone +
                0.05 * layers.laminae.x + 0.04 * seen.broad.z;
    float broad_tone =
        0.13 * noise.country.y + 0.08 * noise.field.y + 0.12 * layers.beds.z + 0.15 * rock.tone + 0.08 * seen.broad.x;
    float fine_tone = 0.07 * layers.laminae.y + 0.09 * seen.coarse.y + 0.2 * seen.chips.w +
                      0.03 * (fine.height + fine.spots.x) + 0.22 * stone.grain * fine.grain.x;
    return rock_albedo(bed) * exp(broad_tone + fine_tone);
}

// Rust, and the dark streaks of water. The gain makes up for what they and the lichen take.
vec3 stains(mottling noise, face seen, fracture rock, vec4 streaks, float steep) {
    const float GAIN = 1.33;
    float wet = steep * smoothstep(0.3, 1.1, streaks.x + 0.25 * seen.broad.w + 0.4 * noise.field.x + 0.3 * rock.tone);
    float rusty = 0.7 * smoothstep(0.3, 1.6, 0.7 * rock.tone + 0.5 * seen.broad.y + 0.4 * streaks.y);
    wet = mix(wet, 0.24 * steep, smoothstep(0.6, 1.4, seen.footprint_m));
    return mix(vec3(1.0), RUST, rusty) * (GAIN * (1.0 - 0.5 * wet) * (1.0 + 0.06 * steep * streaks.z));
}

vec3 cliff_normal(vec2 slope, face seen, fracture rock, strata layers, skin fine) {
    vec3 gradient = rock.gradient + 0.06 * seen.broad.wxy + 0.03 * seen.coarse.yzw +
                    0.9 * rock.broken * seen.chips.xyz + fine.gradient + 0.14 * layers.laminae.w * stone.bedding;
    vec3 normal = normalize(vec3(-slope.x, 1.0, -slope.y));
    return normalize(normal - gradient + normal * dot(gradient, normal));
}

// A slope cannot hold an overhang, so that is darkened instead.
void shade_cliff(inout bare_layer cliff, vec3 normal, fracture rock, float cleft) {
    const float BOUNCED = 0.09; // into a shadow, from the rock around
    float overhang = fade_out(-0.4, 0.08, normal.y);
    cliff.slope = -normal.xz / max(normal.y, 0.08);
    cliff.open = (1.0 - 0.5 * cleft) * (1.0 - 0.25 * overhang) / (1.0 + rock.hidden);
    cliff.sunlit = mix(BOUNCED, 1.0, exp(-rock.shadow - 0.25 * rock.hidden)) * (1.0 - 0.6 * cleft) *
                   (1.0 - overhang * saturate(2.0 * world.light_direction.y));
}

// `crag` is the broad relief, as creases. Where `mossy` is 1, turf clings to all but the walls.
bare_layer cliff_at(site here, mottling noise, vec4 gully, vec4 crag, float mossy) {
    float exposure = here.rock - 0.5;
    vec4 streaks;
    face seen = face_at(here, streaks);
    seen.massive = saturate(0.4 + 0.3 * noise.field.y + 0.3 * noise.country.x + 2.0 * max(0.35 - exposure, 0.0));
    vec4 scars = far_scars(seen, noise);
    seen.winding_m = 2.0 * seen.normal.y * (noise.field.zw + crag.z + vec2(gully.z, 0.0)) + 14.0 * scars.w;
    fracture rock = fracture_of(seen);
    rock.gradient += 2.2 * rock.broken * scars.xyz;
    rock.tone += 2.5 * scars.w;
    skin fine = skin_of(seen, rock);
    strata layers = strata_at(here, noise, seen, rock);

    // The broad relief is read from above, so it gives way on a wall.
    vec2 slope = here.slope + (0.35 * crag.xy + 0.4 * gully.xy) * smoothstep(0.15, 0.5, seen.normal.y);
    vec3 normal = cliff_normal(slope, seen, rock, layers, fine);
    float steep = fade_out(0.55, 0.8, 0.5 * (normal.y + seen.normal.y));
    bare_layer cliff;
    cliff.albedo = fresh_albedo(noise, seen, rock, layers, fine) * stains(noise, seen, rock, streaks, steep) *
                   (1.0 + 0.1 * crag.z);
    if (here.footprint_m < LICHEN_SEEN_M) {
        cliff.albedo = with_lichen(cliff.albedo, seen, fine,
                                   0.6 * normal.y - 1.2 * ground.aridity + 0.3 * rock.tone -
                                       2.5 * smoothstep(0.1, LICHEN_SEEN_M, here.footprint_m));
    }
    shade_cliff(cliff, normal, rock, fade_out(-1.2, 0.3, 0.6 * crag.z + 0.9 * gully.z));

    // What stands out is bare, and ledges hold what has fallen.
    float proud = 0.1 * gully.z + 0.1 * layers.beds.x + 0.14 * crag.z + 0.05 * clamp(rock.height_m, -3.0, 3.0) +
                  0.1 * rock.tone + 0.02 * seen.coarse.w + 0.015 * fine.spots.y + 0.04;
    float buried = 1.6 * max(normal.y - 0.78, 0.0) + 1.2 * mossy * smoothstep(0.3, 0.65, normal.y);
    cliff.share = edge(exposure + proud - buried, 0.012, here.footprint_m) * smoothstep(0.0, 0.1, here.rock);
    return cliff;
}

#endif
