// How a grid kernel is declared, as C and as GLSL. docs/kernels.md has the rules.
//
//     struct rain_fields { int depth, next_depth; }; // where each starts in the grid's one buffer
//     struct rain_numbers { float fallen; };
//     GRID_FAMILY(rain)
//
//     GRID_KERNEL(rain_fall, rain, KERNEL_FLAT) {
//         LET deeper = READ(fields.depth, cell.at) + numbers.fallen;
//         WRITE(fields.next_depth, deeper);
//     }
//
// One C file defines DEFINE_GRID_KERNELS before it includes the header, and CMake's welkin_grid_kernels() lists it.
#ifndef WLK_BASE_CELL_H
#define WLK_BASE_CELL_H

// The first three passes turn selects into branches, with loads behind them, which are then not vectorised. An older
// GCC forgets the command line's options here, so those that matter follow.
#if defined(DEFINE_GRID_KERNELS) && defined(__GNUC__) && !defined(__clang__)
#pragma GCC optimize("no-thread-jumps", "no-tree-sink", "no-split-paths", "fp-contract=off", "no-trapping-math")
#endif

#include "base/dialect.h"

#define KERNEL_PLAIN 0U
#define KERNEL_STENCIL 1U // it reads other cells than its own
#define KERNEL_FLAT 2U    // it runs once a column, and writes flat fields
#define KERNEL_TILED 6U   // it is flat, runs only in the tiles that its call admits, and may NOTE() a number for each
#define KERNEL_TILES 10U  // it runs once a tile, with `x` and `z` counting tiles
#define KERNEL_GATHERING 26U // likewise, and may call the functions of base/cell_gathers.h

#define TILE_COLUMNS 32
#define TILE_ROWS 8 // a row of tiles is a band

// A field has a border of one cell, which no kernel writes. A flat field has one layer, and no border above or below.
struct grid_shape {
    int columns, rows, layers; // without the border
    int row_step, layer_step;  // from a cell's index to that of the one to its south, and above it
};

#ifndef GL_core_profile
typedef struct grid_shape grid_shape;
typedef struct grid_cell grid_cell;
#endif

struct grid_cell {
    grid_shape grid;
    int x, z, layer;
    int at;     // its index in the fields that the kernel writes
    int column; // and in a flat field
    int tile;   // and in a plane of tiles
#ifndef GL_core_profile
    float *words;
    int *noted;
#endif
};

FN int clamped_int(int x, int low, int high) {
    const int raised = x > low ? x : low;
    return raised < high ? raised : high;
}

// Coordinates run from -1, in the border.
FN int column_index(grid_shape grid, int x, int z) {
    return (z + 1) * grid.row_step + x + 1;
}

FN int cell_index(grid_shape grid, int x, int z, int layer) {
    return (layer + 1) * grid.layer_step + column_index(grid, x, z);
}

// A field of tiles has one or more planes. Each has a border of one tile.
FN int tiles_across(grid_shape grid) {
    return TO_INT(TO_UINT(grid.columns) / TO_UINT(TILE_COLUMNS));
}

FN int tiles_down(grid_shape grid) {
    return TO_INT(TO_UINT(grid.rows) / TO_UINT(TILE_ROWS));
}

FN int tile_index(grid_shape grid, int x, int z) {
    return (z + 1) * (tiles_across(grid) + 2) + x + 1;
}

FN int tile_plane(grid_shape grid, int field, int plane) {
    return field + plane * (tiles_across(grid) + 2) * (tiles_down(grid) + 2);
}

FN int tile_row_step(grid_shape grid) {
    return tiles_across(grid) + 2;
}

// These use the `cell` that is in scope. WRITE flushes tiny values and negative zeros, on which devices differ.
#define WRITE(field, value) WRITE_BITS(field, floatBitsToUint(flushed(value)))
#define READ(field, index) uintBitsToFloat(READ_BITS(field, index))
// Reads a field that the kernel does not write. A GPU may then make such loads early, and two of one word as one.
#define LOOK(field, index) uintBitsToFloat(LOOK_BITS(field, index))
#define TILE_WORD(field, plane) tile_plane(cell.grid, field, plane)

#if defined(__GNUC__)
#define MAY_GO_UNUSED __attribute__((unused))
#else
#define MAY_GO_UNUSED
#endif

#define CELL_FUNCTION(name, family)                                                                                    \
    FN void name##_cell(grid_cell cell, family##_fields fields, MAY_GO_UNUSED family##_numbers numbers)

