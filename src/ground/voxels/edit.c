// A host's changes to its voxels, which reach clients as new spans.
#include "ground/voxels/volume.h"

enum {
    PIECE_COLUMNS = 240,            // they fill a command
    LARGEST_SENT_COLUMNS = 48 * 48, // a larger edit reaches clients as a snapshot
};

typedef struct whole_edit {
    wlk_voxels_id id;
    span_patch patch;
} whole_edit;

// A part of an edit that is small enough to send.
typedef struct edit_piece {
    wlk_voxels_id id;
    uint32_t x, z, width, depth;
    column_span spans[PIECE_COLUMNS];
} edit_piece;

_Static_assert(sizeof(edit_piece) <= WLK_LARGEST_COMMAND_BYTES, "a piece fits in a command");

static bool changes_anything(const voxel_volume *volume, const span_patch *patch) {
    const grid_region region = patch->region;
    const column_span *span = patch->spans;
    for (uint32_t z = region.first_row; z < region.end_row; z++) {
        for (uint32_t x = region.first_column; x < region.end_column; x++, span++) {
            const column_span old = volume->spans[z * volume->form.width + x];
            if (old.low != span->low || old.high != span->high) {
                return true;
            }
        }
    }
    return false;
}

static wlk_status apply_edit(wlk_world *world, const void *arguments) {
    const whole_edit *edit = arguments;
    voxel_volume *volume = NULL;
    wlk_status status = wlk_volume_find(world, edit->id, &volume);
    status = status == WLK_OK ? wlk_volume_check_spans(&volume->form, &edit->patch) : status;
    if (status != WLK_OK || !changes_anything(volume, &edit->patch)) {
        return status;
    }
    status = volume->form.is_ground ? wlk_tops_lay(world, volume, &edit->patch) : WLK_OK;
    if (status == WLK_OK) {
        wlk_tops_write(world, volume, &edit->patch);
    }
    return status;
}

static wlk_status apply_piece(wlk_world *world, const void *arguments) {
    const edit_piece *piece = arguments;
    const grid_region region = {piece->x, piece->z, piece->x + piece->width, piece->z + piece->depth};
    return apply_edit(world, &(whole_edit){piece->id, {region, piece->spans}});
}

static void transfer_piece(wlk_archive *archive, void *arguments) {
    edit_piece *piece = arguments;
    wlk_archive_u64(archive, &piece->id);
    wlk_archive_u32(archive, &piece->x, WLK_MOST_VOXELS);
    wlk_archive_u32(archive, &piece->z, WLK_MOST_VOXELS);
    wlk_archive_u32(archive, &piece->width, PIECE_COLUMNS);
    wlk_archive_u32(archive, &piece->depth, piece->width ? PIECE_COLUMNS / piece->width : 0);
    wlk_spans_transfer(archive, piece->spans, piece->width * piece->depth);
}

static const wlk_command LARGE_EDIT = {"voxels_edit_much", sizeof(whole_edit), .apply = apply_edit};
const wlk_command wlk_voxels_edit_command = {"voxels_edit", sizeof(edit_piece), transfer_piece, .apply = apply_piece};

// Each piece is some whole rows, or a part of one. Only the first can fail.
static wlk_status scan_in_pieces(wlk_world *world, const voxel_volume *volume, grid_region region) {
    const uint32_t width = region.end_column - region.first_column;
    const uint32_t rows = width < PIECE_COLUMNS ? PIECE_COLUMNS / width : 1;
    wlk_status status = WLK_OK;
    for (uint32_t z = region.first_row; z < region.end_row && status == WLK_OK; z += rows) {
        for (uint32_t x = region.first_column; x < region.end_column && status == WLK_OK; x += PIECE_COLUMNS) {
            const grid_region part = {x, z, grid_clamp((int32_t)(x + PIECE_COLUMNS), region.end_column + 1),
                                      grid_clamp((int32_t)(z + rows), region.end_row + 1)};
            edit_piece piece = {volume->id, x, z, part.end_column - x, .depth = part.end_row - z};
            wlk_volume_scan(&world->executor, &volume->form, &volume->view.field, part, piece.spans);
            status = wlk_command_run(world, &wlk_voxels_edit_command, &piece);
        }
    }
    return status;
}

static wlk_status scan_whole(wlk_world *world, const voxel_volume *volume, grid_region region) {
    column_span *spans = wlk_allocate(&world->allocator, columns_in(region), sizeof *spans);
    if (!spans) {
        return WLK_OUT_OF_MEMORY;
    }
    wlk_volume_scan(&world->executor, &volume->form, &volume->view.field, region, spans);
    const wlk_status status = wlk_command_run(world, &LARGE_EDIT, &(whole_edit){volume->id, {region, spans}});
    wlk_release(&world->allocator, spans);
    return status;
}

wlk_status wlk_voxels_edited(wlk_world *world, wlk_voxels_id id, const wlk_voxel_box *box) {
    voxel_volume *volume = NULL;
    wlk_status status = wlk_volume_find_attached(world, id, &volume);
    status = status == WLK_OK ? wlk_volume_check_box(box) : status;
    if (status != WLK_OK) {
        return status;
    }
    const volume_form *form = &volume->form;
    const grid_region region = {grid_clamp(box->first[0], form->width + 1), grid_clamp(box->first[2], form->depth + 1),
                                grid_clamp(box->end[0], form->width + 1), grid_clamp(box->end[2], form->depth + 1)};
    if (columns_in(region) == 0) {
        return WLK_OK;
    }
    const bool is_small =
        columns_in(region) <= LARGEST_SENT_COLUMNS && (!form->is_ground || wlk_tops_match_terrain(world, form));
    return is_small ? scan_in_pieces(world, volume, region) : scan_whole(world, volume, region);
}
