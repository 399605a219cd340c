// Light at the water's surface and within it.
#ifndef WLK_RENDER_WATER_OPTICS_GLSL
#define WLK_RENDER_WATER_OPTICS_GLSL

#include "render/view.glsl"
#include "render/water/blocks.h"
#include "welkin/surfaces.glsl"

// Round figures for brown silt, per metre and per kg/m3.
const vec3 SILT_ABSORPTION = vec3(13.0, 18.0, 44.0);
const float SILT_BACKSCATTER = 8.0;
const float SKY_COSINE = 0.86;    // of the sky's light, once it is refracted
const float SKY_ENTERING = 0.934; // the share of it that is not mirrored
const float FACET_FLOOR = 2.5e-5; // a variance of slope that stands for the sun's own width

struct medium {
    vec3 extinction_per_m;
    vec3 albedo; // of water too deep to show its bed
};

medium medium_of(float silt_kg_m3) {
    float backscatter = SILT_BACKSCATTER * silt_kg_m3;
    vec3 extinction = water_view.absorption_per_m + SILT_ABSORPTION * silt_kg_m3 + backscatter;
    return medium(extinction, 0.4 * backscatter / max(extinction, 1e-9));
}

// The cosine to the vertical under the surface, from that above it.
float refracted_cosine(float cosine) {
    return sqrt(1.0 - (1.0 - cosine * cosine) / (WLK_WATER_INDEX * WLK_WATER_INDEX));
}

// The facets that a low eye sees lean toward it. Gives the mean of their slope and its deviation, from that of all the
// facets and the tangent of the eye's elevation.
vec2 facets_seen(float deviation, float tangent) {
    float hidden = deviation / (deviation + 0.8 * tangent + 1e-6);
    float lean = deviation * hidden * mix(0.85, 1.25, hidden);
    return vec2(lean, deviation * mix(1.0, 0.655, hidden * hidden));
}

// Smith's, for Gaussian slopes.
float shadowing(float cosine, float deviation) {
    float a = cosine * inversesqrt(2.0 * max(1.0 - cosine * cosine, 1e-6)) / deviation;
    return a < 1.6 ? (1.0 - 1.259 * a + 0.396 * a * a) / (3.535 * a + 2.181 * a * a) : 0.0;
}

// The luminance of the glitter (Cox and Munk 1954), for each lux normal to the beam.
float glitter(vec3 normal, float variance, vec3 to_eye, vec3 toward) {
    vec3 halfway = normalize(to_eye + toward + 1e-6 * normal);
    float along = max(dot(normal, halfway), 1e-3), squared = along * along;
    float to_eye_cosine = max(dot(normal, to_eye), 1e-3), to_light_cosine = dot(normal, toward);
    variance += FACET_FLOOR;
    vec3 off = cross(normal, halfway);
    if (dot(off, off) > 30.0 * variance) {
        return 0.0;
    }
    float density = exp(-0.5 * dot(off, off) / (squared * variance)) / (2.0 * PI * variance * squared * squared);
    float seen =
        1.0 / (1.0 + shadowing(to_eye_cosine, sqrt(variance)) + shadowing(max(to_light_cosine, 1e-4), sqrt(variance)));
    return wlk_water_fresnel(saturate(dot(to_eye, halfway))) * density * seen / (4.0 * to_eye_cosine);
}

#endif