#ifdef GL_core_profile

#ifdef KERNEL_CELL
layout(std430) buffer grid_words {
    uint words[];
};
layout(std430) readonly buffer kept_words { // the same buffer
    uint kept[];
};
#define LOOK_BITS(field, index) kept[(field) + (index)]
#define READ_BITS(field, index) words[(field) + (index)]
#define WRITE_BITS(field, bits) words[(field) + cell.at] = (bits)
uint noted = 0u;
#define NOTE(value) noted = floatBitsToUint(flushed(value))
#endif
#define GRID_FAMILY(family)
#define GRID_KERNEL(name, family, traits) CELL_FUNCTION(name, family)

#else

#include "base/kernel.h"

#define READ_BITS(field, index) floatBitsToUint(cell.words[(field) + (index)])
#define LOOK_BITS READ_BITS
#define WRITE_BITS(field, bits) (cell.words[(field) + cell.at] = uintBitsToFloat(bits))

// Offers a number that is not negative. The tile keeps the greatest.
#define NOTE(value) (*cell.noted = TO_INT(floatBitsToUint(flushed(value))))

enum {
    WLK_MOST_FIELDS = 32,
    WLK_MOST_NUMBERS = 16,
};

typedef struct wlk_grid_kernel {
    const wlk_kernel *variants; // their arguments are a wlk_cell_job
    uint32_t traits;            // KERNEL_*
    uint32_t field_count, number_count;
} wlk_grid_kernel;

// Where a tiled kernel, or one of tiles, runs. Each is the index of a word, or 0 for none.
typedef struct wlk_tile_gates {
    int go;    // while this word is zero, it runs nowhere
    int tiles; // starts a plane: it runs in the tiles that are not zero there
    int notes; // starts the plane that takes their notes
} wlk_tile_gates;

// One run of a kernel, over some rows of every layer.
typedef struct wlk_cell_call {
    const wlk_grid_kernel *kernel;
    int first_row, rows, layers; // whole bands, if it has tiles
    wlk_tile_gates gates;
    int fields[WLK_MOST_FIELDS];
    float numbers[WLK_MOST_NUMBERS];
} wlk_cell_call;

typedef struct wlk_cell_job {
    wlk_cell_call call;
    grid_shape grid;
    float *words;
} wlk_cell_job;

// Lines count the rows of each layer in turn.
FN grid_cell cell_of_line(const wlk_cell_job *job, uint32_t line, int x, bool flat) {
    const int z = job->call.first_row + (int)line % job->call.rows;
    const int layer = (int)line / job->call.rows;
    const int column = column_index(job->grid, x, z);
    const int at = flat ? column : cell_index(job->grid, x, z, layer);
    return (grid_cell){job->grid, x, z, layer, at, column, 0, job->words, NULL};
}

static inline bool has_tiles(uint32_t traits) {
    return (traits & (KERNEL_TILED | KERNEL_TILES)) > KERNEL_FLAT;
}

// Of a job: rows, or bands if it has tiles.
static inline uint32_t lines_of_call(const wlk_cell_call *call) {
    return (uint32_t)(has_tiles(call->kernel->traits) ? call->rows / TILE_ROWS : call->rows * call->layers);
}

FN bool is_admitted(const wlk_cell_job *job, int tile) {
    return job->call.gates.tiles == 0 || floatBitsToUint(job->words[job->call.gates.tiles + tile]) != 0;
}

// Keeps the greatest of the notes of a tile's rows.
FN void note_row(const wlk_cell_job *job, int tile, int row, int greatest) {
    float *note = job->words + job->call.gates.notes + tile;
    if (job->call.gates.notes != 0 && (row == 0 || greatest > TO_INT(floatBitsToUint(*note)))) {
        *note = uintBitsToFloat(TO_UINT(greatest));
    }
}

