// Where a ray meets level water: lakes, floods, and rivers that are wider than a cell.
#ifndef WLK_RENDER_WATER_LEVEL_GLSL
#define WLK_RENDER_WATER_LEVEL_GLSL

#include "ground/land.h"
#include "render/ground/ground_blocks.h"
#include "render/public.glsl"
#include "render/view.glsl"
#include "render/water/blocks.h"
#include "welkin/water.glsl"

uniform sampler2D wlk_water_level_map;

// The mirrored land beyond the grid has the water of the land that it mirrors.
struct water_place {
    vec2 uv;
    float level_m;
};

water_place water_place_at(vec3 point) {
    vec2 place = water_view.eye_place + point.xz, reach_m = water_view.reach_m;
    float gain = 1.0;
    if (any(greaterThan(abs(place), reach_m))) {
        if (water_view.is_endless == 0) {
            return water_place(vec2(-1.0), NO_LEVEL_M);
        }
        gain = land_gain(place, reach_m);
        place = land_source(place, reach_m);
    }
    vec2 uv = 0.5 + 0.5 * place / reach_m;
    float level_m = wlk_water_level(wlk_water_level_map, uv);
    return water_place(uv, gain == 1.0 ? level_m : mix(ground.lowest_m, level_m, gain));
}

// Turns what points one way on the grid to the way that it points in a mirrored copy.
vec2 mirrorings_at(vec3 point) {
    vec2 copy = floor(0.5 + 0.5 * (water_view.eye_place + point.xz) / water_view.reach_m);
    return 1.0 - 2.0 * mod(copy, 2.0);
}

// Goes back along a ray from `distance_m`, where it is `depth_m` under a surface of this slope, to where it came in.
// `uv` becomes that place in the maps.
float entry_m(vec3 start, vec3 direction, float distance_m, float depth_m, vec2 slope, inout vec2 uv) {
    const float LEAST_DESCENT = 1e-3, CLOSE_M = 0.002, CLOSE_SHARE = 0.001;
    const int ROUNDS = 3;
    float nearest_m = view.orthographic != 0 ? distance_m - 1e4 : 0.0;
    float descent = dot(slope, direction.xz) - dot(direction, up_at(start + distance_m * direction));
    vec2 under = vec2(distance_m, depth_m), over = vec2(nearest_m, 0.0); // a distance, and the depth there
    float guess_m = max(distance_m - depth_m / max(descent, LEAST_DESCENT), nearest_m);
    for (int i = 0; i < ROUNDS; i++) {
        vec3 point = start + guess_m * direction;
        water_place place = water_place_at(point);
        float found_m = max(place.level_m - height_of(point), -2.0 * depth_m);
        uv = place.uv;
        if (abs(found_m) < CLOSE_M + CLOSE_SHARE * abs(guess_m) * descent) {
            break;
        }
        under = found_m > 0.0 ? vec2(guess_m, found_m) : under;
        over = found_m > 0.0 ? over : vec2(guess_m, found_m);
        guess_m = over.y < 0.0 ? mix(under.x, over.x, under.y / (under.y - over.y))
                               : max(guess_m - found_m / max(descent, LEAST_DESCENT), nearest_m);
    }
    return guess_m;
}

#endif
