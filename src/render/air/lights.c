#include "render/air/lights.h"

#include "astro/daylight.h"
#include "base/maths.h"
#include "base/tint.h"
#include "render/air/column.h"
#include "world/picture.h"

// Spectra over the sun's, at 620, 560, 500 and 440 nm, in round figures.
static const vec4 SUNLIGHT = {1, 1, 1, 1};
static const vec4 MOONLIGHT = {1.09f, 1, 0.9f, 0.8f};       // the moon's soil is a little brown
static const vec4 UMBRAL_LIGHT = {2.2f, 0.8f, 0.3f, 0.12f}; // has come through the Earth's sunsets
static const vec4 LAMPLIGHT = {1.3f, 1, 0.68f, 0.48f};      // sodium lamps and warm diodes
static const vec4 AURORA = {0.45f, 1, 1, 0.45f};            // oxygen's green, with its red and nitrogen's blue
static const vec4 TOTALITY = {0.95f, 0.95f, 1.1f, 1.2f};    // has been scattered into the moon's shadow

// The sun's elevations between which the sky of the body that does not cast the beam comes and goes. Beyond them it is
// under a thousandth of the light, and is not drawn.
#define MOON_UNSEEN_DEG (-2.0f)
#define MOON_SEEN_DEG (-4.0f)
#define TWILIGHT_SEEN_DEG (-18.0f)
#define TWILIGHT_UNSEEN_DEG (-20.0f)
#define LAST_SHAFTS_DEG (-4.0f) // the sun's shadows in the haze fade from here to the handover

static vec4 scaled(vec4 a, float factor) {
    return (vec4){a.x * factor, a.y * factor, a.z * factor, a.w * factor};
}

static vec4 summed(vec4 a, vec4 b) {
    return (vec4){a.x + b.x, a.y + b.y, a.z + b.z, a.w + b.w};
}

// By the rule of reflectance_spectrum() in spectrum.glsl.
static vec4 tinted(vec4 a, vec3 tint) {
    return (vec4){a.x * tint.x, a.y * wlk_lerpf(tint.y, tint.x, 0.15f), a.z * wlk_lerpf(tint.y, tint.z, 0.4f),
                  a.w * tint.z};
}

vec3 wlk_air_lux(vec4 spectrum) {
    static const float LUX[12] = {LUX_OF_WAVELENGTHS};
    float lux[3];
    for (int i = 0; i < 3; i++) {
        lux[i] = spectrum.x * LUX[i] + spectrum.y * LUX[3 + i] + spectrum.z * LUX[6 + i] + spectrum.w * LUX[9 + i];
    }
    return (vec3){fmaxf(lux[0], 0), fmaxf(lux[1], 0), fmaxf(lux[2], 0)};
}

static vec4 with_lux(vec4 spectrum, float lux) {
    return scaled(spectrum, lux / wlk_luminance(wlk_air_lux(spectrum)));
}

vec4 wlk_air_aurora_light(float lux) {
    return with_lux(AURORA, lux);
}

// The least sliver outside the umbra outshines all the rest, so the light turns red only as the last of it goes.
static vec4 moonlight(const wlk_luminaries *lights) {
    const vec3 a = lights->moon.direction;
    const vec3 b = lights->shadow_direction;
    const float far_limb = hypotf(hypotf(a.x - b.x, a.y - b.y), a.z - b.z) + lights->moon.radius;
    const float outside = (far_limb - lights->umbra_radius) / fmaxf(lights->moon.radius, 1e-6f);
    const float white = lights->umbra_radius > 0 ? wlk_smoothstepf(0, 0.5f, outside) : 1;
    return with_lux(summed(scaled(MOONLIGHT, white), scaled(UMBRAL_LIGHT, 1 - white)), lights->moon.strength * SUN_LUX);
}

static void describe_bodies(const wlk_luminaries *lights, vec3 tint, struct world_block *world) {
    const float sun_deg = wlk_elevation_deg(lights->sun.direction);
    const vec4 sun = scaled(SUNLIGHT, lights->sun.strength);
    const vec4 moon = moonlight(lights);
    const float twilight = wlk_smoothstepf(TWILIGHT_UNSEEN_DEG, TWILIGHT_SEEN_DEG, sun_deg);
    const float moon_seen =
        (1 - wlk_smoothstepf(MOON_SEEN_DEG, MOON_UNSEEN_DEG, sun_deg)) *
        wlk_smoothstepf(TWILIGHT_UNSEEN_DEG, TWILIGHT_SEEN_DEG, wlk_elevation_deg(lights->moon.direction));
    const vec4 suns_sky = tinted(scaled(sun, twilight), tint);
    const vec4 moons_sky = tinted(scaled(moon, moon_seen), tint);
    world->by_moon = lights->by_moon;
    world->light_direction = lights->by_moon ? lights->moon.direction : lights->sun.direction;
    world->other_direction = lights->by_moon ? lights->sun.direction : lights->moon.direction;
    world->beam_strength = lights->by_moon ? scaled(moon, lights->beam_fade) : sun;
    world->sky_strength = lights->by_moon ? moons_sky : suns_sky;
    world->other_strength = lights->by_moon ? suns_sky : moons_sky;
    world->two_lights = (lights->by_moon ? twilight : moon_seen) > 0;
    world->shafts = lights->by_moon ? lights->beam_fade : wlk_smoothstepf(WLK_HANDOVER_DEG, LAST_SHAFTS_DEG, sun_deg);
    world->eclipse = lights->by_moon ? 0 : lights->obscuration * world->shafts;
    world->umbra_strength = tinted(with_lux(TOTALITY, world->eclipse * WLK_TOTALITY_SKY * SUN_LUX), tint);
}

void wlk_air_describe_lights(render_frame *frame) {
    const wlk_picture_settings *settings = wlk_picture_settings_of(frame->world);
    struct world_block *world = &frame->block;
    world->cloud_tint = wlk_tint_of(settings->cloud_tint);
    if (frame->has_key_light) {
        const float *toward = frame->key_light.direction;
        world->light_direction = (vec3){toward[0], toward[1], toward[2]};
        world->beam_strength = world->sky_strength = SUNLIGHT;
        world->shafts = 1;
        return;
    }
    const vec3 tint = wlk_tint_of(settings->sky_tint);
    describe_bodies(&frame->luminaries, tint, world);
    world->airglow_strength = tinted(SUNLIGHT, tint);
    world->town_light = with_lux(LAMPLIGHT, wlk_town_lux(frame->world));
}
