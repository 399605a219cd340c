// Where trees and shrubs grow, and what they are.
#ifndef WLK_RENDER_GROWTH_STANDS_GLSL
#define WLK_RENDER_GROWTH_STANDS_GLSL

#include "render/growth/farmland.glsl"
#include "render/water/flooded.glsl"

const vec3 CONIFER = vec3(0.019, 0.028, 0.015);
const vec3 SAGE = vec3(0.096, 0.102, 0.066);
const vec3 TWIGS = vec3(0.06, 0.05, 0.04);

const float CONIFER_RADIUS = 0.56;                  // in cells
const float HEDGE_TREES = 0.5, HEDGE_SHRUBS = 0.95; // densities

const tiling CANOPY_TILE = tiling(vec2(31, 9), 4096.0); // 16 m to 1 m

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
    float grain;   // noise, for plants too small to tell apart
    float kin;     // noise: neighbours are of one kind and on one soil, and turn together in autumn
    float dry_m;   // how far the pixel's ground stands above the water
    float sheer;   // 0 for a crown that is opaque, 1 for leaves that pass light as they reflect it
};

// They keep to some `districts`, which is noise, so that the others need not be searched.
float lone_trees(float wooded, float districts, float farming) {
    return 0.3 * wooded * max(wooded - 0.12, 0.0) * saturate(2.0 * districts - 0.6) * saturate(1.0 - 1.2 * farming);
}

// Closed woods where the cover, roughened by noise, passes one half, and lone trees elsewhere.
float tree_density(vec4 cover, vec4 country, vec4 field, float farming) {
    float wooded = woodiness(cover, country.y);
    float clumping = (0.12 * field.x + 0.05 * field.y + 0.04 * country.y) * saturate(5.0 * wooded - 1.2);
    float scattered = lone_trees(wooded, country.w, farming) * saturate(0.4 + 0.7 * field.x + 0.4 * country.y);
    return min(max(smoothstep(0.44, 0.78, wooded + clumping), scattered), 0.95);
}

// How far a point is, in units of plants.tree_distance_m.
float eye_distances(vec3 point) {
    const float DOWNWARD = 4.0, ORTHO_PIXELS = 2000.0;
    float distance_m = view.pixel_angle > 0.0 ? length(point * vec3(1.0, DOWNWARD, 1.0)) : ORTHO_PIXELS * view.pixel_m;
    return distance_m / (growth.tree_distance_m + 1e-3);
}

// 0 where trees would be seen to be flat, and 1 where all of them are drawn.
float remoteness(vec3 point) {
    return saturate(eye_distances(point) - 0.5);
}

// How many radii of a large crown a pixel spans. Few shrubs grow to their full size.
float crowns_to_a_pixel(site here, stand plants) {
    return here.footprint_m / (plants.cell_m * (plants.storey == TREES ? plants.radius : 0.4));
}

stand trees_at(site here, mottling noise, surface land) {
    const float NEARBY_M = 60.0, NEARBY_NOISE = 0.3;
    float shown = remoteness(here.point);
    vec4 nearby = max(here.cover, textureLod(ground_cover, here.uv, map_level(NEARBY_M)));
    float wooded = woodiness(nearby, noise.country.y + NEARBY_NOISE);
    stand trees;
    trees.storey = TREES;
    trees.broad = smoothstep(0.7, 1.3, here.cover.y / max(here.cover.x, 1e-3));
    trees.cell_m = 8.0;
    trees.radius = mix(CONIFER_RADIUS, 0.9, trees.broad);
    trees.height = mix(2.3, 1.75, trees.broad);
    trees.room = (1.0 - here.sand) * saturate(2.0 - 2.3 * here.scree) * saturate(3.0 - 3.2 * here.rock) *
                 (1.0 - max(land.path, land.cleared)) * sign(shown);
    trees.hedged = HEDGE_TREES * land.hedged * min(growth.forest, 1.0) * trees.room;
    trees.ceiling = trees.room * max(saturate(5.0 * wooded - 1.65),
                                     lone_trees(wooded, noise.country.w + NEARBY_NOISE, land.farming));
    trees.density = trees.room * shown * tree_density(here.cover, noise.country, noise.field, land.farming);
    trees.grain = 0.3 * noise.field.w;
    if (trees.density > 0.0 && crowns_to_a_pixel(here, trees) > 0.5) {
        trees.grain += 0.8 * tile_texel(ground_mottle, CANOPY_TILE, noise.field_place, 0.7 * here.footprint_m).x;
    }
    trees.kin = 0.8 * noise.field.z + 0.5 * noise.country.x;
    trees.dry_m = above_water_m(here.uv, here.height_m);
    trees.density *= saturate(trees.dry_m);
    trees.sheer = 0.1;
    return trees;
}

