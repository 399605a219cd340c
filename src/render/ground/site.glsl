// What the maps say about the ground under one pixel, and the patterns laid over it.
#ifndef WLK_RENDER_GROUND_SITE_GLSL
#define WLK_RENDER_GROUND_SITE_GLSL

#include "render/ground/maps.glsl"

uniform sampler2D ground_mottle;
uniform sampler2D ground_creases;

struct site {
    vec3 point;
    vec3 to_eye;
    vec2 place;
    vec2 near_place, far_place; // for patterns: the place, less a multiple of NEAR_PERIOD_M or FAR_PERIOD_M
    float height_m;
    float footprint_m; // of the pixel
    vec2 uv;           // in the maps
    mat2 uv_per_m;
    vec2 slope;
    vec2 hill_slope; // smoothed over the hillside
    float sky;
    float convexity, stream, lowland, alpine;
    vec4 cover; // conifers, broadleaves, lushness, snow
};

const float HILLSIDE_M = 70.0;
// A slanting pixel is long, and filters that are round can follow only one of its sides. This much of the long one is
// filtered, and jitter averages the rest.
const float SLANT_FILTERING = 0.3;

// Beyond the grid the maps are bent and mirrored, and their slopes with them.
void locate(inout site here) {
    float step_m = max(0.5 * ground.map_cell_m, here.footprint_m);
    here.uv = map_uv(here.place);
    here.uv_per_m = mat2(0.5 / ground.reach_m.x, 0.0, 0.0, 0.5 / ground.reach_m.y);
    if (land_beyond_m(here.place, ground.reach_m) > 0.0) {
        here.uv_per_m =
            mat2(map_uv(here.place + vec2(step_m, 0.0)) - here.uv, map_uv(here.place + vec2(0.0, step_m)) - here.uv) /
            step_m;
    }
}

void read_maps(inout site here) {
    float gain = land_gain(here.place, ground.reach_m);
    float blurred_m = here.footprint_m / max(gain * gain, 1e-4); // the land's cover fades with its relief
    vec4 relief = map_texel(ground_relief, here.uv, here.footprint_m);
    vec2 hillside = textureLod(ground_relief, here.uv, map_level(max(HILLSIDE_M, here.footprint_m))).xy;
    vec4 form = map_texel(ground_form, here.uv, blurred_m);
    here.slope = gain * (2.0 * ground.reach_m * relief.xy) * here.uv_per_m;
    here.hill_slope = gain * (2.0 * ground.reach_m * hillside) * here.uv_per_m;
    here.sky = mix(1.0, relief.w, gain);
    here.convexity = form.x;
    here.stream = form.y;
    here.lowland = form.z;
    here.alpine = form.w;
    here.cover = textureLod(ground_cover, here.uv, map_level(blurred_m));
}

site site_at(vec3 direction, float distance_m) {
    site here;
    here.point = direction * distance_m;
    here.to_eye = -direction;
    here.place = ground_view.eye_place + here.point.xz;
    here.near_place = ground_view.eye_near_place + here.point.xz;
    here.far_place = ground_view.eye_far_place + here.point.xz;
    here.height_m = height_of(here.point);
    here.footprint_m = distance_m * view.pixel_angle;
    if (ground.relief_m > 0.0 && land_beyond_m(here.place, ground.reach_m) < LAND_FADE_END_M) {
        locate(here);
        read_maps(here);
    } else {
        here.uv = vec2(0.5);
        here.uv_per_m = mat2(0.0);
        here.slope = here.hill_slope = vec2(0.0);
        here.sky = here.lowland = 1.0;
        here.convexity = here.stream = here.alpine = 0.0;
        here.cover = textureLod(ground_cover, here.uv, 16.0);
    }
    float facing = dot(normalize(vec3(-here.slope.x, 1.0, -here.slope.y)), here.to_eye);
    here.footprint_m *= pow(clamp(facing, 0.02, 1.0), -SLANT_FILTERING);
    return here;
}

