#include "render/executor/dispatch.h"

#include "kernel_labels.h"

#define DECLARE(name, label) GPU_SHADER(name##_comp);
#define LIST(name, label) {#name, label, &wlk_shader_##name##_comp},

LABELLED_KERNELS(DECLARE)
GPU_SHADER(grid_put_comp);

static const struct {
    const char *name, *label;
    const gpu_shader *shader;
} SHADERS[] = {LABELLED_KERNELS(LIST)};

enum {
    SHADER_COUNT = sizeof SHADERS / sizeof SHADERS[0]
};

// Mirrors that of kernel.comp.in, in which each struct starts on a multiple of four words.
typedef struct kernel_block {
    grid_shape grid;
    int padding[3];
    int first_row, rows, is_flat, is_backwards;
    wlk_tile_gates gates;
    int unused_too;
    int parameters[WLK_MOST_FIELDS + WLK_MOST_NUMBERS];
} kernel_block;

void wlk_create_kernel_pipelines(gpu_scope *scope, const char *prefix) {
    for (size_t i = 0; i < SHADER_COUNT; i++) {
        if (strncmp(SHADERS[i].name, prefix, strlen(prefix)) == 0) {
            wlk_compute_pipeline(scope, SHADERS[i].shader);
        }
    }
}

// As kernel.comp.in has them.
static void count_threads(grid_shape shape, const wlk_cell_call *call, uint32_t threads[3]) {
    const uint32_t traits = call->kernel->traits;
    threads[0] = (uint32_t)shape.columns;
    threads[1] = (uint32_t)call->rows;
    threads[2] = (uint32_t)call->layers;
    if ((traits & KERNEL_GATHERING) == KERNEL_GATHERING) {
        threads[1] /= 2;
    } else if ((traits & KERNEL_TILES) == KERNEL_TILES) {
        threads[0] /= TILE_COLUMNS;
        threads[1] /= TILE_ROWS;
    }
}

void wlk_dispatch_kernel(gpu_scope *scope, gpu_label label, grid_on_gpu *grid, const wlk_cell_call *call) {
    const wlk_grid_kernel *kernel = call->kernel;
    size_t index = 0;
    while (index + 1 < SHADER_COUNT && strcmp(SHADERS[index].name, kernel->variants->name) != 0) {
        index++;
    }
    grid->is_backwards ^= (kernel->traits & KERNEL_TILED) == KERNEL_TILED;
    kernel_block block = {.grid = grid->shape,
                          .is_backwards = grid->is_backwards,
                          .first_row = call->first_row,
                          .rows = call->rows,
                          .is_flat = (kernel->traits & KERNEL_FLAT) != 0,
                          .gates = call->gates};
    memcpy(block.parameters, call->fields, sizeof call->fields);
    memcpy(block.parameters + (kernel->field_count + 3) / 4 * 4, call->numbers, sizeof call->numbers);
    gpu_dispatch dispatch = {
        .label = {label.name ? label.name : SHADERS[index].label, label.group},
        .pipeline = wlk_compute_pipeline(scope, SHADERS[index].shader),
        .bindings = {{"kernel_block", .data = &block, .bytes = sizeof block}, {"kept_words", .buffer = grid->words}}};
    count_threads(grid->shape, call, dispatch.threads);
    wlk_gpu_dispatch(scope, &dispatch);
}

void wlk_dispatch_put(gpu_scope *scope, gpu_label label, wlk_grid_put put, const float *words) {
    static const float ZERO = 0;
    const size_t count = (size_t)put.count * (size_t)put.rows;
    wlk_gpu_dispatch(scope, &(gpu_dispatch){.label = label,
                                            .pipeline = wlk_compute_pipeline(scope, &wlk_shader_grid_put_comp),
                                            .threads = {wlk_copying_threads(count)},
                                            .bindings = {{"put_block", .data = &put, .bytes = sizeof put},
                                                         {"put_words", .data = words ? words : &ZERO,
                                                          .bytes = (uint32_t)((words ? count : 1) * sizeof(float))}}});
}
