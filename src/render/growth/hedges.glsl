// Hedges: ragged walls along the edges of the pixel's own field.
#ifndef WLK_RENDER_GROWTH_HEDGES_GLSL
#define WLK_RENDER_GROWTH_HEDGES_GLSL

#include "render/growth/plants.glsl"

const float HEDGE_HEIGHT_M = 2.6, HEDGE_HALF_M = 1.3;

// What a ray from the ground meets of them. Near the eye they sink, like the trees, and shrubs stand for them.
foliage trace_hedges(site here, surface land, stand plants, vec3 direction, float pixel_m) {
    float scale = plants.room;
    vec2 way = normalize(direction.xz + 1e-6), sense = sign(way);
    vec2 runs_m = runs_to_hedge_m(land, way, HEDGE_HALF_M * scale);
    float run_m = land.hedge_m < HEDGE_HALF_M * scale ? 0.0 : min(runs_m.x, runs_m.y);
    float level = length(direction.xz), rise = max(direction.y - dot(here.grid_slope, direction.xz), 0.02);
    if (run_m * rise > 2.0 * HEDGE_HEIGHT_M * level + pixel_m) {
        return NO_FOLIAGE;
    }
    vec2 root = here.near_place + run_m * way;
    vec4 stretch = tile_texel(ground_mottle, FIELD_TILE, root, pixel_m);
    // Seen aslant, a hedge's bushes crowd together. They are flattened as much, or they would look like a paling.
    vec2 face = runs_m.x < runs_m.y ? vec2(sense.x, 0.0) : vec2(0.0, sense.y);
    float aslant = 1.0 / max(dot(face, way), 0.25);
    vec2 on_face = root + 1.3 * run_m * rise * aslant * face;
    vec4 bush = tile_texel(ground_mottle, YARD_TILE, on_face, pixel_m) + 0.8 * clumps_at(on_face, pixel_m);
    float grown = smoothstep(-1.3, -0.7, stretch.x + 0.25 * bush.w) * scale;
    float top_m = HEDGE_HEIGHT_M * grown * max(1.0 + 0.2 * stretch.y + 0.2 * bush.x, 0.3) * level + 1e-3;
    float share = saturate(1.0 + (top_m - run_m * rise) / pixel_m) *
                  min((top_m + 2.0 * HEDGE_HALF_M * grown * rise) / pixel_m, 1.0) * min(3.0 * grown, 1.0);
    float height = mix(saturate(run_m * rise / top_m), 0.7, max(saturate(pixel_m / top_m), rise * rise));
    vec3 normal = vec3(face.x, 0.0, face.y) * (1.0 - height) + vec3(0.3 * bush.y, 0.2 + height, 0.3 * bush.z);
    float light = (0.34 + 0.52 * height) * exp(0.25 * bush.x + 0.15 * stretch.z);
    return foliage(share, share * normal, share * height,
                   share * light * leaf_albedo(plants, 1.0, vec2(saturate(0.3 + 0.2 * stretch.w))), share * run_m);
}

#endif
