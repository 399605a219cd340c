// The renderer's life, and the work of a frame that its views share.
#include "render/renderer.h"
#include "base/sized.h"

#include <math.h>
#include <welkin/simulate.h>
#include <welkin/zone.h>

#include "render/air/haze.h"
#include "render/air/lights.h"
#include "world/world.h"

void wlk_renderer_destroy(wlk_renderer *renderer) {
    if (!renderer) {
        return;
    }
    const wlk_allocator *allocator = renderer->frame.allocator;
    for (uint32_t i = 0; i < wlk_pass_count; i++) {
        if (renderer->states[i] && wlk_passes[i]->destroy) {
            wlk_passes[i]->destroy(renderer->states[i], allocator);
        }
        wlk_release(allocator, renderer->states[i]);
    }
    wlk_gpu_executor_destroy(&renderer->executor, &renderer->frame);
    wlk_gpu_scope_destroy(renderer->frame.scope);
    wlk_gpu_destroy(renderer->frame.device);
    wlk_release(allocator, renderer);
}

static wlk_status create_passes(wlk_renderer *renderer) {
    renderer->frame.scope = wlk_gpu_scope(renderer->frame.device, NULL);
    for (uint32_t i = 0; i < wlk_pass_count && renderer->frame.scope; i++) {
        renderer->states[i] = wlk_allocate(renderer->frame.allocator, 1, wlk_passes[i]->state_bytes);
        if (!renderer->states[i]) {
            return WLK_OUT_OF_MEMORY;
        }
        if (wlk_passes[i]->create) {
            wlk_passes[i]->create(renderer->states[i], renderer->frame.scope);
        }
    }
    wlk_gpu_executor_create(&renderer->executor, &renderer->frame);
    wlk_gpu_compile(renderer->frame.device, renderer->frame.executor);
    return wlk_gpu_flush(renderer->frame.device, NULL);
}

wlk_status wlk_renderer_adopt(wlk_world *world, gpu_device *device, wlk_renderer **renderer) {
    wlk_renderer *made = wlk_allocate(&world->allocator, 1, sizeof *made);
    if (!made) {
        wlk_gpu_destroy(device);
        return WLK_OUT_OF_MEMORY;
    }
    made->frame = (render_frame){.world = world,
                                 .allocator = &world->allocator,
                                 .executor = &world->executor,
                                 .device = device,
                                 .grids = &made->executor,
                                 .lost = true};
    wlk_space_read(&(wlk_space){sizeof(wlk_space), WLK_AXES_Y_UP_RIGHT_HANDED, 1}, &made->space);
    wlk_status status = wlk_world_prepare(world);
    if (status == WLK_OK) {
        status = create_passes(made);
    }
    if (status != WLK_OK) {
        wlk_renderer_destroy(made);
        return status;
    }
    *renderer = made;
    return WLK_OK;
}

wlk_status wlk_renderer_set_space(wlk_renderer *renderer, const wlk_space *space) {
    return renderer ? wlk_space_read(space, &renderer->space) : wlk_fail_null("renderer");
}

wlk_status wlk_renderer_flush(wlk_renderer *renderer, wlk_commands commands) {
    const wlk_status status = wlk_gpu_flush(renderer->frame.device, commands);
    if (status != WLK_OK) {
        renderer->frame.lost = true;
        renderer->losses++;
        for (size_t i = 0; i < MOST_MIRRORS; i++) {
            renderer->executor.shown[i].id = 0;
        }
    }
    return status;
}

wlk_status wlk_renderer_set_executor(wlk_renderer *renderer, wlk_executor_kind kind) {
    if (!renderer) {
        return wlk_fail_null("renderer");
    }
    if (kind == WLK_EXECUTOR_GPU) {
        return wlk_gpu_executor_start(&renderer->executor, &renderer->frame);
    }
    if (kind != WLK_EXECUTOR_CPU) {
        return wlk_fail(WLK_INVALID, "the executor %d is not a wlk_executor_kind", (int)kind);
    }
    wlk_gpu_executor_stop(&renderer->executor, &renderer->frame);
    return WLK_OK;
}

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

float wlk_renderer_exposure(const wlk_renderer *renderer) {
    return renderer ? renderer->frame.block.exposure : 0;
}

uint64_t wlk_renderer_memory_bytes(const wlk_renderer *renderer) {
    return renderer ? wlk_gpu_memory_bytes(renderer->frame.device) : 0;
}

wlk_status wlk_renderer_timing(const wlk_renderer *renderer, uint32_t index, wlk_timing *timing) {
    if (!renderer) {
        return wlk_fail_null("renderer");
    }
    gpu_timing found;
    if (!wlk_gpu_timing(renderer->frame.device, index, &found)) {
        return wlk_fail(WLK_NOT_FOUND, "no timed frame that has completed has a pass %u", (unsigned)index);
    }
    const wlk_timing result = {.size = sizeof result,
                               .raster = found.raster,
                               .frame = found.frame,
                               .name = found.label.name,
                               .group = found.label.group,
                               .gpu_ms = found.ms,
                               .commands = found.commands};
    return WLK_WRITE_SIZED(wlk_timing, timing, &result);
}
