// Trees and shrubs, drawn in the material. Each is a paraboloid that stands in a cell of a lattice. A pixel follows its
// ray back from the ground through a few cells, so plants stand upright, hide one another and cast shadows, though
// they have no depth and no outline against the sky. Where they are smaller than a pixel, only their mean is drawn.
#ifndef WLK_RENDER_GROWTH_PLANTS_GLSL
#define WLK_RENDER_GROWTH_PLANTS_GLSL

#include "render/ground/material.glsl"

const vec3 CONIFER = vec3(0.019, 0.027, 0.015);
const vec3 BROADLEAF = vec3(0.036, 0.053, 0.02);
const vec3 SAGE = vec3(0.076, 0.085, 0.062);

// From the tallest down.
const int TREES = 0;
const int SHRUBS = 1;
const int TUFTS = 2;

// The plants of one kind about a pixel.
struct stand {
    bool mapped;   // whether each plant reads its own density from the maps
    float cell_m;  // a power of two
    float radius;  // of the largest crown, in cells
    float height;  // of the tallest plant, in cells
    float density; // the share of cells that hold a plant
    float ceiling; // which the density nearby does not pass
    float sheer;   // 0 for a crown that is opaque, 1 for blades that pass light as they reflect it
    vec3 albedo;
};

// What a ray meets.
struct foliage {
    float share; // of the pixel
    vec3 normal;
    float height; // as a share of the plant's
    vec3 albedo;
};

// Closed woods where the cover, roughened by noise, passes one half, and lone trees elsewhere.
float tree_density(vec4 cover, vec4 country, vec4 field) {
    float wooded = max(max(cover.x, cover.y), 0.0);
    float clumping = 0.13 * field.x + 0.06 * field.y + 0.04 * country.y;
    if (ground.relief_m == 0.0) { // a plain has no slopes or streams to place its woods
        clumping = step(2.0 - 5.0 * wooded, country.y + 0.25 * field.x);
    }
    float scattered =
        ((0.25 * cover.x + 0.1 * cover.y) * wooded + 0.03 * wooded) * saturate(0.4 + 0.7 * field.x + 0.4 * country.y);
    return max(0.92 * smoothstep(0.42, 0.8, wooded + clumping * smoothstep(0.0, 0.25, wooded)), scattered);
}

stand trees_at(site here, mottling noise, surface land) {
    const float NEARBY_M = 100.0;
    vec2 nearby = max(here.cover.xy, textureLod(ground_cover, here.uv, map_level(NEARBY_M)).xy);
    float broad = smoothstep(0.75, 1.25, here.cover.y / max(here.cover.x, 1e-3));
    stand trees;
    trees.mapped = true;
    trees.cell_m = 8.0;
    trees.radius = mix(0.52, 0.78, broad);
    trees.height = mix(2.2, 1.6, broad);
    // Far from any wood the search for a tree can pass over nearly every cell.
    trees.ceiling = max(nearby.x, nearby.y) < 0.13 ? 0.01 : 1.0;
    trees.ceiling *= 1.0 - land.cleared * fade_out(0.5, 0.75, max(nearby.x, nearby.y)) * sign(ground.relief_m);
    trees.density = min(tree_density(here.cover, noise.country, noise.field), trees.ceiling);
    trees.sheer = 0.1;
    trees.albedo = mix(CONIFER, BROADLEAF, broad);
    return trees;
}

stand shrubs_at(surface land) {
    float steppe = fade_out(0.4, 0.72, land.lushness);
    stand shrubs;
    shrubs.mapped = false;
    shrubs.cell_m = 2.0;
    shrubs.radius = 0.54;
    shrubs.height = 0.5;
    shrubs.density = shrubs.ceiling = land.turf * land.scrub * mix(0.01, 1.0, steppe * sqrt(ground.aridity));
    shrubs.sheer = 0.25;
    shrubs.albedo = mix(1.3 * BROADLEAF, SAGE, steppe);
    return shrubs;
}

