// The water's small slopes: the wind's ripples, the flow's, the rain's rings, and foam.
#ifndef WLK_RENDER_WATER_RIPPLES_GLSL
#define WLK_RENDER_WATER_RIPPLES_GLSL

#include "render/water/noise.glsl"
#include "welkin/surfaces.glsl"

// What a pixel holds of the surface.
struct facets {
    vec2 slope;
    float variance; // of the slope that is too fine to see, along one axis
    float foam;
    float swirl; // noise that the flow carries
};

// A point of the surface.
struct water_patch {
    vec2 place; // less a multiple of NEAR_PERIOD_M
    float footprint_m;
    vec2 velocity_ms;
    float depth_m;
    float churn; // see water_form
};

const float STILL_MS = 0.006, RUNNING_MS = 0.036; // between these the flow begins to carry the ripples
const float LEAST_FOAM = 0.002;

const vec2 FINE_TURN = vec2(round(NEAR_PERIOD_M / FINE_TILE_M), 0.0);
const vec2 BROAD_TURN = vec2(round(NEAR_PERIOD_M / BROAD_TILE_M), 0.0);
const vec2 SWELL_TURN = vec2(83.0, 19.0);

// The share of a tile's variance that is left at a mip level, and the share of its slope that is not faded out.
vec2 kept_at(vec2 turn, float footprint_m, out float level) {
    const float OCTAVES = log2(RIPPLE_SHORTEST / RIPPLE_LONGEST),
                WHOLE = log2(RIPPLE_HELD * RIPPLE_TEXELS / RIPPLE_SHORTEST);
    const float LAST = float(RIPPLE_LEVELS - 1);
    level = level_of(turn, RIPPLE_TEXELS, footprint_m);
    float fade = saturate(1.0 - 0.7 * (level - LAST));
    return vec2(saturate(1.0 - (min(level, LAST) - WHOLE) / OCTAVES) * fade * fade, fade);
}

// `deviations` are those of the slope in the fine ripples, the broad ones and the swell.
facets ripples_at(vec2 place, float footprint_m, vec3 deviations) {
    vec3 levels;
    vec2 fine = kept_at(FINE_TURN, footprint_m, levels.x), broad = kept_at(BROAD_TURN, footprint_m, levels.y);
    vec2 swell = kept_at(SWELL_TURN, footprint_m, levels.z);
    facets sum = facets(vec2(0.0), dot(deviations * deviations, 1.0 - vec3(fine.x, broad.x, swell.x)), 0.0, 0.0);
    if (swell.y > 0.0) {
        vec2 slope = textureLod(water_ripples, tiled(place, SWELL_TURN), levels.z).zw;
        sum.slope += deviations.z * swell.y * slope;
    }
    if (broad.y > 0.0) {
        sum.slope += deviations.y * broad.y * textureLod(water_ripples, tiled(place, BROAD_TURN), levels.y).zw;
    }
    if (fine.y > 0.0) {
        sum.slope += deviations.x * fine.y * textureLod(water_ripples, tiled(place, FINE_TURN), levels.x).xy;
    }
    return sum;
}

// The slope's variance grows with the wind (Cox and Munk 1954), once that is strong enough to raise ripples at all. So
// gusts and slicks lay them in patches. Shallows have no room for the longer waves.
vec3 blown_deviations(water_patch here, float gust) {
    const float VARIANCE_PER_MS = 0.0018, CALM = 0.003;
    float wind_ms = water_view.wind_ms * max(1.0 + 0.3 * gust, 0.2) * mix(0.7, 1.0, smoothstep(0.0, 3.0, here.depth_m));
    float ruffled = smoothstep(2.0, 3.3, wind_ms), room = smoothstep(-0.3, 2.0, here.depth_m);
    float grown = sqrt(VARIANCE_PER_MS * water_view.wind_ms) * smoothstep(0.0, 6.5, water_view.wind_ms);
    return CALM * vec3(0.3, 1.0, 0.7) + vec3(0.85 * sqrt(VARIANCE_PER_MS * wind_ms) * ruffled,
                                             0.55 * grown * room * (0.6 + 0.4 * ruffled), 0.3 * grown * room * room);
}

