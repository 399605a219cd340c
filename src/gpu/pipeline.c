// Makes a pipeline from its shaders' own declarations, and lists it to be compiled with the other new ones.
#include "gpu/device.h"

#include <string.h>

enum {
    MAX_STAGES = 2
};

// Each shader was numbered alone when it was compiled. The back end gets copies, numbered alike.
static wlk_status build(gpu_pipeline *pipeline, const gpu_shader *const shaders[MAX_STAGES]) {
    gpu_device *device = pipeline->resource.device;
    gpu_shader stages[MAX_STAGES] = {0};
    uint32_t *copies[MAX_STAGES] = {0};
    wlk_status status = WLK_OK;
    for (int i = 0; i < MAX_STAGES && shaders[i] && status == WLK_OK; i++) {
        copies[i] = wlk_allocate(&device->allocator, shaders[i]->word_count, sizeof(uint32_t));
        status = WLK_OUT_OF_MEMORY;
        if (copies[i]) {
            memcpy(copies[i], shaders[i]->words, shaders[i]->word_count * sizeof(uint32_t));
            stages[i] = *shaders[i];
            stages[i].words = copies[i];
            pipeline->word_count += shaders[i]->word_count;
            status = wlk_gpu_reflect(pipeline, shaders[i], copies[i]);
        }
    }
    if (status == WLK_OK) {
        status = device->backend->create_pipeline(pipeline, stages);
    }
    for (int i = 0; i < MAX_STAGES; i++) {
        wlk_release(&device->allocator, copies[i]);
    }
    return status;
}

static bool is_color_target(gpu_format format) {
    return format != GPU_DEPTH32F && wlk_gpu_format(format)->usages & GPU_ATTACHMENT;
}

// The largest go first, so that no thread is left with one of them when the others have finished.
static void list_uncompiled(gpu_device *device, gpu_pipeline *pipeline) {
    gpu_pipeline **link = &device->uncompiled;
    while (*link && (*link)->word_count >= pipeline->word_count) {
        link = &(*link)->next_uncompiled;
    }
    pipeline->next_uncompiled = *link;
    *link = pipeline;
}

gpu_pipeline *wlk_gpu_new_pipeline(gpu_device *device, const gpu_pipeline_desc *desc) {
    const gpu_shader *shaders[MAX_STAGES] = {desc->compute ? desc->compute : desc->vertex,
                                             desc->compute ? NULL : desc->fragment};
    if (!desc->compute && !(desc->vertex && desc->fragment && is_color_target(desc->color_format))) {
        GPU_FAIL(device, WLK_INVALID,
                 "a pipeline needs a compute shader, or else vertex and fragment shaders and a colour format");
        return NULL;
    }
    gpu_pipeline *pipeline = wlk_gpu_allocate(device, device->backend->pipeline_bytes);
    if (!pipeline) {
        return NULL;
    }
    pipeline->resource = (gpu_resource){.device = device, .kind = GPU_KIND_PIPELINE, .name = shaders[0]->name};
    pipeline->desc = *desc;
    if (!wlk_gpu_check(device, build(pipeline, shaders))) {
        wlk_gpu_delete(&pipeline->resource);
        return NULL;
    }
    list_uncompiled(device, pipeline);
    return pipeline;
}

void wlk_gpu_cancel_compiling(gpu_pipeline *pipeline) {
    for (gpu_pipeline **link = &pipeline->resource.device->uncompiled; *link; link = &(*link)->next_uncompiled) {
        if (*link == pipeline) {
            *link = pipeline->next_uncompiled;
            return;
        }
    }
}

// After a failure nothing will be recorded, so the list can wait.
void wlk_gpu_compile(gpu_device *device, wlk_executor *executor) {
    if (device && device->uncompiled && device->failure == WLK_OK) {
        wlk_gpu_check(device, device->backend->compile_pipelines(device->uncompiled, executor));
        device->uncompiled = NULL;
    }
}
