// The list of volumes: how they come, move and go.
#include "base/sized.h"
#include "base/things.h"
#include "ground/terrain_state.h"
#include "ground/voxels/volume.h"

enum {
    USUAL_CHUNK_VOXELS = 16
};

typedef struct new_volume {
    volume_form form;
    const column_span *spans;
} new_volume;

typedef struct new_place {
    wlk_voxels_id id;
    wlk_voxel_place place;
} new_place;

static wlk_pose pose_of(const wlk_voxel_place *place) {
    return wlk_pose_turned(place->corner, wlk_wrap((double)place->heading_deg, 360), 0, 0);
}

static void release_volume(const wlk_world *world, const voxel_volume *volume) {
    wlk_release(&world->allocator, volume->spans);
    wlk_release(&world->allocator, volume->view.columns);
}

static wlk_status make_room(wlk_world *world) {
    voxels_state *state = voxels_of(world);
    voxel_volume *volumes =
        wlk_with_room(&world->allocator, state->volumes, sizeof *volumes, state->count, state->count + 1, &state->room);
    state->volumes = volumes ? volumes : state->volumes;
    return volumes ? WLK_OK : WLK_OUT_OF_MEMORY;
}

wlk_status wlk_volume_enlist(wlk_world *world, wlk_voxels_id id, const volume_form *form, const column_span *spans,
                             bool is_read) {
    voxels_state *state = voxels_of(world);
    const span_patch all = {all_columns(form), spans};
    const blocker_relief shape = {NULL, form->width, form->height, form->depth, form->place.voxel_m, form->is_ground};
    const wlk_pose pose = pose_of(&form->place);
    voxel_volume volume = {id, *form,
                           .spans = wlk_allocate(&world->allocator, columns_in(all.region), sizeof(column_span))};
    wlk_status status = volume.spans ? wlk_volume_check_spans(form, &all) : WLK_OUT_OF_MEMORY;
    status = status == WLK_OK ? make_room(world) : status;
    status = status == WLK_OK ? wlk_relief_add(world, &shape, &pose, &volume.blocker) : status;
    if (status == WLK_OK) {
        wlk_tops_write(world, &volume, &all);
        status = form->is_ground && !is_read ? wlk_tops_lay(world, &volume, &all) : WLK_OK;
    }
    if (status != WLK_OK) {
        if (volume.blocker) {
            wlk_relief_remove(world, volume.blocker);
        }
        release_volume(world, &volume);
        return status;
    }
    state->volumes[state->count++] = volume;
    state->columns += columns_in(all.region);
    return WLK_OK;
}

static wlk_status add(wlk_world *world, const void *arguments) {
    voxels_state *state = voxels_of(world);
    const new_volume *given = arguments;
    wlk_status status = wlk_check_next_id("volume", state->last_id);
    status =
        status == WLK_OK ? wlk_volume_enlist(world, state->last_id + 1, &given->form, given->spans, false) : status;
    state->last_id += status == WLK_OK;
    return status;
}

static wlk_status move(wlk_world *world, const void *arguments) {
    const new_place *given = arguments;
    voxel_volume *volume = NULL;
    wlk_status status = wlk_volume_find(world, given->id, &volume);
    if (status != WLK_OK) {
        return status;
    }
    volume_form form = volume->form;
    form.place = given->place;
    status = form.is_ground
                 ? wlk_fail(WLK_INVALID, "volume %llu is the ground, and cannot move: remove it, and add it again",
                            (unsigned long long)given->id)
                 : wlk_volume_check_place(&form);
    if (status == WLK_OK) {
        const wlk_pose pose = pose_of(&form.place);
        volume->form = form;
        wlk_relief_move(world, volume->blocker, &pose, form.place.voxel_m);
    }
    return status;
}

static wlk_status take_out(wlk_world *world, const void *arguments) {
    voxels_state *state = voxels_of(world);
    voxel_volume *volume = NULL;
    const wlk_status status = wlk_volume_find(world, *(const wlk_voxels_id *)arguments, &volume);
    if (status != WLK_OK) {
        return status;
    }
    state->laid = volume->form.is_ground ? NULL : state->laid;
    state->columns -= columns_in(all_columns(&volume->form));
    wlk_relief_remove(world, volume->blocker);
    release_volume(world, volume);
    for (state->count--; volume < state->volumes + state->count; volume++) {
        volume[0] = volume[1];
    }
    return WLK_OK;
}

static void transfer_move(wlk_archive *archive, void *arguments) {
    new_place *given = arguments;
    wlk_archive_u64(archive, &given->id);
    wlk_voxel_place_transfer(archive, &given->place);
}

