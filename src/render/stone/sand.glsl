// Sand: rippled by the wind, but for the slip faces, down which it flows.
#ifndef WLK_RENDER_STONE_SAND_GLSL
#define WLK_RENDER_STONE_SAND_GLSL

#include "render/stone/blocks.h"
#include "render/stone/layer.glsl"

const vec2 PREVAILING = vec2(0.9397, -0.342); // as the dunes were built
const vec3 WINNOWED = vec3(0.78, 0.83, 0.93);
const vec3 LAG_TINT = vec3(0.82, 0.86, 0.95);
const float WINDWARD_SHARE = 0.7;  // of a ripple's length
const float RIPPLE_HEIGHT = 0.085; // over its length
const tiling FORK_TILES[2] = {tiling(vec2(2, 1), 16.0), tiling(vec2(4, -3), 32.0)};
const tiling SAND_GRAIN_TILE = tiling(vec2(3, 2), 1.0);

// From 0 in the round trough to 1 on the sharp crest; and its slope.
vec2 ripple_profile(float phase) {
    float at = fract(phase);
    bool is_windward = at < WINDWARD_SHARE;
    float run = is_windward ? WINDWARD_SHARE : WINDWARD_SHARE - 1.0;
    float up = (is_windward ? at : at - 1.0) / run;
    return vec2(up * up * (1.4 - 0.4 * up), up * (2.8 - 1.2 * up) / run);
}

// The angle of a smooth field of vectors is added to the phase. It gains a turn round each of the field's zeros, so a
// crest forks there. `size` is a power of two, so that all repeats with the place.
void add_ripples(inout bare_layer sand, site here, mottling noise, float size, float strength) {
    const float RIPPLES_PER_M = 8.0;
    const float SWING_M = 1.3; // which spreads, crowds and turns them
    float eye_drift = dot(drift_over(here.slope, here.to_eye, 0.01), stone.downwind);
    float across_m =
        pixel_size_m(length(here.point)) * sqrt(1.0 + eye_drift * eye_drift); // of the pixel, across the crests
    float per_m = RIPPLES_PER_M / size;
    float shown = fade_out(0.2, 0.55, across_m * per_m);
    float sun_drift = dot(drift_over(here.slope, world.light_direction, 0.03), stone.downwind);
    float sunlit = 1.0;
    if (shown * strength > 0.0) {
        vec2 place = (here.near_place + SWING_M * noise.field.xy) / size;
        float blur_m = clamp(2.0 * here.footprint_m / size, 0.03, 0.2);
        vec2 field = vec2(creases(FORK_TILES[0], place, blur_m).w, creases(FORK_TILES[1], place, blur_m).w);
        float phase = dot(place, round(stone.downwind * 64.0 * RIPPLES_PER_M) / 64.0) +
                      atan(field.y, field.x + 1e-6) / (2.0 * PI) + 0.12 * (field.x - field.y) +
                      (0.1 * noise.yard.z + 0.012 * noise.tuft.x) / size;
        float height = shown * strength * smoothstep(0.0, 0.5, length(field)) *
                       clamp(0.85 + 0.22 * noise.yard.w + 0.1 * noise.tuft.z, 0.3, 1.3);
        vec2 profile = ripple_profile(phase);
        // Once they are small only their fundamental is left, which does not alias. The largest have no brink.
        float rounded = max(smoothstep(0.08, 0.25, across_m * per_m), saturate(size / 16.0 - 0.1));
        profile.y = mix(profile.y, 2.4 * cos(2.0 * PI * (phase - 0.35)), rounded);
        sand.slope += height * RIPPLE_HEIGHT * profile.y * stone.downwind;
        sand.albedo *= 1.0 + 0.12 * height * (profile.x - 0.37); // fine, dark grains settle in the troughs
        float to_crest = fract(sign(sun_drift) * (WINDWARD_SHARE - phase));
        float clearance = to_crest / max(abs(sun_drift), 0.1) - height * RIPPLE_HEIGHT * (1.0 - profile.x);
        sunlit = mix(smoothstep(-0.02, 0.0, clearance), 1.0, rounded);
    }
    sand.sunlit *= sunlit;
}

bare_layer sand_at(site here, mottling noise) {
    const float FLOW_TILE_M = 22.0;
    float slipping = smoothstep(0.4, 0.52, length(here.slope));
    vec4 grain = tile_texel(ground_mottle, SAND_GRAIN_TILE, here.near_place, here.footprint_m);
    bare_layer sand = bare_layer(stone.sand, here.slope, 1.0, 1.0, 1.0);
    sand.albedo *=
        exp(vec3(0.035, 0.045, 0.06) * (noise.country.x + 0.7 * noise.field.x) + 0.02 * noise.yard.x + 0.06 * grain.x);
    // The wind winnows the level sand, and leaves streaks of coarse, dark grains.
    vec2 windwise = vec2(0.2 * dot(here.place, PREVAILING), dot(here.place, vec2(-PREVAILING.y, PREVAILING.x)));
    vec4 streaks = tile_texel(ground_mottle, YARD_TILE, windwise + 3.0 * noise.field.xy, here.footprint_m);
    float above_floor = (here.height_m - ground.lowest_m) / max(ground.relief_m, 1.0);
    float on_floor = fade_out(0.02, 0.07, length(here.slope)) * fade_out(0.1, 0.4, above_floor);
    float winnowed =
        smoothstep(-0.5, 1.8, 0.6 * streaks.x + 0.7 * noise.field.z - 2.5 * length(here.slope) + 1.2 * on_floor);
    sand.albedo *= mix(vec3(1.0), WINNOWED * (1.0 + 0.1 * grain.y + 0.05 * noise.tuft.y), winnowed);
    // Where it has taken all the sand, a lag of gravel is left.
    float lag = fade_out(0.71, 0.81, here.sand + 0.012 * streaks.x + 0.01 * noise.yard.x);
    sand.albedo *= mix(vec3(1.0), LAG_TINT * exp(0.3 * grain.y + 0.1 * noise.tuft.y + 0.06 * streaks.y), lag);
    sand.slope += lag * (0.15 * grain.zw + 0.04 * noise.tuft.xw);
    sand.slope += 0.008 * (1.0 - slipping) * streaks.zw;
    sand.slope += 0.008 * noise.field.zw + 0.004 * noise.yard.zw + 0.025 * grain.zw;
    // Ripples, and in patches of gentle ground megaripples and the beginnings of dunes.
    float gentle = fade_out(0.15, 0.4, length(here.slope));
    vec3 strengths =
        stone.rippled * (1.0 - lag) * (1.0 - slipping) *
        vec3(smoothstep(-2.2, 0.3, noise.field.y + 0.4 * noise.yard.y),
             0.55 * gentle * smoothstep(-0.4, 1.2, noise.field.z), 0.3 * gentle * smoothstep(-0.8, 1.2, noise.field.w));
    for (float size = 1.0; strengths != vec3(0.0); size *= 8.0, strengths = vec3(strengths.yz, 0.0)) {
        add_ripples(sand, here, noise, size, strengths.x);
    }
    if (slipping > 0.0) {
        here.hill_slope = here.slope;
        vec4 flow = slipping * gullies(here, here.place, FLOW_TILE_M);
        sand.slope += 0.04 * flow.xy;
        sand.albedo *= exp(0.07 * flow.z + 0.03 * slipping);
    }
    return sand;
}

#endif
