// Tracks of earth, gravel and snow: what wheels and feet make of a loose surface.
#ifndef WLK_RENDER_PATHS_UNPAVED_GLSL
#define WLK_RENDER_PATHS_UNPAVED_GLSL

#include "render/paths/pebbles.glsl"

const vec3 GRAVEL = vec3(0.25, 0.24, 0.195);
const vec3 GRAVEL_DUST = vec3(0.285, 0.262, 0.198);

// They lie in the wheel lines, in runs, with silt on their floors. Returns how far within one the spot is.
float sink_potholes(inout paving top, path_spot spot, wear worn, mottling noise) {
    const float CELL_M = 2.0, DEPTH_M = 0.05;
    float cell = floor(spot.along_m / CELL_M);
    vec4 dice = dice_along(cell, CELL_M, spot.across_m < 0.0 ? 1 : 2);
    float chance = 0.05 + 0.5 * step(0.7, dice_along(floor(cell / 4.0), 4.0 * CELL_M, 3).x);
    vec2 radii_m = (0.2 + 0.2 * dice.z) * vec2(1.2 + 0.5 * dice.y, 1.0);
    vec2 offset = vec2(spot.along_m - (cell + 0.5) * CELL_M - 0.4 * (dice.x - 0.5), worn.from_rut_m) / radii_m;
    float rim = length(offset) * (1.0 + 0.07 * noise.tuft.y + 0.08 * noise.yard.w);
    float shown = step(dice.w, chance) * legible(1.5, spot.blur_m.x) * worn.order;
    float within = shown * fade_out(0.35, 1.1, rim);
    offset.y *= sign(spot.across_m) * sign(worn.out_m - path_lane_m(spot.half_width_m));
    top.slope += 6.0 * DEPTH_M * within * (shown - within) * offset / (radii_m * max(length(offset), 1e-3));
    top.albedo *= 1.0 - 0.22 * within;
    top.hollow += within;
    return within;
}

// A tyre's lugs, in chevrons, where the surface was soft.
float print_treads(inout paving top, path_spot spot, wear worn, float softness) {
    const float PITCH_M = 0.125, HALF_TYRE_M = 0.11;
    float off_m = worn.from_rut_m + 0.025 * worn.bands.w;
    float shown =
        softness * legible(0.6 * PITCH_M, spot.blur_m.x) * fade_out(0.7 * HALF_TYRE_M, HALF_TYRE_M, abs(off_m));
    float phase =
        2.0 * PI * ((spot.along_m + 0.8 * abs(off_m)) / PITCH_M + 0.5 * step(0.0, off_m)) + 0.35 * worn.grit.z;
    float groove = shown * smoothstep(-0.2, 0.6, sin(phase));
    top.slope.x -= 0.32 * shown * cos(phase);
    top.albedo *= 1.0 - 0.14 * groove;
    top.open *= 1.0 - 0.15 * groove;
    return groove;
}

// Grass lives where nothing runs, between the ruts of a single lane: out to so far from the centre line, if positive.
float crown_m(path_spot spot, wear worn, mottling noise) {
    float room_m = spot.kind == PATH_EARTH ? 0.38 : 0.82;
    bool has_crown =
        spot.half_width_m >= PATH_ONE_LANE_M && spot.half_width_m < PATH_TWO_LANES_M && spot.kind != PATH_STONE;
    float half_gauge_m = path_half_gauge_m(spot.half_width_m);
    return has_crown ? half_gauge_m - room_m + 0.07 * noise.yard.y + 0.06 * noise.field.z - 0.8 * (1.0 - worn.order)
                     : -1.0;
}

float crown_at(path_spot spot, wear worn, mottling noise) {
    float half_m = max(crown_m(spot, worn, noise) - 0.06 + 0.06 * noise.tuft.x + 0.025 * worn.grit.z, 0.0);
    float soft_m = 0.05 + 0.6 * spot.blur_m.y;
    float grass = smoothstep(-soft_m, soft_m, half_m - worn.out_m) - smoothstep(-soft_m, soft_m, -half_m - worn.out_m);
    return mix(half_m / spot.half_width_m, grass, legible(2.0, spot.blur_m.y));
}

// How stones lie on a bed.
struct scatter {
    float loose, bedded; // see strew_pebbles()
    vec3 color;
    float softness; // of the bed, under a tyre
};

