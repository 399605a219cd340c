// Paths, over whatever they cross.
#ifndef WLK_RENDER_PATHS_PATH_GLSL
#define WLK_RENDER_PATHS_PATH_GLSL

#include "render/paths/setts.glsl"
#include "render/paths/unpaved.glsl"
#ifdef WEATHERED
#include "render/surfaces/state.glsl"
#endif

const vec3 DRY_EARTH = vec3(0.27, 0.232, 0.158);
const vec3 MOIST_EARTH = vec3(0.185, 0.156, 0.1);
const vec3 DUSTY_GRASS = vec3(0.15, 0.145, 0.075);
const float PATH_SNOW_KEPT = 0.1, TRACK_SNOW_KEPT = 0.65;
const float HALF_WHEEL_LINE_M = 0.33;
const tiling PATH_GRIT_TILE = tiling(vec2(3, 1), 1.0);

float snow_kept_by(path_spot spot) {
    return spot.kind == PATH_SNOW_TRACK ? TRACK_SNOW_KEPT : PATH_SNOW_KEPT;
}

// Of the snow beside the path, above that on it.
float snow_bank_m(path_spot spot) {
#ifdef WEATHERED
    wlk_weathering weather = weathering_now();
    return min(weather.snow_depth_m * weather.snow_cover * (1.0 - snow_kept_by(spot)), 0.2);
#else
    return 0.0;
#endif
}

// The cross-section, with the depths of its ruts and of the snow's bank.
float sunk_m(float out_m, float half_width_m, vec2 depths_m) {
    return path_dish_m(out_m, half_width_m) + depths_m.x * path_in_rut(from_rut_m(abs(out_m), half_width_m)) +
           depths_m.y * path_coverage(out_m - half_width_m);
}

// Where two paths meet, traffic cuts the corner.
float filleted_edge_m(path_spot spot) {
    float radius_m = min(spot.half_width_m, 1.5);
    float near = saturate(1.0 - abs(spot.other_edge_m - spot.edge_m) / radius_m);
    return min(spot.edge_m, spot.other_edge_m) - (spot.kind == PATH_STONE ? 0.0 : 0.3 * radius_m * near * near);
}

// The share of the pixel within `margin_m` of the edge. A path thinner than the pixel keeps its area.
float share_within(path_spot spot, float edge_m, float margin_m, float soft_m) {
    float width_m = soft_m + 0.7 * spot.blur_m.y;
    return smoothstep(-width_m, width_m, margin_m - edge_m) -
           smoothstep(-width_m, width_m, -margin_m - edge_m - 2.0 * spot.half_width_m);
}

wear wear_at(site here, path_spot spot, mottling noise) {
    wear worn;
    worn.order = smoothstep(-0.1, 0.9, spot.other_edge_m - spot.edge_m) *
                 mix(0.3, 1.0, smoothstep(-0.3, 1.5, spot.other_edge_m));
    worn.bands = worn.order * streaks_at(spot, vec2(128.0, 16.0), 0.0);
    worn.streaks = worn.order * streaks_at(spot, vec2(64.0, 2.0), 0.012 * worn.bands.w);
    worn.grit = tile_texel(ground_mottle, PATH_GRIT_TILE, here.near_place + 0.01 * noise.tuft.xy, here.footprint_m);
    worn.jostle_m = 0.03 * tile_texel(ground_mottle, TUFT_TILE, here.near_place, 0.08).xy;
    worn.out_m =
        abs(spot.across_m) + 0.03 * worn.bands.y + 0.022 * noise.yard.x + 0.014 * noise.tuft.w + 0.005 * worn.grit.y;
    worn.from_rut_m = from_rut_m(worn.out_m, spot.half_width_m);
    float half_m = HALF_WHEEL_LINE_M + 0.06 * worn.bands.z + 0.04 * worn.streaks.w + 0.03 * noise.field.y,
          soft_m = 0.26 + 0.4 * spot.blur_m.y;
    worn.wheeled = fade_out(half_m - soft_m, half_m + soft_m, abs(worn.from_rut_m));
    worn.wheeled = mix(0.55, worn.wheeled, worn.order * legible(1.6, spot.blur_m.y));
    float run = max(length(world.light_direction.xz), 1e-3);
    vec2 sun = world.light_direction.xz / run;
    worn.sun = vec3(dot(sun, along_of(spot)), dot(sun, spot.across),
                    max(world.light_direction.y / run - dot(here.slope, sun), 0.02));
    return worn;
}

