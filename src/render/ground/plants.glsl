// Trees and shrubs, drawn in the material. Each is a paraboloid that stands in a cell of a lattice. A pixel follows its
// ray back from the ground through a few cells, so plants stand upright, hide one another and cast shadows, though
// they have no depth and no outline against the sky. Where they are smaller than a pixel, only their mean is drawn.
#ifndef WLK_RENDER_GROUND_PLANTS_GLSL
#define WLK_RENDER_GROUND_PLANTS_GLSL

#include "render/ground/material.glsl"

const vec3 CONIFER = vec3(0.028, 0.043, 0.022);
const vec3 BROADLEAF = vec3(0.045, 0.078, 0.024);
const vec3 SAGE = vec3(0.115, 0.125, 0.088);

// The plants of one kind about a pixel.
struct stand {
    bool mapped;   // whether each plant reads its own density from the maps
    float cell_m;  // a power of two
    float radius;  // of the largest crown, in cells
    float height;  // of the tallest plant, in cells
    float density; // the share of cells that hold a plant
    vec3 albedo;
};

// What a ray meets.
struct foliage {
    float share; // of the pixel
    vec3 normal;
    float height; // as a share of the plant's
    vec3 albedo;
};

float tree_density(vec4 cover, vec4 country, vec4 field) {
    float wooded = max(cover.x, cover.y);
    float clumping = 0.13 * field.x + 0.06 * field.y + mix(0.12, 0.04, sign(ground.relief_m)) * country.y;
    float scattered = 0.1 * wooded * wooded * saturate(0.6 + field.x);
    return max(0.92 * smoothstep(0.42, 0.8, wooded + clumping * smoothstep(0.0, 0.25, wooded)), scattered);
}

stand trees_at(site here, mottling noise) {
    float broad = smoothstep(-0.1, 0.1, here.cover.y - here.cover.x);
    return stand(true, 8.0, mix(0.46, 0.64, broad), mix(2.1, 1.5, broad),
                 tree_density(here.cover, noise.country, noise.field), mix(CONIFER, BROADLEAF, broad));
}

stand shrubs_at(mottling noise, surface land) {
    float steppe = smoothstep(0.62, 0.3, land.lushness);
    float thick =
        saturate(0.5 + 0.16 * noise.field.z + 0.14 * noise.country.z + 0.12 * noise.yard.z + 0.4 * land.trough);
    return stand(false, 1.0, 0.55, 0.6, land.turf * thick * mix(0.004, 0.5, steppe),
                 mix(1.3 * BROADLEAF, SAGE, steppe));
}

// How fast a ray climbs above the sloping ground, for each step across the map.
float climb_of(site here, vec3 direction) {
    return max(direction.y - dot(here.slope, direction.xz), 1e-3) / max(length(direction.xz), 1e-3);
}

// The chance that a ray passes between all the plants.
float gap_share(stand plants, float climb) {
    const float MEAN_SIZE_SQUARED = 0.62;
    float outline = plants.radius * length(vec2(PI * plants.radius, 1.33 * plants.height / max(climb, 0.12)));
    return exp(-plants.density * MEAN_SIZE_SQUARED * outline);
}

bool takes_root(site here, mottling noise, stand plants, vec2 offset_m, float chance) {
    if (!plants.mapped) {
        return chance < plants.density;
    }
    vec4 cover = textureLod(ground_cover, here.uv + here.uv_per_m * offset_m, 0.0);
    vec4 field = tile_texel(ground_mottle, FIELD_TILE, noise.field_place + offset_m, 4.0);
    return chance < tree_density(cover, noise.country, field);
}

