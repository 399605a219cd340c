#include "base/kernel.h"

#include "base/float_mode.h"
#include "base/pool.h"
#include "base/thread.h"

#define MARK_BUILT(variant, attributes, mark) [WLK_VARIANT_##variant] = (mark),

static bool can_run(wlk_variant variant) {
    static const bool built[WLK_VARIANT_COUNT] = {WLK_VARIANTS(MARK_BUILT, true)};
#if defined(__x86_64__) && defined(__GNUC__)
    if (variant == WLK_VARIANT_AVX2) {
        return __builtin_cpu_supports("avx2");
    }
    if (variant == WLK_VARIANT_AVX512) { // older processors with it slow their clocks for it, and so the whole game
        return __builtin_cpu_supports("avx512vbmi2") && __builtin_cpu_supports("avx512vl") &&
               __builtin_cpu_supports("avx512dq") && __builtin_cpu_supports("avx512bw");
    }
#endif
    return (unsigned)variant < WLK_VARIANT_COUNT && built[variant];
}

bool wlk_executor_force(wlk_executor *executor, wlk_variant variant) {
    if (!can_run(variant)) {
        return false;
    }
    executor->variant = variant;
    return true;
}

wlk_executor wlk_executor_make(const wlk_allocator *allocator, const wlk_jobs *jobs, uint32_t threads) {
    wlk_executor executor = {
        .allocator = allocator ? *allocator : (wlk_allocator){0},
        .jobs = jobs ? *jobs : (wlk_jobs){0},
        .threads = threads > 0 ? threads : wlk_processor_count(),
    };
    for (int variant = 0; variant < WLK_VARIANT_COUNT; variant++) {
        wlk_executor_force(&executor, (wlk_variant)variant);
    }
    return executor;
}

void wlk_executor_finish(wlk_executor *executor) {
    wlk_pool_destroy(&executor->allocator, executor->pool);
    executor->pool = NULL;
}

const char *wlk_variant_name(wlk_variant variant) {
    static const char *const names[WLK_VARIANT_COUNT] = {"scalar", "sse2", "avx2", "avx512", "neon"};
    return names[variant];
}

static bool start_pool(wlk_executor *executor) {
    if (!executor->pool && executor->threads > 1) {
        executor->pool = wlk_pool_create(&executor->allocator, executor->threads);
        if (!executor->pool) {
            executor->threads = 1; // rather than ask again for every job
        }
    }
    return executor->pool != NULL;
}

static void run_items(void *context, uint32_t first, uint32_t end) {
    const wlk_errand *errand = context;
    WLK_WITH_PLAIN_FLOATS(errand->task(errand->context, first, end));
}

static void run_errand(wlk_executor *executor, wlk_errand errand, uint32_t count) {
    if (count == 0) {
        return;
    }
    if (executor->jobs.parallel_for) {
        // Fibres may return on another thread, which then gets this one's mode.
        WLK_WITH_PLAIN_FLOATS(executor->jobs.parallel_for(executor->jobs.user, run_items, &errand, count));
    } else if (count > 1 && start_pool(executor)) {
        wlk_pool_run(executor->pool, run_items, &errand, count);
    } else {
        run_items(&errand, 0, count);
    }
}

void wlk_parallel_for(wlk_executor *executor, wlk_task *task, void *context, uint32_t count) {
    run_errand(executor, (wlk_errand){task, context, NULL}, count);
}

void wlk_variant_run(wlk_executor *executor, const wlk_kernel *kernel, wlk_variant variant, const void *args,
                     uint32_t rows) {
    run_errand(executor, (wlk_errand){kernel->rows[variant], (void *)args, kernel}, rows);
}

void wlk_kernel_run(wlk_executor *executor, const wlk_kernel *kernel, const void *args, uint32_t rows) {
    wlk_variant_run(executor, kernel, executor->variant, args, rows);
}
