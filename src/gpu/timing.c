// Measures each label's work between timestamps, and adds it up once its frame has completed.
#include "gpu/device.h"

#include <string.h>

static gpu_timer *new_timer(gpu_device *device) {
    gpu_timer *timer = wlk_gpu_allocate(device, device->backend->timer_bytes);
    if (!timer) {
        return NULL;
    }
    if (!wlk_gpu_check(device, device->backend->create_timer(device, timer))) {
        device->backend->destroy_timer(device, timer);
        wlk_release(&device->allocator, timer);
        return NULL;
    }
    timer->next = device->timers;
    device->timers = timer;
    return timer;
}

bool wlk_gpu_ready_timer(gpu_device *device) {
    if (!device->timed || device->timer) {
        return true;
    }
    gpu_timer *timer = device->timers;
    while (timer && timer->count > 0) {
        timer = timer->next;
    }
    device->timer = timer ? timer : new_timer(device);
    return device->timer != NULL;
}

void wlk_gpu_stamp(gpu_device *device, void *commands, gpu_timing span) {
    gpu_timer *timer = device->timer;
    timer->frame = device->frame;
    timer->overflowed = timer->count == GPU_MAX_STAMPS;
    if (timer->overflowed) {
        return;
    }
    device->backend->stamp(device, commands, timer);
    span.frame = device->frame;
    timer->spans[timer->count++] = span;
}

static void add_span(gpu_device *device, const gpu_timing *span, double ms) {
    uint32_t index = 0;
    while (index < device->timing_count && strcmp(device->timings[index].label.name, span->label.name) != 0) {
        index++;
    }
    if (index == GPU_MAX_TIMINGS) {
        return;
    }
    if (index == device->timing_count) {
        device->timings[device->timing_count++] = (gpu_timing){.label = span->label, .frame = span->frame};
    }
    device->timings[index].raster |= span->raster;
    device->timings[index].ms += ms;
    device->timings[index].commands += span->commands;
}

static void report(gpu_device *device, const gpu_timer *timer) {
    double ms[GPU_MAX_STAMPS];
    if (timer->overflowed || !device->backend->read_timer(device, timer, ms)) {
        return;
    }
    device->timing_count = 0;
    for (uint32_t i = 1; i < timer->count; i++) {
        if (timer->spans[i].label.name) {
            add_span(device, &timer->spans[i], ms[i]);
        }
    }
}

static bool has_arrived(const gpu_device *device, const gpu_timer *timer) {
    return timer->count > 0 && timer->frame <= device->completed;
}

void wlk_gpu_collect_timings(gpu_device *device) {
    const gpu_timer *newest = NULL;
    for (const gpu_timer *timer = device->timers; timer; timer = timer->next) {
        if (has_arrived(device, timer) && (!newest || timer->frame > newest->frame)) {
            newest = timer;
        }
    }
    if (newest) {
        report(device, newest);
    }
    for (gpu_timer *timer = device->timers; timer; timer = timer->next) {
        timer->count = has_arrived(device, timer) ? 0 : timer->count;
    }
}

bool wlk_gpu_timing(const gpu_device *device, uint32_t index, gpu_timing *timing) {
    if (!device || index >= device->timing_count) {
        return false;
    }
    *timing = device->timings[index];
    return true;
}

void wlk_gpu_delete_timers(gpu_device *device) {
    while (device->timers) {
        gpu_timer *timer = device->timers;
        device->timers = timer->next;
        device->backend->destroy_timer(device, timer);
        wlk_release(&device->allocator, timer);
    }
}
