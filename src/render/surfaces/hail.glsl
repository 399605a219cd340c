// Hailstones that lie on level things.
#ifndef WLK_RENDER_SURFACES_HAIL_GLSL
#define WLK_RENDER_SURFACES_HAIL_GLSL

#include "render/surfaces/state.glsl"

const float HAIL_ALBEDO = 0.72; // of wet, clouded ice

// The share of a pixel that stones hide, and how bright they are, from dark beneath to 1 on top. `layers` is their
// outlines over the area that they lie on.
vec2 lying_hail(wlk_spot spot, vec3 to_eye, float pixel_m, float layers) {
    const float CELL_M = 1.0 / 64.0, STONE_SHARE = 0.33, MEAN_SHADE = 0.85; // of a cell
    const float FULLEST = 0.2;                                              // more would show the grid
    const int TAPS = 4;
    // They roll into hollows, and in under an edge.
    vec3 fine = wlk_surface_noise(spot, 16.0);
    float heaped = wlk_surface_noise(spot, 1.0).x + 0.7 * wlk_surface_noise(spot, 4.0).x + 0.5 * fine.x;
    layers *= spot.open * smoothstep(0.75, 0.97, spot.normal.y) * (0.6 * exp(-3.4 * heaped) + spot.drip);
    float rise = max(to_eye.y, 1.0 / float(TAPS));
    vec2 mean = vec2(1.0 - exp(-layers / rise), MEAN_SHADE);
    float distinct = saturate(2.0 - 2.5 * pixel_m / CELL_M);
    if (distinct * layers == 0.0) {
        return mean;
    }
    // In cells, about where the ray passes the stones' middles. The noise bends their rows.
    vec2 toward = normalize(to_eye.xz + 1e-6), middle = spot.place.xz / CELL_M + 0.7 * fine.zy,
         found = vec2(0.0, MEAN_SHADE);
    for (int i = 0; i < TAPS; i++) {
        vec2 cell = floor(middle + toward * ((float(i) - 1.5) * 0.2 / rise));
        vec4 dice = wlk_dice(cell, 7u);
        float radius = 0.24 + 0.17 * dice.z;
        vec2 off = middle - cell - mix(vec2(radius), vec2(1.0 - radius), dice.xy);
        float above = -rise * dot(off, toward), aside = off.x * toward.y - off.y * toward.x;
        float hidden = dice.w * STONE_SHARE < min(layers, FULLEST)
                           ? saturate((radius - length(vec2(above, aside))) * CELL_M / pixel_m + 0.5)
                           : 0.0;
        found = hidden > found.x ? vec2(hidden, MEAN_SHADE + 0.3 * above / radius) : found;
    }
    // A heap has more beneath those.
    found.x = 1.0 - (1.0 - found.x) * exp(min(FULLEST - layers, 0.0) / rise);
    return mix(mean, found, distinct);
}

#endif
