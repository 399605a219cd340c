#include "render/executor/shown.h"

#include "render/executor/executor.h"

// The first and the last band take the border with them.
static void upload_bands(gpu_buffer *buffer, const wlk_shared_grid *grid, wlk_bands bands) {
    const grid_shape shape = grid->shape;
    const int first = bands.first > 0 ? column_index(shape, -1, bands.first * TILE_ROWS) : 0;
    const int end = bands.end < tiles_down(shape) ? column_index(shape, -1, bands.end * TILE_ROWS) : shape.layer_step;
    for (uint32_t i = 0; i < grid->shown_layer_count; i++) {
        const size_t start = (size_t)grid->shown_layers[i] + (size_t)first;
        wlk_gpu_upload_part(buffer, (start - grid->first_shown) * sizeof(float),
                            wlk_shared_grid_shown(grid, (int)start), (size_t)(end - first) * sizeof(float));
    }
}

// The first run of bands, from one on, that have changed since a revision.
static wlk_bands next_changed(const wlk_shared_grid *grid, uint64_t since, int from) {
    const int count = tiles_down(grid->shape);
    while (from < count && grid->band_revisions[from] <= since) {
        from++;
    }
    int end = from;
    while (end < count && grid->band_revisions[end] > since) {
        end++;
    }
    return (wlk_bands){from, end};
}

// The grid's own, or else a free one. A world has far fewer shared grids than there are copies.
static shown_copy *copy_for(gpu_executor *grids, const wlk_shared_grid *grid) {
    shown_copy *chosen = &grids->shown[0];
    for (shown_copy *copy = grids->shown; copy < grids->shown + MOST_MIRRORS && chosen->id != grid->id; copy++) {
        chosen = copy->id == grid->id || copy->id == 0 ? copy : chosen;
    }
    return chosen;
}

static gpu_buffer *uploaded(shown_copy *copy, gpu_device *device, const wlk_shared_grid *grid) {
    copy->scope = copy->scope ? copy->scope : wlk_gpu_scope(device, NULL);
    gpu_buffer *buffer = wlk_gpu_buffer(copy->scope, "shown_words", grid->shown_count * sizeof(float));
    wlk_bands bands = copy->id == grid->id ? next_changed(grid, copy->revision, 0) : wlk_all_bands(grid);
    for (; bands.first < bands.end; bands = next_changed(grid, copy->revision, bands.end)) {
        upload_bands(buffer, grid, bands);
    }
    copy->id = grid->id;
    copy->revision = grid->revision;
    return buffer;
}

static wlk_bands changed_since(const wlk_shared_grid *grid, uint64_t since) {
    wlk_bands bands = {next_changed(grid, since, 0).first, tiles_down(grid->shape)};
    while (bands.end > bands.first && grid->band_revisions[bands.end - 1] <= since) {
        bands.end--;
    }
    return bands;
}

shown_fields wlk_shown_fields(const render_frame *frame, const wlk_shared_grid *grid, shown_reader *reader) {
    const bool is_new = frame->lost || reader->id != grid->id;
    const wlk_bands changed = is_new ? wlk_all_bands(grid) : changed_since(grid, reader->revision);
    *reader = (shown_reader){grid->id, grid->revision};
    gpu_buffer *own = wlk_gpu_executor_words(frame->grids, grid);
    if (own) {
        return (shown_fields){own, 0, changed};
    }
    return (shown_fields){uploaded(copy_for(frame->grids, grid), frame->device, grid), -(int)grid->first_shown,
                          changed};
}
