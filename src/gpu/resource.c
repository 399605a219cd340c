// Makes images and buffers, and deletes resources once the GPU has done with them.
#include "gpu/device.h"

static const gpu_format_info FORMATS[] = {
    [0] = {"no format", 0, 0},
    [GPU_R8] = {"r8", 1, 0},
    [GPU_RG8] = {"rg8", 2, 0},
    [GPU_R16F] = {"r16f", 2, 0},
    [GPU_RGBA8] = {"rgba8", 4, GPU_STORAGE | GPU_ATTACHMENT},
    [GPU_RGBA16F] = {"rgba16f", 8, GPU_STORAGE | GPU_ATTACHMENT},
    [GPU_R32F] = {"r32f", 4, GPU_STORAGE | GPU_ATTACHMENT},
    [GPU_R32UI] = {"r32ui", 4, GPU_STORAGE | GPU_ATTACHMENT},
    [GPU_RGBA32F] = {"rgba32f", 16, GPU_STORAGE | GPU_ATTACHMENT},
    [GPU_DEPTH32F] = {"depth32f", 4, GPU_ATTACHMENT},
};

const gpu_format_info *wlk_gpu_format(gpu_format format) {
    return &FORMATS[(size_t)format < sizeof FORMATS / sizeof FORMATS[0] ? format : 0];
}

size_t wlk_gpu_level_bytes(const gpu_image_desc *desc, uint32_t level) {
    const size_t texels = (size_t)gpu_level_size(desc->width, level) * gpu_level_size(desc->height, level) *
                          gpu_level_size(desc->depth, level) * gpu_faces(desc);
    return texels * wlk_gpu_format(desc->format)->texel_bytes;
}

static uint32_t larger(uint32_t a, uint32_t b) {
    return a > b ? a : b;
}

static wlk_status check_image(const gpu_limits *limits, const gpu_image_desc *desc) {
    const gpu_format_info *format = wlk_gpu_format(desc->format);
    const uint32_t edge = larger(larger(desc->width, desc->height), desc->depth);
    const uint32_t limit = desc->depth ? limits->volume_size : limits->image_size;
    if (!format->texel_bytes || desc->usage & ~format->usages || (uint32_t)desc->wrap > GPU_REPEAT_XY) {
        return wlk_fail(WLK_INVALID, "image \"%s\" cannot have usage %u and wrap %d with %s", desc->name, desc->usage,
                        (int)desc->wrap, format->name);
    }
    if (!desc->width || !desc->height) {
        return wlk_fail(WLK_INVALID, "image \"%s\" is empty: %u by %u", desc->name, desc->width, desc->height);
    }
    if (desc->cube && (desc->width != desc->height || desc->depth || desc->usage & GPU_ATTACHMENT)) {
        return wlk_fail(WLK_INVALID, "cube \"%s\" must be square, with no depth, and no attachment", desc->name);
    }
    if (edge > limit) {
        return wlk_fail(WLK_TOO_LARGE, "image \"%s\" is %u texels across, and this GPU allows %u: make it smaller",
                        desc->name, edge, limit);
    }
    if (desc->levels > GPU_MAX_LEVELS || edge >> (desc->levels - 1) == 0) {
        return wlk_fail(WLK_INVALID, "image \"%s\" is too small for %u mip levels", desc->name, desc->levels);
    }
    return WLK_OK;
}

// Takes a resource from the back end's hands, or deletes it if that failed.
static void *adopt(gpu_resource *resource, wlk_status status, bool fill) {
    gpu_device *device = resource->device;
    device->memory_bytes += resource->memory_bytes;
    if (!wlk_gpu_check(device, status)) {
        wlk_gpu_delete(resource);
        return NULL;
    }
    if (fill) {
        resource->next_unfilled = device->unfilled;
        device->unfilled = resource;
    }
    return resource;
}

gpu_image *wlk_gpu_new_image(gpu_device *device, const gpu_image_desc *desc) {
    if (!wlk_gpu_check(device, check_image(&device->limits, desc))) {
        return NULL;
    }
    gpu_image *image = wlk_gpu_allocate(device, device->backend->image_bytes);
    if (!image) {
        return NULL;
    }
    image->resource = (gpu_resource){.device = device, .kind = GPU_KIND_IMAGE, .name = desc->name};
    image->desc = *desc;
    return adopt(&image->resource, device->backend->create_image(image), true);
}

