// The renderer's life, and what it tells of itself.
#include "render/renderer.h"

#include "base/sized.h"
#include "world/world.h"

#include <welkin/simulate.h>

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
    wlk_gpu_seal(renderer->frame.scope, true);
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
