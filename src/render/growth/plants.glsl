// Trees and shrubs, drawn in the material. Each is a picture that faces the ray, in a cell of a lattice. A pixel
// follows its ray back from the ground through a few cells, so plants stand upright, hide one another and cast shadows,
// though they have no depth and no outline against the sky. Where they are smaller than a pixel, only their mean is
// drawn.
#ifndef WLK_RENDER_GROWTH_PLANTS_GLSL
#define WLK_RENDER_GROWTH_PLANTS_GLSL

#include "render/growth/stands.glsl"

// What a ray meets.
struct foliage {
    float share; // of the pixel
    vec3 normal;
    float height; // as a share of the plant's
    vec3 albedo;
    float run_m; // from the ground, across the map
};

const foliage NO_FOLIAGE = foliage(0.0, vec3(0.0), 0.0, vec3(0.0), 0.0);

// How fast a ray climbs above the sloping ground, for each step across the map.
float climb_of(site here, vec3 direction) {
    return max(direction.y - dot(here.grid_slope, direction.xz), 1e-3) / max(length(direction.xz), 1e-3);
}

// The chance that a ray passes between all the plants.
float gap_share(stand plants, float climb) {
    const float MEAN_SIZE_SQUARED = 0.4;
    float outline = plants.radius * length(vec2(PI * plants.radius, 1.33 * plants.height / max(climb, 0.12)));
    return exp(-plants.density * (1.0 - 0.4 * plants.broad * growth.leaf_fall) * MEAN_SIZE_SQUARED * outline);
}

// A ray from the ground, in cells. The lattice is turned so that the ray runs along its first axis, more or less.
struct low_ray {
    bool southward;
    ivec2 corner; // of its first cell
    vec2 start;   // within that
    vec2 way;
    vec2 rise;   // the dot product with a foot's offset is how high the ray passes it, in the plane that faces the ray
    vec2 tilt;   // the cosine and the sine of its elevation
    float view;  // which of a crown's pictures it sees
    float girth; // a factor for the width of plants that are shortened
    float reach;
    int columns;
};

const int MOST_COLUMNS = 10; // of three cells each, to a bit mask

// The slope under a ray on its way through the trees. The pixel's own would stretch those that stand before a brow.
vec2 slope_under(site here, stand trees, vec3 direction) {
    const float FARTHEST_M = 20.0;
    float near = fade_out(0.08, 0.16, crowns_to_a_pixel(here, trees));
    if (near == 0.0 || here.grid_slope == vec2(0.0)) {
        return here.grid_slope;
    }
    float run_m = min(0.3 * trees.height * trees.cell_m / climb_of(here, direction), FARTHEST_M);
    vec2 uv = here.uv + here.uv_per_m * (near * run_m * normalize(direction.xz + 1e-6));
    vec2 slope = (2.0 * ground.reach_m * textureLod(ground_relief, uv, 0.0).xy) * here.uv_per_m;
    return mix(here.grid_slope, land_gain(here.place, ground.reach_m) * slope, near);
}

// A low ray would cross too many cells, so it sees the plants shortened.
low_ray ray_through(site here, stand plants, vec3 direction, vec2 slope, float columns) {
    low_ray ray;
    ray.southward = abs(direction.z) > abs(direction.x);
    vec2 place = (ray.southward ? here.near_place.yx : here.near_place) / plants.cell_m;
    ray.corner = ivec2(floor(place));
    ray.start = fract(place);
    ray.way = normalize((ray.southward ? direction.zx : direction.xz) + 1e-6);
    float sine = clamp(direction.y, LOWEST_VIEW, 1.0);
    ray.tilt = vec2(sqrt(1.0 - 0.9 * sine * sine), sine);
    ray.view = min((asin(sine) - LOWEST_VIEW) / VIEW_STEP, float(CROWN_VIEWS) - 1.001);
    ray.rise = direction.y * ray.way - length(direction.xz) * (ray.southward ? slope.yx : slope);
    float top = (plants.height * ray.tilt.x + plants.radius * sine) * abs(ray.way.x);
    float steepness = max(dot(ray.rise, ray.way), top / (min(columns, float(MOST_COLUMNS)) - 1.6));
    ray.girth = plants.storey == TREES ? 1.0 : mix(0.25, 1.0, saturate(dot(ray.rise, ray.way) / steepness));
    ray.rise += (steepness - dot(ray.rise, ray.way)) * ray.way;
    ray.reach = top / (steepness * abs(ray.way.x));
    ray.columns = min(int(top / steepness + 2.6), MOST_COLUMNS);
    return ray;
}

