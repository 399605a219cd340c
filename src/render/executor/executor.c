#include "render/executor/executor.h"

#include "base/cell_grid.h"
#include "kernel_list.h"

#define DECLARE(name) GPU_SHADER(name##_comp);
#define LIST(name) {#name, &wlk_shader_##name##_comp},

GPU_SHADER(grid_show_comp);
GRID_KERNELS(DECLARE)

static const struct {
    const char *name;
    const gpu_shader *shader;
} SHADERS[] = {GRID_KERNELS(LIST)};

enum {
    SHADER_COUNT = sizeof SHADERS / sizeof SHADERS[0],
    MOST_COPYING_THREADS = 1 << 20,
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

typedef struct show_block {
    wlk_stamp stamp;
    uint32_t first, count;
} show_block;

_Static_assert(sizeof(wlk_snapshot) == 10 * sizeof(float), "grid_show.comp writes a stamp of ten words");

static void free_mirror(grid_mirror *mirror) {
    wlk_gpu_scope_destroy(mirror->scope);
    *mirror = (grid_mirror){0};
}

wlk_status wlk_gpu_executor_start(gpu_executor *self, const render_frame *frame) {
    if (self->scope) {
        return WLK_OK;
    }
    if (frame->executor->recorder) {
        return wlk_fail(WLK_INVALID, "another renderer of this world has the GPU executor");
    }
    gpu_scope *scope = wlk_gpu_scope(frame->device, NULL);
    wlk_compute_pipeline(scope, &wlk_shader_grid_show_comp);
    for (size_t i = 0; i < SHADER_COUNT; i++) {
        wlk_compute_pipeline(scope, SHADERS[i].shader);
    }
    wlk_gpu_compile(frame->device, frame->executor);
    const wlk_status status = wlk_gpu_flush(frame->device, NULL);
    if (status != WLK_OK) {
        wlk_gpu_scope_destroy(scope);
        return status;
    }
    self->scope = scope;
    wlk_executor_hand_over(frame->executor, frame->device);
    return WLK_OK;
}

void wlk_gpu_executor_stop(gpu_executor *self, const render_frame *frame) {
    if (!self->scope) {
        return;
    }
    wlk_executor_hand_over(frame->executor, NULL);
    for (size_t i = 0; i < MOST_MIRRORS; i++) {
        free_mirror(&self->mirrors[i]);
    }
    wlk_gpu_scope_destroy(self->scope);
    self->scope = NULL;
}

void wlk_gpu_executor_lose(const render_frame *frame) {
    if (frame->executor->recorder == frame->device) {
        wlk_executor_hand_over(frame->executor, frame->device);
    }
}

static void run_kernel(gpu_scope *scope, const wlk_cell_grid *grid, const wlk_cell_call *call) {
    const wlk_grid_kernel *kernel = call->kernel;
    size_t index = 0;
    while (index + 1 < SHADER_COUNT && strcmp(SHADERS[index].name, kernel->variants->name) != 0) {
        index++;
    }
    kernel_block block = {.grid = grid->shape,
                          .first_row = call->first_row,
                          .rows = call->rows,
                          .is_flat = (kernel->traits & KERNEL_FLAT) != 0,
                          .gates = call->gates};
    memcpy(block.parameters, call->fields, sizeof call->fields);
    memcpy(block.parameters + (kernel->field_count + 3) / 4 * 4, call->numbers, sizeof call->numbers);
    wlk_gpu_dispatch(scope,
                     &(gpu_dispatch){
                         .label = {grid->name, grid->name},
                         .pipeline = wlk_compute_pipeline(scope, SHADERS[index].shader),
                         .threads = {(uint32_t)grid->shape.columns, (uint32_t)call->rows, (uint32_t)call->layers},
                         .bindings = {{"kernel_block", .data = &block, .bytes = sizeof block}},
                     });
}

static void show(gpu_scope *scope, const wlk_cell_grid *grid, wlk_stamp stamp) {
    const show_block block = {stamp, (uint32_t)grid->first_shown, (uint32_t)grid->shown_count};
    wlk_gpu_dispatch(scope, &(gpu_dispatch){
                                .label = {grid->name, grid->name},
                                .pipeline = wlk_compute_pipeline(scope, &wlk_shader_grid_show_comp),
                                .threads = {block.count < MOST_COPYING_THREADS ? block.count : MOST_COPYING_THREADS},
                                .bindings = {{"show_block", .data = &block, .bytes = sizeof block}},
                            });
}

static void bring_back(wlk_cell_grid *grid) {
    const uint64_t arrived = grid->arrived->stamp.serial;
    const uint64_t known = arrived > grid->snapshot->stamp.serial ? arrived : grid->snapshot->stamp.serial;
    const wlk_snapshot *copy = known < grid->published.serial ? wlk_gpu_read(grid->shown_on_gpu, NULL) : NULL;
    if (copy && copy->stamp.serial > known) {
        memcpy(grid->arrived, copy, wlk_snapshot_bytes(grid));
    }
}

// Of several snapshots in one frame, only the last is taken.
static void take_orders(gpu_scope *scope, wlk_cell_grid *grid) {
    gpu_buffer *words = wlk_gpu_buffer(scope, "grid_words", grid->word_count * sizeof(float));
    grid->shown_on_gpu = wlk_gpu_buffer(scope, "shown_words", wlk_snapshot_bytes(grid));
    bring_back(grid);
    for (const wlk_order *order = grid->orders; order < grid->orders + grid->order_count; order++) {
        if (order->kind == WLK_ORDER_RUN) {
            run_kernel(scope, grid, &order->call);
        } else if (order->kind == WLK_ORDER_GIVE) {
            wlk_gpu_upload_buffer(words, order->given, grid->given_count * sizeof(float));
        } else if (order->stamp.serial == grid->published.serial) {
            show(scope, grid, order->stamp);
            wlk_gpu_read_back(grid->shown_on_gpu);
        }
    }
    grid->order_count = 0;
    grid->gift_count = 0;
}

static grid_mirror *mirror_of(gpu_executor *self, uint64_t id) {
    for (size_t i = 0; i < MOST_MIRRORS; i++) {
        if (self->mirrors[i].id == id) {
            return &self->mirrors[i];
        }
    }
    return NULL;
}

static bool is_alive(const wlk_executor *executor, uint64_t id) {
    const wlk_cell_grid *grid = executor->grids;
    while (grid && grid->id != id) {
        grid = grid->next;
    }
    return grid && !grid->lost;
}

static void run_grid(gpu_executor *self, gpu_device *device, wlk_cell_grid *grid) {
    grid_mirror *mirror = mirror_of(self, grid->id);
    if (!mirror) {
        mirror = mirror_of(self, 0);
        if (!mirror) {
            wlk_gpu_abandon(device, wlk_fail(WLK_TOO_LARGE, "the GPU executor runs at most %d grids, trials included",
                                             MOST_MIRRORS));
            return;
        }
        *mirror = (grid_mirror){grid->id, wlk_gpu_scope(device, self->scope)};
    }
    take_orders(mirror->scope, grid);
}

void wlk_gpu_executor_run(gpu_executor *self, const render_frame *frame) {
    if (!self->scope) {
        return;
    }
    for (size_t i = 0; i < MOST_MIRRORS; i++) {
        if (!is_alive(frame->executor, self->mirrors[i].id)) {
            free_mirror(&self->mirrors[i]);
        }
    }
    for (wlk_cell_grid *grid = frame->executor->grids; grid; grid = grid->next) {
        if (!grid->lost) {
            run_grid(self, frame->device, grid);
        }
    }
}
