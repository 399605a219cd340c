// The colour and the fine relief of the bare ground. Turf is laid first, and fields, stone and snow over it.
#ifndef WLK_RENDER_GROUND_MATERIAL_GLSL
#define WLK_RENDER_GROUND_MATERIAL_GLSL

#include "render/growth/farmland.glsl"
#include "render/growth/turf.glsl"
#include "render/paths/path.glsl"
#include "render/stone/grade.glsl"
#include "render/stone/stone.glsl"
#include "render/textures/textures.glsl"

// What the materials are laid by.
struct groundwork {
    vec4 gully;
    vec3 soil;
};

// The lie of the land, and what may grow on it.
surface plan_surface(site here, mottling noise, out groundwork work) {
    const float GULLY_TILE_M = 1100.0;
    const float FAN_TILE_M = 5200.0; // for the old and new lobes of a slope of gravel
    float steepness = length(here.hill_slope);
    float sloping = smoothstep(0.004, 0.03, steepness);
    vec4 gully = vec4(0.0);
    float fan = 0.0;
    if (sloping > 0.0) {
        gully = sloping * gullies(here, here.place + 4.0 * noise.field.xy, GULLY_TILE_M);
    }
    if (sloping > 0.0 && ground.aridity > 0.4) {
        fan = sloping * saturate(5.0 * ground.aridity - 2.0) *
              gullies(here, here.place + 60.0 * noise.country.xy, FAN_TILE_M).z;
    }
    float cut = mix(0.03, 0.3, smoothstep(0.1, 0.8, steepness));
    surface land;
    land.trough = fade_out(-1.1, -0.35, gully.z);
    land.slope = here.slope + cut * gully.xy + 0.015 * noise.field.zw + 0.05 * noise.yard.zw + 0.15 * noise.tuft.xw;
    land.bump_m = 20.0 * cut * gully.z;
    land.open = 1.0 - cut * land.trough;
    land.turf = land.roughness = land.snow_kept = land.sunlit = 1.0;
    land.rock = land.scree = land.sand = land.path = land.run_m = 0.0;
    land.farmed = land.cleared = land.rut = land.icy = 0.0;
    land.sown = land.farming = land.hedged = land.hedge_m = 0.0;
    land.field = vec4(0.0);
    land.field_offset_m = vec2(0.0);
    plan_turf(land, here, noise, gully, fan);
    vec3 soil = soil_albedo(land, noise);
    plan_farmland(land, soil, here, noise);
    land.ribbed = gully.z;
    work = groundwork(gully, soil);
    return land;
}

// Snow that has `buried` the ground leaves only its paths to be worked out.
void lay_materials(inout surface land, site here, mottling noise, groundwork work, bool buried) {
    if (buried) {
        land.albedo = work.soil;
        land.soil = 0.0;
    } else {
        lay_floor(land, here, noise, clumps_at(here.near_place, here.footprint_m), work.soil);
        add_stone(land, here, noise, work.gully);
        vec3 untextured = land.albedo;
        add_textures(land, here);
        land.grass *= land.albedo / max(untextured, 1e-4);
    }
    add_path(land, here, noise);
    add_snow(land, here, noise, work.gully);
    land.roughness = mix(land.roughness, 1.0, max(land.path, land.icy));
    land.turf = min(land.turf, 1.0 - max(max(land.sand, land.path), max(land.scree, land.rock)));
}

#endif
