// Runs any listed kernel on seeded fields. A kernel must therefore be safe whatever its fields and numbers hold.
#include <math.h>
#include <welkin/kernels.h>

#include "base/cell_grid.h"
#include "base/sized.h"
#include "base/system.h"
#include "kernel_list.h"

#define DECLARE(name) extern const wlk_grid_kernel wlk_##name;
#define LIST(name) &wlk_##name,

GRID_KERNELS(DECLARE)
static const wlk_grid_kernel *const KERNELS[] = {GRID_KERNELS(LIST) NULL};
static const uint32_t KERNEL_COUNT = sizeof KERNELS / sizeof(void *) - 1;

static const double MOST_CELLS = 1 << 22;
static const float ZERO_SHARE = 0.25f; // of a tiled kernel's words, since it takes many for flags
static const float LARGEST_VALUE = 1.7f, LARGEST_NUMBER = 3.3f;

// The planes of a tiled trial's last field.
enum {
    PLANE_GO,
    PLANE_OPEN,
    PLANE_NOTES,
};

struct wlk_trial {
    wlk_cell_grid *grid;
    wlk_cell_call call;
    int64_t cells, runs; // the first in each of the second
};

static wlk_status check_kernel(uint32_t index) {
    if (index >= KERNEL_COUNT) {
        return wlk_fail(WLK_NOT_FOUND, "there is no kernel %u: there are %u", (unsigned)index, (unsigned)KERNEL_COUNT);
    }
    return WLK_OK;
}

wlk_status wlk_kernel_info_get(uint32_t index, wlk_kernel_info *info) {
    if (index >= KERNEL_COUNT) {
        return check_kernel(index);
    }
    const wlk_kernel_info found = {sizeof found, KERNELS[index]->variants->stencil, KERNELS[index]->variants->name};
    return WLK_WRITE_SIZED(wlk_kernel_info, info, &found);
}

const char *wlk_kernel_variant(uint32_t index) {
    wlk_executor scratch = {0};
    for (int variant = 0; variant < WLK_VARIANT_COUNT; variant++) {
        if (wlk_executor_force(&scratch, (wlk_variant)variant) && index-- == 0) {
            return wlk_variant_name((wlk_variant)variant);
        }
    }
    return NULL;
}

static wlk_status find_variant(const char *name, wlk_executor *scratch) {
    for (int variant = 0; variant < WLK_VARIANT_COUNT; variant++) {
        if (strcmp(name, wlk_variant_name((wlk_variant)variant)) == 0 &&
            wlk_executor_force(scratch, (wlk_variant)variant)) {
            return WLK_OK;
        }
    }
    return wlk_fail(WLK_NOT_FOUND, "this processor runs no variant \"%.40s\"", name);
}

// A kernel that has tiles gets its layers as further rows, and whole tiles.
static wlk_status find_size(const wlk_trial_desc *desc, wlk_cell_grid_desc *layout) {
    const bool empty = desc->columns == 0 || desc->rows == 0 || desc->layers == 0;
    const bool is_tiled = has_tiles(KERNELS[desc->kernel]->traits);
    const double columns = is_tiled ? ceil(desc->columns / (double)TILE_COLUMNS) * TILE_COLUMNS : desc->columns;
    const double rows = is_tiled ? ceil((double)desc->rows * desc->layers / TILE_ROWS) * TILE_ROWS : desc->rows;
    if (empty || (columns + 2) * (rows + 2) * (is_tiled ? 1 : desc->layers + 2.0) > MOST_CELLS) {
        return wlk_fail(empty ? WLK_INVALID : WLK_TOO_LARGE,
                        "a trial cannot have %u by %u by %u cells: give 1 to %.0f in all, with a border of one",
                        (unsigned)desc->columns, (unsigned)desc->rows, (unsigned)desc->layers, MOST_CELLS);
    }
    *layout = (wlk_cell_grid_desc){
        .name = "trial", .columns = (int)columns, .rows = (int)rows, .layers = is_tiled ? 1 : (int)desc->layers};
    return WLK_OK;
}

static void fill(float *values, size_t count, float largest, wlk_random random) {
    for (size_t i = 0; i < count; i++) {
        values[i] = largest * (2 * wlk_random_unit(random, i) - 1);
    }
}

// One tile in four is shut. The first two numbers of a tiled family are the columns and the rows that are in use.
static void ready_tiles(wlk_trial *trial, int field) {
    const grid_shape shape = trial->grid->shape;
    wlk_cell_call *call = &trial->call;
    float *words = trial->grid->words;
    const wlk_random zeros = wlk_random_for(1, "zeros");
    for (size_t i = 0; i < trial->grid->word_count; i++) {
        words[i] = wlk_random_unit(zeros, i) < ZERO_SHARE ? 0 : words[i];
    }
    for (int i = 0; i < WLK_MOST_NUMBERS; i++) {
        call->numbers[i] = magnitude(call->numbers[i]);
    }
    call->numbers[0] = (float)(shape.columns - 3);
    call->numbers[1] = (float)(shape.rows - 3);
    call->gates = (wlk_tile_gates){tile_plane(shape, field, PLANE_GO), tile_plane(shape, field, PLANE_OPEN),
                                   tile_plane(shape, field, PLANE_NOTES)};
    words[call->gates.go] = 1;
    trial->cells = 0;
    for (int band = 0; band < tiles_down(shape); band++) {
        for (int across = 0; across < tiles_across(shape); across++) {
            const bool is_open = (across + band) % 4 != 3;
            words[call->gates.tiles + tile_index(shape, across, band)] = is_open;
            trial->cells += is_open ? TILE_COLUMNS * TILE_ROWS : 0;
        }
    }
}

