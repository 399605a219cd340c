// A volume of voxels, and the steps that the files of this folder share.
#ifndef WLK_GROUND_VOXELS_VOLUME_H
#define WLK_GROUND_VOXELS_VOLUME_H

#include "ground/shelter/reliefs.h"
#include "ground/terrain.h"
#include "ground/voxels/voxels.h"

#include <welkin/voxels.h>

#define NO_TOP (-1.0f)
#define CLIFF_VOXELS 2.0f // a greater drop from one column to the next is an edge, and no slope

// All that is shared of a volume, but its columns.
typedef struct volume_form {
    uint32_t width, height, depth, chunk_voxels;
    bool is_ground, is_blocks;
    wlk_voxel_place place;
} volume_form;

// A column as the host's meshes know it. Lengths are in voxels.
typedef struct shown_column {
    float top, snow;
    float due_snow; // what lay on it at the last look
    bool is_hollow; // there is air beneath its top, at the level of the lowest top beside it
} shown_column;

// What is local to a volume that has callbacks.
typedef struct volume_view {
    wlk_voxel_field field;
    shown_column *columns; // null with no callbacks; its allocation holds the next as well
    bool *is_taken;        // for each chunk, within a call
    bool is_current;       // `due_snow` is, as of the next three
    uint64_t blockers_revision, cover_revision;
    int64_t lived_us;
    bool may_be_stale;
    bool runs_on; // the snow does, beyond the edges of what was the ground
} volume_view;

typedef struct voxel_volume {
    wlk_voxels_id id;
    volume_form form;
    column_span *spans;      // from the lowest underside to the top, which may be NO_TOP
    uint64_t digest;         // stands for those in a checksum
    placed_blocker *blocker; // the blockers own it
    volume_view view;
} voxel_volume;

typedef struct voxels_state {
    voxel_volume *volumes; // in the order of their ids
    uint32_t count, room;
    uint32_t columns; // of them all
    wlk_voxels_id last_id;
    const float *laid; // the terrain's copy of the ground's tops, by which another terrain is noticed
} voxels_state;

// New spans for some columns, row by row.
typedef struct span_patch {
    grid_region region;
    const column_span *spans;
} span_patch;

static inline voxels_state *voxels_of(const wlk_world *world) {
    return wlk_system_state(world, &wlk_voxels_system);
}

static inline grid_region all_columns(const volume_form *form) {
    return (grid_region){0, 0, form->width, form->depth};
}

static inline uint32_t columns_in(grid_region region) {
    return (region.end_column - region.first_column) * (region.end_row - region.first_row);
}

// The index of a column, or of the nearest one in the volume.
static inline size_t nearest_column(const volume_form *form, int32_t x, int32_t z) {
    return (size_t)grid_clamp(z, form->depth) * form->width + grid_clamp(x, form->width);
}

static inline bool has_column(const volume_form *form, int32_t x, int32_t z) {
    return x >= 0 && z >= 0 && (uint32_t)x < form->width && (uint32_t)z < form->depth;
}

// ---- volume.c: checks, with messages.

wlk_status wlk_volume_check_place(const volume_form *form);
wlk_status wlk_volume_check(const voxels_state *state, const volume_form *form);
wlk_status wlk_volume_check_field(const wlk_voxel_field *field);
wlk_status wlk_volume_check_box(const wlk_voxel_box *box);
wlk_status wlk_volume_check_spans(const volume_form *form, const span_patch *patch);
wlk_status wlk_volume_find(const wlk_world *world, wlk_voxels_id id, voxel_volume **volume);
wlk_status wlk_volume_find_attached(const wlk_world *world, wlk_voxels_id id, voxel_volume **volume);

// ---- voxels.c

// Its form has been checked. The terrain is left alone for one that is read from a save.
wlk_status wlk_volume_enlist(wlk_world *world, wlk_voxels_id id, const volume_form *form, const column_span *spans,
                             bool is_read);

// ---- chunk.c

void wlk_voxel_place_transfer(wlk_archive *archive, wlk_voxel_place *place);
void wlk_spans_transfer(wlk_archive *archive, column_span *spans, uint32_t count);
void wlk_voxels_transfer(wlk_world *world, wlk_archive *archive);
void wlk_voxels_succeed(wlk_world *world, wlk_world *old);

// ---- scan.c: the host's field.

// Fills the spans of a region, row by row.
void wlk_volume_scan(wlk_executor *executor, const volume_form *form, const wlk_voxel_field *field, grid_region region,
                     column_span *spans);

// ---- tops.c: what follows the spans.

// Takes in a patch that has been checked, and tells the blockers.
void wlk_tops_write(wlk_world *world, voxel_volume *volume, const span_patch *patch);

// Gives the terrain the ground's tops, as they will be with the patch.
wlk_status wlk_tops_lay(wlk_world *world, const voxel_volume *volume, const span_patch *patch);

// Whether the terrain has one cell for each of the ground's columns, so that a small patch cannot fail.
bool wlk_tops_match_terrain(const wlk_world *world, const volume_form *form);

// ---- edit.c

extern const wlk_command wlk_voxels_edit_command;

// ---- cover.c: the snow and water on a top.

// Brings `due_snow` up to date, if it may not be.
void wlk_cover_look(wlk_world *world, voxel_volume *volume);

// ---- stale.c: what the host has been given.

wlk_status wlk_view_allocate(const wlk_world *world, const volume_form *form, const wlk_voxel_field *field,
                             volume_view *view);

// Takes every column as shown.
void wlk_view_show_all(wlk_world *world, voxel_volume *volume);

#endif
