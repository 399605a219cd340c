// Takes a shared grid to the GPU, records its journal, and brings back the pieces that have changed.
//
// The GPU keeps the words as it last sent them. A trip compares the grid with those, and first brings back only a
// stamp for each piece that differs; then it brings the pieces. One trip is under way at a time.
#ifndef WLK_RENDER_EXECUTOR_COURIER_H
#define WLK_RENDER_EXECUTOR_COURIER_H

#include "base/shared_grid_journal.h"
#include "render/pass.h"

typedef enum trip_leg {
    LEG_NONE,
    LEG_STAMPS,
    LEG_PIECES,
} trip_leg;

// Starts as zeros.
typedef struct grid_courier {
    gpu_buffer *words;
    gpu_buffer *sent; // the words, then a stamp for each piece, and one for each leg
    uint32_t stamp;   // of the latest comparison
    trip_leg leg;
    bool is_for_all; // and not only for what is shown
    wlk_journal_place place;
    int64_t tick;
} grid_courier;

void wlk_courier_create_pipelines(gpu_scope *scope);

// False for a grid that must stay on the CPU: it has no journal, or is too large for the device's buffers.
bool wlk_courier_takes(const gpu_device *device, const wlk_shared_grid *grid);

// At the start of a frame, with a scope that is the grid's own.
void wlk_courier_run(grid_courier *self, gpu_scope *scope, wlk_shared_grid *grid);

#endif
