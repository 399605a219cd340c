// Where a ray meets level water: lakes, floods, and rivers that are wider than a cell.
#ifndef WLK_RENDER_WATER_LEVEL_GLSL
#define WLK_RENDER_WATER_LEVEL_GLSL

#include "ground/land.h"
#include "render/ground/ground_blocks.h"
#include "render/public.glsl"
#include "render/surfaces/seen.glsl"
#include "render/water/blocks.h"
#include "welkin/water.glsl"

uniform sampler2D wlk_water_level_map;
uniform sampler2D water_form;

// What a ray ends on. In the last three the eye is under water.
const int BODY_ON_HOST = 0, BODY_ON_GROUND = 1, BODY_BOTTOMLESS = 2;
const int BODY_DROWNED = 3, BODY_DROWNED_GROUND = 4, BODY_CEILING = 5;

const float SHALLOW_M = 0.5; // deeper water hides banks and streams

// As height_of() and up_at(), to a few millimetres within 20 km, and with no root.
float water_height_of(vec3 point) {
    float bulge_m = dot(point.xz, point.xz) * (0.5 / EARTH_RADIUS_M), flat_m = view.eye_height_m + point.y;
    return flat_m + bulge_m * (1.0 - (flat_m + 0.5 * bulge_m) * (1.0 / EARTH_RADIUS_M));
}

vec3 water_up_at(vec3 point) {
    return vec3(point.x * (1.0 / EARTH_RADIUS_M), 1.0, point.z * (1.0 / EARTH_RADIUS_M));
}

// The mirrored land beyond the grid has the water of the land that it mirrors.
struct water_place {
    vec2 uv;
    vec2 mirrorings; // turn what points one way on the grid to the way that it points here
    float level_m;
    bool is_on_grid;
};

water_place water_place_at(vec3 point) {
    vec2 place = water_view.eye_place + point.xz, reach_m = water_view.reach_m, mirrorings = vec2(1.0);
    float gain = 1.0;
    bool is_on_grid = all(lessThanEqual(abs(place), reach_m));
    if (!is_on_grid) {
        if (water_view.is_endless == 0) {
            return water_place(vec2(-1.0), mirrorings, NO_LEVEL_M, false);
        }
        mirrorings -= 2.0 * mod(floor(0.5 + place * water_view.uv_per_m), 2.0);
        gain = land_gain(place, reach_m);
        place = land_source(place, reach_m);
    }
    vec2 uv = 0.5 + place * water_view.uv_per_m;
    float level_m = wlk_water_level(wlk_water_level_map, water_view.cells, uv);
    return water_place(uv, mirrorings, gain == 1.0 ? level_m : mix(ground.lowest_m, level_m, gain), is_on_grid);
}

struct sight {
    vec3 start, direction;
    float distance_m; // to what the host or the ground drew
    bool is_ground;
};

sight sight_of(ivec2 pixel) {
    vec2 uv = pixel_uv(pixel);
    float mark = water_view.has_ground != 0 ? texelFetch(surface_marks, view.corner + pixel, 0).x : NO_GROUND;
    seen_surface seen = seen_in(depth_texel(pixel), mark, uv);
    return sight(ray_start(uv), view_direction(uv), seen.distance_m, seen.is_ground);
}

// Where a ray enters the water, or else ends.
struct water_hit {
    float distance_m;
    water_place place;
    float depth_m; // of what the ray ends on, or of the eye; negative on land
    int kind;
    vec4 form; // see water_lie.comp
    bool may_stream;
};

// Where nothing was drawn, the lowest land stands for the bed.
float floor_distance_m(sight ray) {
    if (ray.direction.y >= 0.0) {
        return SKY_DISTANCE_M;
    }
    if (view.orthographic != 0) {
        return (ground.lowest_m - height_of(ray.start)) / ray.direction.y;
    }
    float met_m = crossings(ray.direction.y, ground.lowest_m).x;
    return met_m > 0.0 ? met_m : -EARTH_RADIUS_M * ray.direction.y;
}

