#version 450
#extension GL_GOOGLE_include_directive : require

// The diffuse light of clear air under the sun at 1 AU. A group gathers one texel of every band, with a ray for each of
// its threads.
//
// The first round sums all orders of scattering as Hillaire (2020) does, taking the light to be the same all round.
// The second lights every step by the first round's table, which carries twilight over the Earth's shadow.
#include "render/air/daylight.glsl"

const int RAYS = AIR_DIFFUSE_RAYS;
const int AZIMUTHS = 6; // over half a turn: the other half is its mirror image
const int RISES = RAYS / AZIMUTHS;
const int STEPS = 12;

layout(local_size_x = RAYS) in;
layout(rgba16f) uniform writeonly image2D result;
layout(std140) uniform round_block {
    bool refining;
};

shared vec4 radiances[RAYS];
shared vec4 echoes[RAYS];   // the radiance that an even diffuse radiance of 1 would add
shared vec3 headings[RAYS]; // toward the sun's azimuth, up, and the ray's share of the sphere

// Half of the rays lie on each side of the horizon, and they crowd toward it.
vec3 heading_of(int index, float horizon) {
    float side = (float(index / AZIMUTHS) + 0.5) * 2.0 / RISES - 1.0;
    float span = side < 0.0 ? 1.0 + horizon : 1.0 - horizon;
    float rise = horizon + span * side * abs(side);
    float azimuth = (float(index % AZIMUTHS) + 0.5) * PI / AZIMUTHS;
    return vec3(cosine_from_sine(rise) * cos(azimuth), rise, 2.0 * span * abs(side) / RAYS);
}

vec4 ground_radiance(float sun_rise) {
    vec4 sky = refining ? diffuse_from_body(BAND_DOWN, 0.0, sun_rise) : vec4(0.0);
    return (beam_passed(0.0, sun_rise) * max(sun_rise, 0.0) + sky) * reflectance_spectrum(haze.ground_albedo) / PI;
}

void trace(int index, float origin_m, float sun_rise) {
    vec3 heading = heading_of(index, horizon_rise(origin_m));
    bool to_ground = index < RAYS / 2;
    air_ray ray = ray_through_air(origin_m, heading.y, to_ground);
    float cosine = dot(heading.xy, vec2(cosine_from_sine(sun_rise), sun_rise));
    vec4 radiance = vec4(0.0), echo = vec4(0.0), passed = vec4(1.0);
    for (int i = 0; i < STEPS; i++) {
        float from_m = distance_at(ray, float(i) / STEPS), to_m = distance_at(ray, float(i + 1) / STEPS);
        float altitude_m = altitude_at(ray, 0.5 * (from_m + to_m));
        float rise = rise_along(ray, 0.5 * (from_m + to_m), altitude_m, sun_rise, cosine);
        air_medium medium = medium_at(altitude_m);
        // So few rays would hit or miss the aureole, so one smooth lobe stands for the haze's phase function.
        vec4 source = beam_passed(altitude_m, rise) *
                      (medium.molecules * molecule_phase(cosine) + medium.haze * air_lobe(cosine, HAZE_ASYMMETRY));
        if (refining) {
            source += diffuse_scattered(medium, altitude_m, rise, heading.xy);
        }
        vec4 stopped = passed * opacity_of(medium.extinction * (to_m - from_m));
        radiance += stopped * source / medium.extinction;
        echo += stopped * (medium.molecules + medium.haze) / medium.extinction;
        passed -= stopped;
    }
    vec4 beyond = to_ground ? ground_radiance(rise_along(ray, ray.exit_m, 0.0, sun_rise, cosine)) : vec4(0.0);
    radiances[index] = radiance + passed * beyond;
    echoes[index] = refining ? vec4(0.0) : echo + (to_ground ? passed * haze.ground_albedo.g : vec4(0.0));
    headings[index] = heading;
}

float band_weight(int band, vec2 heading) {
    float above = step(0.0, heading.y);
    float facing[] = float[](0.25 / PI, heading.y, -heading.y, above * heading.x, -above * heading.x);
    return 4.0 * PI * max(facing[min(band, BAND_AWAY)], 0.0);
}

vec4 gather(int band) {
    vec4 mean = vec4(0.0), mean_echo = vec4(0.0), sum = vec4(0.0), sum_echo = vec4(0.0);
    vec3 lean = vec3(0.0);
    for (int i = 0; i < RAYS; i++) {
        float share = headings[i].z, weight = share * band_weight(band, headings[i].xy);
        mean += share * radiances[i];
        mean_echo += share * echoes[i];
        sum += weight * radiances[i];
        sum_echo += weight * echoes[i];
        lean += share * radiances[i].z * vec3(headings[i].xy, steepness(headings[i].y));
    }
    mean /= 1.0 - mean_echo;
    return band == BAND_LEAN ? vec4(lean / max(mean.z, 1e-30), 0.0)
                             : log2(max((sum + sum_echo * mean) * BAND_GAIN, 1e-12));
}

void main() {
    ivec2 texel = ivec2(gl_WorkGroupID.xy);
    vec2 share = vec2(texel) / vec2(AIR_DIFFUSE_RISES - 1, AIR_DIFFUSE_HEIGHTS - 1);
    float root = mix(LAST_TWILIGHT_ROOT, 1.0, share.x);
    int index = int(gl_LocalInvocationIndex);
    trace(index, share.y * share.y * air_top_altitude_m(), root * abs(root));
    barrier();
    if (index < AIR_DIFFUSE_BANDS) {
        imageStore(result, texel + ivec2(0, index * AIR_DIFFUSE_HEIGHTS), gather(index));
    }
}
