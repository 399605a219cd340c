// The light at any altitude and any rise of the sun: in clear air, from the shared tables, and under the mean deck.
// The "sun" is whatever casts the beam. `rises` are its own and the other body's, at one place.
#ifndef WLK_AIR_DAYLIGHT_GLSL
#define WLK_AIR_DAYLIGHT_GLSL

#include "render/air/medium.glsl"
#include "render/air/rays.glsl"

uniform sampler2D air_depth;
uniform sampler2D air_diffuse;

const float LAST_TWILIGHT_ROOT = -0.6; // the signed root of the sun's rise, 21 degrees down

// The bands of air_diffuse. All but the last hold logarithms, which follow twilight's fall between texels.
const int BAND_MEAN = 0;      // radiance, over the whole sphere
const int BAND_DOWN = 1;      // irradiance from above
const int BAND_UP = 2;        // from below
const int BAND_SUNWARD = 3;   // from above the level, on a wall that faces the sun
const int BAND_AWAY = 4;      // and on its back
const int BAND_LEAN = 5;      // the mean direction from which light comes: x toward the sun, y up; z: its steepness()
const float BAND_GAIN = 64.0; // brings daylight's logarithm near 0, where a half float is finest

float altitude_share(float altitude_m) {
    return sqrt(altitude_m / air_top_altitude_m());
}

// The share of a beam that arrives, the planet's shadow included; or the key light itself.
vec4 beam_passed(float altitude_m, float sun_rise) {
    float horizon = horizon_rise(altitude_m);
    float risen = smoothstep(-SUN_RADIUS, SUN_RADIUS, sun_rise - horizon);
    if (world.keyed != 0) {
        return key_spectrum(world.key_lux) * risen;
    }
    vec2 uv = vec2(between_texels(sqrt(max(sun_rise - horizon, 0.0) / (1.0 - horizon)), AIR_DEPTH_RISES),
                   between_texels(altitude_share(altitude_m), AIR_DEPTH_HEIGHTS));
    return exp(-textureLod(air_depth, uv, 0.0)) * risen;
}

vec4 beam_at(float altitude_m, float sun_rise) {
    return world.beam_strength * beam_passed(altitude_m, sun_rise);
}

vec4 band_texel(int band, float altitude_m, float sun_rise) {
    float rise_share = (signed_root(sun_rise) - LAST_TWILIGHT_ROOT) / (1.0 - LAST_TWILIGHT_ROOT);
    float row = between_texels(altitude_share(altitude_m), AIR_DIFFUSE_HEIGHTS);
    vec2 uv = vec2(between_texels(rise_share, AIR_DIFFUSE_RISES), (float(band) + row) / AIR_DIFFUSE_BANDS);
    return textureLod(air_diffuse, uv, 0.0);
}

// The bands of irradiance under a key light.
vec4 key_diffuse(int band, float sun_rise) {
    vec4 down = key_spectrum(world.key_ambient_lux);
    if (band == BAND_UP) {
        return reflectance_spectrum(haze.ground_albedo) * (down + key_spectrum(world.key_lux) * max(sun_rise, 0.0));
    }
    return band == BAND_DOWN ? down : 0.5 * down;
}

// From a body as strong as the sun.
vec4 diffuse_from_body(int band, float altitude_m, float rise) {
    return exp2(band_texel(band, altitude_m, rise)) / BAND_GAIN;
}

// The irradiance from airglow, stars and aurora, and what the air returns of a town's light.
vec4 night_diffuse(int band) {
    const float AIRGLOW_GAIN = 1.55 * PI; // the sky is brighter lower down
    const float TOWN_RETURNED = 0.09;     // as WLK_TOWN_RETURNED
    vec4 down = AIRGLOW_GAIN * night_radiance(1.0) + world.aurora_light + TOWN_RETURNED * world.town_light;
    return down * (band == BAND_DOWN ? 1.0 : band == BAND_UP ? haze.ground_albedo.g : 0.5);
}

