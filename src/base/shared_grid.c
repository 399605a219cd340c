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
        if (desc->fields[i].is_shown && planes == 0) {
            grid->shown_layers[grid->shown_layer_count++] = (int)start;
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
    grid->band_revisions = wlk_allocate(&executor->allocator, (size_t)tiles_down(grid->shape), sizeof(uint64_t));
    if (!grid->words || !grid->band_revisions) {
        wlk_shared_grid_destroy(grid);
        return NULL;
    }
    return grid;
}

void wlk_shared_grid_destroy(wlk_shared_grid *grid) {
    if (grid) {
        wlk_release(&grid->executor->allocator, grid->words);
        wlk_release(&grid->executor->allocator, grid->band_revisions);
        wlk_release(&grid->executor->allocator, grid);
    }
}

void wlk_shared_grid_move(wlk_shared_grid *grid, wlk_executor *executor) {
    grid->executor = executor;
    grid->id = ++executor->serial;
}

static bool admits_any(const wlk_shared_grid *grid, int plane, int band) {
    uint32_t bits = plane == 0;
    for (int across = 0; across < tiles_across(grid->shape) && bits == 0; across++) {
        bits = floatBitsToUint(grid->words[plane + tile_index(grid->shape, across, band)]);
    }
    return bits != 0;
}

// In those of the bands that have a tile in a plane of gates, or for 0 in all.
static void note_change(wlk_shared_grid *grid, wlk_bands bands, int plane) {
    const uint64_t next = grid->revision + 1;
    for (int band = bands.first; band < bands.end; band++) {
        if (admits_any(grid, plane, band)) {
            grid->band_revisions[band] = grid->revision = next;
        }
    }
}

static int band_of_word(grid_shape shape, int word) {
    return clamped_int(word / shape.row_step - 1, 0, shape.rows - 1) / TILE_ROWS;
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
        note_change(grid, (wlk_bands){first, end}, gates.tiles);
    }
}

void wlk_shared_grid_put(wlk_shared_grid *grid, int start, const float *words, size_t count) {
    if (words) {
        memcpy(grid->words + start, words, count * sizeof *words);
    } else {
        memset(grid->words + start, 0, count * sizeof *words);
    }
    for (uint32_t i = 0; i < grid->shown_layer_count; i++) {
        const int first = start - grid->shown_layers[i];
        const int last = first + (int)count - 1;
        if (last >= 0 && first < grid->shape.layer_step) {
            note_change(grid, (wlk_bands){band_of_word(grid->shape, first), band_of_word(grid->shape, last) + 1}, 0);
        }
    }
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
