// What the GPU allows: the bandwidth of its memory and of its cache, and the least that a pass takes. Prints JSON.
#include "gpu/vulkan/vulkan.h"
#include "host/vulkan/graphics.h"
#include <math.h>
#include <stdio.h>

GPU_SHADER(copy_comp);

#define FRAMES 24
#define ROW_THREADS 256u
#define THREAD_BYTES 16u
#define ROW_BYTES ((double)ROW_THREADS * THREAD_BYTES)

// A chain of copies to and fro between two buffers, each of which waits for the last.
typedef struct chain {
    const char *name;
    uint32_t rows, copies;
} chain;

enum {
    LONE,
    SERIES,
    CACHE,
    MEMORY,
    CHAINS
};

static const chain chains[CHAINS] = {
    [LONE] = {"lone", 1, 1},
    [SERIES] = {"series", 1, 64},
    [CACHE] = {"cache", 2048, 8},
    [MEMORY] = {"memory", 32768, 2},
};

static void queue_chain(gpu_scope *scope, gpu_pipeline *pipeline, const chain *links) {
    const size_t bytes = (size_t)ROW_BYTES * chains[MEMORY].rows;
    gpu_buffer *const buffers[] = {wlk_gpu_buffer(scope, "even", bytes), wlk_gpu_buffer(scope, "odd", bytes)};
    for (uint32_t i = 0; i < links->copies; i++) {
        wlk_gpu_dispatch(scope, &(gpu_dispatch){.label = {links->name, "copies"},
                                                .pipeline = pipeline,
                                                .threads = {ROW_THREADS, links->rows},
                                                .bindings = {{"source", .buffer = buffers[i % 2]},
                                                             {"target", .buffer = buffers[1 - i % 2]}}});
    }
}

// Leaves the time of one copy of each chain, in the frame in which it was least.
static wlk_status time_chains(graphics *gpu, gpu_device *device, double copy_ms[CHAINS]) {
    gpu_scope *scope = wlk_gpu_scope(device, NULL);
    gpu_pipeline *pipeline = wlk_gpu_pipeline(scope, &(gpu_pipeline_desc){.compute = &wlk_shader_copy_comp});
    wlk_status status = WLK_OK;
    for (int frame = 0; frame < FRAMES && status == WLK_OK; frame++) {
        status = graphics_begin(gpu);
        wlk_gpu_begin_frame(device, gpu->frame, gpu->completed, true);
        gpu_timing timing;
        for (uint32_t i = 0; i < CHAINS; i++) {
            queue_chain(scope, pipeline, &chains[i]);
            copy_ms[i] = wlk_gpu_timing(device, i, &timing) ? fmin(copy_ms[i], timing.ms / timing.commands) : HUGE_VAL;
        }
        status = status ? status : wlk_gpu_flush(device, gpu->commands);
        status = status ? status : graphics_submit(gpu);
    }
    return status ? status : graphics_wait(gpu);
}

static double gb_s(const double copy_ms[CHAINS], int index) {
    return 2e-6 * ROW_BYTES * chains[index].rows / copy_ms[index];
}

int main(void) {
    graphics gpu = {0};
    gpu_device *device = NULL;
    double copy_ms[CHAINS] = {0};
    wlk_status status = graphics_open(&gpu, NULL);
    status = status ? status : wlk_gpu_create_vulkan(&gpu.desc, NULL, &device);
    status = status ? status : time_chains(&gpu, device, copy_ms);
    if (status != WLK_OK) {
        (void)fprintf(stderr, "%s\n", wlk_error_message());
        return 1;
    }
    printf("{\"memory_gb_s\": %.0f, \"cache_gb_s\": %.0f, \"pass_ms\": %.5f, \"dispatch_ms\": %.5f}\n",
           gb_s(copy_ms, MEMORY), gb_s(copy_ms, CACHE), copy_ms[LONE], copy_ms[SERIES]);
    wlk_gpu_destroy(device);
    return graphics_close(&gpu) != WLK_OK;
}
