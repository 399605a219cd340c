// Hands changes of the snow to the host's meshes.
//
// Samples read a copy of each column. That copy is renewed only in a call that also gives every chunk which it can
// reach, so no mesh is ever left with old values on a face that a newer one shares.
#include "base/dialect.h"
#include "base/sized.h"
#include "ground/voxels/slab.h"

#define STALE_VOXELS 0.5f
#define DRIFT_LEVEL 1.5f // voxels over a top, at which the column beside it is asked whether it is a wall

enum {
    SIDEWAYS = SLAB_SIDE - 1 // columns that share a line of corners with one lie so far from it
};

// Chunks from the first to the last.
typedef struct chunk_range {
    int32_t first[3], last[3];
} chunk_range;

typedef struct chunk_batch {
    voxel_volume *volume;
    uint32_t across[3];
    wlk_voxel_box *chunks;
    uint32_t count, capacity;
} chunk_batch;

static uint32_t chunks_over(const volume_form *form, uint32_t voxels) {
    return (voxels + form->chunk_voxels - 1) / form->chunk_voxels;
}

wlk_status wlk_view_allocate(const wlk_world *world, const volume_form *form, const wlk_voxel_field *field,
                             volume_view *view) {
    const size_t columns = columns_in(all_columns(form));
    const size_t chunks =
        (size_t)chunks_over(form, form->width) * chunks_over(form, form->height) * chunks_over(form, form->depth);
    *view = (volume_view){*field, wlk_allocate(&world->allocator, 1, columns * sizeof(shown_column) + chunks),
                          .runs_on = form->is_ground};
    if (!view->columns) {
        return WLK_OUT_OF_MEMORY;
    }
    view->is_taken = (bool *)(view->columns + columns);
    return WLK_OK;
}

static bool is_hollow(const voxel_volume *volume, int32_t x, int32_t z) {
    const float top = volume->spans[nearest_column(&volume->form, x, z)].high;
    float level = top;
    for (int i = 0; i < 8; i++) {
        const int32_t aside = (i & 1 ? 1 : -1) * (i & 2 ? 2 : 1);
        const float beside =
            volume->spans[nearest_column(&volume->form, i & 4 ? x + aside : x, i & 4 ? z : z + aside)].high;
        level = beside == NO_TOP ? level : least(level, beside + DRIFT_LEVEL);
    }
    if (level + 1 > top) {
        return false;
    }
    const wlk_voxel_field *field = &volume->view.field;
    return field->distance ? !(field->distance(field->user, (float)x + 0.5f, level, (float)z + 0.5f) <= 0)
                           : !field->is_solid(field->user, x, (int32_t)level - 1, z);
}

static void show(const voxel_volume *volume, int32_t x, int32_t z) {
    const size_t index = nearest_column(&volume->form, x, z);
    shown_column *column = &volume->view.columns[index];
    column->top = volume->spans[index].high;
    column->snow = column->due_snow;
    column->is_hollow = is_hollow(volume, x, z);
}

static void show_rows(void *context, uint32_t first, uint32_t end) {
    const voxel_volume *volume = context;
    for (uint32_t z = first; z < end; z++) {
        for (uint32_t x = 0; x < volume->form.width; x++) {
            show(volume, (int32_t)x, (int32_t)z);
        }
    }
}

void wlk_view_show_all(wlk_world *world, voxel_volume *volume) {
    wlk_cover_look(world, volume);
    wlk_parallel_for(&world->executor, show_rows, volume, volume->form.depth);
    volume->view.may_be_stale = false;
}

wlk_status wlk_voxels_attach(wlk_world *world, wlk_voxels_id id, const wlk_voxel_field *field) {
    voxel_volume *volume = NULL;
    volume_view view = {0};
    wlk_status status = wlk_volume_find(world, id, &volume);
    status = status == WLK_OK ? wlk_volume_check_field(field) : status;
    if (status == WLK_OK && volume->form.is_blocks != (field->is_solid != NULL)) {
        status = wlk_fail(WLK_INVALID, "volume %llu was scanned through `%s`: give that again", (unsigned long long)id,
                          volume->form.is_blocks ? "is_solid" : "distance");
    }
    status = status == WLK_OK ? wlk_view_allocate(world, &volume->form, field, &view) : status;
    if (status == WLK_OK) {
        wlk_release(&world->allocator, volume->view.columns);
        volume->view = view;
        wlk_view_show_all(world, volume);
    }
    return status;
}

// The chunks whose samples may change when a column is shown anew. There are none if no snow is near.
static chunk_range reach_of(const chunk_batch *batch, int32_t x, int32_t z) {
    const voxel_volume *volume = batch->volume;
    const size_t own = nearest_column(&volume->form, x, z);
    const float top = volume->spans[own].high;
    float deepest = volume->view.columns[own].due_snow;
    float lowest = top == NO_TOP ? WLK_MOST_VOXELS : top;
    float highest = top;
    for (int32_t south = -SIDEWAYS; south <= SIDEWAYS; south++) {
        for (int32_t east = -SIDEWAYS; east <= SIDEWAYS; east++) {
            const shown_column *near = &volume->view.columns[nearest_column(&volume->form, x + east, z + south)];
            deepest = most(deepest, near->snow);
            lowest = near->top == NO_TOP ? lowest : least(lowest, near->top);
            highest = most(highest, near->top);
        }
    }
    const float ceiling = least(highest + SLAB_RISE * deepest + WLK_VOXEL_REACH, 2 * WLK_MOST_VOXELS);
    const int32_t first[3] = {x + 1 - SLAB_SIDE / 2, (int32_t)lowest - WLK_VOXEL_REACH, z + 1 - SLAB_SIDE / 2};
    const int32_t last[3] = {x + SLAB_SIDE / 2, (int32_t)ceiling, z + SLAB_SIDE / 2};
    const int32_t side = (int32_t)volume->form.chunk_voxels;
    chunk_range range = {.last = {-1, -1, -1}};
    for (int i = 0; i < 3 && deepest > 0; i++) {
        range.first[i] = (int32_t)grid_clamp((first[i] - WLK_VOXEL_APRON - 1) / side, batch->across[i]);
        range.last[i] = (int32_t)grid_clamp((last[i] + WLK_VOXEL_APRON) / side, batch->across[i]);
    }
    return range;
}

