// The sun's disc, and its corona.
#ifndef WLK_HEAVENS_SUN_DISC_GLSL
#define WLK_HEAVENS_SUN_DISC_GLSL

#include "render/air/air.glsl"
#include "render/heavens/blocks.h"

const float CORONA_REACH = 9.0; // radii

// Baumbach's law, over the luminance of the disc's centre, drawn out into invented streamers and fine rays.
float corona_at(vec2 place) {
    float radii = max(length(place), 1.0);
    float angle = atan(place.y, place.x + 1e-9);
    float bent = angle + 0.25 * sin(2.0 * angle - 1.0) / radii;
    float streamers = 0.55 * cos(2.0 * bent - 1.0) + 0.3 * sin(5.0 * bent + 2.0) + 0.22 * sin(7.0 * bent);
    float rays = 0.06 * sin(19.0 * bent + 2.0 * sin(4.0 * bent)) + 0.04 * sin(47.0 * bent + 5.0 * sin(9.0 * bent));
    float even = 0.0532 * pow(radii, -2.5) + 1.425 * pow(radii, -7.0) + 2.565 * pow(radii, -17.0);
    return 1e-6 * even * exp((streamers + rays) * (1.5 - 1.2 / radii)) * (1.0 - smoothstep(2.0, CORONA_REACH, radii));
}

// In cd/m2, as it is seen through air and cloud that pass this much. A disc smaller than a few pixels is spread, and
// keeps its energy. One that would overflow the picture's half floats is dimmed, and keeps its colour.
vec3 sun_disc(vec3 direction, vec3 passed) {
    const float BRIGHTEST_DISC = 5e4;                         // on average; its centre is brighter
    const vec4 LIMB_DARKENING = vec4(0.55, 0.61, 0.68, 0.77); // what the edge lacks of the centre
    const float CENTRE_OVER_MEAN = 1.25;
    const float CORONA_KNEE = 0.3; // exposed
    vec2 place = direction * mat2x3(discs.sun_right, discs.sun_up);
    float radii = length(place);
    float pixel = view.pixel_angle / discs.sun_radius;
    if (discs.sun_radius == 0.0 || radii > (discs.corona > 0.0 ? CORONA_REACH : 1.0 + pixel) ||
        dot(direction, discs.sun_direction) < 0.0) {
        return vec3(0.0);
    }
    float inside = saturate((1.0 - radii) / pixel + 0.5);
    float open = 1.0;
    if (discs.cover_radius > 0.0) {
        open = saturate((distance(place, discs.cover) - discs.cover_radius) / pixel + 0.5);
        inside = max(inside + open - 1.0, 0.0); // the two limbs run side by side, so that totality leaks nothing
    }
    float solid_angle = PI * discs.sun_radius * discs.sun_radius * (1.0 + pixel * pixel / 12.0);
    vec4 mean = (world.keyed != 0 ? key_spectrum(world.key_lux) : vec4(discs.sun_strength)) / solid_angle;
    vec4 darkening = LIMB_DARKENING * (1.0 - pixel);
    vec4 profile = (1.0 - darkening * (1.0 - cosine_from_sine(radii))) / (1.0 - darkening / 3.0);
    vec3 seen = photometric(mean) * passed;
    float excess = max(seen.r, max(seen.g, seen.b)) * view.pre_exposure / BRIGHTEST_DISC;
    vec3 light = photometric(mean * profile) * passed * inside / max(excess, 1.0);
    if (discs.corona == 0.0) {
        return light;
    }
    // The eye sees the inner corona and the streamers at once, though they are a thousand times apart.
    vec3 corona = discs.corona * CENTRE_OVER_MEAN * corona_at(place) * seen;
    float gain = discs.true_moon != 0 ? 1.0 : inversesqrt(1.0 + luminance(corona) * world.exposure / CORONA_KNEE);
    return light + open * gain * corona;
}

#endif
