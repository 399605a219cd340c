// Asks the public include about each of some positions.
#version 450
#extension GL_GOOGLE_include_directive : require

#define wlk_sky_map sky_probe
#define wlk_cloud_shadow_map cloud_shadow_map
#define wlk_land_shadow_map ground_horizons
#define wlk_noise_map cloud_noise
#define wlk_air_map veil_air
#define wlk_clouds_map veil_clouds
#define wlk_cloud_distances_map veil_cloud_distances
#include "welkin/welkin.glsl"
// This follows it.
#include "welkin/surfaces.glsl"

layout(local_size_x = 64) in;

layout(std430) readonly buffer questions_block {
    vec4 questions[];
};

layout(std430) writeonly buffer answers_block {
    vec4 answers[];
};

void main() {
    uint first = 6 * gl_GlobalInvocationID.x;
    vec3 at = questions[gl_GlobalInvocationID.x].xyz;
    wlk_veil veil = wlk_veil_at(at);
    answers[first] = vec4(veil.light, wlk_cloud_shadow(at));
    answers[first + 1] = vec4(veil.transmittance, wlk_land_shadow(at));
    answers[first + 2] = vec4(wlk_ambient(normalize(at)), wlk_billows(at));
    answers[first + 3] = vec4(wlk_sky_radiance(normalize(at), 0.0), wlk_wisps(at));
    answers[first + 4] = vec4(wlk_sunlight(at), wlk_sun_direction().y);
    wlk_coat coat = wlk_coat_on(at, vec3(0.0, 1.0, 0.0), 0.5, 1.0, wlk_finish(0.8, 0.0, 0.5, 1.0));
    answers[first + 5] = vec4(coat.wetness, coat.snow, 0.0, 0.0);
}
