// Stone paths: setts in courses across a road, and flags on a footway.
#ifndef WLK_RENDER_PATHS_SETTS_GLSL
#define WLK_RENDER_PATHS_SETTS_GLSL

#include "render/paths/paving.glsl"

const vec3 PAVING_STONE = vec3(0.175, 0.171, 0.148);
const vec2 SETT_M = vec2(0.16, 0.24), FLAG_M = vec2(0.5, 0.55); // along and across
const vec2 KERB_M = vec2(0.5, 0.25);

struct sett {
    vec2 offset_m, half_m; // from its middle, and its size
    vec4 dice;
};

// Finds a place among joints that are shifted at random from the whole numbers: the cell, and its two ends.
vec3 between_joints(float at, float cell_m, int lane, float shift) {
    float nearest = round(at);
    float joint = nearest + shift * (dice_along(nearest, cell_m, lane).x - 0.5);
    float next = nearest + (at < joint ? -1.0 : 1.0);
    float other = next + shift * (dice_along(next, cell_m, lane).x - 0.5);
    return vec3(min(nearest, next), min(joint, other), max(joint, other));
}

sett sett_at(path_spot spot, vec2 at_m) {
    bool is_road = spot.half_width_m >= PATH_ONE_LANE_M;
    float outer_m = spot.half_width_m + 0.5 * PATH_VERGE_M, inner_m = outer_m - (is_road ? KERB_M.y : 0.0);
    bool is_kerb = is_road && abs(at_m.y) > inner_m;
    vec2 size_m = is_kerb ? KERB_M : (is_road ? SETT_M : FLAG_M);
    int side = is_kerb ? int(sign(at_m.y)) : 0;
    vec3 course = between_joints(at_m.x / size_m.x, size_m.x, side, is_road && !is_kerb ? 0.2 : 0.6);
    vec4 dice = dice_along(course.x, size_m.x, side + 4);
    int lane = int(65025.0 * dice.y + 255.0 * dice.z);
    vec3 stone = between_joints(at_m.y / size_m.y + dice.x, size_m.y, lane, 0.55);
    vec2 sides_m = clamp((stone.yz - dice.x) * size_m.y, -inner_m, inner_m);
    if (is_kerb) {
        sides_m = side > 0 ? vec2(inner_m, outer_m) : -vec2(outer_m, inner_m);
    }
    vec2 low_m = vec2(course.y * size_m.x, sides_m.x), high_m = vec2(course.z * size_m.x, sides_m.y);
    return sett(at_m - 0.5 * (low_m + high_m), 0.5 * (high_m - low_m),
                is_kerb ? dice : dice_along(stone.x, size_m.y, ~lane));
}

paving setts_at(site here, path_spot spot, wear worn, mottling noise, vec3 bed) {
    const float JOINT_M = 0.008, CORNER_M = 0.025, SHOULDER_M = 0.03;
    const float MEAN_JOINT = 0.13;
    float size_m = spot.half_width_m >= PATH_ONE_LANE_M ? SETT_M.x : FLAG_M.x;
    float distinct = legible(1.5 * size_m, max(0.6 * spot.blur_m.x, spot.blur_m.y));
    // Soil washes in from the sides, and widens the joints where no wheel runs.
    float silted = saturate(0.3 * noise.yard.x + 0.2 * noise.field.y + 0.15 * noise.tuft.w + 0.3 - 0.35 * worn.wheeled +
                            0.4 * smoothstep(-0.6, 0.1, spot.edge_m));
    float mean_joint = MEAN_JOINT + 0.4 * silted * silted, joint = mean_joint;
    vec3 stone = mix(PAVING_STONE, bed, 0.15) * (1.0 + 0.1 * worn.wheeled + 0.05 * noise.yard.z + 0.05 * worn.bands.y);
    paving top = paving(stone, 0.02 * noise.yard.zw, 1.0, 1.0, 0.0, 0.0);
    if (distinct > 0.0) {
        sett one = sett_at(spot, vec2(spot.along_m, spot.across_m) + 0.012 * noise.yard.xw + 0.004 * noise.tuft.yz);
        vec2 offset_m = one.offset_m + 0.07 * (one.dice.w - 0.5) * vec2(one.offset_m.y, -one.offset_m.x);
        vec2 corner_m = abs(offset_m) - one.half_m + CORNER_M + JOINT_M * (0.4 + one.dice.zw);
        float inside_m = CORNER_M - length(max(corner_m, 0.0)) - min(max(corner_m.x, corner_m.y), 0.0) +
                         0.002 * worn.grit.x - 0.03 * silted * silted;
        vec2 outward = sign(offset_m) * normalize(max(corner_m + SHOULDER_M, 1e-5));
        float blur_m = 0.5 * length(outward * spot.blur_m) + 0.002;
        float sharp = legible(0.6 * size_m, 2.0 * blur_m);
        joint = mix(mean_joint, fade_out(-blur_m, blur_m, inside_m), sharp);
        float shoulder = sharp * fade_out(0.0, SHOULDER_M, inside_m) * (1.0 - joint);
        vec3 tint =
            (0.76 + 0.48 * one.dice.y) * mix(vec3(0.98, 1.0, 1.03), vec3(1.08, 1.0, 0.9), one.dice.z * one.dice.z);
        stone *= mix(vec3(1.0), tint, distinct) * (1.0 + 0.11 * worn.grit.w + 0.1 * noise.tuft.z - 0.2 * shoulder);
        top.slope += distinct * 0.025 / size_m * (one.dice.xw - 0.5) - 0.7 * shoulder * outward +
                     (1.0 - 0.6 * worn.wheeled) * (0.1 * worn.grit.xy + 0.1 * noise.tuft.xw);
    }
    float mossy = smoothstep(-0.3, 1.2, noise.yard.y + 0.5 * noise.tuft.x + 0.5 * noise.field.z - 1.6 * worn.wheeled);
    top.albedo = mix(mix(stone, bed, 0.4 * silted), mix(0.5, 0.9, silted) * bed * (1.0 + 0.2 * worn.grit.z), joint);
    top.open = 1.0 - 0.4 * joint;
    top.sunlit = 1.0 - joint * (1.0 - 0.8 * silted) * min(0.45 / worn.sun.z, 1.0);
    top.grass = 0.5 * joint * mossy;
    top.hollow = 0.7 * joint - 0.3;
    return top;
}

#endif
