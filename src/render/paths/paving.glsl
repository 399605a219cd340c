// What the kinds of path have in common.
#ifndef WLK_RENDER_PATHS_PAVING_GLSL
#define WLK_RENDER_PATHS_PAVING_GLSL

#include "ground/paths/section.h"
#include "render/paths/find.glsl"

// The top of a path.
struct paving {
    vec3 albedo;
    vec2 slope; // along the path and across it
    float open, sunlit;
    float grass;  // the share that turf has kept or taken back
    float hollow; // how readily water stands
};

// What traffic has done at a spot.
struct wear {
    vec4 streaks;  // noise drawn out along the path: 30 cm to 2 cm across it
    vec4 bands;    // likewise, 2 m to 12 cm
    vec4 grit;     // 4 cm to 2 mm
    vec2 jostle_m; // smooth noise, which bends the stones' rows
    float out_m;   // from the centre line, as the wheels have wandered
    float from_rut_m;
    float wheeled; // 1 where they run
    float order;   // 0 in a junction, where they run everywhere
    vec3 sun;      // along, across, and its climb for each metre over the ground
};

vec2 along_of(path_spot spot) {
    return vec2(spot.across.y, -spot.across.x);
}

float from_rut_m(float out_m, float half_width_m) {
    return path_from_rut_m(out_m, path_lane_m(half_width_m), path_half_gauge_m(half_width_m));
}

// 1 while a pixel can show something of this size.
float legible(float size_m, float blur_m) {
    return fade_out(0.25 * size_m, 0.8 * size_m, blur_m);
}

// The tile's sides must be powers of two.
vec4 streaks_at(path_spot spot, vec2 tile_m, float shift) {
    vec2 blur = spot.blur_m / tile_m;
    vec2 uv = vec2(spot.along_m, spot.across_m) / tile_m;
    return textureLod(ground_mottle, uv + vec2(0.0, shift), log2(0.7 * max(blur.x, blur.y) * float(NOISE_TEXELS)));
}

// Four random numbers for a cell of a lattice along the path.
vec4 dice_along(float cell, float cell_m, int lane) {
    return unpackUnorm4x8(chart_hash(int(mod(cell, round(CHART_ALONG_PERIOD_M / cell_m))), lane));
}

#endif
