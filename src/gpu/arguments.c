// Finds a resource for each of a shader's declarations, and checks that it suits.
#include "gpu/device.h"

#include <string.h>

static gpu_argument from_binding(gpu_device *device, const gpu_binding *binding, const gpu_slot *slot) {
    if (binding->data && slot->kind == GPU_SLOT_BUFFER && !slot->writes) {
        return wlk_gpu_stage_words(device, binding->data, binding->bytes);
    }
    if (binding->data) {
        return wlk_gpu_stage_uniforms(device, binding->name, binding->data, binding->bytes);
    }
    if (binding->buffer) {
        return (gpu_argument){.resource = &binding->buffer->resource, .bytes = binding->buffer->bytes};
    }
    return (gpu_argument){.resource = (gpu_resource *)binding->image, .level = binding->level};
}

static gpu_argument find(gpu_scope *scope, const gpu_binding *bindings, const gpu_slot *slot) {
    for (uint32_t i = 0; i < GPU_MAX_BINDINGS; i++) {
        if (bindings[i].name && strcmp(bindings[i].name, slot->name) == 0) {
            return from_binding(wlk_gpu_scope_device(scope), &bindings[i], slot);
        }
    }
    return wlk_gpu_look_up(scope, slot);
}

static wlk_status check_block(const gpu_slot *slot, const gpu_argument *argument) {
    const bool uniform = slot->kind == GPU_SLOT_UNIFORMS;
    const bool takes_data = uniform || !slot->writes;
    if (argument->resource->kind != GPU_KIND_BUFFER ||
        (((const gpu_buffer *)argument->resource)->memory == GPU_MEMORY_DEVICE ? uniform : !takes_data)) {
        return wlk_fail(WLK_INVALID, "must be %s", uniform ? "a uniform block's data" : "a buffer");
    }
    if (argument->bytes < slot->bytes) {
        return wlk_fail(WLK_INVALID, "has %zu bytes, and the shader declares %u", argument->bytes, slot->bytes);
    }
    return WLK_OK;
}

static wlk_status check_image(const gpu_slot *slot, const gpu_argument *argument) {
    if (argument->resource->kind != GPU_KIND_IMAGE) {
        return wlk_fail(WLK_INVALID, "must be an image");
    }
    const gpu_image_desc *desc = &((const gpu_image *)argument->resource)->desc;
    if (slot->volume != (desc->depth > 0) || slot->integer != (desc->format == GPU_R32UI)) {
        return wlk_fail(WLK_INVALID, "must be a %d-D image of %s", slot->volume ? 3 : 2,
                        slot->integer ? "integers" : "real numbers");
    }
    if (slot->cube != desc->cube) {
        return wlk_fail(WLK_INVALID, "must %s a cube", slot->cube ? "be" : "not be");
    }
    if (slot->kind == GPU_SLOT_SAMPLER) {
        return WLK_OK;
    }
    if (!(desc->usage & GPU_STORAGE)) {
        return wlk_fail(WLK_INVALID, "lacks the usage GPU_STORAGE");
    }
    if (desc->format != slot->format) {
        return wlk_fail(WLK_INVALID, "is %s, and the shader declares %s", wlk_gpu_format(desc->format)->name,
                        wlk_gpu_format(slot->format)->name);
    }
    if (argument->level >= desc->levels) {
        return wlk_fail(WLK_INVALID, "has no mip level %u", argument->level);
    }
    return WLK_OK;
}

static wlk_status check(const gpu_slot *slot, const gpu_argument *argument) {
    if (!argument->resource) {
        return wlk_fail(WLK_INVALID, "is not bound: give it in the command or in a scope");
    }
    const bool block = slot->kind == GPU_SLOT_UNIFORMS || slot->kind == GPU_SLOT_BUFFER;
    return block ? check_block(slot, argument) : check_image(slot, argument);
}

// Uniforms have no uses to track: only the host writes them, before the commands are submitted.
static uint32_t uses_of(const gpu_slot *slot, bool compute) {
    if (slot->kind == GPU_SLOT_UNIFORMS) {
        return 0;
    }
    const uint32_t read = GPU_BIT(compute ? GPU_USE_COMPUTE_READ : GPU_USE_DRAW_READ);
    return (slot->reads ? read : 0) | (slot->writes ? GPU_BIT(GPU_USE_COMPUTE_WRITE) : 0);
}

bool wlk_gpu_resolve(gpu_scope *scope, const gpu_binding *bindings, gpu_command *command) {
    const gpu_pipeline *pipeline = command->pipeline;
    for (uint32_t i = 0; i < pipeline->slot_count; i++) {
        const gpu_slot *slot = &pipeline->slots[i];
        gpu_argument *argument = &command->arguments[i];
        *argument = find(scope, bindings, slot);
        const wlk_status status = check(slot, argument);
        if (status != WLK_OK) {
            GPU_FAIL(wlk_gpu_scope_device(scope), status, "%s: \"%s\" %s", pipeline->resource.name, slot->name,
                     wlk_error_message());
            return false;
        }
        argument->uses = uses_of(slot, command->kind == GPU_COMMAND_DISPATCH);
    }
    command->argument_count = pipeline->slot_count;
    return true;
}
