// The CPU executor: runs a kernel's rows in parallel, with the widest vectors that the processor has.
//
//     WLK_ALWAYS_INLINE void fade_row(const fade_args *args, uint32_t row) { ...a loop over the row's cells... }
//     WLK_KERNEL(wlk_fade_kernel, "fade", false, fade_args, fade_row);
//     wlk_kernel_run(executor, &wlk_fade_kernel, &args, rows);
//
// The loop vectorises if all that it calls is inlined, its arrays are `restrict` parameters of an inlined function, and
// its branches can become selects. See docs/kernels.md.
#ifndef WLK_BASE_KERNEL_H
#define WLK_BASE_KERNEL_H

#include "base/inline.h"

#include <welkin/base.h>

// The ways in which a kernel is compiled, slowest first. All give the same bits.
typedef enum wlk_variant {
    WLK_VARIANT_SCALAR,
    WLK_VARIANT_SSE2,
    WLK_VARIANT_AVX2,
    WLK_VARIANT_AVX512,
    WLK_VARIANT_NEON,
    WLK_VARIANT_COUNT
} wlk_variant;

typedef struct wlk_kernel {
    const char *name;
    bool stencil;                      // whether a cell reads its neighbours
    wlk_task *rows[WLK_VARIANT_COUNT]; // null for another processor's variants
} wlk_kernel;

// What a job system is given as its context. A benchmark's own can thus tell which kernel it runs.
typedef struct wlk_errand {
    wlk_task *task;
    void *context;
    const wlk_kernel *kernel; // null for other work
} wlk_errand;

// For one thread at a time.
typedef struct wlk_executor {
    wlk_allocator allocator;
    wlk_jobs jobs;         // the host's, if it has any
    struct wlk_pool *pool; // else the built-in pool, started by the first job
    uint32_t threads;      // of that pool
    wlk_variant variant;
    // For base/cell_grid.h and base/shared_grid.h.
    struct wlk_cell_grid *grids;
    struct wlk_shared_grid *shared_grids;
    const void *recorder; // the GPU executor for which new grids queue their work; null to run it at once
    const void *drawer;   // a renderer's device, for the grids that prefer the GPU under either executor; or null
    uint64_t serial;      // the latest number given to a grid or a snapshot
} wlk_executor;

// Takes no memory and starts no thread. `allocator` and `jobs` may be null; 0 threads means one a processor.
WLK_API wlk_executor wlk_executor_make(const wlk_allocator *allocator, const wlk_jobs *jobs, uint32_t threads);
WLK_API void wlk_executor_finish(wlk_executor *executor);

// Uses this variant from now on, for tests and benchmarks. False, and no change, if the processor lacks it.
WLK_API bool wlk_executor_force(wlk_executor *executor, wlk_variant variant);

// "scalar", "sse2", "avx2", "avx512" or "neon".
WLK_API const char *wlk_variant_name(wlk_variant variant);

// Does items 0 to `count` - 1 in parallel. It cannot fail: with no pool to be had, the caller's thread does them all.
WLK_API void wlk_parallel_for(wlk_executor *executor, wlk_task *task, void *context, uint32_t count);

// Runs rows 0 to `rows` - 1. `args` points to the kernel's own type of arguments.
WLK_API void wlk_kernel_run(wlk_executor *executor, const wlk_kernel *kernel, const void *args, uint32_t rows);

// Likewise in another variant than the executor's.
WLK_API void wlk_variant_run(wlk_executor *executor, const wlk_kernel *kernel, wlk_variant variant, const void *args,
                             uint32_t rows);

// Clang has no such switch for one function. Asked for small code, it vectorises only a loop that leaves no remainder.
#if defined(__clang__)
#define WLK_UNVECTORISED __attribute__((minsize))
#elif defined(__GNUC__)
#define WLK_UNVECTORISED __attribute__((optimize("no-tree-vectorize", "fp-contract=off")))
#else
#define WLK_UNVECTORISED
#endif

// Applies X(variant, its function's attributes, ...) to each variant that this compiler can build.
#if defined(__x86_64__) && defined(__GNUC__)
#define WLK_VECTOR_VARIANTS(X, ...)                                                                                    \
    X(SSE2, , __VA_ARGS__)                                                                                             \
    X(AVX2, __attribute__((target("avx2"))), __VA_ARGS__)                                                              \
    X(AVX512, __attribute__((target("avx512f,avx512vl,avx512dq,avx512bw"))), __VA_ARGS__)
#elif defined(__aarch64__) || defined(_M_ARM64)
#define WLK_VECTOR_VARIANTS(X, ...) X(NEON, , __VA_ARGS__)
#elif defined(_M_X64)
#define WLK_VECTOR_VARIANTS(X, ...) X(SSE2, , __VA_ARGS__)
#else
#define WLK_VECTOR_VARIANTS(X, ...)
#endif
#define WLK_VARIANTS(X, ...) X(SCALAR, WLK_UNVECTORISED, __VA_ARGS__) WLK_VECTOR_VARIANTS(X, __VA_ARGS__)

// The arguments are copied, so that the compiler sees that no store changes them.
#define WLK_VARIANT_FUNCTION(variant, attributes, args_type, row_function)                                             \
    attributes static void row_function##_##variant(void *context, uint32_t first, uint32_t end) {                     \
        const args_type args = *(const args_type *)context;                                                            \
        for (uint32_t row = first; row < end; row++) {                                                                 \
            row_function(&args, row);                                                                                  \
        }                                                                                                              \
    }
#define WLK_VARIANT_ENTRY(variant, attributes, row_function) [WLK_VARIANT_##variant] = row_function##_##variant,

// Defines `const wlk_kernel symbol` from `WLK_ALWAYS_INLINE void row_function(const args_type *, uint32_t row)`.
#define WLK_KERNEL(symbol, name, stencil, args_type, row_function)                                                     \
    WLK_VARIANTS(WLK_VARIANT_FUNCTION, args_type, row_function)                                                        \
    const wlk_kernel symbol = {name, stencil, {WLK_VARIANTS(WLK_VARIANT_ENTRY, row_function)}}

#endif
