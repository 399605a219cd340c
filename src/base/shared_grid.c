#include "base/shared_grid.h"

enum {
    LINE_WORDS = 32, // each row of cells starts on a multiple of this
};

static int rounded_up(int count, int multiple) {
    return (count + multiple - 1) / multiple * multiple;
}

// An odd number of lines lies between one field and the next, so that they do not compete for a cache's sets.
static void lay_out(wlk_shared_grid *grid, const wlk_shared_grid_desc *desc, void *fields) {
    int starts[WLK_MOST_FIELDS];
    size_t start = LINE_WORDS - 1;
    for (uint32_t i = 0; i < desc->field_count; i++) {
        const int planes = desc->fields[i].tile_planes;
        const int words = planes > 0 ? tile_plane(grid->shape, 0, planes) : grid->shape.layer_step;
        const size_t end = start + (size_t)(rounded_up(words, LINE_WORDS) | LINE_WORDS);
        if (desc->fields[i].is_shown) {
            grid->first_shown = grid->shown_count > 0 ? grid->first_shown : start;
            grid->shown_count = end - grid->first_shown;
        }
        starts[i] = (int)start;
        start = end;
    }
    grid->word_count = start;
    memcpy(fields, starts, desc->field_count * sizeof *starts);
}

wlk_shared_grid *wlk_shared_grid_create(wlk_executor *executor, const wlk_shared_grid_desc *desc, void *fields) {
    wlk_shared_grid *grid = wlk_allocate(&executor->allocator, 1, sizeof *grid);
    if (!grid) {
        return NULL;
    }
    const int columns = rounded_up(desc->columns, TILE_COLUMNS);
    const int rows = rounded_up(desc->rows, TILE_ROWS);
    const int row_step = columns + LINE_WORDS;
    *grid = (wlk_shared_grid){.executor = executor,
                              .id = ++executor->serial,
                              .name = desc->name,
                              .shape = {columns, rows, 1, row_step, row_step * (rows + 2)}};
    lay_out(grid, desc, fields);
    grid->words = wlk_allocate(&executor->allocator, grid->word_count, sizeof(float));
    if (!grid->words) {
        wlk_shared_grid_destroy(grid);
        return NULL;
    }
    return grid;
}

void wlk_shared_grid_destroy(wlk_shared_grid *grid) {
    if (grid) {
        wlk_release(&grid->executor->allocator, grid->words);
        wlk_release(&grid->executor->allocator, grid);
    }
}

void wlk_shared_grid_move(wlk_shared_grid *grid, wlk_executor *executor) {
    grid->executor = executor;
    grid->id = ++executor->serial;
}

void wlk_shared_grid_run(wlk_shared_grid *grid, const wlk_grid_kernel *kernel, const void *fields, const void *numbers,
                         wlk_tile_gates gates, wlk_bands bands) {
    const int first = clamped_int(bands.first, 0, tiles_down(grid->shape));
    const int end = clamped_int(bands.end, first, tiles_down(grid->shape));
    if (gates.go != 0 && floatBitsToUint(grid->words[gates.go]) == 0) {
        return;
    }
    wlk_cell_job job = {
        {kernel, first * TILE_ROWS, (end - first) * TILE_ROWS, 1, gates, {0}, {0}}, grid->shape, grid->words};
    memcpy(job.call.fields, fields, kernel->field_count * sizeof *job.call.fields);
    memcpy(job.call.numbers, numbers, kernel->number_count * sizeof *job.call.numbers);
    wlk_task *task = kernel->variants->rows[grid->executor->variant];
    if ((kernel->traits & KERNEL_TILES) == KERNEL_TILES && !(kernel->traits & KERNEL_STENCIL)) {
        task(&job, 0, lines_of_call(&job.call)); // too little work to wake a thread for
    } else {
        wlk_parallel_for(grid->executor, task, &job, lines_of_call(&job.call));
        grid->revision++;
    }
}

void wlk_shared_grid_put(wlk_shared_grid *grid, int start, const float *words, size_t count) {
    if (words) {
        memcpy(grid->words + start, words, count * sizeof *words);
    } else {
        memset(grid->words + start, 0, count * sizeof *words);
    }
    grid->revision++;
}

void wlk_shared_grid_publish(wlk_shared_grid *grid, int64_t tick) {
    grid->shown_tick = tick;
}

void wlk_shared_grid_receive(wlk_shared_grid *grid) {
    (void)grid;
}

const float *wlk_shared_grid_shown(const wlk_shared_grid *grid, int field) {
    return grid->words + field;
}

float *wlk_shared_grid_whole(const wlk_shared_grid *grid) {
    return grid->words;
}

void wlk_shared_grid_mark(wlk_shared_grid *grid) {
    (void)grid;
}

const float *wlk_shared_grid_recall(wlk_shared_grid *grid) {
    return grid->words;
}
