#include "base/cell_grid.h"

#include "base/random.h"

static void lay_out(wlk_cell_grid *grid, const wlk_cell_grid_desc *desc, void *fields) {
    for (uint32_t i = 0; i < desc->field_count; i++) {
        const size_t start = grid->word_count;
        const int layers = desc->kinds[i] & WLK_FIELD_FLAT ? 1 : desc->layers + 2;
        memcpy((char *)fields + i * sizeof(int), &(int){(int)start}, sizeof(int));
        const size_t table = desc->sizes ? desc->sizes[i] : 0;
        grid->word_count += table > 0 ? table : (size_t)layers * (size_t)grid->shape.layer_step;
        if (desc->kinds[i] & WLK_FIELD_GIVEN) {
            grid->given_count = grid->word_count;
        }
        if (desc->kinds[i] & WLK_FIELD_SHOWN) {
            grid->first_shown = grid->shown_count > 0 ? grid->first_shown : start;
            grid->shown_count = grid->word_count - grid->first_shown;
        }
    }
}

static bool take_queue(wlk_cell_grid *grid) {
    const wlk_allocator *allocator = &grid->executor->allocator;
    grid->orders = wlk_allocate(allocator, WLK_MOST_ORDERS, sizeof *grid->orders);
    grid->gifts = wlk_allocate(allocator, grid->most_gift_words, sizeof(float));
    grid->arrived = wlk_allocate(allocator, 1, wlk_snapshot_bytes(grid));
    return grid->orders && grid->gifts && grid->arrived;
}

static bool take_memory(wlk_cell_grid *grid) {
    const wlk_allocator *allocator = &grid->executor->allocator;
    grid->words = wlk_allocate(allocator, grid->recorder ? grid->given_count : grid->word_count, sizeof(float));
    grid->snapshot = wlk_allocate(allocator, 1, wlk_snapshot_bytes(grid));
    return grid->words && grid->snapshot && (!grid->recorder || take_queue(grid));
}

wlk_cell_grid *wlk_cell_grid_create(wlk_executor *executor, const wlk_cell_grid_desc *desc, void *fields) {
    wlk_cell_grid *grid = wlk_allocate(&executor->allocator, 1, sizeof *grid);
    if (!grid) {
        return NULL;
    }
    *grid = (wlk_cell_grid){
        .executor = executor,
        .next = executor->grids,
        .id = ++executor->serial,
        .name = desc->name,
        .variant = executor->variant,
        .shape = {desc->columns, desc->rows, desc->layers, desc->columns + 2, (desc->columns + 2) * (desc->rows + 2)},
        .prefers_gpu = desc->prefers_gpu,
        .recorder = desc->prefers_gpu ? executor->drawer : executor->recorder,
    };
    executor->grids = grid;
    lay_out(grid, desc, fields);
    grid->most_gift_words = WLK_MOST_GIFTS * grid->given_count + desc->put_words;
    if (!take_memory(grid)) {
        wlk_cell_grid_destroy(grid);
        return NULL;
    }
    return grid;
}

void wlk_cell_grid_destroy(wlk_cell_grid *grid) {
    if (!grid) {
        return;
    }
    wlk_cell_grid **link = &grid->executor->grids;
    while (*link != grid) {
        link = &(*link)->next;
    }
    *link = grid->next;
    const wlk_allocator *allocator = &grid->executor->allocator;
    void *const blocks[] = {grid->words, grid->snapshot, grid->orders, grid->gifts, grid->arrived, grid};
    for (size_t i = 0; i < sizeof blocks / sizeof blocks[0]; i++) {
        wlk_release(allocator, blocks[i]);
    }
}

static void enqueue(wlk_cell_grid *grid, const wlk_order *order) {
    grid->lost = grid->lost || grid->order_count == WLK_MOST_ORDERS;
    if (!grid->lost) {
        grid->orders[grid->order_count++] = *order;
    }
}

void wlk_run_call(wlk_executor *executor, wlk_variant variant, wlk_cell_job *job) {
    if (is_stopped(job->words, job->call.gates)) {
        return;
    }
    const wlk_kernel *kernel = job->call.kernel->variants;
    if ((job->call.kernel->traits & (KERNEL_TILES | KERNEL_STENCIL)) == KERNEL_TILES) {
        kernel->rows[variant](job, 0, lines_of_call(&job->call)); // too little work to wake a thread for
    } else {
        wlk_variant_run(executor, kernel, variant, job, lines_of_call(&job->call));
    }
}

