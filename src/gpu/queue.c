// Checks commands and queues them. One that fails stays half made, since the flush will drop the whole queue.
#include "gpu/device.h"

#include <string.h>

enum {
    MAX_GROUPS = 65535, // along an axis; what every graphics API guarantees
    INDIRECT_BYTES = 3 * sizeof(uint32_t),
};

static gpu_command *enqueue(gpu_device *device, gpu_command_kind kind) {
    gpu_command *command = device->failure ? NULL : wlk_gpu_append(device, &device->queue, sizeof *command);
    if (command) {
        memset(command, 0, offsetof(gpu_command, arguments));
        command->kind = kind;
    }
    return command;
}

static void add_argument(gpu_command *command, gpu_argument argument, gpu_use use) {
    argument.uses = GPU_BIT(use);
    command->arguments[command->argument_count++] = argument;
}

static gpu_command *enqueue_shaded(gpu_scope *scope, gpu_command_kind kind, gpu_label label, gpu_pipeline *pipeline,
                                   const gpu_binding *bindings) {
    gpu_command *command = scope ? enqueue(wlk_gpu_scope_device(scope), kind) : NULL;
    if (!command) {
        return NULL;
    }
    const bool compute = kind == GPU_COMMAND_DISPATCH;
    if (!pipeline || compute != (pipeline->desc.compute != NULL)) {
        GPU_FAIL(wlk_gpu_scope_device(scope), WLK_INVALID, "\"%s\" needs a %s pipeline", label.name ? label.name : "",
                 compute ? "compute" : "drawing");
        return NULL;
    }
    command->pipeline = pipeline;
    command->label.name = label.name ? label.name : pipeline->resource.name;
    command->label.group = label.group ? label.group : command->label.name;
    return wlk_gpu_resolve(scope, bindings, command) ? command : NULL;
}

static wlk_status count_groups(gpu_command *command, const uint32_t threads[3]) {
    for (int axis = 0; axis < 3; axis++) {
        command->groups[axis] = threads[axis] ? (threads[axis] - 1) / command->pipeline->group_size[axis] + 1 : 1;
        if (command->groups[axis] > MAX_GROUPS) {
            return wlk_fail(WLK_TOO_LARGE, "\"%s\" has %u groups along an axis, and %d are allowed",
                            command->label.name, command->groups[axis], MAX_GROUPS);
        }
    }
    return WLK_OK;
}

static wlk_status take_indirect(gpu_command *command, gpu_buffer *counts) {
    if (counts->bytes < INDIRECT_BYTES) {
        return wlk_fail(WLK_INVALID, "buffer \"%s\" is too small for three group counts", counts->resource.name);
    }
    command->indirect = counts;
    add_argument(command, (gpu_argument){.resource = &counts->resource}, GPU_USE_INDIRECT);
    return WLK_OK;
}

void wlk_gpu_dispatch(gpu_scope *scope, const gpu_dispatch *dispatch) {
    gpu_command *command =
        enqueue_shaded(scope, GPU_COMMAND_DISPATCH, dispatch->label, dispatch->pipeline, dispatch->bindings);
    if (command) {
        wlk_gpu_abandon(wlk_gpu_scope_device(scope), dispatch->indirect ? take_indirect(command, dispatch->indirect)
                                                                        : count_groups(command, dispatch->threads));
    }
}

static bool is_target(const gpu_image *image, gpu_format format) {
    return image && image->desc.usage & GPU_ATTACHMENT && image->desc.format == format && image->desc.depth == 0;
}

static bool holds(const gpu_image *image, const uint32_t viewport[4]) {
    return (uint64_t)viewport[0] + viewport[2] <= image->desc.width &&
           (uint64_t)viewport[1] + viewport[3] <= image->desc.height;
}

