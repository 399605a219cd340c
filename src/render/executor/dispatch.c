#include "render/executor/dispatch.h"

#include "kernel_labels.h"

#define DECLARE(name, label) GPU_SHADER(name##_comp);
#define LIST(name, label) {#name, label, &wlk_shader_##name##_comp},

LABELLED_KERNELS(DECLARE)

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
    int first_row, rows, is_flat, unused;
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

void wlk_dispatch_kernel(gpu_scope *scope, gpu_label label, grid_shape shape, const wlk_cell_call *call) {
    const wlk_grid_kernel *kernel = call->kernel;
    size_t index = 0;
    while (index + 1 < SHADER_COUNT && strcmp(SHADERS[index].name, kernel->variants->name) != 0) {
        index++;
    }
    kernel_block block = {.grid = shape,
                          .first_row = call->first_row,
                          .rows = call->rows,
                          .is_flat = (kernel->traits & KERNEL_FLAT) != 0,
                          .gates = call->gates};
    memcpy(block.parameters, call->fields, sizeof call->fields);
    memcpy(block.parameters + (kernel->field_count + 3) / 4 * 4, call->numbers, sizeof call->numbers);
    const bool of_tiles = (kernel->traits & KERNEL_TILES) == KERNEL_TILES;
    wlk_gpu_dispatch(
        scope, &(gpu_dispatch){
                   .label = {label.name ? label.name : SHADERS[index].label, label.group},
                   .pipeline = wlk_compute_pipeline(scope, SHADERS[index].shader),
                   .threads = {(uint32_t)(of_tiles ? tiles_across(shape) : shape.columns),
                               (uint32_t)(of_tiles ? call->rows / TILE_ROWS : call->rows), (uint32_t)call->layers},
                   .bindings = {{"kernel_block", .data = &block, .bytes = sizeof block}},
               });
}