// Wheels smear the floor of a rut into ribs, and leave it a crust that is dark where water last stood. The rest is
// clods.
paving earth_at(site here, path_spot spot, wear worn, mottling noise, vec3 bed, float firm, out scatter stones) {
    const tiling CLOD_TILE = tiling(vec2(5, -2), 8.0);
    vec4 clods = creases(CLOD_TILE, here.near_place + 0.3 * worn.jostle_m, here.footprint_m);
    float damp = firm * edge(0.6 * worn.bands.x + 0.4 * noise.yard.y + 0.2 * noise.tuft.w + 0.3 * noise.field.y +
                                 0.1 * worn.grit.x + 1.6 * worn.wheeled - 1.8,
                             0.3, here.footprint_m);
    float crumbs = mix(0.3, 1.0, firm) * mix(1.0, 0.25, smoothstep(0.3, 0.7, worn.wheeled + 0.2 * noise.tuft.x));
    crumbs *= spot.half_width_m < PATH_ONE_LANE_M ? 0.5 : mix(0.5, 1.0, worn.order);
    float stony =
        firm * saturate(0.45 + 0.3 * noise.yard.w + 0.2 * noise.field.x + 0.15 * noise.tuft.y) * (1.0 - 0.7 * damp);
    stones = scatter(0.3 * stony * crumbs, 0.6 * stony, mix(GRAVEL, 1.2 * bed, 0.5),
                     smoothstep(-0.9, 0.6, worn.bands.x + 0.4 * noise.tuft.y));
    float dusty = mix(1.0, mix(0.88, 1.12, worn.wheeled), firm);
    vec3 albedo = bed * dusty * (1.0 - 0.24 * damp) *
                  (1.0 + 0.05 * (worn.bands.y + noise.yard.z + noise.field.w + noise.tuft.z + worn.grit.w) +
                   0.05 * worn.streaks.x * worn.wheeled + 0.1 * crumbs * clods.z);
    vec2 slope = 0.06 * noise.tuft.xw + (0.08 + 0.1 * crumbs) * worn.grit.xy + 0.025 * noise.yard.zw +
                 0.33 * crumbs * saturate(0.8 + 0.3 * noise.yard.w) *
                     vec2(dot(clods.xy, along_of(spot)), dot(clods.xy, spot.across));
    slope.y += 0.13 * worn.streaks.y * worn.wheeled + 0.04 * worn.bands.z;
    return paving(albedo, slope, 1.0 - 0.25 * crumbs * saturate(-clods.z), 1.0, crown_at(spot, worn, noise),
                  0.25 * damp);
}

// Wheels throw the loose stones aside, into ridges, and leave lines of packed dust, which they ripple.
paving gravel_at(path_spot spot, wear worn, mottling noise, vec3 bed, out scatter stones) {
    const float WASHBOARD_M = 0.64;
    float loose = clamp(0.8 - 0.8 * worn.wheeled + 0.15 * worn.bands.x + 0.08 * worn.streaks.z + 0.09 * noise.tuft.y +
                            0.1 * noise.yard.w,
                        0.04, 1.0);
    // Stones too small to see still leave a grain.
    float grain =
        1.0 + 0.055 * worn.bands.y + 0.04 * noise.yard.z + 0.06 * noise.field.w + (0.03 + 0.07 * loose) * noise.tuft.z;
    stones = scatter(loose, 0.45, grain * mix(GRAVEL, bed, 0.2), 0.4 * smoothstep(0.3, 1.4, worn.bands.w));
    vec3 albedo = mix(GRAVEL_DUST, bed, 0.3) * mix(1.03, 0.76, loose) *
                  (grain + 0.045 * worn.streaks.x + (0.06 + 0.08 * loose) * worn.grit.w);
    vec2 slope = (0.1 + 0.2 * loose) * worn.grit.xy + (0.03 + 0.06 * loose) * noise.tuft.xw;
    float washboard =
        worn.wheeled * worn.order * smoothstep(0.0, 1.2, noise.field.z) * legible(0.6 * WASHBOARD_M, spot.blur_m.x);
    slope += vec2(0.06 * washboard * sin(2.0 * PI * spot.along_m / WASHBOARD_M + 0.9 * noise.yard.x),
                  0.035 * worn.bands.z + 0.03 * worn.streaks.y);
    return paving(albedo, slope, 1.0, 1.0, crown_at(spot, worn, noise), -0.3 * loose);
}

// `firm` is 0 in sand.
paving unpaved_at(site here, path_spot spot, wear worn, mottling noise, vec3 bed, float firm) {
    scatter stones;
    paving top;
    if (spot.kind == PATH_GRAVEL) {
        top = gravel_at(spot, worn, noise, bed, stones);
    } else {
        top = earth_at(here, spot, worn, noise, bed, firm, stones);
    }
    // Gravel spills into a track that meets it, and thins to bare earth at its own edge.
    float spilt = spot.other_kind == PATH_GRAVEL && spot.kind != PATH_GRAVEL
                      ? fade_out(0.0, 1.6, spot.other_edge_m - spot.edge_m)
                      : 0.0;
    top.albedo = mix(top.albedo, 0.9 * mix(GRAVEL_DUST, bed, 0.3), spilt);
    top.slope *= 1.0 - 0.6 * spilt;
    stones.color = mix(stones.color, GRAVEL, spilt);
    float outer = smoothstep(-0.3, 0.25, spot.edge_m + 0.1 * noise.yard.w + 0.05 * noise.tuft.x) * worn.order *
                  legible(2.0, spot.blur_m.y);
    top.albedo = mix(top.albedo, 0.8 * bed, 0.7 * outer);
    stones.loose = mix(stones.loose, 0.4, spilt) * (1.0 - 0.75 * outer);
    if (spot.half_width_m >= PATH_ONE_LANE_M && spot.blur_m.x < 1.2) {
        stones.loose *= 1.0 - sink_potholes(top, spot, worn, noise);
        print_treads(top, spot, worn, worn.order * stones.softness);
    }
    strew_pebbles(top, here, spot, worn, stones.loose, stones.bedded, stones.color);
    return top;
}

#endif
