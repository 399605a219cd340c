// Decides which commands must wait for which.
//
// Commands are numbered as they are recorded, and a resource remembers its last use of each kind. A barrier covers all
// memory, so one table says how far each kind of use is already ordered before each other kind, for every resource.
#include "gpu/device.h"

#define WRITES (GPU_BIT(GPU_USE_COMPUTE_WRITE) | GPU_BIT(GPU_USE_ATTACHMENT) | GPU_BIT(GPU_USE_COPY_WRITE))

typedef struct barrier {
    uint32_t earlier, later;
} barrier;

static void find_hazards(const gpu_hazards *hazards, const gpu_argument *argument, barrier *needed) {
    for (uint32_t later = 0; argument->uses >> later; later++) {
        if (!(argument->uses & GPU_BIT(later))) {
            continue;
        }
        for (uint32_t earlier = 0; earlier < GPU_USE_COUNT; earlier++) {
            const bool conflict = (GPU_BIT(earlier) | GPU_BIT(later)) & WRITES;
            if (conflict && argument->resource->used[earlier] > hazards->ordered[earlier][later]) {
                needed->earlier |= GPU_BIT(earlier);
                needed->later |= GPU_BIT(later);
            }
        }
    }
}

// Waiting for a stage's reads costs as much as waiting for its writes too, and may save the next barrier.
static uint32_t whole_stages(uint32_t uses) {
    const uint32_t compute = GPU_BIT(GPU_USE_COMPUTE_READ) | GPU_BIT(GPU_USE_COMPUTE_WRITE);
    const uint32_t copy = GPU_BIT(GPU_USE_COPY_READ) | GPU_BIT(GPU_USE_COPY_WRITE);
    return uses | (uses & compute ? compute : 0) | (uses & copy ? copy : 0);
}

static void note_barrier(gpu_hazards *hazards, barrier recorded) {
    for (uint32_t earlier = 0; earlier < GPU_USE_COUNT; earlier++) {
        for (uint32_t later = 0; later < GPU_USE_COUNT && recorded.earlier & GPU_BIT(earlier); later++) {
            if (recorded.later & GPU_BIT(later)) {
                hazards->ordered[earlier][later] = hazards->serial;
            }
        }
    }
}

// Whatever waits for a write thereby waits for all that came before it, so older uses are forgotten.
static void note_uses(const gpu_argument *argument, uint64_t serial) {
    uint64_t *used = argument->resource->used;
    for (uint32_t use = 0; use < GPU_USE_COUNT; use++) {
        if (argument->uses & GPU_BIT(use)) {
            used[use] = serial;
        } else if (argument->uses & WRITES && used[use] != serial) {
            used[use] = 0;
        }
    }
}

void wlk_gpu_order(gpu_device *device, void *commands, const gpu_argument *arguments, uint32_t count, uint32_t earlier,
                   uint32_t later) {
    gpu_hazards *hazards = &device->hazards;
    barrier needed = {earlier, later};
    for (uint32_t i = 0; i < count; i++) {
        find_hazards(hazards, &arguments[i], &needed);
    }
    if (needed.earlier) {
        needed = (barrier){whole_stages(needed.earlier), whole_stages(needed.later)};
        device->backend->barrier(device, commands, needed.earlier, needed.later);
        note_barrier(hazards, needed);
    }
    hazards->serial++;
    for (uint32_t i = 0; i < count; i++) {
        note_uses(&arguments[i], hazards->serial);
    }
}

void wlk_gpu_all_ordered(gpu_hazards *hazards) {
    const uint32_t on_the_gpu = ~GPU_BIT(GPU_USE_HOST_READ);
    note_barrier(hazards, (barrier){on_the_gpu, on_the_gpu});
}