// A tile of noise, turned and scaled by a complex number: `turn` tiles fit in `period_m`. With whole numbers in `turn`
// it repeats after that period, but along no axis sooner.
struct tiling {
    vec2 turn;
    float period_m;
};

vec4 tile_texel(sampler2D tile, tiling layout_of, vec2 place, float footprint_m) {
    vec2 turn = layout_of.turn / layout_of.period_m;
    vec2 uv = vec2(dot(place, turn), dot(place, vec2(-turn.y, turn.x)));
    return textureLod(tile, uv, log2(footprint_m * length(turn) * float(NOISE_TEXELS)));
}

// Each tile holds five octaves, and they follow on from one another.
const tiling COUNTRY_TILE = tiling(vec2(4, 1), FAR_PERIOD_M); // 3.7 km to 230 m
const tiling FIELD_TILE = tiling(vec2(2, -1), 4096.0);        // 230 m to 14 m
const tiling YARD_TILE = tiling(vec2(3, 2), 256.0);           // 9 m to 55 cm
const tiling TUFT_TILE = tiling(vec2(3, -1), 8.0);            // 32 cm to 2 cm

// Four unrelated fields at each scale, of deviation 1 until distance smooths them away.
struct mottling {
    vec4 country, field, yard, tuft;
    vec2 field_place; // where `field` was read
};

// Each scale is pushed about by the one above it, so that its tile does not repeat.
mottling mottling_at(site here) {
    mottling noise;
    noise.country = tile_texel(ground_mottle, COUNTRY_TILE, here.far_place, here.footprint_m);
    noise.field_place = here.near_place + 30.0 * noise.country.zw;
    noise.field = tile_texel(ground_mottle, FIELD_TILE, noise.field_place, here.footprint_m);
    noise.yard = noise.tuft = vec4(0.0);
    if (here.footprint_m < 9.0) {
        noise.yard = tile_texel(ground_mottle, YARD_TILE, here.near_place + 1.5 * noise.field.zw, here.footprint_m);
    }
    if (here.footprint_m < 0.35) {
        noise.tuft = tile_texel(ground_mottle, TUFT_TILE, here.near_place + 0.05 * noise.yard.zw, here.footprint_m);
    }
    return noise;
}

// Creased ground with no grain: its slope, its height, and a smooth field.
vec4 creases(tiling layout_of, vec2 place, float footprint_m) {
    vec4 texel = tile_texel(ground_creases, layout_of, place, footprint_m);
    vec2 axis = normalize(layout_of.turn);
    return vec4(texel.x * axis + texel.y * vec2(-axis.y, axis.x), texel.zw);
}

// Creases drawn out along the fall line. A pattern cannot turn with the slope without smearing, so this blends the
// nearest two of a few fixed ones.
vec4 gullies(site here, vec2 place, float tile_m) {
    const float BEARINGS = 8.0;
    const float STRETCH = 3.6;
    float bearing = atan(here.hill_slope.y, here.hill_slope.x + 1e-9) * (BEARINGS / PI);
    float level = log2(here.footprint_m * float(NOISE_TEXELS) / tile_m);
    float share = smoothstep(0.15, 0.85, fract(bearing));
    vec2 weights = normalize(vec2(1.0 - share, share));
    vec4 sum = vec4(0.0);
    for (int side = 0; side < 2; side++) {
        float index = mod(floor(bearing) + float(side), BEARINGS);
        vec2 along = vec2(cos(index * PI / BEARINGS), sin(index * PI / BEARINGS)) / STRETCH;
        vec2 across = vec2(-along.y, along.x) * STRETCH;
        vec4 texel =
            textureLod(ground_creases, vec2(dot(place, along), dot(place, across)) / tile_m + 0.37 * index, level);
        sum += weights[side] * vec4(texel.x * along + texel.y * across, texel.zw);
    }
    return sum;
}

#endif