static const wlk_command ADD = {"voxels_add", sizeof(new_volume), .apply = add};
static const wlk_command MOVE = {"voxels_move", sizeof(new_place), transfer_move, .apply = move};
static const wlk_command REMOVE = {"voxels_remove", sizeof(wlk_voxels_id), wlk_transfer_id, .apply = take_out};

// Another terrain makes the ground a volume like any other.
static void after_command(wlk_world *world) {
    voxels_state *state = voxels_of(world);
    if (!state->laid || state->laid == terrain_of(world)->recipe.given.heights_m) {
        return;
    }
    state->laid = NULL;
    for (voxel_volume *volume = state->volumes; volume < state->volumes + state->count; volume++) {
        if (volume->form.is_ground) {
            const aligned_box all = wlk_relief_bounds(&volume->blocker->relief);
            volume->form.is_ground = volume->blocker->relief.is_ground = false;
            wlk_relief_changed(world, volume->blocker, &all);
        }
    }
}

// A setting may lay snow, or take it away.
static wlk_status change(wlk_world *world, const char *name) {
    (void)name;
    const voxels_state *state = voxels_of(world);
    for (uint32_t i = 0; i < state->count; i++) {
        state->volumes[i].view.is_current = false;
    }
    return WLK_OK;
}

static void destroy(wlk_world *world) {
    const voxels_state *state = voxels_of(world);
    for (uint32_t i = 0; i < state->count; i++) {
        release_volume(world, &state->volumes[i]);
    }
    wlk_release(&world->allocator, state->volumes);
}

const wlk_system wlk_voxels_system = {
    .state_bytes = sizeof(voxels_state),
    .destroy = destroy,
    .change = change,
    .after_command = after_command,
    .tag = "VOXL",
    .version = 1,
    .transfer = wlk_voxels_transfer,
    .succeed = wlk_voxels_succeed,
    .commands = (const wlk_command *const[]){&MOVE, &REMOVE, &wlk_voxels_edit_command, NULL},
};

bool wlk_voxels_are_ground(const wlk_world *world) {
    return wlk_blockers_of(world)->ground != NULL;
}

static wlk_status read_description(const wlk_world *world, const wlk_voxels *given, volume_form *form) {
    if (given->is_ground > 1) {
        return wlk_fail(WLK_INVALID, "a volume's is_ground is %u: give 0 or 1", (unsigned)given->is_ground);
    }
    *form = (volume_form){given->voxels[0],      given->voxels[1],
                          given->voxels[2],      given->chunk_voxels ? given->chunk_voxels : USUAL_CHUNK_VOXELS,
                          given->is_ground == 1, given->field.is_solid != NULL,
                          given->place};
    const wlk_status status = wlk_volume_check_field(&given->field);
    return status == WLK_OK ? wlk_volume_check(voxels_of(world), form) : status;
}

wlk_status wlk_voxels_add(wlk_world *world, const wlk_voxels *volume, wlk_voxels_id *id) {
    wlk_voxels given = {0};
    volume_form form = {0};
    volume_view view = {0};
    wlk_status status = world ? WLK_READ_SIZED(wlk_voxels, &given, volume) : wlk_fail_null("world");
    status = status == WLK_OK ? read_description(world, &given, &form) : status;
    status = status == WLK_OK ? wlk_view_allocate(world, &form, &given.field, &view) : status;
    if (status != WLK_OK) {
        return status;
    }
    column_span *spans = wlk_allocate(&world->allocator, columns_in(all_columns(&form)), sizeof *spans);
    if (spans) {
        wlk_volume_scan(&world->executor, &form, &given.field, all_columns(&form), spans);
    }
    status = spans ? wlk_command_run(world, &ADD, &(new_volume){form, spans}) : WLK_OUT_OF_MEMORY;
    wlk_release(&world->allocator, spans);
    if (status != WLK_OK) {
        wlk_release(&world->allocator, view.columns);
        return status;
    }
    voxel_volume *added = &voxels_of(world)->volumes[voxels_of(world)->count - 1];
    added->view = view;
    wlk_view_show_all(world, added);
    if (id) {
        *id = added->id;
    }
    return WLK_OK;
}

wlk_status wlk_voxels_move(wlk_world *world, wlk_voxels_id id, const wlk_voxel_place *place) {
    return place ? wlk_command_run(world, &MOVE, &(new_place){id, *place}) : wlk_fail_null("place");
}

wlk_status wlk_voxels_remove(wlk_world *world, wlk_voxels_id id) {
    return wlk_command_run(world, &REMOVE, &id);
}
