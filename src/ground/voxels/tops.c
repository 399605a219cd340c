// Passes a volume's tops on to the blockers and to the terrain.
#include "base/dialect.h"
#include "ground/terrain_state.h"
#include "ground/voxels/volume.h"

#define LEAST_SINK 0.1f // voxels, for what is curved

enum {
    SMALL_PATCH_COLUMNS = 256
};

// A sum over the columns stands for them all, so that an edit can take its own out.
static uint64_t digest_of(column_span span, size_t column) {
    const uint64_t bits = (uint64_t)floatBitsToUint(span.low) << 32 | floatBitsToUint(span.high);
    return bits ? wlk_random_u64((wlk_random){wlk_mix64(bits)}, column) : 0;
}

static float drop_to(const voxel_volume *volume, float top, int32_t x, int32_t z) {
    const float drop = top - volume->spans[nearest_column(&volume->form, x, z)].high;
    return drop > CLIFF_VOXELS ? 0.5f : most(drop, 0);
}

// A blocker's columns have level tops. These are sunk beneath a smooth slope, which would else shelter itself, and the
// undersides further, so that a thin pitched roof has no gaps.
static column_span blocking_span(const voxel_volume *volume, int32_t x, int32_t z) {
    const column_span span = volume->spans[nearest_column(&volume->form, x, z)];
    if (volume->form.is_blocks || span.high == NO_TOP) {
        return span;
    }
    const float top = span.high;
    const float sink = LEAST_SINK + 0.5f * (most(drop_to(volume, top, x - 1, z), drop_to(volume, top, x + 1, z)) +
                                            most(drop_to(volume, top, x, z - 1), drop_to(volume, top, x, z + 1)));
    return (column_span){most(span.low - 2 * sink, 0), most(top - sink, 0)};
}

static void follow_with_blocker(wlk_world *world, const voxel_volume *volume, grid_region changed) {
    const volume_form *form = &volume->form;
    const grid_region region = {
        changed.first_column - (changed.first_column > 0), changed.first_row - (changed.first_row > 0),
        changed.end_column + (changed.end_column < form->width), changed.end_row + (changed.end_row < form->depth)};
    for (uint32_t z = region.first_row; z < region.end_row; z++) {
        for (uint32_t x = region.first_column; x < region.end_column; x++) {
            volume->blocker->relief.spans[z * form->width + x] = blocking_span(volume, (int32_t)x, (int32_t)z);
        }
    }
    const double voxel_m = (double)form->place.voxel_m;
    const aligned_box within = {{region.first_column * voxel_m, 0, region.first_row * voxel_m},
                                {region.end_column * voxel_m, form->height * voxel_m, region.end_row * voxel_m}};
    wlk_relief_changed(world, volume->blocker, &within);
}

void wlk_tops_write(wlk_world *world, voxel_volume *volume, const span_patch *patch) {
    const grid_region region = patch->region;
    const column_span *span = patch->spans;
    for (size_t z = region.first_row; z < region.end_row; z++) {
        for (size_t x = region.first_column; x < region.end_column; x++, span++) {
            const size_t column = z * volume->form.width + x;
            volume->digest += digest_of(*span, column) - digest_of(volume->spans[column], column);
            volume->spans[column] = *span;
        }
    }
    follow_with_blocker(world, volume, region);
}

bool wlk_tops_match_terrain(const wlk_world *world, const volume_form *form) {
    const terrain_state *terrain = terrain_of(world);
    return form->is_ground && terrain->grid.heights_m && terrain->grid.heights_m == voxels_of(world)->laid;
}

// Of the columns of `region`, which holds the patch. Where there is nothing, the ground is the volume's floor.
static void list_heights(const voxel_volume *volume, const span_patch *patch, grid_region region, float *heights_m) {
    const wlk_voxel_place *place = &volume->form.place;
    const grid_region own = patch->region;
    const column_span *next = patch->spans;
    for (uint32_t z = region.first_row; z < region.end_row; z++) {
        for (uint32_t x = region.first_column; x < region.end_column; x++) {
            const bool is_new = x >= own.first_column && x < own.end_column && z >= own.first_row && z < own.end_row;
            const float top = (is_new ? next++ : &volume->spans[z * volume->form.width + x])->high;
            *heights_m++ = (float)(place->corner.y + (double)most(top, 0) * (double)place->voxel_m);
        }
    }
}

static wlk_status replace_terrain(wlk_world *world, const volume_form *form, const float *heights_m) {
    voxels_state *state = voxels_of(world);
    const float *before = state->laid;
    const double cell_m = (double)form->place.voxel_m;
    state->laid = NULL; // this terrain is no stranger
    const wlk_status status =
        wlk_world_set_terrain(world, &(wlk_heightfield){sizeof(wlk_heightfield), form->width, form->depth, 0, cell_m,
                                                        cell_m, (double)NAN, (double)NAN, heights_m});
    state->laid = status == WLK_OK ? terrain_of(world)->recipe.given.heights_m : before;
    return status;
}

wlk_status wlk_tops_lay(wlk_world *world, const voxel_volume *volume, const span_patch *patch) {
    const bool is_edit = wlk_tops_match_terrain(world, &volume->form);
    const grid_region region = is_edit ? patch->region : all_columns(&volume->form);
    float few_m[SMALL_PATCH_COLUMNS];
    const bool is_small = columns_in(region) <= SMALL_PATCH_COLUMNS;
    float *heights_m = is_small ? few_m : wlk_allocate(&world->allocator, columns_in(region), sizeof *heights_m);
    if (!heights_m) {
        return WLK_OUT_OF_MEMORY;
    }
    list_heights(volume, patch, region, heights_m);
    const wlk_terrain_edit edit = {sizeof edit,
                                   region.first_column,
                                   region.first_row,
                                   region.end_column - region.first_column,
                                   region.end_row - region.first_row,
                                   .heights_m = heights_m};
    const wlk_status status =
        is_edit ? wlk_world_edit_terrain(world, &edit) : replace_terrain(world, &volume->form, heights_m);
    if (!is_small) {
        wlk_release(&world->allocator, heights_m);
    }
    return status;
}
