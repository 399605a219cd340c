// The renderer's life, and the work of a frame that its views share.
#include "render/renderer.h"

#include "base/sized.h"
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
    return wlk_gpu_flush(renderer->frame.device, NULL);
}

wlk_status wlk_renderer_adopt(wlk_world *world, gpu_device *device, wlk_renderer **renderer) {
    wlk_renderer *made = wlk_allocate(&world->allocator, 1, sizeof *made);
    if (!made) {
        wlk_gpu_destroy(device);
        return WLK_OUT_OF_MEMORY;
    }
    made->frame = (render_frame){
        .world = world, .allocator = &world->allocator, .executor = &world->executor, .device = device, .lost = true};
    wlk_status status = wlk_world_settle(world);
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

wlk_status wlk_renderer_flush(wlk_renderer *renderer, wlk_commands commands) {
    const wlk_status status = wlk_gpu_flush(renderer->frame.device, commands);
    if (status != WLK_OK) {
        renderer->frame.lost = true;
        renderer->losses++;
    }
    return status;
}

static wlk_status check_frame(const wlk_renderer *renderer, const wlk_frame *frame) {
    if (frame->number <= renderer->number || frame->completed >= frame->number) {
        return wlk_fail(WLK_INVALID, "frame number %llu must be above the last one (%llu) and `completed` (%llu)",
                        (unsigned long long)frame->number, (unsigned long long)renderer->number,
                        (unsigned long long)frame->completed);
    }
    if ((uint32_t)frame->quality > WLK_QUALITY_REFERENCE) {
        return wlk_fail(WLK_INVALID, "the frame's quality, %d, is not a wlk_quality", (int)frame->quality);
    }
    if (frame->flags & ~(WLK_FRAME_SETTLE | WLK_FRAME_TIMED)) {
        return wlk_fail(WLK_INVALID, "the frame's flags, 0x%x, hold an unknown one", (unsigned)frame->flags);
    }
    return wlk_check_position(frame->focus, "the frame's focus");
}

// The part of the world's block that no pass owns.
static void describe_world(render_frame *frame) {
    wlk_sun sun = {.size = sizeof sun};
    wlk_place place = {.size = sizeof place};
    frame->weather = (wlk_weather){.size = sizeof frame->weather};
    wlk_world_sun(frame->world, &sun);
    wlk_world_place(frame->world, &place);
    wlk_world_weather(frame->world, &frame->weather);
    frame->block = (struct world_block){
        .sun_direction = {sun.direction[0], sun.direction[1], sun.direction[2]},
        .sun_distance_au = (float)sun.distance_au,
        .floor_m = (float)place.elevation_m,
        .place_m = (float)place.elevation_m,
        .visibility_m = frame->weather.visibility_m,
        .dust = frame->weather.dust,
        .precipitation_mm_h = frame->weather.precipitation_mm_h,
    };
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
    for (uint32_t i = 0; i < wlk_pass_count; i++) {
        if (wlk_passes[i]->prepare) {
            wlk_passes[i]->prepare(renderer->states[i], frame);
        }
    }
}

wlk_status wlk_renderer_prepare(wlk_renderer *renderer, const wlk_frame *frame, wlk_commands commands) {
    if (!renderer) {
        return wlk_fail_null("renderer");
    }
    wlk_frame asked;
    wlk_status status = WLK_READ_SIZED(wlk_frame, &asked, frame);
    if (status == WLK_OK) {
        status = check_frame(renderer, &asked);
    }
    if (status != WLK_OK) {
        return status;
    }
    renderer->number = asked.number;
    renderer->frame.quality = asked.quality ? asked.quality : WLK_QUALITY_HIGH;
    renderer->frame.focus = asked.focus;
    renderer->frame.settle = asked.flags & WLK_FRAME_SETTLE;
    wlk_gpu_begin_frame(renderer->frame.device, asked.number, asked.completed, asked.flags & WLK_FRAME_TIMED);
    prepare_passes(renderer);
    renderer->frame.lost = false;
    status = wlk_renderer_flush(renderer, commands);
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
    const wlk_timing result = {sizeof result, found.raster, found.frame, found.label.name, found.label.group, found.ms};
    return WLK_WRITE_SIZED(wlk_timing, timing, &result);
}
