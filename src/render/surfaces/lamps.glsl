// The sun, the flash and the host's lamps, on water and on snow.
#ifndef WLK_RENDER_SURFACES_LAMPS_GLSL
#define WLK_RENDER_SURFACES_LAMPS_GLSL

#include "render/surfaces/mirror.glsl"
#include "render/surfaces/state.glsl"

struct beam {
    vec3 toward;
    float distance_m, solid_angle;
    vec3 lux; // normal to it
};

bool is_panel(surface_lamp lamp) {
    return lamp.half_sides_m.x > 0.0;
}

// A lamp shines as a disc of its area does, so it stays finite close up.
beam beam_of(surface_lamp lamp, vec3 point) {
    vec3 apart = lamp.place - point;
    float squared_m2 = dot(apart, apart) + 1e-8, per_m = inversesqrt(squared_m2);
    float ahead = -per_m * dot(apart, lamp.axis), spot = saturate((ahead - lamp.outer_cosine) * lamp.per_fade);
    float shown = is_panel(lamp) ? max(ahead, 0.0) : 1.0, softened_m2 = squared_m2 + lamp.area_m2 / PI;
    float reached = min(squared_m2 * lamp.per_range_m2, 1.0);
    float share =
        (is_panel(lamp) ? shown : spot * spot) * (1.0 - reached * reached) * pow(softened_m2, -0.5 * lamp.falloff);
    return beam(per_m * apart, squared_m2 * per_m, shown * lamp.area_m2 / softened_m2, share * lamp.light);
}

vec3 nearest_on_panel(surface_lamp lamp, vec3 point, vec3 direction) {
    vec3 apart = lamp.place - point, other = cross(lamp.axis, lamp.across);
    vec3 met = direction * (dot(apart, lamp.axis) / min(dot(direction, lamp.axis), -0.05)) - apart;
    vec2 on_panel = clamp(vec2(dot(met, lamp.across), dot(met, other)), -lamp.half_sides_m, lamp.half_sides_m);
    return normalize(apart + on_panel.x * lamp.across + on_panel.y * other);
}

mat3x4 ways_to(lamp_bounds four, vec3 point) {
    return mat3x4(four.x - point.x, four.y - point.y, four.z - point.z);
}

vec4 squares_of(mat3x4 ways) {
    return ways[0] * ways[0] + ways[1] * ways[1] + ways[2] * ways[2] + 1e-8;
}

// A cheap test of four lamps, which passes over most. A lobe fades out where 2% of it is left. It ends sooner where it
// is fainter than `unseen`: its tail falls with the fourth power of the angle.
vec4 within_lobes(lamp_bounds four, wlk_coat coat, vec3 point, vec3 to_eye, float unseen) {
    const float WIDTHS_SQUARED = 80.0;
    mat3x4 apart = ways_to(four, point);
    float alpha = coat.roughness * coat.roughness;
    vec4 squared_m2 = squares_of(apart), rough_m2 = alpha * alpha * squared_m2;
    if (all(greaterThan(rough_m2 * unseen, four.strength))) {
        return vec4(0.0);
    }
    vec4 per_m = inversesqrt(squared_m2), along = per_m * (apart * coat.normal) + dot(to_eye, coat.normal);
    vec4 whole = per_m * (apart * (2.0 * to_eye)) + 2.000001; // the halfway vector's length, squared
    vec4 width_m2 = rough_m2 + four.blur_m2, widths = (whole - along * along) * squared_m2 / (width_m2 * whole);
    return clamp(2.0 - 2.0 / WIDTHS_SQUARED * widths, 0.0, 1.0) *
           step((widths * widths * width_m2 + rough_m2) * unseen, four.strength);
}

// Lamps cast no shadows, but a film does not mirror one that stands behind what it does mirror.
vec3 lamp_on_film(surface_lamp lamp, wlk_coat coat, vec3 point, vec3 to_eye, mirrored scene) {
    const float MARGIN_M = 1.0;
    beam light = beam_of(lamp, point);
    float seen = light.distance_m > 1.2 * scene.distance_m + MARGIN_M ? 1.0 - scene.share : 1.0;
    if (is_panel(lamp)) {
        vec3 toward = nearest_on_panel(lamp, point, reflect(-to_eye, coat.normal));
        return seen * wlk_film_panel_highlight(coat, to_eye, toward, light.solid_angle) * light.lux;
    }
    return seen * wlk_film_highlight(coat, to_eye, light.toward, light.solid_angle) * light.lux;
}

// `unlit` is what the pixel shows without them.
vec3 lamps_on_film(wlk_coat coat, vec3 point, vec3 to_eye, float sunlit, mirrored scene, vec3 unlit) {
    const float UNSEEN = 0.015; // of that
    float faintest = UNSEEN * luminance(unlit) / max(wlk_film_reflectance(coat, to_eye), WLK_WATER_REFLECTANCE);
    float unseen = faintest * WLK_SPHERE_SR * max(dot(coat.normal, to_eye), 1e-3);
    vec3 sum = vec3(0.0);
    for (uint first = 0; first < surfaces.lamp_count && surfaces.bounds[first / 4].brightest.x > faintest; first += 4) {
        vec4 seen = within_lobes(surfaces.bounds[first / 4], coat, point, to_eye, unseen);
        seen.x *= first == 0 ? sunlit : 1.0;
        for (uint i = first; any(greaterThan(seen, vec4(0.0))); i++) {
            if (seen.x > 0.0 && i < surfaces.lamp_count) {
                sum += seen.x * lamp_on_film(surfaces.lamps[i], coat, point, to_eye, scene);
            }
            seen = vec4(seen.yzw, 0.0);
        }
    }
    return sum;
}

// With the lamps but for the sun.
vec3 with_lamps(vec3 lux, vec3 point, vec3 normal) {
    const float UNSEEN = 0.002; // of the light that there is without them
    float faintest = UNSEEN * luminance(lux);
    for (uint first = 0; first < surfaces.lamp_count; first += 4) {
        lamp_bounds four = surfaces.bounds[first / 4];
        bvec4 seen = greaterThan(four.strength, faintest * squares_of(ways_to(four, point)));
        seen.x = seen.x && first > 0;
        for (uint i = first; any(seen); i++, seen = bvec4(seen.yzw, false)) {
            if (seen.x) {
                beam light = beam_of(surfaces.lamps[i], point);
                lux += max(dot(normal, light.toward), 0.0) * light.lux;
            }
        }
    }
    return lux;
}

#endif