gpu_buffer *wlk_gpu_new_buffer(gpu_device *device, const char *name, size_t bytes, gpu_memory memory) {
    if (bytes == 0 || (memory == GPU_MEMORY_DEVICE && bytes > device->limits.buffer_bytes)) {
        GPU_FAIL(device, bytes ? WLK_TOO_LARGE : WLK_INVALID,
                 "buffer \"%s\" has %zu bytes, and this GPU allows 1 to %zu", name, bytes, device->limits.buffer_bytes);
        return NULL;
    }
    gpu_buffer *buffer = wlk_gpu_allocate(device, device->backend->buffer_bytes);
    if (!buffer) {
        return NULL;
    }
    buffer->resource = (gpu_resource){.device = device, .kind = GPU_KIND_BUFFER, .name = name};
    buffer->memory = memory;
    buffer->bytes = bytes;
    return adopt(&buffer->resource, device->backend->create_buffer(buffer), memory == GPU_MEMORY_DEVICE);
}

gpu_image *wlk_gpu_wrap_foreign(gpu_device *device, const char *name, const gpu_foreign_image *foreign) {
    for (uint32_t i = 0; i < device->borrowed_count; i++) {
        if (device->borrowed[i]->foreign.handle == foreign->handle) {
            return device->borrowed[i];
        }
    }
    if (device->borrowed_count == GPU_MAX_BORROWED) {
        GPU_FAIL(device, WLK_TOO_LARGE, "image \"%s\" is one more than the %d that can be borrowed at once", name,
                 GPU_MAX_BORROWED);
        return NULL;
    }
    gpu_image **place = &device->borrowed[device->borrowed_count];
    *place = *place ? *place : wlk_gpu_allocate(device, device->backend->image_bytes);
    if (!*place) {
        return NULL;
    }
    **place = (gpu_image){
        .resource = {.device = device, .kind = GPU_KIND_IMAGE, .name = name},
        .desc = {name, foreign->format, foreign->width, foreign->height, .levels = 1,
                 .usage = wlk_gpu_format(foreign->format)->usages},
        .foreign = *foreign,
    };
    if (!wlk_gpu_check(device, check_image(&device->limits, &(*place)->desc)) ||
        !wlk_gpu_check(device, device->backend->borrow(*place))) {
        return NULL;
    }
    device->borrowed_count++;
    return *place;
}

static void delete_one(gpu_resource *resource) {
    gpu_device *device = resource->device;
    for (gpu_resource **link = &device->unfilled; *link; link = &(*link)->next_unfilled) {
        if (*link == resource) {
            *link = resource->next_unfilled;
            break;
        }
    }
    if (resource->kind == GPU_KIND_PIPELINE) {
        wlk_gpu_cancel_compiling((gpu_pipeline *)resource);
    }
    device->memory_bytes -= resource->memory_bytes;
    device->backend->destroy(resource);
    wlk_release(&device->allocator, resource);
}

void wlk_gpu_delete(gpu_resource *resource) {
    gpu_resource *copy = resource->kind == GPU_KIND_BUFFER ? ((gpu_buffer *)resource)->copies : NULL;
    while (copy) {
        gpu_resource *next = copy->next;
        delete_one(copy);
        copy = next;
    }
    delete_one(resource);
}

void wlk_gpu_delete_all(gpu_resource *list) {
    while (list) {
        gpu_resource *next = list->next;
        wlk_gpu_delete(list);
        list = next;
    }
}

void wlk_gpu_retire(gpu_resource *resource) {
    gpu_device *device = resource->device;
    resource->frame = device->frame;
    resource->next = device->retired;
    device->retired = resource;
}

void wlk_gpu_delete_retired(gpu_device *device) {
    // The list runs from the newest to the oldest.
    gpu_resource **link = &device->retired;
    while (*link && (*link)->frame > device->completed) {
        link = &(*link)->next;
    }
    wlk_gpu_delete_all(*link);
    *link = NULL;
}
