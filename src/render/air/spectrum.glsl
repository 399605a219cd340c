// Light in the air is a vec4 at 625, 565, 505 and 445 nm, relative to the sun above the air at 1 AU: an irradiance of
// 1 is that sun's, and a radiance is that per steradian. Three wavelengths would turn twilight purple and haze green.
#ifndef WLK_AIR_SPECTRUM_GLSL
#define WLK_AIR_SPECTRUM_GLSL

#include "render/view.glsl"

// From fit_spectrum.py.
const mat4x3 LUX_FROM_SPECTRUM = mat4x3(vec3(130633.0, -380.0, -580.0), vec3(75226.0, 68959.0, -13862.0),
                                        vec3(-76078.0, 79356.0, 18286.0), vec3(16232.0, -17438.0, 121541.0));
const vec4 MOLECULE_DEPTH = vec4(0.05776, 0.08718, 0.13784, 0.23093); // straight up from sea level
const vec4 OZONE_DEPTH = vec4(0.03015, 0.03439, 0.01193, 0.00127);    // of 300 Dobson units
const vec4 HAZE_SPECTRUM = vec4(0.84689, 0.96563, 1.11736, 1.31705);  // over that at 550 nm: Angstrom exponent 1.3

// A moonless night sky gives about 0.002 lux. It is drawn in the blue that the dark-adapted eye lends it.
const vec4 NIGHT_RADIANCE = vec4(3.2e-9, 4.3e-9, 6.0e-9, 8.6e-9);

// Lux or cd/m2, in linear Rec. 709.
vec3 photometric(vec4 light) {
    return max(LUX_FROM_SPECTRUM * light, 0.0) / (world.sun_distance_au * world.sun_distance_au);
}

// The share of white light that a filter passes in each channel.
vec3 filter_color(vec4 transmittance) {
    return clamp((LUX_FROM_SPECTRUM * transmittance) / (LUX_FROM_SPECTRUM * vec4(1.0)), 0.0, 1.0);
}

vec4 reflectance_spectrum(vec3 albedo) {
    return vec4(albedo.r, mix(albedo.g, albedo.r, 0.15), mix(albedo.g, albedo.b, 0.4), albedo.b);
}

// 1 - exp(-depth), which stays exact for thin air.
vec4 opacity_of(vec4 depth) {
    return mix(1.0 - exp(-depth), depth * (1.0 - 0.5 * depth), lessThan(depth, vec4(0.01)));
}

#endif