// The middle one of a column's three cells, from the ray's first. Column 0 is behind the ray's start.
vec2 column_cell(low_ray ray, float column) {
    float x = sign(ray.way.x) * (column - 1.0);
    return vec2(x, floor(ray.start.y + (x + 0.5 - ray.start.x) * (ray.way.y / ray.way.x)));
}

struct plant {
    vec2 foot; // from the ray's start
    float size, chance;
    uint bits;
};

// `middle` is from column_cell().
plant plant_in(stand plants, low_ray ray, vec2 middle, int row) {
    uvec2 wrapped = uvec2(ray.corner + ivec2(middle) + ivec2(0, row)) & (uint(NEAR_PERIOD_M / plants.cell_m) - 1u);
    uvec2 strides = ray.southward ? uvec2(0x10000u, 1u) : uvec2(1u, 0x10000u);
    uint bits = stirred(wrapped.x * strides.x + wrapped.y * strides.y);
    vec2 dice = vec2(unit_below(bits, 31), unit_below(bits, 25));
    return plant(middle - ray.start + vec2(0, row) + (ray.southward ? dice.yx : dice),
                 0.42 + 0.58 * unit_below(bits, 19), unit_below(bits, 13), bits);
}

// Where the ray passes through a crown's picture, from -1 to 1 across and from 0 to 1 upward.
vec2 on_crown(low_ray ray, vec2 foot, float radius, float height) {
    float below = radius * ray.tilt.y;
    return vec2((foot.y * ray.way.x - foot.x * ray.way.y) / (ray.girth * radius),
                (dot(foot, ray.rise) + below) / (height * ray.tilt.x + 2.0 * below));
}

bool is_on_crown(vec2 at) {
    return abs(at.x) < 1.0 && abs(at.y - 0.5) < 0.5;
}

// A bit for each cell whose plant the ray may meet. Neighbouring pixels find theirs in different cells, so the costly
// part is left to a second, shorter loop.
uint find_plants(stand plants, low_ray ray, float ceiling) {
    float middle_up = 0.5 * plants.height * ray.tilt.x, half_up = middle_up + plants.radius * ray.tilt.y;
    vec2 aside = vec2(-ray.way.y, ray.way.x) / (0.95 * ray.girth * plants.radius), upward = ray.rise / half_up;
    uint found = 0u;
    for (int column = ray.columns - 1; column >= 0; column--) {
        vec2 middle = column_cell(ray, float(column));
        for (int row = 1; row >= -1; row--) {
            plant one = plant_in(plants, ray, middle, row);
            float off = max(abs(dot(one.foot, aside)), abs(dot(one.foot, upward) - one.size * (middle_up / half_up)));
            found = 2u * found + uint(off < one.size && one.chance < ceiling);
        }
    }
    return found;
}

// `size_px` is the crown's width in pixels.
vec4 crown_texel(int crown, low_ray ray, vec2 at, float size_px) {
    float side = float(crown == CROWN_SHRUB ? 2 * TREE_TEXELS : TREE_TEXELS);
    vec2 corner = vec2((float(crown % 2 * CROWN_VIEWS) + floor(ray.view)) * side, CROWNS_TOP + crown / 2 * TREE_TEXELS);
    vec2 uv = vec2(0.5 + 0.47 * at.x, at.y);
    float level = log2(side / max(size_px, 8.0)) - 0.4;
    vec4 texel = mix(picture_texel(corner, side, uv, level), picture_texel(corner + vec2(side, 0.0), side, uv, level),
                     smoothstep(0.3, 0.7, fract(ray.view)));
    if (level < 0.0) { // the thatch stands for leaves that are finer than the picture
        vec4 fine = picture_texel(vec2(0.0, FLOOR_TOP), float(FLOOR_TEXELS), fract(1.5 * uv), level + 2.0);
        float shown = min(-level, 1.0), cover = saturate(0.5 + 3.0 * (texel.w + 1.2 * fine.x - 0.95));
        texel *= mix(1.0, cover * min(4.0 * texel.w, 1.0) / max(texel.w, 1e-3), shown);
        texel.z *= mix(1.0, 0.35 + 1.9 * fine.x, shown);
    }
    return texel;
}