stand hedges_at(site here, surface land, float dry_m) {
    float size = smoothstep(0.2, 0.5, land.hedged) * saturate(3.0 * remoteness(here.point)) * land.turf *
                 (1.0 - land.cleared) * saturate(dry_m);
    return stand(HEDGES, 2.0, 0.0, 1.3, 0.0, fade_out(HEDGES_FLAT_M.x, HEDGES_FLAT_M.y, here.footprint_m) * sign(size),
                 size, 0.0, 1.0, 0.0, 0.0, FAR_ABOVE_WATER_M, 0.15);
}

// A factor for the density of shrubs, whose mean is about 1. Those of a steppe compete for water, and keep apart.
float crowding(float thicket, float broad) {
    return mix(0.6, 0.14, broad) + mix(1.5, 3.2, broad) * smoothstep(-0.1, 1.3, thicket);
}

// The share of their full size that shrubs reach. The oldest stand in the heart of a thicket.
float maturity(float thicket, float broad) {
    return mix(mix(0.8, 0.5, broad), 1.0, smoothstep(0.0, 1.2, thicket));
}

// They take the place of the trees and hedges that are left out near the eye.
stand shrubs_at(site here, mottling noise, surface land, float dry_m) {
    float steppe = fade_out(0.35, 0.65, land.lushness) * smoothstep(0.35, 0.6, ground.aridity);
    float shown = remoteness(here.point);
    float felled = (1.0 - shown) * smoothstep(0.45, 0.7, woodiness(here.cover, noise.country.y));
    stand shrubs;
    shrubs.storey = SHRUBS;
    shrubs.broad = 1.0 - steppe;
    shrubs.cell_m = 2.0;
    shrubs.radius = mix(0.46, 0.72, shrubs.broad);
    shrubs.height = mix(0.44, 0.6, shrubs.broad);
    shrubs.room = growth.shrubs * land.turf * (1.2 * steppe * sqrt(ground.aridity) + 0.7 * felled);
    // Close by, the bumps of a hillside would tear them.
    shrubs.room *= max(fade_out(0.1, 0.25, length(here.hill_slope)), smoothstep(0.1, 0.3, eye_distances(here.point)));
    shrubs.room *= land.scrub * saturate(dry_m + 1.0);
    shrubs.hedged = HEDGE_SHRUBS * land.hedged * land.turf * saturate(2.0 - 3.0 * shown) * saturate(dry_m);
    // As of shrubs of full size. Noise that distance has smoothed away is made up for by the mean.
    float grown = maturity(land.thicket, shrubs.broad);
    float cover =
        mix(crowding(land.thicket, shrubs.broad) * grown * grown, 0.8, smoothstep(1.0, 14.0, here.footprint_m));
    shrubs.density = min(shrubs.room * cover, 0.7) * saturate(dry_m);
    // The lower the ray, the farther off are the thickets that it may meet.
    float climb = max(here.to_eye.y - dot(here.slope, here.to_eye.xz), 0.05);
    shrubs.ceiling = shrubs.room * crowding(land.thicket + 0.25 + 0.15 / climb, shrubs.broad);
    shrubs.grain = 0.75 * noise.yard.w;
    shrubs.kin = 0.8 * noise.field.z;
    shrubs.dry_m = dry_m < 2.0 * SHORE_M ? dry_m : FAR_ABOVE_WATER_M;
    shrubs.sheer = 0.25;
    return shrubs;
}