#define GRID_FAMILY(family)                                                                                            \
    typedef struct family##_fields family##_fields;                                                                    \
    typedef struct family##_numbers family##_numbers;                                                                  \
    _Static_assert(sizeof(family##_fields) <= WLK_MOST_FIELDS * sizeof(int), "raise WLK_MOST_FIELDS");                 \
    _Static_assert(sizeof(family##_numbers) <= WLK_MOST_NUMBERS * sizeof(float), "raise WLK_MOST_NUMBERS");

#ifndef DEFINE_GRID_KERNELS
#define GRID_KERNEL(name, family, traits)                                                                              \
    extern const wlk_grid_kernel wlk_##name;                                                                           \
    CELL_FUNCTION(name, family)
#else

// No cell reads what another writes, which a compiler cannot tell of fields in one buffer.
#if defined(__clang__)
#pragma clang diagnostic ignored "-Wpass-failed"
#define INDEPENDENT_CELLS _Pragma("clang loop vectorize(assume_safety)")
#elif defined(__GNUC__)
#define INDEPENDENT_CELLS _Pragma("GCC ivdep")
#elif defined(_MSC_VER)
#define INDEPENDENT_CELLS __pragma(loop(ivdep))
#else
#define INDEPENDENT_CELLS
#endif

// A long kernel waits on its own results, unless two vectors of cells go through it side by side. GCC does that for a
// loop that also stores something half as wide as a float.
#if defined(__GNUC__) && !defined(__clang__)
#define KEEP_STORED(array) __asm__("" : : "m"(array))
#else
#define KEEP_STORED(array) (void)(array)
#endif

// A band is taken row by row, since memory is read fastest in that order.
#define BAND_FUNCTION(name, family, traits)                                                                            \
    FN void name##_band(const wlk_cell_job *job, int band, family##_fields fields, family##_numbers numbers) {         \
        const bool of_tiles = ((traits)&KERNEL_TILES) == KERNEL_TILES;                                                 \
        for (int row = 0; row < (of_tiles ? 1 : TILE_ROWS); row++) {                                                   \
            const int z = band * TILE_ROWS + row;                                                                      \
            for (int across = 0; across < tiles_across(job->grid); across++) {                                         \
                const int tile = tile_index(job->grid, across, band);                                                  \
                if (is_admitted(job, tile) && of_tiles) {                                                              \
                    const int corner = column_index(job->grid, across * TILE_COLUMNS, z);                              \
                    name##_cell((grid_cell){job->grid, across, band, 0, tile, corner, tile, job->words, &(int){0}},    \
                                fields, numbers);                                                                      \
                } else if (is_admitted(job, tile)) {                                                                   \
                    int greatest = 0;                                                                                  \
                    int16_t halves[TILE_COLUMNS];                                                                      \
                    INDEPENDENT_CELLS for (int i = 0; i < TILE_COLUMNS; i++) {                                         \
                        const int x = across * TILE_COLUMNS + i;                                                       \
                        const int at = column_index(job->grid, x, z);                                                  \
                        int noted = 0;                                                                                 \
                        name##_cell((grid_cell){job->grid, x, z, 0, at, at, tile, job->words, &noted}, fields,         \
                                    numbers);                                                                          \
                        greatest = noted > greatest ? noted : greatest;                                                \
                        halves[i] = (int16_t)(noted >> 16);                                                            \
                    }                                                                                                  \
                    KEEP_STORED(halves);                                                                               \
                    note_row(job, tile, row, greatest);                                                                \
                }                                                                                                      \
            }                                                                                                          \
        }                                                                                                              \
    }

#define GRID_KERNEL(name, family, traits)                                                                              \
    CELL_FUNCTION(name, family);                                                                                       \
    BAND_FUNCTION(name, family, traits)                                                                                \
    FN void name##_line(const wlk_cell_job *job, uint32_t line) {                                                      \
        family##_fields fields;                                                                                        \
        family##_numbers numbers;                                                                                      \
        memcpy(&fields, job->call.fields, sizeof fields);                                                              \
        memcpy(&numbers, job->call.numbers, sizeof numbers);                                                           \
        if (has_tiles(traits)) {                                                                                       \
            name##_band(job, job->call.first_row / TILE_ROWS + (int)line, fields, numbers);                            \
            return;                                                                                                    \
        }                                                                                                              \
        const int columns = job->grid.columns;                                                                         \
        INDEPENDENT_CELLS for (int x = 0; x < columns; x++) {                                                          \
            name##_cell(cell_of_line(job, line, x, KERNEL_FLAT &(traits)), fields, numbers);                           \
        }                                                                                                              \
    }                                                                                                                  \
    WLK_KERNEL(wlk_##name##_variants, #name, KERNEL_STENCIL &(traits), wlk_cell_job, name##_line);                     \
    const wlk_grid_kernel wlk_##name = {&wlk_##name##_variants, (traits), sizeof(family##_fields) / sizeof(int),       \
                                        sizeof(family##_numbers) / sizeof(float)};                                     \
    CELL_FUNCTION(name, family)
#endif

#endif
#endif
