// A grid whose kernels run on either executor: at once on the CPU, or from a queue that the GPU's simulate stage takes.
//
// Its owner writes the given fields, runs kernels and publishes. Queries read the snapshot, and nothing else.
#ifndef WLK_BASE_CELL_GRID_H
#define WLK_BASE_CELL_GRID_H

#include "base/cell.h"

enum {
    WLK_FIELD_FLAT = 1,
    WLK_FIELD_GIVEN = 2, // the owner writes it, and no kernel. These come first.
    WLK_FIELD_SHOWN = 4, // a snapshot holds it. These are neighbours.
};

enum {
    WLK_MOST_ORDERS = 2048, // that wait for the GPU
    WLK_MOST_GIFTS = 4,     // among them
};

typedef struct wlk_cell_grid_desc {
    const char *name; // a literal, under which the GPU's work is timed
    int columns, rows, layers;
    uint32_t field_count;
    const uint8_t *kinds; // each field's WLK_FIELD_*
    const size_t *sizes;  // may be null. A field whose entry is not 0 is a table of so many words.
    size_t put_words;     // that may wait for the GPU
    bool prefers_gpu;     // it runs there whenever the world has a renderer
} wlk_cell_grid_desc;

// What a snapshot is of.
typedef struct wlk_stamp {
    uint64_t serial; // grows with each snapshot of a world; 0 for none yet
    int64_t tick;
    wlk_point corner; // where the grid lay
} wlk_stamp;

// It is laid out alike on the GPU.
typedef struct wlk_snapshot {
    wlk_stamp stamp;
    float words[]; // the grid's, from `first_shown` on
} wlk_snapshot;

typedef enum wlk_order_kind {
    WLK_ORDER_RUN,
    WLK_ORDER_GIVE,
    WLK_ORDER_PUBLISH,
} wlk_order_kind;

typedef struct wlk_order {
    wlk_order_kind kind;
    union {
        wlk_cell_call call;
        struct {
            const float *words;
            size_t start, count;
        } gift;
        wlk_stamp stamp;
    };
} wlk_order;

typedef struct wlk_cell_grid {
    wlk_executor *executor;
    struct wlk_cell_grid *next;
    uint64_t id;
    const char *name;
    wlk_variant variant;
    grid_shape shape;
    size_t word_count, given_count, first_shown, shown_count;
    float *words;           // all of them on the CPU; else only those that are given
    wlk_snapshot *snapshot; // the latest that wlk_cell_grid_receive() has found
    wlk_stamp published;    // the latest that was asked for

    // Its state is gone, and it takes no more work: the queue ran over, commands were dropped, or the executor has
    // changed. The owner makes another.
    bool lost;
    bool prefers_gpu;
    bool works_alone; // the owner may set it: its calls then leave the built-in pool asleep

    // Null, all of these, on the CPU.
    const void *recorder;
    wlk_order *orders;
    float *gifts; // copies of what was given or put, for the orders
    uint32_t order_count;
    size_t gift_words, most_gift_words;
    wlk_snapshot *arrived; // the recorder writes here, since queries may be reading the other
    void *shown_on_gpu;    // the recorder's gpu_buffer that holds `published`
    void *words_on_gpu;    // and that of all the words. Both are null until it has first taken the orders.
} wlk_cell_grid;

static inline size_t wlk_snapshot_bytes(const wlk_cell_grid *grid) {
    return sizeof(wlk_snapshot) + grid->shown_count * sizeof(float);
}

// The fields start as zeros, and `fields`, a family's struct, is told where. Null if memory runs out.
WLK_API wlk_cell_grid *wlk_cell_grid_create(wlk_executor *executor, const wlk_cell_grid_desc *desc, void *fields);
WLK_API void wlk_cell_grid_destroy(wlk_cell_grid *grid);

// Runs a kernel with its family's two structs, on all rows.
WLK_API void wlk_cell_grid_run(wlk_cell_grid *grid, const wlk_grid_kernel *kernel, const void *fields,
                               const void *numbers);

// Likewise any call. A kernel that has tiles needs a grid of whole tiles.
WLK_API void wlk_cell_grid_call(wlk_cell_grid *grid, const wlk_cell_call *call);

static inline bool is_stopped(const float *words, wlk_tile_gates gates) {
    return gates.go != 0 && floatBitsToUint(words[gates.go]) == 0;
}

// On the CPU, now, for any kind of grid.
void wlk_run_call(wlk_executor *executor, wlk_variant variant, wlk_cell_job *job);

// The owner has written to the given fields.
WLK_API void wlk_cell_grid_give(wlk_cell_grid *grid);

// Copies words into the grid, from an index on.
WLK_API void wlk_cell_grid_put(wlk_cell_grid *grid, int start, const float *words, size_t count);

// Takes a snapshot of the shown fields. On the GPU it arrives some frames later.
WLK_API void wlk_cell_grid_publish(wlk_cell_grid *grid, int64_t tick, wlk_point corner);

// Lets queries see a snapshot that has arrived. For a `refresh` hook.
WLK_API void wlk_cell_grid_receive(wlk_cell_grid *grid);

// Of the snapshot's words.
WLK_API uint64_t wlk_cell_grid_checksum(const wlk_cell_grid *grid);

// Has later grids queue their work for a recorder, or for null run it at once. The present ones are lost.
WLK_API void wlk_executor_hand_over(wlk_executor *executor, const void *recorder);

// Likewise for the grids that prefer the GPU, which that leaves alone. One that the CPU has run goes over whole.
WLK_API void wlk_executor_draw_on(wlk_executor *executor, const void *drawer);

#endif
