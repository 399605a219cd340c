// The light for the host's own shading, on the CPU.
#include <welkin/light.h>

#include "base/maths.h"
#include "base/sized.h"
#include "render/air/beam.h"
#include "render/camera/response.h"
#include "render/clouds/clouds.h"
#include "render/lightning/lightning.h"
#include "render/probe/harmonics.h"
#include "render/probe/probe.h"
#include "render/renderer.h"

extern const render_pass wlk_clouds_pass, wlk_probe_pass;

static void describe_sun(const wlk_renderer *renderer, wlk_light *light) {
    const render_frame *frame = &renderer->frame;
    const vec3 sun = frame->block.light_direction;
    const wlk_point toward =
        wlk_turn_to_host(&frame->space, (wlk_point){(double)sun.x, (double)sun.y, (double)sun.z}, 1);
    const float height_m = wlk_maxf((float)frame->focus.y, frame->block.floor_m);
    const vec3 beam = wlk_air_sunlight(&frame->block, height_m);
    const float lux = wlk_luminance(beam);
    const float channels[3] = {beam.x, beam.y, beam.z};
    const double direction[3] = {toward.x, toward.y, toward.z};
    for (int i = 0; i < 3; i++) {
        light->sun_direction[i] = (float)direction[i];
        light->sun_color[i] = lux > 0 ? channels[i] / lux : 1;
    }
    light->sun_lux_before_clouds = lux * wlk_air_fog_sunlight(&frame->block, height_m);
    light->sun_lux_after_clouds =
        light->sun_lux_before_clouds * wlk_clouds_sunlit(wlk_pass_state(renderer, &wlk_clouds_pass), frame);
}

static void describe_flash(const wlk_renderer *renderer, wlk_light *light) {
    const wlk_flash flash = wlk_lightning_light(wlk_pass_state(renderer, &wlk_lightning_pass));
    const wlk_point ours = {(double)flash.direction[0], (double)flash.direction[1], (double)flash.direction[2]};
    const wlk_point toward = wlk_turn_to_host(&renderer->frame.space, ours, 1);
    const float direction[3] = {(float)toward.x, (float)toward.y, (float)toward.z};
    light->flash_lux = flash.lux;
    memcpy(light->flash_direction, direction, sizeof direction);
    memcpy(light->flash_color, flash.color, sizeof flash.color);
}

// Projects the harmonics anew, by a rule that is exact for their products: the twelve corners of an icosahedron.
static void turn_to_host(const space_map *space, const sky_harmonics *ours, float theirs[PROBE_HARMONICS][3]) {
    enum {
        CORNERS = 12
    };
    for (int corner = 0; corner < CORNERS; corner++) {
        float at[3] = {0};
        at[corner % 3] = corner / 3 % 2 ? 0.5257311f : -0.5257311f;
        at[(corner + 1) % 3] = corner / 6 ? 0.8506508f : -0.8506508f;
        const wlk_point turned = wlk_turn_to_host(space, (wlk_point){(double)at[0], (double)at[1], (double)at[2]}, 1);
        const float from[PROBE_HARMONICS] = {HARMONICS_AT(at[0], at[1], at[2])};
        const float to[PROBE_HARMONICS] = {HARMONICS_AT((float)turned.x, (float)turned.y, (float)turned.z)};
        for (int channel = 0; channel < 3; channel++) {
            float radiance = 0;
            for (int i = 0; i < PROBE_HARMONICS; i++) {
                radiance += from[i] * ours->terms[i][channel];
            }
            for (int i = 0; i < PROBE_HARMONICS; i++) {
                theirs[i][channel] += 4 * WLK_PI_F / CORNERS * radiance * to[i];
            }
        }
    }
}

// The beam and the ambient must be in place.
static void describe_level_light(const render_frame *frame, wlk_light *light) {
    const wlk_point turned = wlk_turn_to_host(&frame->space, (wlk_point){0, 1, 0}, 1);
    const float up[3] = {(float)turned.x, (float)turned.y, (float)turned.z};
    const float beam_lux = light->sun_lux_after_clouds * wlk_maxf(frame->block.light_direction.y, 0);
    const float weights[3] = {ROD_WEIGHTS};
    const float cast[3] = {ROD_CAST};
    float lux[3] = {0};
    float rod_lux = 0;
    wlk_light_ambient_lux(light, up, lux);
    for (int i = 0; i < 3; i++) {
        lux[i] += beam_lux * light->sun_color[i];
        rod_lux += weights[i] * lux[i];
    }
    light->illuminance_lux = wlk_luminance((vec3){lux[0], lux[1], lux[2]});
    const float rods = frame->block.night_vision * rod_share(light->illuminance_lux / WLK_PI_F, light->exposure);
    const float seen_lux = wlk_lerpf(light->illuminance_lux, rod_lux, rods);
    for (int i = 0; i < 3; i++) {
        light->night_color[i] = seen_lux > 0 ? wlk_lerpf(lux[i], cast[i] * rod_lux, rods) / seen_lux : 1;
    }
}

wlk_status wlk_renderer_light(const wlk_renderer *renderer, wlk_light *light) {
    if (!renderer) {
        return wlk_fail_null("renderer");
    }
    if (!renderer->prepared) {
        return wlk_fail(WLK_INVALID, "wlk_renderer_light() must follow wlk_renderer_prepare()");
    }
    wlk_light asked;
    const wlk_status status = WLK_READ_SIZED(wlk_light, &asked, light);
    if (status != WLK_OK) {
        return status;
    }
    wlk_light found = {
        .size = sizeof found, .exposure = renderer->frame.block.exposure, .by_moon = renderer->frame.block.by_moon};
    const sky_harmonics ambient = wlk_probe_harmonics(wlk_pass_state(renderer, &wlk_probe_pass), &renderer->frame);
    describe_sun(renderer, &found);
    describe_flash(renderer, &found);
    turn_to_host(&renderer->frame.space, &ambient, found.ambient);
    describe_level_light(&renderer->frame, &found);
    return WLK_WRITE_SIZED(wlk_light, light, &found);
}

// A surface's cosine lobe scales each band by a constant (Ramamoorthi and Hanrahan 2001).
void wlk_light_ambient_lux(const wlk_light *light, const float normal[3], float lux[3]) {
    static const float LOBE[PROBE_HARMONICS] = {1, 2.0f / 3, 2.0f / 3, 2.0f / 3, 0.25f, 0.25f, 0.25f, 0.25f, 0.25f};
    wlk_light given;
    if (!normal || !lux || WLK_READ_SIZED(wlk_light, &given, light) != WLK_OK) {
        return;
    }
    const float basis[PROBE_HARMONICS] = {HARMONICS_AT(normal[0], normal[1], normal[2])};
    for (int channel = 0; channel < 3; channel++) {
        float sum = 0;
        for (int i = 0; i < PROBE_HARMONICS; i++) {
            sum += LOBE[i] * basis[i] * given.ambient[i][channel];
        }
        lux[channel] = wlk_finite_light(WLK_PI_F * sum);
    }
}