// Adds a plant behind those that have been met. Each member of `met` is a sum by shares.
void meet_plant(inout foliage met, stand plants, low_ray ray, plant one, float pixel_m, bool is_seen) {
    uint bits = one.bits * 0x9e3779b1u;
    vec4 dice = vec4(unit_below(bits, 31), unit_below(bits, 25), unit_below(bits, 19), unit_below(bits, 13));
    bool is_tree = plants.storey == TREES;
    float broad = is_tree ? float(dice.w < plants.broad) : plants.broad;
    float radius = one.size * (is_tree && broad == 0.0 ? CONIFER_RADIUS : plants.radius) * (0.85 + 0.15 * dice.y);
    vec2 at = on_crown(ray, one.foot, radius, one.size * plants.height);
    if (!is_on_crown(at)) {
        return;
    }
    float bare = broad * bareness(dice.x), mirror = (bits & 16u) == 0u ? 1.0 : -1.0;
    int crown = broad == 0.0 ? CROWN_CONIFER : (bare > 0.6 ? CROWN_BARE : CROWN_OAK + int(bits >> 5 & 1u));
    mirror *= ray.southward ? -1.0 : 1.0;
    vec4 texel = crown_texel(is_tree ? crown : CROWN_SHRUB, ray, vec2(mirror * at.x, at.y),
                             2.6 * radius * plants.cell_m / pixel_m);
    texel *= (1.0 - met.share) * (is_tree && bare > 0.6 ? 1.0 : 1.0 - 0.45 * bare);
    texel *=
        is_tree ? 1.0 : mix(1.0, smoothstep(0.12, 0.3, at.y), plants.broad * (1.0 - ray.tilt.y)); // the grass before it
    met.share += texel.w;
    if (!is_seen) {
        return;
    }
    vec2 lean = 2.0 * texel.xy - texel.w;
    float forward = sqrt(max(texel.w * texel.w - dot(lean, lean), 0.0)) * 0.8;
    vec2 level = (forward * ray.tilt.x - lean.y * ray.tilt.y) * ray.way + mirror * lean.x * vec2(ray.way.y, -ray.way.x);
    level = ray.southward ? level.yx : level;
    vec3 tint = (0.78 + 0.44 * dice.z) * vec3(0.92 + 0.18 * dice.y, 1.0, 1.0);
    met.normal += vec3(level.x, forward * ray.tilt.y + lean.y * ray.tilt.x, level.y);
    met.height += texel.w * mix(at.y, 1.0 - abs(at.x), ray.tilt.y * ray.tilt.y) * (0.7 + 0.4 * one.size);
    met.run_m += texel.w * plants.cell_m * dot(one.foot, ray.way);
    met.albedo += texel.z / MEAN_LIGHT * tint * leaf_albedo(plants, broad, dice.xy);
}

// How far a ray goes from the ground before it leaves the pixel's field, along each axis.
vec2 runs_to_hedge_m(surface land, vec2 way, float half_width_m) {
    return (land.field.zw - half_width_m - sign(way) * land.field_offset_m) / max(abs(way), 1e-3);
}

foliage trace_plants(site here, surface land, stand plants, vec3 direction, float columns, float pixel_m,
                     bool is_seen) {
    vec2 slope = plants.storey == TREES ? here.grid_slope : here.slope; // a shrub is smaller than the bumps
    if (is_seen && plants.storey == TREES) {
        slope = slope_under(here, plants, direction);
    }
    low_ray ray = ray_through(here, plants, direction, slope, columns);
    float margin_m = (plants.radius + 0.4) * plants.cell_m;
    vec2 runs_m = runs_to_hedge_m(land, ray.southward ? ray.way.yx : ray.way, 0.4 * plants.cell_m);
    bool by_hedge = land.hedge_m < margin_m || min(runs_m.x, runs_m.y) < ray.reach * plants.cell_m;
    float ceiling = max(plants.ceiling, by_hedge ? plants.hedged : 0.0);
    foliage met = NO_FOLIAGE;
    for (uint found = ceiling > 0.0 ? find_plants(plants, ray, ceiling) : 0u; found != 0u && met.share < 0.9;) {
        int index = findMSB(found), column = index * 11 >> 5; // a third
        found ^= 1u << index;
        plant one = plant_in(plants, ray, column_cell(ray, float(column)), index - 3 * column - 1);
        one.size *= vigour_at(here, land, plants, plants.cell_m * (ray.southward ? one.foot.yx : one.foot), one.chance);
        if (one.size > 0.0) {
            meet_plant(met, plants, ray, one, pixel_m, is_seen);
        }
    }
    return met;
}

#endif