// An irradiance that does not depend on where the bodies stand round the compass.
vec4 diffuse_at(int band, float altitude_m, vec2 rises) {
    if (world.keyed != 0) {
        return key_diffuse(band, rises.x);
    }
    // Most of the light from below is the beam's, and the moon's shadow has none.
    vec4 umbra = world.umbra_strength * (band == BAND_UP ? 0.15 : 1.0);
    vec4 light = (world.sky_strength + umbra) * diffuse_from_body(band, altitude_m, rises.x);
    if (world.two_lights != 0) {
        light += world.other_strength * diffuse_from_body(band, altitude_m, rises.y);
    }
    return light + night_diffuse(band);
}

// For places near the eye.
vec4 diffuse_at(int band, float altitude_m, float sun_rise) {
    return diffuse_at(band, altitude_m, vec2(sun_rise, world.other_direction.y));
}

// Legendre's second polynomial: 1 straight up or down, and -0.5 on the level.
float steepness(float rise) {
    return 1.5 * rise * rise - 0.5;
}

// The diffuse light that a metre of clear air sends back along a ray, from a body as strong as the sun. Haze scatters
// forward, so it shines more when seen against the side from which the light comes, and along the bright horizon.
// `heading` is the ray's part toward the body's azimuth, and its rise.
vec4 diffuse_scattered(air_medium medium, float altitude_m, float rise, vec2 heading) {
    vec3 moments = band_texel(BAND_LEAN, altitude_m, rise).xyz;
    float gain =
        3.0 * HAZE_ASYMMETRY * dot(moments.xy, heading) + 5.0 * HAZE_SECOND_MOMENT * moments.z * steepness(heading.y);
    return diffuse_from_body(BAND_MEAN, altitude_m, rise) * (medium.molecules + medium.haze * max(1.0 + gain, 0.25));
}

// Diffuse irradiances from above and from below.
struct air_streams {
    vec4 down, up;
};

// What particles scatter back along a ray from two streams, in Eddington's approximation.
vec4 streams_scattered(air_streams light, float asymmetry_times_rise) {
    return ((light.down + light.up) + 1.5 * asymmetry_times_rise * (light.down - light.up)) / (2.0 * PI);
}

vec4 regional_albedo() {
    return reflectance_spectrum(haze.ground_albedo);
}

// How much of a span of altitudes the deck shades: 1 beneath its base, 0 over its top.
float under_deck(float altitude_m, float span_m) {
    float below_top_m = world.deck_top_m - haze.floor_m - altitude_m;
    return saturate((below_top_m + 0.5 * span_m) / max(world.deck_top_m - world.deck_base_m + span_m, 1.0));
}

// The light on a level surface, from the sun and from the clear sky, where it meets the deck.
struct deck_top {
    vec4 sun, sky;
};

float deck_altitude_m() {
    return max(mix(world.deck_base_m, world.deck_top_m, 0.5) - haze.floor_m, 0.0);
}

deck_top light_on_deck(vec2 rises) {
    float altitude_m = deck_altitude_m();
    return deck_top(beam_at(altitude_m, rises.x) * max(rises.x, 0.0), diffuse_at(BAND_DOWN, altitude_m, rises));
}

// For places near the eye.
deck_top light_on_deck(float sun_rise) {
    return light_on_deck(vec2(sun_rise, world.other_direction.y));
}

// Beneath the deck, deck_direct of the clear day's light is left, and the clouds add this from above. `rising` is a
// town's light.
vec4 light_from_deck(deck_top top, vec4 rising) {
    vec4 passed = world.deck_diffuse * top.sun + max(world.deck_sky - world.deck_direct, 0.0) * top.sky;
    vec4 returned = world.deck_albedo * regional_albedo();
    return (passed + world.deck_albedo * rising + returned * world.deck_direct * (top.sun + top.sky)) /
           max(1.0 - returned, 0.1);
}

vec4 light_from_deck(deck_top top) {
    return light_from_deck(top, world.town_light);
}

// The light that the clouds add at a place that is `under` the deck by so much.
air_streams deck_streams(float under, deck_top top, vec4 rising) {
    vec4 down = under * light_from_deck(top, rising);
    vec4 reflected = (1.0 - under) * world.deck_albedo * (top.sun + top.sky);
    return air_streams(down, (1.0 - regional_albedo()) * reflected + regional_albedo() * down);
}

float clear_share(float under) {
    return mix(1.0, world.deck_direct, under);
}

#endif
