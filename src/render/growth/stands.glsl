// Where trees and shrubs grow, and what they are.
#ifndef WLK_RENDER_GROWTH_STANDS_GLSL
#define WLK_RENDER_GROWTH_STANDS_GLSL

#include "render/growth/farmland.glsl"

const vec3 CONIFER = vec3(0.019, 0.028, 0.015);
const vec3 SAGE = vec3(0.096, 0.102, 0.066);
const vec3 TWIGS = vec3(0.07, 0.056, 0.042);

const float CONIFER_RADIUS = 0.56; // in cells
const float HEDGE_TREES = 0.5, HEDGE_SHRUBS = 0.95; // densities

// From the tallest down.
const int TREES = 0;
const int HEDGES = 1;
const int SHRUBS = 2;

// The plants of one kind about a pixel.
struct stand {
    int storey;
    float cell_m;  // a power of two
    float radius;  // of the largest crown, in cells
    float height;  // of the tallest plant, in cells
    float density; // the share of cells that hold a plant
    float ceiling; // which the density nearby does not pass
    float room;    // the share of the plants that the ground allows
    float hedged;  // the density along a field's edge
    float broad;   // the share that sheds its leaves
    float sheer;   // 0 for a crown that is opaque, 1 for leaves that pass light as they reflect it
};

// Closed woods where the cover, roughened by noise, passes one half, and lone trees elsewhere.
float tree_density(vec4 cover, vec4 country, vec4 field, float farming) {
    cover.xy = max(cover.xy, 0.0) * growth.forest;
    float wooded = max(cover.x, cover.y);
    float clumping = 0.13 * field.x + 0.06 * field.y + 0.04 * country.y;
    if (ground.relief_m == 0.0) { // a plain has no slopes or streams to place its woods
        clumping = step(2.0 - 5.0 * wooded, country.y + 0.25 * field.x);
    }
    float scattered =
        ((0.25 * cover.x + 0.1 * cover.y) * wooded + 0.03 * wooded) * saturate(0.4 + 0.7 * field.x + 0.4 * country.y);
    return min(max(smoothstep(0.42, 0.82, wooded + clumping * smoothstep(0.0, 0.25, wooded)), scattered * (1.0 - 0.92 * farming)), 0.95);
}

// 0 where trees would be seen to be flat, and 1 where all of them are drawn.
float remoteness(vec3 point) {
    const float DOWNWARD = 4.0, ORTHO_PIXELS = 2000.0;
    float distance_m = view.pixel_angle > 0.0 ? length(point * vec3(1.0, DOWNWARD, 1.0)) : ORTHO_PIXELS * view.pixel_m;
    return saturate(distance_m / (growth.tree_distance_m + 1e-3) - 0.5);
}

// The density of hedge plants that a ray of this reach may meet.
float hedge_within(site here, surface land, float height_m, float density) {
    float lowest = clamp(min(here.to_eye.y, world.light_direction.y), 0.2, 1.0);
    return land.hedge_m < 0.5 * height_m + height_m / lowest ? land.hedged * density : 0.0;
}

stand trees_at(site here, mottling noise, surface land) {
    const float NEARBY_M = 100.0;
    vec2 nearby = max(here.cover.xy, textureLod(ground_cover, here.uv, map_level(NEARBY_M)).xy);
    float wooded = max(nearby.x, nearby.y) * growth.forest;
    float shown = remoteness(here.point);
    stand trees;
    trees.storey = TREES;
    trees.broad = smoothstep(0.7, 1.3, here.cover.y / max(here.cover.x, 1e-3));
    trees.cell_m = 8.0;
    trees.radius = mix(CONIFER_RADIUS, 0.9, sqrt(trees.broad));
    trees.height = mix(2.3, 1.75, trees.broad);
    trees.room = (1.0 - here.sand) * (1.0 - here.scree * here.scree) * (1.0 - max(land.path, land.cleared)) * sign(shown);
    trees.hedged = hedge_within(here, land, 14.0, HEDGE_TREES) * min(growth.forest, 1.0) * trees.room;
    // Far from any wood the search for a tree can pass over nearly every cell.
    float closed = ground.relief_m > 0.0 ? smoothstep(0.15, 0.45, wooded) : smoothstep(-1.2, -0.8, noise.country.y - 2.0 + 5.0 * wooded);
trees.ceiling = max(trees.room * max(closed, 0.15 * wooded), trees.hedged);
    trees.density = trees.room * shown * tree_density(here.cover, noise.country, noise.field, land.farming);
    trees.sheer = 0.1;
    return trees;
}