// The dish and the ruts: their slope across the path, and the share of the sun that their walls leave.
vec2 relief_at(path_spot spot, wear worn, float edge_m) {
    vec2 depths_m = vec2(spot.rut_depth_m * worn.order * saturate(0.8 + 0.15 * worn.bands.x + 0.15 * worn.bands.w),
                         snow_bank_m(spot));
    float side = sign(spot.across_m), step_m = 0.02 + 0.5 * spot.blur_m.y;
    float out_m = worn.out_m + (edge_m - spot.edge_m) * smoothstep(-0.5, 0.0, spot.edge_m);
    float inner_m = sunk_m(out_m - step_m, spot.half_width_m, depths_m);
    float outer_m = sunk_m(out_m + step_m, spot.half_width_m, depths_m);
    float horizon = -1.0;
    for (float run_m = 0.1; run_m < 1.0; run_m *= 2.8) {
        float wall_m = 0.5 * (inner_m + outer_m) -
                       sunk_m(abs(out_m + side * sign(worn.sun.y) * run_m), spot.half_width_m, depths_m);
        horizon = max(horizon, wall_m * abs(worn.sun.y) / run_m);
    }
    float shaded = smoothstep(0.7, 1.2, horizon / worn.sun.z) * legible(1.0, spot.blur_m.y);
    return vec2(side * (inner_m - outer_m) / (2.0 * step_m), 1.0 - 0.9 * shaded);
}

// What is left lies in streaks: least in the wheel lines, and most between them.
float snow_left(path_spot spot, wear worn, mottling noise) {
    float lines = spot.half_width_m < PATH_ONE_LANE_M ? 1.0 : (spot.half_width_m < PATH_TWO_LANES_M ? 2.0 : 4.0);
    float mean_wheeled = min(lines * HALF_WHEEL_LINE_M / spot.half_width_m, 0.85);
    float spared = 2.0 * (mean_wheeled - worn.wheeled) * worn.order * legible(1.6, spot.blur_m.y) +
                   0.35 * worn.streaks.x + 0.15 * worn.bands.y + 0.2 * noise.tuft.y + 0.25 * worn.grit.z;
    if (spot.kind == PATH_SNOW_TRACK) {
        return saturate(TRACK_SNOW_KEPT + 0.16 * spared);
    }
    // Close by it is in patches: the noise passes this level in about that share of the ground.
    float share = PATH_SNOW_KEPT * max(1.0 + spared, 0.01), level = 0.57 * log(1.0 / share - 1.0);
    float patches =
        smoothstep(level - 0.5, level + 0.5, 0.75 * noise.tuft.w + 0.45 * worn.streaks.y + 0.4 * worn.grit.y);
    return mix(share, patches, 0.8 * legible(0.08, spot.blur_m.y));
}

