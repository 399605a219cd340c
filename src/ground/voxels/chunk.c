// The volumes in a save: their forms and their spans.
#include "base/things.h"
#include "ground/terrain_state.h"
#include "ground/voxels/volume.h"

void wlk_voxel_place_transfer(wlk_archive *archive, wlk_voxel_place *place) {
    wlk_archive_point(archive, &place->corner);
    wlk_archive_floats(archive, &place->heading_deg, 1);
    wlk_archive_floats(archive, &place->voxel_m, 1);
}

void wlk_spans_transfer(wlk_archive *archive, column_span *spans, uint32_t count) {
    for (uint32_t i = 0; i < count && archive->status == WLK_OK; i++) {
        wlk_archive_floats(archive, &spans[i].low, 1);
        wlk_archive_floats(archive, &spans[i].high, 1);
    }
}

static void transfer_form(wlk_archive *archive, wlk_voxels_id *id, volume_form *form) {
    wlk_archive_u64(archive, id);
    wlk_archive_u32(archive, &form->width, WLK_MOST_VOXELS);
    wlk_archive_u32(archive, &form->height, WLK_MOST_VOXELS);
    wlk_archive_u32(archive, &form->depth, WLK_MOST_VOXELS);
    wlk_archive_u32(archive, &form->chunk_voxels, WLK_MOST_VOXELS);
    wlk_archive_bool(archive, &form->is_ground);
    wlk_archive_bool(archive, &form->is_blocks);
    wlk_voxel_place_transfer(archive, &form->place);
}

static wlk_status follow_saved_terrain(wlk_world *world, const volume_form *form) {
    const wlk_heightfield *given = &terrain_of(world)->recipe.given;
    if (!given->heights_m || given->width != form->width || given->height != form->depth) {
        return wlk_fail(WLK_BAD_FORMAT, "the terrain is not the tops of the volume that is the ground");
    }
    voxels_of(world)->laid = given->heights_m;
    return WLK_OK;
}

static wlk_status read_volume(wlk_world *world, wlk_archive *archive) {
    const voxels_state *state = voxels_of(world);
    wlk_voxels_id id = 0;
    volume_form form = {0};
    transfer_form(archive, &id, &form);
    wlk_status status = archive->status == WLK_OK ? wlk_volume_check(state, &form) : archive->status;
    if (status == WLK_OK && (id <= (state->count ? state->volumes[state->count - 1].id : 0) || id > state->last_id)) {
        status = wlk_fail(WLK_BAD_FORMAT, "a volume has another's id, or one that was never given out");
    }
    status = status == WLK_OK && form.is_ground ? follow_saved_terrain(world, &form) : status;
    const uint32_t columns = columns_in(all_columns(&form));
    if (status != WLK_OK || !wlk_archive_holds(archive, columns, sizeof(column_span))) {
        return status;
    }
    column_span *spans = wlk_allocate(&world->allocator, columns, sizeof *spans);
    if (!spans) {
        return WLK_OUT_OF_MEMORY;
    }
    wlk_spans_transfer(archive, spans, columns);
    status = wlk_volume_enlist(world, id, &form, spans, true);
    wlk_release(&world->allocator, spans);
    return status;
}

void wlk_voxels_transfer(wlk_world *world, wlk_archive *archive) {
    voxels_state *state = voxels_of(world);
    uint32_t count = state->count;
    wlk_archive_u64(archive, &state->last_id);
    wlk_archive_u32(archive, &count, WLK_MOST_BLOCKERS);
    for (uint32_t i = 0; i < count && archive->status == WLK_OK; i++) {
        if (wlk_reading(archive)) {
            wlk_archive_keep(archive, read_volume(world, archive));
            continue;
        }
        voxel_volume *volume = &state->volumes[i];
        transfer_form(archive, &volume->id, &volume->form);
        if (archive->mode == WLK_ARCHIVE_HASH) {
            wlk_archive_u64(archive, &volume->digest);
        } else {
            wlk_spans_transfer(archive, volume->spans, columns_in(all_columns(&volume->form)));
        }
    }
}

static bool same_voxels(const volume_form *a, const volume_form *b) {
    return a->width == b->width && a->height == b->height && a->depth == b->depth &&
           a->chunk_voxels == b->chunk_voxels && a->is_blocks == b->is_blocks;
}

// A volume that the load brings back keeps its callbacks and what the host has meshed, as after a client's snapshot.
void wlk_voxels_succeed(wlk_world *world, wlk_world *old) {
    const voxels_state *state = voxels_of(world);
    const voxels_state *before = voxels_of(old);
    for (uint32_t i = 0, j = 0; i < state->count && j < before->count;) {
        voxel_volume *now = &state->volumes[i];
        voxel_volume *then = &before->volumes[j];
        if (now->id == then->id && same_voxels(&now->form, &then->form)) {
            now->view = then->view;
            now->view.is_current = false;
            then->view.columns = NULL;
        }
        i += now->id <= then->id;
        j += then->id <= now->id;
    }
}