static wlk_status take_viewport(gpu_command *command, const gpu_draw *draw) {
    const uint32_t whole[4] = {0, 0, draw->color->desc.width, draw->color->desc.height};
    const uint32_t *viewport = draw->viewport[2] && draw->viewport[3] ? draw->viewport : whole;
    if (!holds(draw->color, viewport) || !holds(draw->depth, viewport)) {
        return wlk_fail(WLK_INVALID, "\"%s\" draws to %ux%u texels at %u,%u, which \"%s\" does not hold",
                        command->label.name, viewport[2], viewport[3], viewport[0], viewport[1],
                        (holds(draw->color, viewport) ? draw->depth : draw->color)->desc.name);
    }
    memcpy(command->viewport, viewport, sizeof whole);
    return WLK_OK;
}

static wlk_status check_draw(const char *name, const gpu_draw *draw) {
    const gpu_format format = draw->pipeline->desc.color_format;
    if (!is_target(draw->color, format) || !is_target(draw->depth, GPU_DEPTH32F)) {
        return wlk_fail(WLK_INVALID, "\"%s\" needs %s colour and depth32f depth, with the usage GPU_ATTACHMENT", name,
                        wlk_gpu_format(format)->name);
    }
    if (draw->indices && draw->count > draw->indices->bytes / sizeof(uint16_t)) {
        return wlk_fail(WLK_INVALID, "buffer \"%s\" is too small for %u indices", draw->indices->resource.name,
                        draw->count);
    }
    return WLK_OK;
}

void wlk_gpu_draw(gpu_scope *scope, const gpu_draw *draw) {
    gpu_command *command = enqueue_shaded(scope, GPU_COMMAND_DRAW, draw->label, draw->pipeline, draw->bindings);
    if (!command || !wlk_gpu_check(wlk_gpu_scope_device(scope), check_draw(command->label.name, draw)) ||
        !wlk_gpu_check(wlk_gpu_scope_device(scope), take_viewport(command, draw))) {
        return;
    }
    command->color = draw->color;
    command->depth = draw->depth;
    command->clear_color = draw->clear_color;
    command->indices = draw->indices;
    command->count = draw->count;
    command->instances = draw->instances;
    add_argument(command, (gpu_argument){.resource = &draw->color->resource}, GPU_USE_ATTACHMENT);
    add_argument(command, (gpu_argument){.resource = &draw->depth->resource}, GPU_USE_ATTACHMENT);
    if (draw->indices) {
        add_argument(command, (gpu_argument){.resource = &draw->indices->resource}, GPU_USE_INDICES);
    }
}

static void upload(gpu_argument target, gpu_area area, const void *data) {
    gpu_device *device = target.resource->device;
    if (!data) {
        GPU_FAIL(device, WLK_INVALID, "the upload to \"%s\" has no data", target.resource->name);
        return;
    }
    gpu_command *command = enqueue(device, GPU_COMMAND_UPLOAD);
    if (command) {
        command->area = area;
        add_argument(command, wlk_gpu_stage_upload(device, data, target.bytes), GPU_USE_COPY_READ);
        add_argument(command, target, GPU_USE_COPY_WRITE);
    }
}

static bool takes_uploads(const gpu_image *image, uint32_t level) {
    if (image && (level >= image->desc.levels || image->foreign.handle)) {
        GPU_FAIL(image->resource.device, WLK_INVALID, "image \"%s\" has no mip level %u to upload to", image->desc.name,
                 level);
        return false;
    }
    return image != NULL;
}

void wlk_gpu_upload_image(gpu_image *image, uint32_t level, const void *data) {
    if (takes_uploads(image, level)) {
        const size_t bytes = wlk_gpu_level_bytes(&image->desc, level);
        upload((gpu_argument){.resource = &image->resource, .level = level, .bytes = bytes},
               gpu_whole_level(&image->desc, level), data);
    }
}

void wlk_gpu_upload_area(gpu_image *image, uint32_t level, gpu_area area, const void *data) {
    if (!takes_uploads(image, level)) {
        return;
    }
    const gpu_image_desc *desc = &image->desc;
    const gpu_area whole = gpu_whole_level(desc, level);
    if (desc->depth || desc->cube || area.width == 0 || area.height == 0 ||
        (uint64_t)area.x + area.width > whole.width || (uint64_t)area.y + area.height > whole.height) {
        GPU_FAIL(image->resource.device, WLK_INVALID, "image \"%s\" has no 2-D area of %u by %u at (%u, %u)",
                 desc->name, area.width, area.height, area.x, area.y);
        return;
    }
    const size_t bytes = (size_t)area.width * area.height * wlk_gpu_format(desc->format)->texel_bytes;
    upload((gpu_argument){.resource = &image->resource, .level = level, .bytes = bytes}, area, data);
}