// Goes back along a ray from its end, which is under water, to where it came in.
void find_entry(inout water_hit hit, sight ray) {
    const float LEAST_DESCENT = 1e-3, CLOSE_M = 0.002, CLOSE_SHARE = 0.001;
    const int ROUNDS = 3;
    vec2 slope = hit.form.xy * hit.place.mirrorings;
    float nearest_m = view.orthographic != 0 ? hit.distance_m - 1e4 : 0.0;
    float descent =
        dot(slope, ray.direction.xz) - dot(ray.direction, water_up_at(ray.start + hit.distance_m * ray.direction));
    float run = 1.0 / max(descent, LEAST_DESCENT);
    vec2 under = vec2(hit.distance_m, hit.depth_m), over = vec2(nearest_m, 0.0); // a distance, and the depth there
    hit.distance_m = max(hit.distance_m - hit.depth_m * run, nearest_m);
    float back_m = under.x - hit.distance_m, close_m = CLOSE_M + CLOSE_SHARE * abs(hit.distance_m) * descent;
    if (hit.place.is_on_grid && back_m * (abs(slope.x) + abs(slope.y) + back_m * (0.5 / EARTH_RADIUS_M)) < close_m) {
        hit.place.uv -= back_m * ray.direction.xz * water_view.uv_per_m; // a pool has one level
        return;
    }
    for (int i = 0; i < ROUNDS; i++) {
        vec3 point = ray.start + hit.distance_m * ray.direction;
        hit.place = water_place_at(point);
        float found_m = max(hit.place.level_m - water_height_of(point), -2.0 * hit.depth_m);
        if (abs(found_m) < close_m) {
            break;
        }
        under = found_m > 0.0 ? vec2(hit.distance_m, found_m) : under;
        over = found_m > 0.0 ? over : vec2(hit.distance_m, found_m);
        hit.distance_m = over.y < 0.0 ? mix(under.x, over.x, under.y / (under.y - over.y))
                                      : max(hit.distance_m - found_m * run, nearest_m);
    }
    hit.form = textureLod(water_form, hit.place.uv, 0.0);
}

// An eye under water sees the surface from below, or else the bed through the water.
water_hit hit_from_below(sight ray, float depth_m) {
    const float FARTHEST_M = 150.0; // or the air would veil it
    float surface_m = ray.direction.y > 0.0 ? depth_m / ray.direction.y : SKY_DISTANCE_M;
    int kind = surface_m < ray.distance_m ? BODY_CEILING : (ray.is_ground ? BODY_DROWNED_GROUND : BODY_DROWNED);
    water_place place = water_place_at(vec3(0.0));
    return water_hit(min(min(surface_m, ray.distance_m), FARTHEST_M), place, depth_m, kind,
                     textureLod(water_form, place.uv, 0.0), false);
}

water_hit level_water_along(sight ray, float eye_depth_m) {
    if (eye_depth_m > 0.0) {
        return hit_from_below(ray, eye_depth_m);
    }
    bool is_sky = ray.distance_m >= SKY_DISTANCE_M;
    water_hit hit = water_hit(
        is_sky ? floor_distance_m(ray) : ray.distance_m, water_place(vec2(-1.0), vec2(1.0), 0.0, false), NO_LEVEL_M,
        is_sky ? BODY_BOTTOMLESS : (ray.is_ground ? BODY_ON_GROUND : BODY_ON_HOST), vec4(0.0), false);
    if (hit.distance_m >= SKY_DISTANCE_M) {
        return hit;
    }
    vec3 point = ray.start + hit.distance_m * ray.direction;
    hit.place = water_place_at(point);
    hit.depth_m = hit.place.level_m - water_height_of(point);
    hit.form = textureLod(water_form, hit.place.uv, 0.0);
    hit.may_stream = hit.form.z > 0.0 && !is_sky && hit.place.uv.x >= 0.0 && hit.depth_m < SHALLOW_M;
    if (hit.depth_m > 0.0) {
        find_entry(hit, ray);
    }
    return hit;
}

#endif