static bool *taken_flag(const chunk_batch *batch, int32_t x, int32_t y, int32_t z) {
    return &batch->volume->view.is_taken[((size_t)z * batch->across[1] + (size_t)y) * batch->across[0] + (size_t)x];
}

static wlk_voxel_box box_of(const volume_form *form, int32_t x, int32_t y, int32_t z) {
    const int32_t side = (int32_t)form->chunk_voxels;
    return (wlk_voxel_box){{x * side, y * side, z * side},
                           {(int32_t)grid_clamp((x + 1) * side, form->width + 1),
                            (int32_t)grid_clamp((y + 1) * side, form->height + 1),
                            (int32_t)grid_clamp((z + 1) * side, form->depth + 1)}};
}

// Counts the chunks of a range that the batch lacks, and adds them if `takes`.
static uint32_t gather(chunk_batch *batch, const chunk_range *range, bool takes) {
    uint32_t lacking = 0;
    for (int32_t z = range->first[2]; z <= range->last[2]; z++) {
        for (int32_t y = range->first[1]; y <= range->last[1]; y++) {
            for (int32_t x = range->first[0]; x <= range->last[0]; x++) {
                bool *is_taken = taken_flag(batch, x, y, z);
                lacking += !*is_taken;
                if (takes && !*is_taken) {
                    *is_taken = true;
                    batch->chunks[batch->count++] = box_of(&batch->volume->form, x, y, z);
                }
            }
        }
    }
    return lacking;
}

static bool is_stale(const shown_column *column, float top) {
    return column->top != top || magnitude(column->due_snow - column->snow) >= STALE_VOXELS ||
           (column->due_snow == 0 && column->snow > 0);
}

// Returns the size of the first group that did not fit, or 0.
static uint32_t take_groups(chunk_batch *batch) {
    const voxel_volume *volume = batch->volume;
    size_t index = 0;
    for (int32_t z = 0; z < (int32_t)volume->form.depth; z++) {
        for (int32_t x = 0; x < (int32_t)volume->form.width; x++, index++) {
            if (!is_stale(&volume->view.columns[index], volume->spans[index].high)) {
                continue;
            }
            const chunk_range range = reach_of(batch, x, z);
            const uint32_t lacking = gather(batch, &range, false);
            if (lacking > batch->capacity - batch->count) {
                return lacking;
            }
            (void)gather(batch, &range, true);
            show(volume, x, z);
        }
    }
    return 0;
}

// Whatever else can be shown with no further chunk. It keeps the snow even, and its next half voxel far off.
static void show_the_rest(chunk_batch *batch, const wlk_voxel_box *chunk) {
    const voxel_volume *volume = batch->volume;
    for (int32_t z = chunk->first[2]; z < chunk->end[2]; z++) {
        for (int32_t x = chunk->first[0]; x < chunk->end[0]; x++) {
            const size_t index = nearest_column(&volume->form, x, z);
            const shown_column *column = &volume->view.columns[index];
            if (column->snow != column->due_snow || column->top != volume->spans[index].high) {
                const chunk_range range = reach_of(batch, x, z);
                if (gather(batch, &range, false) == 0) {
                    show(volume, x, z);
                }
            }
        }
    }
}

wlk_status wlk_voxels_take_stale(wlk_world *world, wlk_voxels_id id, wlk_voxel_box *chunks, uint32_t capacity,
                                 uint32_t *count) {
    voxel_volume *volume = NULL;
    const wlk_status status = wlk_volume_find_attached(world, id, &volume);
    if (status != WLK_OK || !chunks || !count) {
        return status == WLK_OK ? wlk_fail_null(chunks ? "count" : "chunks") : status;
    }
    const volume_form *form = &volume->form;
    chunk_batch batch = {
        volume,
        {chunks_over(form, form->width), chunks_over(form, form->height), chunks_over(form, form->depth)},
        .capacity = capacity};
    batch.chunks = chunks;
    wlk_cover_look(world, volume);
    const uint32_t lacking = volume->view.may_be_stale ? take_groups(&batch) : 0;
    volume->view.may_be_stale = lacking > 0;
    *count = batch.count > 0 ? batch.count : lacking;
    if (*count > capacity) {
        return wlk_fail(WLK_TOO_LARGE,
                        "%u chunks must be meshed together to keep their seams closed, and `capacity` is %u",
                        (unsigned)lacking, (unsigned)capacity);
    }
    for (uint32_t i = 0; i < batch.count; i++) {
        show_the_rest(&batch, &chunks[i]);
    }
    const int32_t side = (int32_t)form->chunk_voxels;
    for (const wlk_voxel_box *chunk = chunks; chunk < chunks + batch.count; chunk++) {
        *taken_flag(&batch, chunk->first[0] / side, chunk->first[1] / side, chunk->first[2] / side) = false;
    }
    return WLK_OK;
}
