#include "base/cell_grid.h"
#include "base/shared_grid_journal.h"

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
    grid->word_count = (size_t)rounded_up((int)start, PIECE_WORDS);
    memcpy(fields, starts, desc->field_count * sizeof *starts);
}

static void join(wlk_shared_grid *grid, wlk_executor *executor) {
    grid->executor = executor;
    grid->id = ++executor->serial;
    grid->next = executor->shared_grids;
    executor->shared_grids = grid;
}

static void leave(const wlk_shared_grid *grid) {
    wlk_shared_grid **link = &grid->executor->shared_grids;
    while (*link != grid) {
        link = &(*link)->next;
    }
    *link = grid->next;
}

static void follow_executor(wlk_shared_grid *grid) {
    if (grid->journal) {
        wlk_grid_journal_replay(grid);
        wlk_shared_grid_receive(grid);
        wlk_grid_journal_close(grid);
    }
    if (grid->executor->recorder) {
        wlk_grid_journal_open(grid);
    }
}

wlk_shared_grid *wlk_shared_grid_create(wlk_executor *executor, const wlk_shared_grid_desc *desc, void *fields) {
    wlk_shared_grid *grid = wlk_allocate(&executor->allocator, 1, sizeof *grid);
    if (!grid) {
        return NULL;
    }
    const int columns = rounded_up(desc->columns, TILE_COLUMNS);
    const int rows = rounded_up(desc->rows, TILE_ROWS);
    const int row_step = columns + LINE_WORDS;
    *grid = (wlk_shared_grid){.name = desc->name, .shape = {columns, rows, 1, row_step, row_step * (rows + 2)}};
    join(grid, executor);
    lay_out(grid, desc, fields);
    grid->shown = grid->words = wlk_allocate(&executor->allocator, grid->word_count, sizeof(float));
    grid->band_revisions = wlk_allocate(&executor->allocator, (size_t)tiles_down(grid->shape), sizeof(uint64_t));
    if (!grid->words || !grid->band_revisions) {
        wlk_shared_grid_destroy(grid);
        return NULL;
    }
    follow_executor(grid);
    return grid;
}

void wlk_shared_grid_destroy(wlk_shared_grid *grid) {
    if (grid) {
        leave(grid);
        wlk_grid_journal_close(grid);
        wlk_release(&grid->executor->allocator, grid->words);
        wlk_release(&grid->executor->allocator, grid->band_revisions);
        wlk_release(&grid->executor->allocator, grid);
    }
}

void wlk_shared_grid_move(wlk_shared_grid *grid, wlk_executor *executor) {
    leave(grid);
    join(grid, executor);
    follow_executor(grid);
}

bool wlk_shared_grid_is_on_gpu(const wlk_shared_grid *grid) {
    return grid->journal && grid->journal->is_on_gpu;
}

void wlk_shared_grids_follow(wlk_executor *executor) {
    for (wlk_shared_grid *grid = executor->shared_grids; grid; grid = grid->next) {
        follow_executor(grid);
    }
}

void wlk_shared_grids_catch_up(wlk_executor *executor) {
    for (wlk_shared_grid *grid = executor->shared_grids; grid; grid = grid->next) {
        if (grid->journal && grid->journal->end.entries > 0) {
            wlk_grid_journal_replay(grid);
        }
    }
}

wlk_status wlk_shared_grids_fetch(const wlk_executor *executor) {
    wlk_status status = WLK_OK;
    for (const wlk_shared_grid *grid = executor->shared_grids; grid; grid = grid->next) {
        status = wlk_shared_grid_whole(grid) ? status : WLK_PENDING;
    }
    return status;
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

void wlk_shared_grid_note_words(wlk_shared_grid *grid, int start, size_t count) {
    for (uint32_t i = 0; i < grid->shown_layer_count; i++) {
        const int first = start - grid->shown_layers[i];
        const int last = first + (int)count - 1;
        if (last >= 0 && first < grid->shape.layer_step) {
            note_change(grid, (wlk_bands){band_of_word(grid->shape, first), band_of_word(grid->shape, last) + 1}, 0);
        }
    }
}

void wlk_shared_grid_do_call(wlk_shared_grid *grid, const wlk_cell_call *call) {
    wlk_run_call(grid->executor, grid->executor->variant, &(wlk_cell_job){*call, grid->shape, grid->words});
}

void wlk_shared_grid_run(wlk_shared_grid *grid, const wlk_grid_kernel *kernel, const void *fields, const void *numbers,
                         wlk_tile_gates gates, wlk_bands bands) {
    const int first = clamped_int(bands.first, 0, tiles_down(grid->shape));
    const int end = clamped_int(bands.end, first, tiles_down(grid->shape));
    if (first == end) {
        return;
    }
    wlk_cell_call call = {kernel, first * TILE_ROWS, (end - first) * TILE_ROWS, 1, gates, {0}, {0}};
    memcpy(call.fields, fields, kernel->field_count * sizeof *call.fields);
    memcpy(call.numbers, numbers, kernel->number_count * sizeof *call.numbers);
    const bool is_queued = wlk_grid_journal_run(grid, &call);
    if ((kernel->traits & KERNEL_TILED) == KERNEL_TILED && (is_queued || !is_stopped(grid->words, gates))) {
        note_change(grid, (wlk_bands){first, end}, is_queued ? 0 : gates.tiles); // only the GPU knows its gates
    }
    if (!is_queued) {
        wlk_shared_grid_do_call(grid, &call);
    }
}

void wlk_shared_grid_do_put(wlk_shared_grid *grid, int start, const float *words, size_t count) {
    if (words) {
        memcpy(grid->words + start, words, count * sizeof *words);
    } else {
        memset(grid->words + start, 0, count * sizeof *words);
    }
}

void wlk_shared_grid_put(wlk_shared_grid *grid, int start, const float *words, size_t count) {
    if (count == 0) {
        return;
    }
    if (!wlk_grid_journal_put(grid, start, words, count)) {
        wlk_shared_grid_do_put(grid, start, words, count);
    }
    wlk_shared_grid_note_words(grid, start, count);
}