static bool has_part(const gpu_buffer *buffer, size_t offset, size_t bytes) {
    if (buffer && (offset > buffer->bytes || bytes > buffer->bytes - offset)) {
        GPU_FAIL(buffer->resource.device, WLK_INVALID, "buffer \"%s\" holds %zu bytes, not %zu", buffer->resource.name,
                 buffer->bytes, offset + bytes);
        return false;
    }
    return buffer && bytes > 0;
}

void wlk_gpu_upload_part(gpu_buffer *buffer, size_t offset, const void *data, size_t bytes) {
    if (has_part(buffer, offset, bytes)) {
        upload((gpu_argument){.resource = &buffer->resource, .offset = offset, .bytes = bytes}, (gpu_area){0}, data);
    }
}

void wlk_gpu_upload_buffer(gpu_buffer *buffer, const void *data, size_t bytes) {
    wlk_gpu_upload_part(buffer, 0, data, bytes);
}

// A copy's `frame` is the one that wrote it, and 0 until one has.
static const gpu_resource *newest_arrival(const gpu_buffer *buffer) {
    const gpu_resource *newest = NULL;
    for (const gpu_resource *copy = buffer->copies; copy; copy = copy->next) {
        if (copy->frame > (newest ? newest->frame : 0) && copy->frame <= copy->device->completed) {
            newest = copy;
        }
    }
    return newest;
}

// This frame's copy if it has one, or else one that is neither in flight nor the newest to have arrived.
static gpu_resource *copy_to_write(gpu_buffer *buffer) {
    gpu_device *device = buffer->resource.device;
    const gpu_resource *newest = newest_arrival(buffer);
    gpu_resource *spare = NULL;
    for (gpu_resource *copy = buffer->copies; copy; copy = copy->next) {
        if (copy->frame == device->frame) {
            return copy;
        }
        spare = copy->frame <= device->completed && copy != newest ? copy : spare;
    }
    if (!spare) {
        spare = (gpu_resource *)wlk_gpu_new_buffer(device, buffer->resource.name, buffer->bytes, GPU_MEMORY_READBACK);
        if (spare) {
            spare->next = buffer->copies;
            buffer->copies = spare;
        }
    }
    return spare;
}

static void read_back(gpu_buffer *buffer, size_t offset, size_t bytes, gpu_resource *copy) {
    gpu_command *command = enqueue(buffer->resource.device, GPU_COMMAND_READ_BACK);
    if (command) {
        add_argument(command, (gpu_argument){.resource = &buffer->resource, .offset = offset, .bytes = bytes},
                     GPU_USE_COPY_READ);
        add_argument(command, (gpu_argument){.resource = copy ? copy : copy_to_write(buffer), .offset = offset},
                     GPU_USE_COPY_WRITE);
    }
}

void wlk_gpu_read_back(gpu_buffer *buffer) {
    if (buffer) {
        read_back(buffer, 0, buffer->bytes, NULL);
    }
}

void wlk_gpu_read_back_part(gpu_buffer *buffer, size_t offset, size_t bytes) {
    if (has_part(buffer, offset, bytes)) {
        read_back(buffer, offset, bytes, buffer->copies);
    }
}

const void *wlk_gpu_read(const gpu_buffer *buffer, uint64_t *frame) {
    const gpu_resource *newest = buffer && !buffer->resource.device->is_lost ? newest_arrival(buffer) : NULL;
    if (frame) {
        *frame = newest ? newest->frame : 0;
    }
    if (newest && newest->device->backend->receive) {
        newest->device->backend->receive((const gpu_buffer *)newest);
    }
    return newest ? ((const gpu_buffer *)newest)->mapped : NULL;
}