void lay_path(inout surface land, site here, mottling noise, path_spot spot, float edge_m, float share) {
    float bare = saturate(land.sand + land.rock + land.scree);
    vec3 bed = mix(mix(DRY_EARTH, MOIST_EARTH, smoothstep(0.3, 0.9, land.lushness)), land.albedo, bare);
    wear worn = wear_at(here, spot, noise);
    paving top;
    if (spot.kind == PATH_STONE) {
        top = setts_at(here, spot, worn, noise, bed);
    } else {
        top = unpaved_at(here, spot, worn, noise, bed, 1.0 - land.sand);
    }
    top.albedo = mix(top.albedo, 0.85 * bed, 0.4 * land.sand); // sand drifts over everything
    vec2 relief = relief_at(spot, worn, edge_m);
    float dished = share_within(spot, edge_m, PATH_VERGE_M, 0.05);
    // A small facet that is turned from a low sun is still lit by its neighbours.
    float turned = dot(top.slope, worn.sun.xy) / worn.sun.z;
    top.slope -= max(turned - 0.5, 0.0) * 0.7 * worn.sun.z * worn.sun.xy;
    vec2 slope = here.slope + top.slope.x * along_of(spot) + top.slope.y * spot.across;
    float rut = min(spot.rut_depth_m / 0.04, 1.3) * worn.order * path_in_rut(worn.from_rut_m);
    top.grass *= 1.0 - saturate(4.0 * snow_bank_m(spot));
    float covered = share * (1.0 - top.grass * land.turf);
    land.albedo = mix(land.albedo, top.albedo, covered);
    land.slope = mix(land.slope, slope, covered) + dished * relief.x * spot.across;
    land.open = mix(land.open, top.open * (1.0 - 0.08 * rut), covered);
    land.sunlit = mix(land.sunlit, top.sunlit, covered) * mix(1.0, relief.y, dished);
    float hollow = mix(0.35, rut, legible(1.6, spot.blur_m.y)) + top.hollow;
    land.rut = mix(land.rut, saturate(hollow), covered);
    land.drained = covered * saturate((spot.kind == PATH_STONE ? 0.1 : 0.7) - 1.2 * hollow);
    land.trough = mix(land.trough, saturate(2.0 * hollow - 1.0), share);
    land.stature *= 1.0 - saturate(20.0 * snow_bank_m(spot)) * dished;
    land.path = mix(covered, share, 0.25); // a crown of grass counts for little
    land.trodden = land.turf * land.path;
    land.turf -= land.trodden;
    land.soil = mix(land.soil, 1.0, covered);
    land.bare_m.x = crown_m(spot, worn, noise);

    land.snow_kept = mix(1.0, snow_left(spot, worn, noise), share);
}

void add_path(inout surface land, site here, mottling noise) {
    land.trodden = land.drained = 0.0;
    land.across = vec3(0.0);
    land.bare_m = vec2(1.0, -1.0);
    if (chart_rows[0].x == 0u) {
        return;
    }
    float ragged_m = 0.055 * noise.tuft.x + 0.06 * noise.yard.x + 0.025 * noise.field.w;
    path_spot spot = find_path(here, ragged_m);
    if (spot.edge_m == NO_PATH_M) {
        return;
    }
    bool is_built = spot.kind == PATH_STONE;
    float edge_m =
        filleted_edge_m(spot) + (is_built ? 0.45 : 1.0) * min(0.45 + 0.7 * spot.half_width_m, 1.3) * ragged_m;
    float cleared = share_within(spot, edge_m, 3.0, 0.5);
    float trodden = share_within(spot, edge_m + 0.25 * noise.yard.z + 0.2 * noise.field.x, 0.55, 0.6);
    land.cleared = max(land.cleared, cleared);
    land.across = vec3(spot.across, spot.across_m);
    land.bare_m =
        vec2(0.0, abs(spot.across_m) - filleted_edge_m(spot) + (is_built ? 0.08 : -0.03 - 0.05 * noise.yard.x));
    land.bare_m.y += 2.0 * fade_out(-0.4, 0.3, spot.other_edge_m); // its verge does not run on across another path
    land.scrub *= 1.0 - share_within(spot, edge_m, 1.3, 0.3);
    float dusty = (is_built ? 0.15 : 0.45) * trodden * land.turf;
    land.albedo = mix(land.albedo, DUSTY_GRASS, dusty);
    land.grass = mix(land.grass, DUSTY_GRASS, 0.7 * dusty);
    if (edge_m < PATH_VERGE_M + 0.05 + 0.7 * spot.blur_m.y) {
        float soft_m = is_built ? 0.015 : mix(0.2, 0.06, land.turf);
        lay_path(land, here, noise, spot, edge_m, share_within(spot, edge_m, 0.5 * PATH_VERGE_M, soft_m));
    }
}

#endif