static wlk_status start(wlk_trial *trial, wlk_executor *executor, const wlk_grid_kernel *kernel,
                        wlk_cell_grid_desc layout) {
    const bool is_tiled = has_tiles(kernel->traits);
    int fields[WLK_MOST_FIELDS + 1] = {0};
    uint8_t kinds[WLK_MOST_FIELDS + 1];
    memset(kinds, WLK_FIELD_GIVEN | WLK_FIELD_SHOWN | (is_tiled ? WLK_FIELD_FLAT : 0), sizeof kinds);
    layout.field_count = kernel->field_count + is_tiled;
    layout.kinds = kinds;
    trial->grid = wlk_cell_grid_create(executor, &layout, fields);
    if (!trial->grid) {
        return WLK_OUT_OF_MEMORY;
    }
    trial->call =
        (wlk_cell_call){kernel, .rows = layout.rows, .layers = kernel->traits & KERNEL_FLAT ? 1 : layout.layers};
    trial->cells = (int64_t)layout.columns * layout.rows * trial->call.layers;
    memcpy(trial->call.fields, fields, sizeof trial->call.fields);
    fill(trial->grid->words, trial->grid->word_count, LARGEST_VALUE, wlk_random_for(1, "fields"));
    fill(trial->call.numbers, WLK_MOST_NUMBERS, LARGEST_NUMBER, wlk_random_for(1, "numbers"));
    if (is_tiled) {
        ready_tiles(trial, fields[kernel->field_count]);
    }
    wlk_cell_grid_give(trial->grid);
    return WLK_OK;
}

wlk_status wlk_trial_create(wlk_world *world, const wlk_trial_desc *desc, wlk_trial **trial) {
    if (!world || !trial) {
        return wlk_fail_null(world ? "trial" : "world");
    }
    wlk_trial_desc asked;
    wlk_cell_grid_desc layout = {0};
    wlk_executor scratch = {.variant = world->executor.variant};
    wlk_status status = WLK_READ_SIZED(wlk_trial_desc, &asked, desc);
    status = status ? status : check_kernel(asked.kernel);
    status = status ? status : find_size(&asked, &layout);
    status = status || !asked.variant ? status : find_variant(asked.variant, &scratch);
    if (status != WLK_OK) {
        return status;
    }
    wlk_trial *made = wlk_allocate(&world->allocator, 1, sizeof *made);
    if (!made || start(made, &world->executor, KERNELS[asked.kernel], layout) != WLK_OK) {
        wlk_release(&world->allocator, made);
        return WLK_OUT_OF_MEMORY;
    }
    made->grid->variant = scratch.variant;
    *trial = made;
    return WLK_OK;
}

void wlk_trial_destroy(wlk_trial *trial) {
    if (trial) {
        const wlk_allocator *allocator = &trial->grid->executor->allocator;
        wlk_cell_grid_destroy(trial->grid);
        wlk_release(allocator, trial);
    }
}

wlk_status wlk_trial_run(wlk_trial *trial) {
    if (!trial) {
        return wlk_fail_null("trial");
    }
    wlk_cell_grid_call(trial->grid, &trial->call);
    trial->runs++;
    return WLK_OK;
}

wlk_status wlk_trial_get(wlk_trial *trial, wlk_trial_result *result) {
    if (!trial) {
        return wlk_fail_null("trial");
    }
    wlk_cell_grid *grid = trial->grid;
    if (grid->published.serial == 0 || grid->published.tick != trial->runs) {
        wlk_cell_grid_publish(grid, trial->runs, (wlk_point){0});
    }
    if (grid->lost) {
        return wlk_fail(WLK_INVALID, "the trial is lost: its executor changed, failed, or had too many runs waiting");
    }
    wlk_cell_grid_receive(grid);
    const bool pending = grid->snapshot->stamp.serial != grid->published.serial;
    const wlk_trial_result found = {
        .size = sizeof found,
        .pending = pending,
        .checksum = pending ? 0 : wlk_cell_grid_checksum(grid),
        .cell_steps = (uint64_t)(trial->runs * trial->cells),
        .threads = grid->recorder || grid->executor->jobs.parallel_for ? 0 : grid->executor->threads,
    };
    return WLK_WRITE_SIZED(wlk_trial_result, result, &found);
}
