// A first guess at the ambient light: an even sky over an even ground.
#include "astro/daylight.h"
#include "base/maths.h"
#include "render/air/air_blocks.h"
#include "render/air/beam.h"
#include "render/air/lights.h"
#include "render/camera/exposure.h"
#include "render/probe/harmonics.h"
#include "render/probe/probe.h"

static const float CLEAR_SKY_COLOR[3] = {0.62f, 1.05f, 1.73f}; // over the sun's: about 13,000 K, with a luminance of 1
static const float WHITE[3] = {1, 1, 1};

static void add_light(float lux[3], vec4 spectrum, const float color[3], float gain) {
    const vec3 light = wlk_air_lux(spectrum);
    lux[0] += gain * color[0] * light.x;
    lux[1] += gain * color[1] * light.y;
    lux[2] += gain * color[2] * light.z;
}

// The share of a body's light that its clear sky brings to level ground.
static float sky_share(vec3 direction) {
    const float elevation_deg = wlk_elevation_deg(direction);
    return (wlk_daylight_lux(elevation_deg) - WLK_STARLIGHT_LUX) * (1 - wlk_daylight_beam_share(elevation_deg)) /
           SUN_LUX;
}

// The clear sky's lux on level ground.
static void clear_skylight(const render_frame *frame, float lux[3]) {
    const struct world_block *world = &frame->block;
    memcpy(lux, frame->key_light.ambient_lux, sizeof frame->key_light.ambient_lux);
    if (!frame->has_key_light) {
        add_light(lux, world->sky_strength, CLEAR_SKY_COLOR, sky_share(world->light_direction));
        add_light(lux, world->umbra_strength, CLEAR_SKY_COLOR, sky_share(world->light_direction));
        add_light(lux, world->other_strength, CLEAR_SKY_COLOR, sky_share(world->other_direction));
        add_light(lux, world->airglow_strength, CLEAR_SKY_COLOR, WLK_STARLIGHT_LUX / SUN_LUX);
        add_light(lux, world->aurora_light, WHITE, 1);
        add_light(lux, world->town_light, WHITE, WLK_TOWN_RETURNED);
    }
}

// The share of the light on top of the fog that reaches a height, as fog_streams() has it. What the ground returns is
// not lost, so fog over snow hardly dims.
static void pass_fog(const struct world_block *world, float height_m, float shares[3]) {
    static const float ABSORPTION[4] = {DUST_ABSORPTION_BY_BAND};
    const float depth = fog_model_above(world->fog, height_m);
    const float whole = wlk_maxf(fog_model_above(world->fog, world->place_m), depth);
    const float resistance = FOG_DIFFUSION * (1 - wlk_luminance(world->ground_albedo));
    const float passed = (1 + resistance * (whole - depth)) / (1 + resistance * whole);
    const float dust = -world->fog.dust * depth;
    const vec3 white = wlk_air_lux((vec4){1, 1, 1, 1});
    const vec3 tanned = wlk_air_lux((vec4){expf(dust * ABSORPTION[0]), expf(dust * ABSORPTION[1]),
                                           expf(dust * ABSORPTION[2]), expf(dust * ABSORPTION[3])});
    shares[0] = passed * wlk_maxf(tanned.x / white.x, 0);
    shares[1] = passed * wlk_maxf(tanned.y / white.y, 0);
    shares[2] = passed * wlk_maxf(tanned.z / white.z, 0);
}

// Light goes to and fro between the ground and the deck, as in light_from_deck(). Over snow that nearly triples it.
static float echo_gain(const struct world_block *world, float under) {
    const float LEAST_ESCAPING = 0.1f;
    return 1 / wlk_maxf(1 - under * world->deck_albedo * wlk_luminance(world->ground_albedo), LEAST_ESCAPING);
}

sky_harmonics wlk_probe_estimate(const render_frame *frame) {
    const struct world_block *world = &frame->block;
    const float height_m = wlk_maxf((float)frame->focus.y, world->floor_m);
    const float under = wlk_clampf((world->deck_top_m - height_m) / (world->deck_top_m - world->deck_base_m), 0, 1);
    const vec3 beam = wlk_air_sunlight(world, height_m);
    const float beams[3] = {beam.x, beam.y, beam.z};
    const float albedos[3] = {world->ground_albedo.x, world->ground_albedo.y, world->ground_albedo.z};
    const float direct = wlk_lerpf(1, world->deck_direct, under);
    const float beam_through_fog = wlk_air_fog_sunlight(world, height_m);
    const float echoed = echo_gain(world, under);
    float through_fog[3];
    pass_fog(world, height_m, through_fog);
    float sky[3];
    clear_skylight(frame, sky);
    float town[3] = {0};
    add_light(town, world->town_light, WHITE, under * world->deck_albedo);
    sky_harmonics harmonics = {{{0}}};
    for (int i = 0; i < 3; i++) {
        const float sun = beams[i] * wlk_maxf(world->light_direction.y, 0);
        const float all =
            through_fog[i] * echoed *
            (sun * (direct + under * world->deck_diffuse) + sky[i] * wlk_lerpf(1, world->deck_sky, under) + town[i]);
        const float above = (all - sun * direct * wlk_minf(beam_through_fog, through_fog[i])) / WLK_PI_F;
        const float below = all * wlk_lerpf(albedos[i], 1, (1 - under) * world->deck_albedo) / WLK_PI_F;
        harmonics.terms[0][i] = 2 * WLK_PI_F * HARMONIC_0 * (above + below);
        harmonics.terms[1][i] = WLK_PI_F * HARMONIC_1 * (above - below);
    }
    return harmonics;
}