// Blades of grass, or else loose stones. From afar the ground's own colour stands for them.
stand tufts_at(site here, surface land) {
    bool grassy = land.stony < 0.5;
    float thickness = grassy ? land.turf * mix(0.5, 0.95, saturate(land.lushness + land.farmed)) : land.stony - 0.5;
    stand tufts;
    tufts.mapped = false;
    tufts.cell_m = grassy ? 0.0625 : 0.5;
    tufts.radius = 0.5;
    tufts.height = grassy ? 2.6 : 0.35;
    tufts.density = tufts.ceiling = thickness * fade_out(0.15, 2.4, here.footprint_m / tufts.cell_m);
    tufts.sheer = grassy ? 0.8 : 0.0;
    tufts.albedo = 1.25 * (grassy ? land.albedo : SCREE);
    return tufts;
}

// How fast a ray climbs above the sloping ground, for each step across the map.
float climb_of(site here, vec3 direction) {
    return max(direction.y - dot(here.slope, direction.xz), 1e-3) / max(length(direction.xz), 1e-3);
}

// The chance that a ray passes between all the plants.
float gap_share(stand plants, float climb) {
    const float MEAN_SIZE_SQUARED = 0.4;
    float outline = plants.radius * length(vec2(PI * plants.radius, 1.33 * plants.height / max(climb, 0.12)));
    return exp(-plants.density * MEAN_SIZE_SQUARED * outline);
}

bool takes_root(site here, mottling noise, vec2 offset_m, float chance) {
    vec4 cover = textureLod(ground_cover, here.uv + here.uv_per_m * offset_m, 0.0);
    vec4 field = tile_texel(ground_mottle, FIELD_TILE, noise.field_place + offset_m, 4.0);
    return chance < tree_density(cover, noise.country, field);
}

// A ray from the ground, in cells.
struct low_ray {
    vec2 start, way;
    float climb;
};

// Boughs and gaps, and close up twigs, over a plane that faces the ray. Blades are drawn out upward.
vec4 leaves_at(stand plants, vec2 across, float footprint_m) {
    const float TWIGS = 6.0;                                            // to a bough
    vec2 tiles = mix(vec2(0.2, 0.25), vec2(0.25, -0.04), plants.sheer); // to a cell
    float level = log2(tiles.x * float(NOISE_TEXELS) * footprint_m / plants.cell_m) - 1.0;
    vec4 leaves = textureLod(ground_mottle, across * tiles, level);
    if (level < 2.5) {
        leaves += fade_out(0.5, 2.5, level) * textureLod(ground_mottle, TWIGS * across * tiles, level + log2(TWIGS));
    }
    return leaves;
}

// Meets the plant of one cell, if the ray leaves it after `farthest`. Its crown is height * (1 - (r / radius)^2).
void meet_plant(site here, mottling noise, stand plants, low_ray ray, vec2 cell, inout float farthest,
                inout foliage met) {
    const float RAGGEDNESS = 0.2;
    ivec2 wrapped = ivec2(cell) & (int(NEAR_PERIOD_M / plants.cell_m) - 1);
    vec4 dice = unpackUnorm4x8(hash_bits(uint(wrapped.x + (wrapped.y << 16))));
    float chance = dice.w + dice.x / 256.0;
    if (chance >= plants.ceiling) {
        return;
    }
    vec2 foot = cell + 0.05 + 0.9 * dice.xy - ray.start;
    float size = 0.3 + 0.7 * dice.z;
    float radius = plants.radius * size;
    float ahead = dot(foot, ray.way);
    float deepest = ahead - 0.5 * radius * radius * ray.climb / (plants.height * size);
    float chord = deepest * deepest - dot(foot, foot) + radius * radius; // half of it, squared
    float run = deepest + sqrt(max(chord, 0.0));
    if (chord <= 0.0 || run <= farthest || (plants.mapped && !takes_root(here, noise, foot * plants.cell_m, chance))) {
        return;
    }
    vec2 across =
        vec2(foot.x * ray.way.y - foot.y * ray.way.x, ahead * ray.climb * inversesqrt(1.0 + ray.climb * ray.climb));
    vec4 leaves = leaves_at(plants, across + 5.0 * dice.xy, here.footprint_m);
    vec2 outward = (run * ray.way - foot) / radius;
    // The leaves eat into a crown at its outline and along its foot.
    float inside =
        min(chord / (radius * radius) / min(1.0, 0.4 + 1.0 / ray.climb), 2.5 * (1.0 - dot(outward, outward)));
    if (inside > RAGGEDNESS * (1.0 + 1.3 * leaves.w)) {
        vec3 tint = (0.7 + 0.6 * fract(37.0 * dice.y)) * vec3(0.9 + 0.3 * fract(23.0 * dice.x), 1.0, 1.0);
        farthest = run;
        met = foliage(1.0, vec3(outward.x, 0.55, outward.y) + 0.35 * leaves.xyz, 1.0 - dot(outward, outward),
                      plants.albedo * mix(tint * exp(-0.3 * leaves.w), vec3(1.0), 0.6 * plants.sheer));
    }
}

