// The start of a frame: checks what the host asks, and queues the work that its views share.
#include "base/sized.h"
#include "render/air/haze.h"
#include "render/air/lights.h"
#include "render/renderer.h"

#include <math.h>
#include <welkin/simulate.h>
#include <welkin/zone.h>

static wlk_status check_frame(const wlk_renderer *renderer, const wlk_frame *frame) {
    if (frame->number <= renderer->number || frame->completed >= frame->number) {
        return wlk_fail(WLK_INVALID, "frame number %llu must be above the last one (%llu) and `completed` (%llu)",
                        (unsigned long long)frame->number, (unsigned long long)renderer->number,
                        (unsigned long long)frame->completed);
    }
    if (frame->completed < renderer->recent_numbers[renderer->oldest_recent]) {
        return wlk_fail(WLK_TOO_LARGE, "at most %d frames may be in flight: advance the frame's `completed` (%llu)",
                        MOST_FRAMES_IN_FLIGHT, (unsigned long long)frame->completed);
    }
    if ((uint32_t)frame->quality > WLK_QUALITY_REFERENCE) {
        return wlk_fail(WLK_INVALID, "the frame's quality, %d, is not a wlk_quality", (int)frame->quality);
    }
    if (frame->flags & ~(WLK_FRAME_SETTLE | WLK_FRAME_TIMED)) {
        return wlk_fail(WLK_INVALID, "the frame's flags, 0x%x, hold an unknown one", (unsigned)frame->flags);
    }
    if (frame->omit >= 2 * WLK_OMIT_TONE_MAP) {
        return wlk_fail(WLK_INVALID, "the frame's omit, 0x%x, holds an unknown part", (unsigned)frame->omit);
    }
    return wlk_check_position(wlk_point_to_world(&renderer->space, frame->focus), "the frame's focus");
}

static wlk_status read_key_light(const space_map *space, const wlk_key_light *given, wlk_key_light *light) {
    const wlk_status status = WLK_READ_SIZED(wlk_key_light, light, given);
    if (status != WLK_OK) {
        return status;
    }
    const wlk_point toward = {(double)light->direction[0], (double)light->direction[1], (double)light->direction[2]};
    const double length = sqrt(toward.x * toward.x + toward.y * toward.y + toward.z * toward.z);
    if (!isfinite(length) || length == 0) {
        return wlk_fail(WLK_INVALID, "the key light's direction is zero or not finite");
    }
    const wlk_point unit = wlk_turn_to_world(space, toward, 1 / length);
    const double direction[3] = {unit.x, unit.y, unit.z};
    for (int i = 0; i < 3; i++) {
        if (!(light->lux[i] >= 0 && light->ambient_lux[i] >= 0 && light->lux[i] + light->ambient_lux[i] < 1e9f)) {
            return wlk_fail(WLK_INVALID, "the key light's lux and ambient_lux must be from 0 to 1e9");
        }
        light->direction[i] = (float)direction[i];
    }
    return WLK_OK;
}

// The part of the world's block that no pass owns.
static void describe_world(render_frame *frame) {
    wlk_sun sun = {.size = sizeof sun};
    wlk_place place = {.size = sizeof place};
    frame->weather = (wlk_weather){.size = sizeof frame->weather};
    wlk_world_sun(frame->world, &sun);
    wlk_world_place(frame->world, &place);
    frame->luminaries = wlk_luminaries_of(frame->world);
    wlk_weather_at(frame->world, frame->focus.x, frame->focus.z, &frame->weather);
    if (frame->has_key_light) {
        sun.distance_au = 1;
    }
    const wlk_key_light *key = &frame->key_light;
    frame->block = (struct world_block){
        .sun_distance_au = (float)sun.distance_au,
        .omit = frame->omit,
        .omit_sky = frame->omit & WLK_OMIT_SKY,
        .omit_fog = frame->omit & WLK_OMIT_FOG,
        .omit_exposure = frame->omit & WLK_OMIT_EXPOSURE,
        .omit_tone_map = frame->omit & WLK_OMIT_TONE_MAP,
        .key_lux = {key->lux[0], key->lux[1], key->lux[2]},
        .keyed = frame->has_key_light,
        .key_ambient_lux = {key->ambient_lux[0], key->ambient_lux[1], key->ambient_lux[2]},
        .floor_m = (float)place.elevation_m,
        .place_m = (float)place.elevation_m,
        .visibility_m = frame->weather.visibility_m,
        .dust = frame->weather.dust,
        .precipitation_mm_h = frame->weather.precipitation_mm_h,
    };
    wlk_air_describe_fog(frame);
    wlk_air_describe_lights(frame);
}

