// Mapped memory for one frame's uniforms and uploads, cut from chunks that later frames use again.
#include "gpu/device.h"

#include <string.h>

enum {
    SMALLEST_CHUNK_BYTES = 1 << 17,
    LARGEST_KEPT_BYTES = 1 << 22, // a larger chunk served something rare, such as a terrain, and goes when idle
    IDLE_FRAMES = 8,
    UPLOAD_ALIGNMENT = 16,       // the largest texel
    STORAGE_ALIGNMENT = 256,     // the most that any graphics API asks of a storage buffer
    LARGEST_BLOCK_BYTES = 16384, // what every graphics API guarantees
};

// Powers of two let uploads of changing size share chunks.
static size_t chunk_bytes(size_t needed) {
    size_t bytes = SMALLEST_CHUNK_BYTES;
    while (bytes < needed && bytes < LARGEST_KEPT_BYTES) {
        bytes *= 2;
    }
    return bytes < needed ? needed : bytes;
}

static gpu_buffer *smallest_free_chunk(const gpu_device *device, const gpu_arena *arena, size_t bytes) {
    gpu_buffer *best = NULL;
    for (gpu_resource *resource = arena->chunks; resource; resource = resource->next) {
        gpu_buffer *chunk = (gpu_buffer *)resource;
        const bool idle = resource->frame <= device->completed && resource->frame != device->frame;
        if (idle && chunk->bytes >= bytes && (!best || chunk->bytes < best->bytes)) {
            best = chunk;
        }
    }
    return best;
}

static bool start_chunk(gpu_device *device, gpu_arena *arena, gpu_memory memory, size_t bytes) {
    gpu_buffer *chunk = smallest_free_chunk(device, arena, bytes);
    if (!chunk) {
        chunk = wlk_gpu_new_buffer(device, "staging", chunk_bytes(bytes), memory);
        if (!chunk) {
            return false;
        }
        chunk->resource.next = arena->chunks;
        arena->chunks = &chunk->resource;
    }
    chunk->resource.frame = device->frame;
    arena->current = chunk;
    return true;
}

static gpu_argument stage(gpu_device *device, gpu_memory memory, size_t alignment, const void *data, size_t bytes) {
    if (device->is_lost) { // and its mapped memory may have gone with it
        return (gpu_argument){0};
    }
    gpu_arena *arena = memory == GPU_MEMORY_UNIFORM ? &device->uniforms : &device->uploads;
    size_t offset = (arena->filled + alignment - 1) / alignment * alignment;
    if (!arena->current || offset + bytes > arena->current->bytes) {
        if (!start_chunk(device, arena, memory, bytes)) {
            return (gpu_argument){0};
        }
        offset = 0;
    }
    memcpy(arena->current->mapped + offset, data, bytes);
    arena->filled = offset + bytes;
    return (gpu_argument){.resource = &arena->current->resource, .offset = offset, .bytes = bytes};
}

gpu_argument wlk_gpu_stage_uniforms(gpu_device *device, const char *name, const void *data, size_t bytes) {
    if (!data || bytes == 0 || bytes > LARGEST_BLOCK_BYTES) {
        GPU_FAIL(device, WLK_INVALID, "block \"%s\" needs data of 1 to %d bytes, not %zu", name, LARGEST_BLOCK_BYTES,
                 data ? bytes : 0);
        return (gpu_argument){0};
    }
    return stage(device, GPU_MEMORY_UNIFORM, device->limits.uniform_alignment, data, bytes);
}

// Uniform memory is the device's own where there is such, but there is little of it.
gpu_argument wlk_gpu_stage_words(gpu_device *device, const void *data, size_t bytes) {
    return stage(device, bytes <= SMALLEST_CHUNK_BYTES ? GPU_MEMORY_UNIFORM : GPU_MEMORY_UPLOAD, STORAGE_ALIGNMENT,
                 data, bytes);
}

gpu_argument wlk_gpu_stage_upload(gpu_device *device, const void *data, size_t bytes) {
    return stage(device, GPU_MEMORY_UPLOAD, UPLOAD_ALIGNMENT, data, bytes);
}

void wlk_gpu_recycle_arena(gpu_arena *arena, uint64_t completed) {
    arena->current = NULL;
    for (gpu_resource **link = &arena->chunks; *link;) {
        gpu_resource *chunk = *link;
        if (((gpu_buffer *)chunk)->bytes > LARGEST_KEPT_BYTES && chunk->frame <= completed &&
            completed - chunk->frame >= IDLE_FRAMES) {
            *link = chunk->next;
            wlk_gpu_delete(chunk);
        } else {
            link = &chunk->next;
        }
    }
}