// Follows a ray from the ground, and returns the last plant that it leaves. A low ray would cross too many cells, so
// it sees the plants shortened.
foliage trace_plants(site here, mottling noise, stand plants, vec3 direction, float columns) {
    foliage met = foliage(0.0, vec3(0.0, 1.0, 0.0), 0.0, plants.albedo);
    vec2 way = normalize(direction.xz + 1e-6);
    bool southward = abs(way.y) > abs(way.x);
    vec2 start = here.near_place / plants.cell_m;
    vec2 along = southward ? way.yx : way;
    vec2 from = southward ? start.yx : start;
    float climb = max(climb_of(here, direction), plants.height * abs(along.x) / (columns - 1.0));
    float forward = sign(along.x);
    int wrap = int(NEAR_PERIOD_M / plants.cell_m) - 1;
    int last = int(plants.height * abs(along.x) / climb + 1.5);
    float farthest = 0.0;
    for (int step = last; step >= -1 && met.share == 0.0; step--) {
        float column = floor(from.x) + forward * float(step);
        float middle = floor(from.y + (column + 0.5 - from.x) * along.y / along.x);
        for (float row = middle - 1.0; row <= middle + 1.0; row++) {
            vec2 cell = southward ? vec2(row, column) : vec2(column, row);
            vec4 dice = unpackUnorm4x8(hash_bits(uint((int(cell.x) & wrap) + ((int(cell.y) & wrap) << 16))));
            vec2 foot = cell + 0.05 + 0.9 * dice.xy - start;
            float size = 0.5 + 0.5 * dice.z;
            float radius = plants.radius * size;
            // The crown is height * (1 - (distance from its axis / radius)^2).
            float flare = radius * radius * climb / (plants.height * size);
            float nearest = dot(foot, way) - 0.5 * flare;
            float square = nearest * nearest - dot(foot, foot) + radius * radius;
            float run = nearest + sqrt(max(square, 0.0));
            if (square > 0.0 && run > farthest &&
                takes_root(here, noise, plants, foot * plants.cell_m, dice.w + dice.x / 256.0)) {
                farthest = run;
                vec2 outward = (run * way - foot) / radius;
                met.share = 1.0;
                met.normal = vec3(outward.x, 0.55, outward.y);
                met.height = 1.0 - dot(outward, outward);
                met.albedo = plants.albedo * (0.7 + 0.6 * fract(37.0 * dice.y)) *
                             vec3(0.85 + 0.4 * fract(23.0 * dice.x), 1.0, 1.0);
            }
        }
    }
    return met;
}

// The plants that the eye sees before the ground, and the share of the sunlight that they leave it.
foliage plants_over(site here, mottling noise, stand plants, out float sunlit) {
    foliage seen = foliage(1.0 - gap_share(plants, climb_of(here, here.to_eye)),
                           vec3(0.6 * here.to_eye.x, 0.6, 0.6 * here.to_eye.z), 0.55, plants.albedo);
    sunlit = gap_share(plants, climb_of(here, world.sun_direction));
    // Seen from the sun's side, plants hide their own shadows.
    sunlit = mix(sunlit, 1.0, 0.8 * smoothstep(0.6, 1.0, dot(here.to_eye, world.sun_direction)));
    float distinct = smoothstep(1.5, 0.9, here.footprint_m / plants.cell_m);
    float hope = plants.mapped ? max(here.cover.x, here.cover.y) - 0.03 : plants.density;
    if (distinct > 0.0 && hope > 0.0) {
        foliage met = trace_plants(here, noise, plants, here.to_eye, ground.plant_columns);
        float share = mix(seen.share, met.share, distinct);
        float own = distinct * met.share / max(share, 1e-6);
        seen = foliage(share, mix(seen.normal, met.normal, own), mix(seen.height, met.height, own),
                       mix(seen.albedo, met.albedo, own));
        if (share < 1.0) {
            float shaded =
                trace_plants(here, noise, plants, world.sun_direction, 0.5 * ground.plant_columns + 1.0).share;
            sunlit = mix(sunlit, 1.0 - 0.9 * shaded, distinct);
        }
    }
    return seen;
}

#endif