// Whether the ground `offset_m` from the pixel's is clear of the water. The slope is taken half way.
bool is_dry_at(site here, float dry_m, vec2 offset_m) {
    const float LEAST_M = 1.0;
    if (dry_m >= FAR_ABOVE_WATER_M) {
        return true;
    }
    vec2 uv_offset = here.uv_per_m * offset_m, slope = textureLod(ground_relief, here.uv + 0.5 * uv_offset, 0.0).xy;
    return dry_m + dot(slope, 2.0 * ground.reach_m * uv_offset) > LEAST_M;
}

// The share of its size that a plant reaches, `offset_m` from the pixel's ground; 0 if it is not there.
float vigour_at(site here, surface land, stand plants, vec2 offset_m, float chance) {
    bool is_tree = plants.storey == TREES;
    bool in_hedge =
        chance < plants.hedged && abs(inside_field_m(land, here.far_place + offset_m)) < (is_tree ? 3.0 : 1.4);
    if (crowns_to_a_pixel(here, plants) > 0.5) { // the pixel's own density serves
        float density = max(1.08 * plants.density, in_hedge ? (is_tree ? 0.4 : 1.0) * plants.hedged : 0.0);
        return saturate(8.0 * (1.0 - chance / (density + 1e-6)));
    }
    if ((!in_hedge && chance >= plants.ceiling) || !is_dry_at(here, plants.dry_m, offset_m)) {
        return 0.0;
    }
    if (!is_tree) {
        float thicket = thickets_at(here.near_place + offset_m, 1.0).x;
        float density = max(plants.room * crowding(thicket, plants.broad), in_hedge ? plants.hedged : 0.0);
        return saturate(8.0 * (1.0 - chance / (density + 1e-6))) * (in_hedge ? 0.7 : maturity(thicket, plants.broad));
    }
    vec4 country = tile_texel(ground_mottle, COUNTRY_TILE, here.far_place + offset_m, 4.0);
    vec4 cover = textureLod(ground_cover, here.uv + here.uv_per_m * offset_m, 0.0);
    vec4 field = tile_texel(ground_mottle, FIELD_TILE, here.near_place + offset_m + 30.0 * country.zw, 2.0);
    float density = max(plants.room * tree_density(cover, country, field, land.farming),
                        in_hedge ? plants.hedged * saturate(0.35 + 0.5 * field.x + 0.4 * country.z) : 0.0);
    float left = 1.3 * remoteness(here.point + vec3(offset_m.x, 0.0, offset_m.y));
    return chance < density ? saturate(4.0 * (left - chance / density)) : 0.0;
}

// How far a plant has dropped its leaves. `dice` is its own, or one half for the mean.
float bareness(float dice) {
    return saturate(growth.leaf_fall + (dice - 0.5) * 3.0 * growth.leaf_fall * (1.0 - growth.leaf_fall));
}

vec3 leaf_albedo(stand plants, float broad, vec2 dice) {
    const vec3 GOLD = vec3(0.11, 0.086, 0.027), RUST = vec3(0.078, 0.048, 0.023);
    float early = 0.3 * plants.kin + 0.5 * dice.x + 0.25;
    float turned = growth.autumn_color * saturate(0.8 * growth.autumn_color + 1.5 * early - 0.95);
    vec3 fall = mix(GOLD, RUST, saturate(1.1 * early + 0.5 * dice.y - 0.4));
    vec3 leaves = mix(mix(growth.broadleaf, fall, turned), TWIGS, bareness(dice.x));
    return plants.storey == TREES ? mix(CONIFER, leaves, broad) : mix(SAGE, 1.3 * leaves, broad);
}

#endif
