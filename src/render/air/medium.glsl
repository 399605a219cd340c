// What clear air is made of, and how it scatters.
#ifndef WLK_AIR_MEDIUM_GLSL
#define WLK_AIR_MEDIUM_GLSL

#include "render/air/air_blocks.h"
#include "render/air/spectrum.glsl"

const float HAZE_ALBEDO = 0.94;
const float HAZE_ASYMMETRY = 0.66;
const float HAZE_SECOND_MOMENT = 0.47; // of its phase function

// Per metre.
struct air_medium {
    vec4 molecules; // scattering
    vec4 haze;      // scattering
    vec4 extinction;
};

air_medium medium_at(float altitude_m) {
    float height_m = altitude_m + haze.floor_m;
    float molecules = molecule_share_per_m(height_m);
    vec4 particles = HAZE_SPECTRUM * aerosol_per_m(haze.extinction_per_m, height_m - haze.place_m, molecules);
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
