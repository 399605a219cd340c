#include "render/executor/executor.h"

#include "base/cell_grid.h"
#include "render/executor/dispatch.h"

GPU_SHADER(grid_put_comp);
GPU_SHADER(grid_show_comp);

enum {
    FEW_WORDS = 1 << 14 // for which a dispatch is quicker than an upload and its barriers
};

typedef struct show_block {
    wlk_stamp stamp;
    uint32_t first, count;
} show_block;

_Static_assert(sizeof(wlk_snapshot) == 10 * sizeof(float), "grid_show.comp writes a stamp of ten words");

static void free_mirror(grid_mirror *mirror) {
    wlk_gpu_scope_destroy(mirror->scope);
    *mirror = (grid_mirror){0};
}

static void free_mirrors(gpu_executor *self, bool standing_too) {
    for (size_t i = 0; i < MOST_MIRRORS; i++) {
        if (standing_too || !self->mirrors[i].is_standing) {
            free_mirror(&self->mirrors[i]);
        }
    }
}

static void offer_device(const render_frame *frame) {
    if (!frame->executor->drawer) {
        wlk_executor_draw_on(frame->executor, frame->device);
    }
}

void wlk_gpu_executor_create(gpu_executor *self, const render_frame *frame) {
    self->standing = wlk_gpu_scope(frame->device, NULL);
    wlk_compute_pipeline(self->standing, &wlk_shader_grid_put_comp);
    wlk_compute_pipeline(self->standing, &wlk_shader_grid_show_comp);
    wlk_create_kernel_pipelines(self->standing, "waves_");
    offer_device(frame);
}

void wlk_gpu_executor_destroy(gpu_executor *self, const render_frame *frame) {
    wlk_gpu_executor_stop(self, frame);
    if (frame->executor->drawer == frame->device) {
        wlk_executor_draw_on(frame->executor, NULL);
    }
    free_mirrors(self, true);
    wlk_gpu_scope_destroy(self->standing);
}

wlk_status wlk_gpu_executor_start(gpu_executor *self, const render_frame *frame) {
    if (self->scope) {
        return WLK_OK;
    }
    if (frame->executor->recorder) {
        return wlk_fail(WLK_INVALID, "another renderer of this world has the GPU executor");
    }
    gpu_scope *scope = wlk_gpu_scope(frame->device, self->standing);
    wlk_gpu_seal(frame->scope, false);
    wlk_courier_create_pipelines(scope);
    wlk_create_kernel_pipelines(scope, "");
    wlk_gpu_seal(frame->scope, true);
    wlk_gpu_compile(frame->device, frame->executor);
    const wlk_status status = wlk_gpu_flush(frame->device, NULL);
    if (status != WLK_OK) {
        wlk_gpu_scope_destroy(scope);
        return status;
    }
    self->scope = scope;
    wlk_executor_hand_over(frame->executor, frame->device);
    wlk_shared_grids_follow(frame->executor);
    return WLK_OK;
}

void wlk_gpu_executor_stop(gpu_executor *self, const render_frame *frame) {
    if (!self->scope) {
        return;
    }
    wlk_executor_hand_over(frame->executor, NULL);
    wlk_shared_grids_follow(frame->executor);
    free_mirrors(self, false);
    wlk_gpu_scope_destroy(self->scope);
    self->scope = NULL;
}

void wlk_gpu_executor_lose(const render_frame *frame) {
    if (frame->executor->drawer == frame->device) {
        wlk_executor_draw_on(frame->executor, frame->device);
    }
    if (frame->executor->recorder != frame->device) {
        return;
    }
    wlk_executor_hand_over(frame->executor, frame->device);
    for (wlk_shared_grid *grid = frame->executor->shared_grids; grid; grid = grid->next) {
        if (grid->journal) {
            wlk_grid_journal_replay(grid);
        }
    }
}

static void show(gpu_scope *scope, const wlk_cell_grid *grid, wlk_stamp stamp) {
    const show_block block = {stamp, (uint32_t)grid->first_shown, (uint32_t)grid->shown_count};
    wlk_gpu_dispatch(scope, &(gpu_dispatch){
                                .label = {grid->name, grid->name},
                                .pipeline = wlk_compute_pipeline(scope, &wlk_shader_grid_show_comp),
                                .threads = {wlk_copying_threads(block.count)},
                                .bindings = {{"show_block", .data = &block, .bytes = sizeof block}},
                            });
}

