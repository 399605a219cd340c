// A device's life, its frames and its kept failure.
#include "gpu/device.h"

#include <stdio.h>
#include <string.h>

enum {
    FIRST_CAPACITY = 64
};

gpu_device *wlk_gpu_allocate_device(const gpu_backend *backend, const wlk_allocator *allocator) {
    gpu_device *device = wlk_allocate(allocator, 1, backend->device_bytes);
    if (device) {
        device->backend = backend;
        device->allocator = allocator ? *allocator : (wlk_allocator){0};
    }
    return device;
}

void wlk_gpu_destroy(gpu_device *device) {
    if (!device) {
        return;
    }
    while (device->scopes) {
        wlk_gpu_scope_destroy(device->scopes);
    }
    wlk_gpu_delete_all(device->retired);
    wlk_gpu_delete_all(device->uniforms.chunks);
    wlk_gpu_delete_all(device->uploads.chunks);
    wlk_gpu_delete_timers(device);
    device->backend->destroy_device(device);

    const wlk_allocator allocator = device->allocator;
    for (uint32_t i = 0; i < GPU_MAX_BORROWED; i++) {
        wlk_release(&allocator, device->borrowed[i]);
    }
    wlk_release(&allocator, device->queue.items);
    wlk_release(&allocator, device);
}

wlk_status wlk_gpu_presence(gpu_device *device) {
    const char *other_cause = "";
    if (device->backend->answers) {
        device->is_lost = !device->backend->answers(device);
        other_cause = ", or its context is not current";
    }
    if (device->is_lost) {
        return wlk_fail(WLK_DEVICE_ERROR, "the graphics device is lost%s: its renderer must be made anew on another",
                        other_cause);
    }
    return WLK_OK;
}

static void carry_over(gpu_resource *list, uint64_t from, uint64_t to) {
    for (gpu_resource *resource = list; resource; resource = resource->next) {
        if (resource->frame == from) {
            resource->frame = to;
        }
    }
}

void wlk_gpu_begin_frame(gpu_device *device, uint64_t number, uint64_t completed, bool timed) {
    if (!device) {
        return;
    }
    // Commands still in the queue will run in the new frame, so what they use must last as long.
    if (device->queue.count > 0) {
        carry_over(device->retired, device->frame, number);
        carry_over(device->uniforms.chunks, device->frame, number);
        carry_over(device->uploads.chunks, device->frame, number);
    }
    device->frame = number;
    // A lost device seems to complete every frame, and what it has sent back may be anything.
    if (wlk_gpu_presence(device) == WLK_OK && completed > device->completed) {
        device->completed = completed;
    }
    device->timed = timed && device->limits.timestamps;
    device->timer = NULL;
    wlk_gpu_collect_timings(device);
    wlk_gpu_delete_retired(device);
    wlk_gpu_recycle_arena(&device->uniforms, device->completed);
    wlk_gpu_recycle_arena(&device->uploads, device->completed);
}

void wlk_gpu_abandon(gpu_device *device, wlk_status status) {
    if (device && device->failure == WLK_OK && status != WLK_OK) {
        device->failure = status;
        (void)snprintf(device->message, sizeof device->message, "%s", wlk_error_message());
    }
}

bool wlk_gpu_has_failed(const gpu_device *device) {
    return device->failure != WLK_OK || device->is_lost;
}

bool wlk_gpu_check(gpu_device *device, wlk_status status) {
    wlk_gpu_abandon(device, status);
    return status == WLK_OK;
}

uint64_t wlk_gpu_memory_bytes(const gpu_device *device) {
    return device ? device->memory_bytes : 0;
}

uint32_t wlk_gpu_largest_image_side(const gpu_device *device) {
    return device ? device->limits.image_size : 0;
}

size_t wlk_gpu_largest_buffer_bytes(const gpu_device *device) {
    return device ? device->limits.buffer_bytes : 0;
}

void *wlk_gpu_allocate(gpu_device *device, size_t bytes) {
    void *memory = wlk_allocate(&device->allocator, 1, bytes);
    if (!memory) {
        wlk_gpu_abandon(device, WLK_OUT_OF_MEMORY);
    }
    return memory;
}

void *wlk_gpu_append(gpu_device *device, gpu_array *array, size_t item_bytes) {
    if (array->count == array->capacity) {
        const uint32_t capacity = array->capacity ? 2 * array->capacity : FIRST_CAPACITY;
        void *items = wlk_gpu_allocate(device, capacity * item_bytes);
        if (!items) {
            return NULL;
        }
        if (array->count > 0) {
            memcpy(items, array->items, array->count * item_bytes);
        }
        wlk_release(&device->allocator, array->items);
        array->items = items;
        array->capacity = capacity;
    }
    return (unsigned char *)array->items + array->count++ * item_bytes;
}
