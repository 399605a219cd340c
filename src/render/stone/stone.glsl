// Scree, sand, rock and old snow: what shows where the ground is too steep, too dry or too cold for turf.
#ifndef WLK_RENDER_STONE_STONE_GLSL
#define WLK_RENDER_STONE_STONE_GLSL

#include "render/stone/cliff.glsl"
#include "render/stone/sand.glsl"
#include "render/stone/scree.glsl"

const vec3 OLD_SNOW = vec3(0.76, 0.78, 0.81);
const vec3 GRIME = vec3(0.38, 0.37, 0.35);

// Sand fills the hollows of what it meets, and leaves the tufts standing.
void add_sand(inout surface land, site here, mottling noise) {
    bare_layer sand = sand_at(here, noise);
    sand.share = edge(here.sand - 0.5 - 0.08 * noise.yard.x - 0.06 * noise.tuft.x, 0.05, here.footprint_m) *
                 smoothstep(0.0, 0.15, here.sand);
    lay(land, sand);
    land.bump_m *= 1.0 - sand.share;
    land.sand += sand.share;
}

// In a moist climate, below the tree line, turf takes patches of a cliff, and most of all its hollows.
float mossiness(site here, mottling noise, vec4 gully, vec4 crag) {
    float patches = 0.35 * noise.field.x + 0.6 * noise.country.y - 0.25 * crag.z + 0.6 * gully.w - 0.3 * gully.z +
                    0.15 * noise.yard.x;
    return saturate(2.0 * (0.8 - ground.aridity)) * (1.0 - here.alpine) * smoothstep(-0.4, 1.0, patches);
}

void add_stone(inout surface land, site here, mottling noise, vec4 gully) {
    bare_layer cliff;
    cliff.share = 0.0;
    if (here.rock > 0.0) {
        vec4 crag = -creases(CRAG_TILE, here.near_place, here.footprint_m);
        float mossy = mossiness(here, noise, gully, crag);
        cliff = cliff_at(here, noise, gully, crag, mossy);
        land.bump_m += 4.0 * cliff.share * crag.z;
        here.scree *= 1.0 - mossy * smoothstep(0.1, 0.5, here.rock);
    }
    if (cliff.share < 1.0 && here.scree > 0.0 && here.sand < 1.0) {
        add_scree(land, here, noise, gully);
    }
    if (cliff.share < 1.0 && here.sand > 0.0) {
        add_sand(land, here, noise);
    }
    if (cliff.share > 0.0) {
        lay(land, cliff);
        land.rock = cliff.share;
    }
}

void add_snow(inout surface land, site here, mottling noise, vec4 gully) {
    float drift =
        0.05 * noise.field.w - 0.1 * gully.z + 0.02 * noise.yard.x - 0.22 * max(length(land.slope) - 0.9, 0.0);
    float dirt = saturate(0.15 + 0.07 * noise.yard.y + 0.05 * noise.tuft.y + 0.05 * noise.field.y) *
                 fade_out(0.5, 1.1, here.cover.w);
    float snow = edge(here.cover.w - 0.5 + drift, 0.02, 0.3 * here.footprint_m) * smoothstep(0.0, 0.2, here.cover.w) *
                 land.snow_kept;
    land.albedo = mix(land.albedo, mix(OLD_SNOW, GRIME, dirt), snow);
    land.slope =
        mix(land.slope, here.slope + 0.05 * gully.xy + 0.06 * noise.yard.zw + 0.1 * noise.tuft.xw, 0.85 * snow);
    land.open = mix(land.open, 1.0, snow);
    land.turf *= 1.0 - snow;
    land.icy = snow;
    land.sunlit = mix(land.sunlit, 1.0, snow);
}

#endif
