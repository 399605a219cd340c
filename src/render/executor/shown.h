// A shared grid's shown fields of cells on the GPU, for passes, under either executor.
#ifndef WLK_RENDER_EXECUTOR_SHOWN_H
#define WLK_RENDER_EXECUTOR_SHOWN_H

#include "base/shared_grid.h"
#include "render/pass.h"

// What a pass has seen. It starts as zeros.
typedef struct shown_reader {
    uint64_t id, revision;
} shown_reader;

typedef struct shown_fields {
    gpu_buffer *buffer; // for this frame alone: bind it as a `readonly` storage buffer
    int offset;         // a cell's word in it is offset + field + column_index()
    wlk_bands changed;  // since the reader's last call: none if first == end, and all after lost commands
} shown_fields;

// For a `prepare` hook. Passes share a grid's upload, which the renderer frees when the grid has gone.
shown_fields wlk_shown_fields(const render_frame *frame, const wlk_shared_grid *grid, shown_reader *reader);

#endif