vec3 stirred_deviations(water_patch here) {
    float stirred = 0.04 * min(length(here.velocity_ms), 4.0) + 0.45 * sqrt(min(here.churn, 0.15));
    return stirred * vec3(0.45, 0.8, 0.8 * smoothstep(0.0, 1.0, here.depth_m));
}

// From 0 to 1: the share that is white, where the flow spends its power or runs thin and fast.
float froth_of(water_patch here) {
    float speed_ms = length(here.velocity_ms), froude = speed_ms * inversesqrt(9.81 * (here.depth_m + 0.02));
    return 0.3 * here.churn / (here.churn + 0.15) +
           0.07 * smoothstep(0.7, 2.0, froude) * smoothstep(0.3, 1.5, speed_ms) + 0.04 * smoothstep(0.3, 2.0, speed_ms);
}

// Of deviation 1, with thin winding ridges.
float lace_at(vec2 place, float footprint_m, vec4 swirls) {
    vec4 fine = mottle_at(place, vec2(233.0, -89.0), footprint_m);
    fine.xy = 0.8 * fine.xy + 0.65 * mottle_at(place, vec2(1709.0, 611.0), footprint_m).xy;
    return 0.45 * swirls.x + 0.75 * fine.x +
           0.8 * (0.8 * min(abs(fine.z) + abs(swirls.z), 1.0) - abs(0.7 * fine.y + 0.8 * swirls.y));
}

// Noise that distance has smoothed away is made up for by a softer edge.
float foam_of(float share, float lace, float footprint_m) {
    float softness = 0.8 + 0.3 * log2(1.0 + 8.0 * footprint_m);
    float over = lace + 4.5 * sqrt(share) - 3.3;
    // Bubbles cloud the water round the foam, and only its heart is opaque.
    return mix(smoothstep(-softness, softness + 0.6, over), smoothstep(-3.0, 1.0, over), 0.3) * saturate(12.0 * share);
}

// The flow carries two copies of the pattern, each of which goes back while it is not seen (Vlachos 2010). Noise in
// their phase, and weights that keep the variance, leave no pulse.
facets carried_ripples(water_patch here, vec3 blown, float phase, float froth) {
    const float PERIOD_S = 2.0, STREAK_M = 3.5;
    const float SCUM = 0.2; // gathers in lines, where boils meet
    float speed_ms = length(here.velocity_ms), moving = saturate((speed_ms - STILL_MS) / (RUNNING_MS - STILL_MS));
    float turn = fract(water_view.time_s / PERIOD_S + phase), second = moving * abs(2.0 * turn - 1.0);
    vec2 weights = normalize(vec2(1.0 - second, second));
    vec3 stirred = stirred_deviations(here);
    vec2 seams = vec2(0.0);
    bool may_foam = froth > LEAST_FOAM || speed_ms > 0.3;
    facets sum = facets(vec2(0.0), 0.0, 0.0, 0.0);
    for (int copy = 0; copy < 2 && (copy == 0 || moving > 0.0); copy++) {
        float age = fract(turn + 0.5 * float(copy)) - 0.5;
        vec2 place = here.place - here.velocity_ms * (moving * PERIOD_S * age) + float(copy) * vec2(3.3, 5.9);
        vec4 swirls =
            streaks_at(place, vec2(31.0, 12.0), here.footprint_m, STREAK_M * here.velocity_ms / (speed_ms + 0.3));
        if (may_foam) {
            sum.foam += weights[copy] * lace_at(place, here.footprint_m, swirls);
        }
        vec3 boiling = stirred * max(1.0 + 0.45 * swirls.x, 0.2);
        facets one = ripples_at(place, here.footprint_m, sqrt(blown * blown + boiling * boiling));
        sum.slope += weights[copy] * (one.slope + 0.5 * stirred.z * swirls.zw);
        sum.variance += weights[copy] * weights[copy] * one.variance;
        seams += weights[copy] * swirls.wx;
        sum.swirl += weights[copy] * swirls.w * saturate(speed_ms);
    }
    float scum = saturate(1.0 - 2.5 * abs(seams.x)) * smoothstep(-0.5, 1.2, seams.y) * smoothstep(0.3, 1.6, speed_ms);
    sum.foam = may_foam ? foam_of(froth + SCUM * scum, sum.foam, here.footprint_m) : 0.0;
    return sum;
}

