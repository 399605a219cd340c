// A flat, tiled grid of shared state, whose kernels run on either executor. Unlike a wlk_cell_grid it is never lost.
//
// Its owner only puts words into it and runs kernels. What it does must never depend on what the fields hold, except
// as wlk_shared_grid_recall() gives them. Queries and pictures read what is shown.
#ifndef WLK_BASE_SHARED_GRID_H
#define WLK_BASE_SHARED_GRID_H

#include "base/cell.h"

typedef struct wlk_shared_field {
    uint8_t tile_planes; // 0 for a field of cells
    bool is_shown;       // those that are shown are neighbours
} wlk_shared_field;

typedef struct wlk_shared_grid_desc {
    const char *name;  // a literal, for messages
    int columns, rows; // rounded up to whole tiles
    uint32_t field_count;
    const wlk_shared_field *fields;
} wlk_shared_grid_desc;

// Rows of tiles, from the first to before the end.
typedef struct wlk_bands {
    int first, end;
} wlk_bands;

typedef struct wlk_shared_grid {
    wlk_executor *executor;
    struct wlk_shared_grid *next;
    uint64_t id;
    const char *name;
    grid_shape shape;
    size_t word_count, first_shown, shown_count;
    uint32_t shown_layer_count;
    int shown_layers[WLK_MOST_FIELDS]; // where the shown fields of cells start
    float *words;                      // on the GPU, as they last came back
    const float *shown;                // the words that queries read...
    size_t shown_start;                // ...from this one on
    int64_t shown_tick;                // as published
    uint64_t revision;                 // grows whenever the shown fields of cells may have changed
    uint64_t *band_revisions;          // what it was when each band last did
    struct wlk_grid_journal *journal;  // null unless the executor has a recorder
} wlk_shared_grid;

// The fields start as zeros, and `fields`, a family's struct, is told where. Null if memory runs out.
WLK_API wlk_shared_grid *wlk_shared_grid_create(wlk_executor *executor, const wlk_shared_grid_desc *desc, void *fields);
WLK_API void wlk_shared_grid_destroy(wlk_shared_grid *grid);

// For a `succeed` hook: the grid was read into another world.
WLK_API void wlk_shared_grid_move(wlk_shared_grid *grid, wlk_executor *executor);

static inline wlk_bands wlk_all_bands(const wlk_shared_grid *grid) {
    return (wlk_bands){0, tiles_down(grid->shape)};
}

// Runs a kernel that has tiles, with its family's two structs. Bands beyond the grid are left out.
WLK_API void wlk_shared_grid_run(wlk_shared_grid *grid, const wlk_grid_kernel *kernel, const void *fields,
                                 const void *numbers, wlk_tile_gates gates, wlk_bands bands);

// Copies words into the grid, from an index on; zeros if `words` is null.
WLK_API void wlk_shared_grid_put(wlk_shared_grid *grid, int start, const float *words, size_t count);

// The shown fields are worth a look: the GPU sends them back.
WLK_API void wlk_shared_grid_publish(wlk_shared_grid *grid, int64_t tick);

// Lets queries see what has come back. For a `refresh` hook.
WLK_API void wlk_shared_grid_receive(wlk_shared_grid *grid);

// For queries: a shown field's words. They are current on the CPU, and on the GPU no older than `shown_tick`.
WLK_API const float *wlk_shared_grid_shown(const wlk_shared_grid *grid, int field);

// For a save or a checksum: all the words as they are now. Null, with WLK_PENDING's message, until the GPU has sent
// them.
WLK_API float *wlk_shared_grid_whole(const wlk_shared_grid *grid);

// Has the GPU send back the whole grid, as it is now.
WLK_API void wlk_shared_grid_mark(wlk_shared_grid *grid);

// All the words, as they were at some time from the latest mark to now: so read only fields that have not changed since
// it. If the GPU has not sent them in time, the CPU does its work.
WLK_API const float *wlk_shared_grid_recall(wlk_shared_grid *grid);

WLK_API bool wlk_shared_grid_is_on_gpu(const wlk_shared_grid *grid);

// These are for all of an executor's grids.

// Its recorder has changed.
WLK_API void wlk_shared_grids_follow(wlk_executor *executor);

// Does on the CPU what the GPU has not sent back, so that nothing is pending.
WLK_API void wlk_shared_grids_catch_up(wlk_executor *executor);

// WLK_PENDING while any wlk_shared_grid_whole() is.
WLK_API wlk_status wlk_shared_grids_fetch(const wlk_executor *executor);

#endif
