// What clear air is made of, and how it scatters.
#ifndef WLK_AIR_MEDIUM_GLSL
#define WLK_AIR_MEDIUM_GLSL

#include "render/air/air_blocks.h"
#include "render/air/spectrum.glsl"

const float HAZE_ALBEDO = 0.94;
const float HAZE_ASYMMETRY = 0.66;
const float MIXED_LAYER_M = 1000.0;     // above the place, haze has halved by about here
const float MIXED_LAYER_EDGE_M = 450.0; // and then falls by e in this much
const float OZONE_PEAK_M = 23000.0;
const float OZONE_WIDTH_M = 4400.0;

// Per metre.
struct air_medium {
    vec4 molecules; // scattering
    vec4 haze;      // scattering
    vec4 extinction;
};

// The share of the air's mass in a metre of height. As in the standard atmosphere, density falls more slowly in the
// warm troposphere than above it.
float molecule_share_per_m(float height_m) {
    const float TROPOPAUSE_M = 10000.0, LOWER_SCALE_M = 9400.0, UPPER_SCALE_M = 6650.0, COLUMN_M = 8451.0;
    return exp(-min(height_m, TROPOPAUSE_M) / LOWER_SCALE_M - max(height_m - TROPOPAUSE_M, 0.0) / UPPER_SCALE_M) /
           COLUMN_M;
}

// Likewise for ozone: a logistic distribution.
float ozone_share_per_m(float height_m) {
    float tail = exp(-abs(height_m - OZONE_PEAK_M) / OZONE_WIDTH_M);
    return tail / (OZONE_WIDTH_M * (1.0 + tail) * (1.0 + tail));
}

// The boundary layer is well mixed, so valleys below the place are hardly hazier than it is.
float mixed_layer_density(float above_place_m) {
    return (1.0 + exp(-MIXED_LAYER_M / MIXED_LAYER_EDGE_M)) /
           (1.0 + exp(min((above_place_m - MIXED_LAYER_M) / MIXED_LAYER_EDGE_M, 40.0)));
}

air_medium medium_at(float altitude_m) {
    float height_m = altitude_m + haze.floor_m;
    float molecules = molecule_share_per_m(height_m);
    vec4 particles = HAZE_SPECTRUM * (haze.extinction_per_m * mixed_layer_density(height_m - haze.place_m) +
                                      AIR_BACKGROUND_HAZE_PER_M * molecules / molecule_share_per_m(0.0));
    return air_medium(MOLECULE_DEPTH * molecules, HAZE_ALBEDO * particles,
                      MOLECULE_DEPTH * molecules + particles + OZONE_DEPTH * ozone_share_per_m(height_m));
}

// Rayleigh's, with air's depolarisation.
float molecule_phase(float cosine) {
    return (0.7603 + 0.7190 * cosine * cosine) / (4.0 * PI);
}

// Henyey and Greenstein's.
float air_lobe(float cosine, float asymmetry) {
    float spread = inversesqrt(1.0 + asymmetry * (asymmetry - 2.0 * cosine));
    return (1.0 - asymmetry * asymmetry) * spread * spread * spread / (4.0 * PI);
}

// Fine particles give a broad lobe (Cornette and Shanks 1992), and the few coarse ones the aureole.
float haze_phase(float cosine) {
    const float FINE = 0.58, COARSE = 0.92, COARSE_SHARE = 0.08;
    float fine = air_lobe(cosine, FINE) * 1.5 * (1.0 + cosine * cosine) / (2.0 + FINE * FINE);
    return mix(fine, air_lobe(cosine, COARSE), COARSE_SHARE);
}

#endif