// Fast water throws up waves that stand still, with their crests across the flow. Gives their slope, and their height
// in deviations.
vec3 standing_waves(water_patch here) {
    const float STEEPEST = 0.22, CREST_M = 1.6;
    float speed_ms = length(here.velocity_ms);
    float strength = smoothstep(0.7, 3.0, speed_ms) * smoothstep(0.0, 0.4, here.depth_m);
    if (strength == 0.0) {
        return vec3(0.0);
    }
    vec2 way = here.velocity_ms / speed_ms, across_m = CREST_M * vec2(-way.y, way.x);
    float blur_m = max(here.footprint_m, 0.5);
    vec2 before = streaks_at(here.place - 0.5 * way, vec2(67.0, -41.0), blur_m, across_m).xy;
    vec2 after = streaks_at(here.place + 0.5 * way, vec2(67.0, -41.0), blur_m, across_m).xy;
    return strength * vec3(STEEPEST * (after.x - before.x) * way, 0.5 * (before.x + after.x));
}

// Rings that are too small to see still roughen the water.
void add_rain(inout facets surface, water_patch here) {
    wlk_spot spot =
        wlk_spot(vec3(here.place.x, 0.0, here.place.y), vec3(0.0, 1.0, 0.0), here.footprint_m, 1.0, 0.0, 0.0);
    float distinct = wlk_resolved(spot, 24.0);
    if (distinct > 0.0) {
        surface.slope += distinct * wlk_rings(spot, water_view.time_s, water_view.rain_mm_h);
    }
    surface.variance += (1.0 - 0.9 * distinct) * 8e-4 * min(sqrt(water_view.rain_mm_h), 5.0);
}

// `rapids` is from 0 to 1, and `foam` the share that other things have whitened.
facets flowing_facets(water_patch here, vec3 blown, float phase, float rapids, float foam) {
    vec3 standing = standing_waves(here);
    float froth =
        mix(0.2, 1.7, rapids) * (froth_of(here) * exp2(0.7 * standing.z - 0.3) + 0.15 * saturate(standing.z - 0.8));
    facets surface = carried_ripples(here, blown, phase, min(froth + foam, 1.0));
    surface.slope += mix(0.8, 1.7, rapids) * standing.xy;
    return surface;
}

facets facets_at(water_patch here, float foam) {
    const float STILL_CHURN = 1e-5;
    vec4 gusts = mottle_at(here.place, vec2(1.0, 1.0), here.footprint_m, water_view.slow_turns * vec2(1.0, 2.0));
    vec4 eddies =
        mottle_at(here.place, vec2(23.0, -14.0), max(here.footprint_m, 1.0), water_view.slow_turns * vec2(-9.0, 4.0));
    here.place += 0.3 * eddies.zw; // so that the tiles do not repeat
    vec3 blown = blown_deviations(here, gusts.x + 0.3 * eddies.x);
    facets surface;
    if (dot(here.velocity_ms, here.velocity_ms) < STILL_MS * STILL_MS && here.churn < STILL_CHURN &&
        foam < LEAST_FOAM) {
        surface = ripples_at(here.place, here.footprint_m, blown);
    } else {
        // A bed has steps and pools that are finer than its cells, so rapids take turns with smooth reaches.
        surface =
            flowing_facets(here, blown, 0.3 * eddies.y, smoothstep(-0.5, 1.3, 0.85 * gusts.y + 0.5 * eddies.y), foam);
    }
    if (water_view.rain_mm_h > 0.0) {
        add_rain(surface, here);
    }
    return surface;
}

#endif