static void bring_back(wlk_cell_grid *grid) {
    const uint64_t arrived = grid->arrived->stamp.serial;
    const uint64_t known = arrived > grid->snapshot->stamp.serial ? arrived : grid->snapshot->stamp.serial;
    const wlk_snapshot *copy = known < grid->published.serial ? wlk_gpu_read(grid->shown_on_gpu, NULL) : NULL;
    // The memory of a device that has just been lost may hold anything.
    if (copy && copy->stamp.serial > known && copy->stamp.serial <= grid->published.serial) {
        memcpy(grid->arrived, copy, wlk_snapshot_bytes(grid));
    }
}

// Of several snapshots in one frame, only the last is taken.
static void take_orders(gpu_scope *scope, wlk_cell_grid *grid) {
    gpu_buffer *words = wlk_gpu_buffer(scope, "grid_words", grid->word_count * sizeof(float));
    grid->shown_on_gpu = wlk_gpu_buffer(scope, "shown_words", wlk_snapshot_bytes(grid));
    grid->words_on_gpu = words;
    bring_back(grid);
    grid_on_gpu on_gpu = {.words = words, .shape = grid->shape};
    for (const wlk_order *order = grid->orders; order < grid->orders + grid->order_count; order++) {
        if (order->kind == WLK_ORDER_RUN) {
            wlk_dispatch_kernel(scope, (gpu_label){grid->prefers_gpu ? NULL : grid->name, grid->name}, &on_gpu,
                                &order->call);
        } else if (order->kind == WLK_ORDER_GIVE && order->gift.count <= FEW_WORDS) {
            wlk_dispatch_put(
                scope, (gpu_label){grid->name, grid->name},
                (wlk_grid_put){.start = (int)order->gift.start, .count = (int)order->gift.count, .rows = 1},
                order->gift.words);
        } else if (order->kind == WLK_ORDER_GIVE) {
            wlk_gpu_upload_part(words, order->gift.start * sizeof(float), order->gift.words,
                                order->gift.count * sizeof(float));
        } else if (order->stamp.serial == grid->published.serial) {
            show(scope, grid, order->stamp);
            wlk_gpu_read_back(grid->shown_on_gpu);
        }
    }
    grid->order_count = 0;
    grid->gift_words = 0;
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
    const wlk_shared_grid *shared = executor->shared_grids;
    while (shared && shared->id != id) {
        shared = shared->next;
    }
    return shared || (grid && !grid->lost);
}

// Null, with the frame failed, if there is no room for another.
static grid_mirror *mirror_for(gpu_executor *self, gpu_device *device, uint64_t id, bool is_standing) {
    grid_mirror *mirror = mirror_of(self, id);
    if (mirror) {
        return mirror;
    }
    mirror = mirror_of(self, 0);
    if (!mirror) {
        wlk_gpu_abandon(
            device, wlk_fail(WLK_TOO_LARGE, "the GPU executor runs at most %d grids, trials included", MOST_MIRRORS));
        return NULL;
    }
    gpu_scope *scope = wlk_gpu_scope(device, is_standing ? self->standing : self->scope);
    *mirror = (grid_mirror){.id = scope ? id : 0, .scope = scope, .is_standing = is_standing};
    return scope ? mirror : NULL;
}

gpu_buffer *wlk_gpu_executor_words(gpu_executor *self, const wlk_shared_grid *grid) {
    const grid_mirror *mirror = mirror_of(self, grid->id);
    return mirror && wlk_shared_grid_is_on_gpu(grid) ? mirror->courier.words : NULL;
}

static void free_unused(gpu_executor *self, const wlk_executor *executor) {
    for (size_t i = 0; i < MOST_MIRRORS; i++) {
        if (!is_alive(executor, self->mirrors[i].id)) {
            free_mirror(&self->mirrors[i]);
        }
        shown_copy *copy = &self->shown[i];
        if (copy->scope && (!is_alive(executor, copy->id) || mirror_of(self, copy->id))) {
            wlk_gpu_scope_destroy(copy->scope);
            *copy = (shown_copy){0};
        }
    }
}

void wlk_gpu_executor_run(gpu_executor *self, const render_frame *frame) {
    free_unused(self, frame->executor);
    offer_device(frame);
    for (wlk_cell_grid *grid = frame->executor->grids; grid; grid = grid->next) {
        const bool is_ours = !grid->lost && grid->recorder == frame->device;
        const grid_mirror *mirror = is_ours ? mirror_for(self, frame->device, grid->id, grid->prefers_gpu) : NULL;
        if (mirror) {
            take_orders(mirror->scope, grid);
        }
    }
    for (wlk_shared_grid *grid = frame->executor->shared_grids; grid && self->scope; grid = grid->next) {
        grid_mirror *mirror =
            wlk_courier_takes(frame->device, grid) ? mirror_for(self, frame->device, grid->id, false) : NULL;
        if (mirror) {
            wlk_courier_run(&mirror->courier, mirror->scope, grid);
        }
    }
}
