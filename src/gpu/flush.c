// Records the queue. All that can fail comes first, so that a failure records nothing.
#include "gpu/device.h"

#include <string.h>

// The use that stands for the stages in which a command runs.
static const uint32_t STAGE_OF[] = {
    [GPU_COMMAND_DISPATCH] = GPU_BIT(GPU_USE_COMPUTE_WRITE),
    [GPU_COMMAND_DRAW] = GPU_BIT(GPU_USE_DRAW_READ) | GPU_BIT(GPU_USE_ATTACHMENT),
    [GPU_COMMAND_UPLOAD] = GPU_BIT(GPU_USE_COPY_WRITE),
    [GPU_COMMAND_READ_BACK] = GPU_BIT(GPU_USE_COPY_WRITE),
};

static bool prepare(gpu_device *device) {
    gpu_command *queue = device->queue.items;
    for (uint32_t i = 0; i < device->queue.count; i++) {
        if (queue[i].pipeline && device->backend->prepare &&
            !wlk_gpu_check(device, device->backend->prepare(&queue[i], device->frame, device->completed))) {
            return false;
        }
    }
    return wlk_gpu_ready_timer(device);
}

// A copy is timed with the work it serves: an upload with the next pass, and otherwise with the last.
static void label_copies(gpu_command *queue, uint32_t count) {
    for (uint32_t i = count; i > 1; i--) {
        if (queue[i - 2].kind == GPU_COMMAND_UPLOAD) {
            queue[i - 2].label = queue[i - 1].label;
        }
    }
    for (uint32_t i = 0; i < count; i++) {
        if (!queue[i].label.name) {
            queue[i].label = i > 0 ? queue[i - 1].label : (gpu_label){"copies", "copies"};
        }
    }
}

static void fill_new_resources(gpu_device *device, void *commands) {
    for (gpu_resource *resource = device->unfilled; resource; resource = resource->next_unfilled) {
        // One that a failed frame made and retired lasts only until that frame has completed.
        if (resource->frame != 0 && resource->frame != device->frame) {
            continue;
        }
        const gpu_argument target = {.resource = resource, .uses = GPU_BIT(GPU_USE_COPY_WRITE)};
        wlk_gpu_order(device, commands, &target, 1, 0, 0);
        device->backend->fill_with_zeros(device, commands, resource);
    }
    device->unfilled = NULL;
}

static bool meets_the_host(const gpu_device *device) {
    return device->borrowed_count > 0 || device->shared;
}

static void exchange_borrowed(gpu_device *device, void *commands, bool back) {
    if (meets_the_host(device)) {
        device->backend->exchange(device, commands, device->borrowed, device->borrowed_count, back);
        wlk_gpu_all_ordered(&device->hazards);
    }
}

// `after` names stages that the command must wait for even with no hazard.
static void record_command(gpu_device *device, void *commands, const gpu_command *command, uint32_t after) {
    wlk_gpu_order(device, commands, command->arguments, command->argument_count, after,
                  after ? STAGE_OF[command->kind] : 0);
    device->backend->record(device, commands, command);
    if (command->kind == GPU_COMMAND_READ_BACK) {
        const gpu_argument copy = {.resource = command->arguments[1].resource, .uses = GPU_BIT(GPU_USE_HOST_READ)};
        copy.resource->frame = device->frame;
        wlk_gpu_order(device, commands, &copy, 1, 0, 0);
    }
}

// Passes that overlapped would be charged each other's time, so a barrier follows every stamp.
static void record_timed(gpu_device *device, void *commands, const gpu_command *queue, uint32_t count) {
    uint32_t finished = STAGE_OF[queue[0].kind];
    uint32_t running = 0;
    uint32_t stamped = 0;
    wlk_gpu_stamp(device, commands, (gpu_timing){0});
    for (uint32_t i = 0; i < count; i++) {
        record_command(device, commands, &queue[i], finished);
        running |= STAGE_OF[queue[i].kind];
        finished = 0;
        if (i + 1 == count || strcmp(queue[i].label.name, queue[i + 1].label.name) != 0) {
            wlk_gpu_stamp(device, commands,
                          (gpu_timing){.label = queue[i].label,
                                       .raster = running & GPU_BIT(GPU_USE_ATTACHMENT),
                                       .commands = i + 1 - stamped});
            stamped = i + 1;
            finished = running;
            running = 0;
        }
    }
    if (!meets_the_host(device)) {
        wlk_gpu_order(device, commands, NULL, 0, finished, finished);
    }
}

static void record(gpu_device *device, void *commands) {
    gpu_command *queue = device->queue.items;
    const uint32_t count = device->queue.count;
    label_copies(queue, count);
    fill_new_resources(device, commands);
    exchange_borrowed(device, commands, false);
    if (device->timer && count > 0) {
        record_timed(device, commands, queue, count);
    } else {
        for (uint32_t i = 0; i < count; i++) {
            record_command(device, commands, &queue[i], 0);
        }
    }
    exchange_borrowed(device, commands, true);
    if (device->backend->finish) {
        device->backend->finish(device);
    }
}

void wlk_gpu_share(gpu_device *device) {
    if (device) {
        device->shared = true;
    }
}

wlk_status wlk_gpu_flush(gpu_device *device, void *commands) {
    if (!device) {
        return wlk_fail(WLK_INVALID, "there is no GPU device to flush");
    }
    wlk_gpu_compile(device, NULL);
    // A loss is the cause of whatever else has failed.
    const wlk_status presence = wlk_gpu_presence(device);
    device->failure = presence == WLK_OK ? device->failure : WLK_OK;
    wlk_gpu_abandon(device, presence);
    const bool recording = commands || device->backend->immediate;
    if (!recording && device->queue.count + device->borrowed_count > 0) {
        GPU_FAIL(device, WLK_INVALID, "commands is null: pass a command buffer that is recording");
    }
    if (recording && device->failure == WLK_OK && prepare(device)) {
        record(device, commands);
    }
    const wlk_status status = device->failure;
    device->failure = WLK_OK;
    device->queue.count = 0;
    device->borrowed_count = 0;
    device->shared = false;
    device->flushes++;
    return status == WLK_OK ? WLK_OK : wlk_fail(status, "%s", device->message);
}