void wlk_cell_grid_call(wlk_cell_grid *grid, const wlk_cell_call *call) {
    if (grid->lost || call->rows == 0) {
        return;
    }
    wlk_executor alone = {.jobs = grid->executor->jobs, .threads = 1};
    if (grid->recorder) {
        enqueue(grid, &(wlk_order){WLK_ORDER_RUN, .call = *call});
    } else {
        wlk_run_call(grid->works_alone ? &alone : grid->executor, grid->variant,
                     &(wlk_cell_job){*call, grid->shape, grid->words});
    }
}

void wlk_cell_grid_run(wlk_cell_grid *grid, const wlk_grid_kernel *kernel, const void *fields, const void *numbers) {
    wlk_cell_call call = {
        .kernel = kernel, .rows = grid->shape.rows, .layers = kernel->traits & KERNEL_FLAT ? 1 : grid->shape.layers};
    memcpy(call.fields, fields, kernel->field_count * sizeof *call.fields);
    memcpy(call.numbers, numbers, kernel->number_count * sizeof *call.numbers);
    wlk_cell_grid_call(grid, &call);
}

void wlk_cell_grid_put(wlk_cell_grid *grid, int start, const float *words, size_t count) {
    if (!grid->recorder) {
        memcpy(grid->words + start, words, count * sizeof *words);
        return;
    }
    grid->lost = grid->lost || count > grid->most_gift_words - grid->gift_words;
    if (!grid->lost) {
        float *gift = memcpy(grid->gifts + grid->gift_words, words, count * sizeof *words);
        grid->gift_words += count;
        enqueue(grid, &(wlk_order){WLK_ORDER_GIVE, .gift = {gift, (size_t)start, count}});
    }
}

void wlk_cell_grid_give(wlk_cell_grid *grid) {
    if (grid->recorder) {
        wlk_cell_grid_put(grid, 0, grid->words, grid->given_count);
    }
}

void wlk_cell_grid_publish(wlk_cell_grid *grid, int64_t tick, wlk_point corner) {
    if (grid->lost) {
        return;
    }
    grid->published = (wlk_stamp){++grid->executor->serial, tick, corner};
    if (grid->recorder) {
        enqueue(grid, &(wlk_order){WLK_ORDER_PUBLISH, .stamp = grid->published});
    } else {
        grid->snapshot->stamp = grid->published;
        memcpy(grid->snapshot->words, grid->words + grid->first_shown, grid->shown_count * sizeof(float));
    }
}

void wlk_cell_grid_receive(wlk_cell_grid *grid) {
    wlk_snapshot *older = grid->snapshot;
    if (grid->arrived && grid->arrived->stamp.serial > older->stamp.serial) {
        grid->snapshot = grid->arrived;
        grid->arrived = older;
    }
}

uint64_t wlk_cell_grid_checksum(const wlk_cell_grid *grid) {
    uint64_t checksum = grid->shown_count;
    for (size_t i = 0; i < grid->shown_count; i++) {
        checksum = wlk_mix64(checksum + floatBitsToUint(grid->snapshot->words[i]));
    }
    return checksum;
}

void wlk_executor_hand_over(wlk_executor *executor, const void *recorder) {
    executor->recorder = recorder;
    for (wlk_cell_grid *grid = executor->grids; grid; grid = grid->next) {
        grid->lost = grid->lost || !grid->prefers_gpu;
    }
}

void wlk_executor_draw_on(wlk_executor *executor, const void *drawer) {
    executor->drawer = drawer;
    for (wlk_cell_grid *grid = executor->grids; grid; grid = grid->next) {
        if (!grid->prefers_gpu || grid->lost) {
            continue;
        }
        grid->lost = grid->recorder || !drawer || !take_queue(grid);
        grid->recorder = drawer;
        enqueue(grid, &(wlk_order){WLK_ORDER_GIVE, .gift = {grid->words, 0, grid->word_count}});
    }
}
