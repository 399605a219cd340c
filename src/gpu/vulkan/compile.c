// Compiles pipelines side by side. The workers call the driver alone: the host's allocator is for one thread at a time,
// and an error's message stays with the thread that set it.
#include "gpu/vulkan/objects.h"

#ifdef _MSC_VER
#include <intrin.h>
#endif

typedef struct compile_job {
    gpu_pipeline *first;
    long taken; // places in the list that workers have claimed
} compile_job;

// MSVC has <stdatomic.h> only as an experiment.
static long claim(compile_job *job) {
#ifdef _MSC_VER
    return _InterlockedExchangeAdd(&job->taken, 1);
#else
    return __atomic_fetch_add(&job->taken, 1, __ATOMIC_RELAXED);
#endif
}

// A software driver stalls at a compute pipeline's first use in any case, so it is spared those that are never used.
static bool waits_for_its_use(const gpu_pipeline *pipeline) {
    return pipeline->desc.compute && pipeline->resource.device->limits.software;
}

// The range is ignored: costs differ widely, so each worker takes the next pipeline whenever it is free.
static void compile_unclaimed(void *context, uint32_t first, uint32_t end) {
    (void)first;
    (void)end;
    compile_job *job = context;
    long place = 0;
    long claimed = claim(job);
    for (gpu_pipeline *front = job->first; front; front = front->next_uncompiled, place++) {
        if (place == claimed) {
            vulkan_pipeline *pipeline = (vulkan_pipeline *)front;
            pipeline->outcome = waits_for_its_use(front) ? VK_SUCCESS : wlk_vulkan_compile(pipeline);
            claimed = claim(job);
        }
    }
}

wlk_status wlk_vulkan_compile_pipelines(gpu_pipeline *first, wlk_executor *executor) {
    compile_job job = {first, 0};
    uint32_t count = 0;
    for (const gpu_pipeline *front = first; front; front = front->next_uncompiled) {
        count += !waits_for_its_use(front);
    }
    if (executor) {
        wlk_parallel_for(executor, compile_unclaimed, &job, count);
    } else {
        compile_unclaimed(&job, 0, count);
    }
    wlk_status status = WLK_OK;
    for (const gpu_pipeline *front = first; front && status == WLK_OK; front = front->next_uncompiled) {
        status =
            wlk_vulkan_status(front->resource.device, ((const vulkan_pipeline *)front)->outcome, front->resource.name);
    }
    return status;
}