static void prepare_passes(wlk_renderer *renderer) {
    render_frame *frame = &renderer->frame;
    describe_world(frame);
    for (uint32_t i = 0; i < wlk_pass_count; i++) {
        if (wlk_passes[i]->describe) {
            wlk_passes[i]->describe(renderer->states[i], frame);
        }
    }
    wlk_gpu_block(frame->scope, "world_block", &frame->block, sizeof frame->block);
    for (uint32_t i = 0; i < wlk_pass_count && !wlk_gpu_has_failed(frame->device); i++) {
        if (wlk_passes[i]->prepare) {
            wlk_passes[i]->prepare(renderer->states[i], frame);
        }
    }
}

static void begin_frame(wlk_renderer *renderer, const wlk_frame *frame) {
    renderer->number = renderer->recent_numbers[renderer->oldest_recent] = frame->number;
    renderer->oldest_recent = (renderer->oldest_recent + 1) % MOST_FRAMES_IN_FLIGHT;
    wlk_gpu_begin_frame(renderer->frame.device, frame->number, frame->completed, frame->flags & WLK_FRAME_TIMED);
    wlk_gpu_executor_run(&renderer->executor, &renderer->frame);
}

static wlk_status record_frame(wlk_renderer *renderer, wlk_commands commands) {
    const wlk_status status = wlk_renderer_flush(renderer, commands);
    if (status != WLK_OK) {
        wlk_gpu_executor_lose(&renderer->frame);
    }
    return status;
}

wlk_status wlk_renderer_simulate(wlk_renderer *renderer, const wlk_frame *frame, wlk_commands commands) {
    wlk_frame asked;
    wlk_status status = renderer ? WLK_READ_SIZED(wlk_frame, &asked, frame) : wlk_fail_null("renderer");
    status = status ? status : check_frame(renderer, &asked);
    if (status != WLK_OK) {
        return status;
    }
    begin_frame(renderer, &asked);
    renderer->prepared = false;
    return record_frame(renderer, commands);
}

wlk_status wlk_renderer_prepare(wlk_renderer *renderer, const wlk_frame *frame, wlk_commands commands) {
    if (!renderer) {
        return wlk_fail_null("renderer");
    }
    wlk_frame asked;
    wlk_status status = WLK_READ_SIZED(wlk_frame, &asked, frame);
    wlk_key_light key_light = {0};
    status = status ? status : check_frame(renderer, &asked);
    if (status == WLK_OK && asked.key_light) {
        status = read_key_light(&renderer->space, asked.key_light, &key_light);
    }
    status = status ? status : wlk_fog_read_lamps(&renderer->space, &asked, &renderer->frame.lamps);
    if (status != WLK_OK) {
        return status;
    }
    renderer->frame.quality = asked.quality ? asked.quality : WLK_QUALITY_HIGH;
    renderer->frame.space = renderer->space;
    renderer->frame.focus = wlk_point_to_world(&renderer->space, asked.focus);
    renderer->frame.omit = asked.omit;
    renderer->frame.has_key_light = asked.key_light != NULL;
    renderer->frame.key_light = key_light;
    renderer->frame.settle = asked.flags & WLK_FRAME_SETTLE;
    begin_frame(renderer, &asked);
    prepare_passes(renderer);
    renderer->frame.lost = false;
    status = record_frame(renderer, commands);
    renderer->prepared = status == WLK_OK;
    return status;
}