// The last plant that a ray from the ground leaves. A low ray would cross too many cells, so it sees them shortened.
foliage trace_plants(site here, mottling noise, stand plants, vec3 direction, float columns) {
    low_ray ray = low_ray(here.near_place / plants.cell_m, normalize(direction.xz + 1e-6), 0.0);
    bool southward = abs(ray.way.y) > abs(ray.way.x);
    vec2 along = southward ? ray.way.yx : ray.way;
    vec2 from = southward ? ray.start.yx : ray.start;
    ray.climb = max(climb_of(here, direction), plants.height * abs(along.x) / (columns - 1.0));
    foliage met = foliage(0.0, vec3(0.0, 1.0, 0.0), 0.0, plants.albedo);
    float farthest = 0.0;
    int last = int(plants.height * abs(along.x) / ray.climb + 1.5);
    for (int index = last; index >= -1 && met.share == 0.0; index--) {
        float column = floor(from.x) + sign(along.x) * float(index);
        float middle = floor(from.y + (column + 0.5 - from.x) * along.y / along.x);
        for (float row = middle - 1.0; row <= middle + 1.0; row++) {
            meet_plant(here, noise, plants, ray, southward ? vec2(row, column) : vec2(column, row), farthest, met);
        }
    }
    return met;
}

// The plants that the eye sees before the ground, and the share of the sunlight that they leave it.
foliage plants_over(site here, mottling noise, stand plants, out float sunlit) {
    // Plants too small to tell apart still leave a grain.
    float grain = plants.mapped ? 0.3 * noise.field.w : 0.75 * noise.yard.w;
    foliage seen =
        foliage(1.0 - pow(gap_share(plants, climb_of(here, here.to_eye)), exp(-grain)),
                vec3(0.55 * here.to_eye.x, 0.6, 0.55 * here.to_eye.z), 0.6, plants.albedo * exp(0.4 * grain));
    sunlit = gap_share(plants, climb_of(here, world.light_direction));
    // Seen from the sun's side, plants hide their own shadows.
    sunlit = mix(sunlit, 1.0, 0.8 * smoothstep(0.6, 1.0, dot(here.to_eye, world.light_direction)));
    float distinct = fade_out(0.5, 1.7, here.footprint_m / plants.cell_m);

    if (distinct > 0.0 && plants.ceiling > 0.0) {
        foliage met = trace_plants(here, noise, plants, here.to_eye, ground.plant_columns);
        float share = mix(seen.share, met.share, distinct);
        float own = distinct * met.share / max(share, 1e-6);
        seen = foliage(share, mix(seen.normal, met.normal, own), mix(seen.height, met.height, own),
                       mix(seen.albedo, met.albedo, own));
        if (share < 1.0) {
            float shaded =
                trace_plants(here, noise, plants, world.light_direction, 0.5 * ground.plant_columns + 1.0).share;
            sunlit = mix(sunlit, 1.0 - shaded, distinct);
        }
    }
    sunlit = mix(sunlit, 1.0, 0.8 * plants.sheer);
    return seen;
}

#endif