stand hedges_at(surface land) {
    return stand(HEDGES, 2.0, 0.0, 1.3, 0.0, land.hedged, 1.0, 0.0, 1.0, 0.15);
}

// They take the place of the trees that are left out near the eye.
stand shrubs_at(site here, mottling noise, surface land) {
    float steppe = fade_out(0.35, 0.65, land.lushness);
    float shown = remoteness(here.point);
    float felled = shown < 1.0 ? (1.0 - shown) * tree_density(here.cover, noise.country, noise.field, land.farming) : 0.0;
    stand shrubs;
    shrubs.storey = SHRUBS;
    shrubs.broad = 1.0 - steppe;
    shrubs.cell_m = 2.0;
    shrubs.radius = 0.42;
shrubs.height = 0.42;
    shrubs.room = growth.shrubs * land.turf * (mix(0.004, 1.1, steppe * sqrt(ground.aridity)) + 0.7 * felled);
    shrubs.hedged = hedge_within(here, land, 2.0, HEDGE_SHRUBS) * land.turf * saturate(2.0 - 3.0 * shown);
    shrubs.density = shrubs.room * land.scrub;
    shrubs.ceiling = max(shrubs.room * sign(land.scrub) * (land.scrub + 0.5), shrubs.hedged);
    shrubs.sheer = 0.25;
    return shrubs;
}

// The share of its size that a plant reaches, `offset_m` from the pixel's ground; 0 if it is not there.
float vigour_at(site here, mottling noise, surface land, stand plants, vec2 offset_m, float chance) {
    bool is_tree = plants.storey == TREES;
    vec4 country = tile_texel(ground_mottle, COUNTRY_TILE, here.far_place + offset_m, 4.0);
    vec4 field = tile_texel(ground_mottle, FIELD_TILE, here.near_place + offset_m + 30.0 * country.zw, 2.0);
    float density;
    if (is_tree) {
        density = tree_density(textureLod(ground_cover, here.uv + here.uv_per_m * offset_m, 0.0), country, field, land.farming);
    } else {
        density = land.scrub + scrub_of(land.thicket + 0.4 * (field.z - noise.field.z), here.footprint_m) -
                  scrub_of(land.thicket, here.footprint_m);
    }
    density *= plants.room;
    if (chance < plants.hedged && abs(inside_field_m(land, here.far_place + offset_m)) < (is_tree ? 3.0 : 1.4)) {
        density = max(density, plants.hedged * saturate(is_tree ? 0.35 + 0.5 * field.x + 0.4 * country.z : 1.0 + field.x));
    }
    float left = is_tree ? 1.3 * remoteness(here.point + vec3(offset_m.x, 0.0, offset_m.y)) : 1.0;
    return chance < density ? saturate(4.0 * (left - chance / density)) : 0.0;
}

// How far a plant has dropped its leaves. `dice` is its own, or one half for the mean.
float bareness(float dice) {
    return saturate(growth.leaf_fall + (dice - 0.5) * 3.0 * growth.leaf_fall * (1.0 - growth.leaf_fall));
}

vec3 leaf_albedo(stand plants, float broad, vec2 dice) {
    const vec3 GOLD = vec3(0.19, 0.125, 0.02), RUST = vec3(0.125, 0.042, 0.015);
    float turned = growth.autumn_color * saturate(growth.autumn_color + 1.4 * dice.x - 0.55);
    vec3 leaves = mix(mix(growth.broadleaf, mix(GOLD, RUST, dice.y), turned), TWIGS, bareness(dice.x));
    return plants.storey == TREES ? mix(CONIFER, leaves, broad) : mix(SAGE, 1.3 * leaves, broad);
}

#endif
