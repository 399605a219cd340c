// A test's own shader, on a renderer's device, which is sealed against new pipelines.
#ifndef TESTS_GPU_OWN_PIPELINE_H
#define TESTS_GPU_OWN_PIPELINE_H

#include "gpu/gpu.h"

static inline gpu_pipeline *own_pipeline(gpu_scope *scope, const gpu_shader *shader) {
    wlk_gpu_seal(scope, false);
    gpu_pipeline *pipeline = wlk_gpu_pipeline(scope, &(gpu_pipeline_desc){.compute = shader});
    wlk_gpu_seal(scope, true);
    return pipeline;
}

#endif
