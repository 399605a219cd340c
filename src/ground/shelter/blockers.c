#include "base/sized.h"
#include "base/things.h"
#include "ground/shelter/blockers_state.h"

typedef struct move_arguments {
    wlk_blocker_id id;
    wlk_pose pose;
} move_arguments;

static void release_blocker(wlk_world *world, placed_blocker *blocker) {
    wlk_mesh_release(&blocker->mesh, &world->allocator);
    wlk_release(&world->allocator, blocker->relief.spans);
    wlk_release(&world->allocator, blocker);
}

static wlk_status check_room(const blocker_set *set, uint32_t triangles) {
    if (set->count == WLK_MOST_BLOCKERS) {
        return wlk_fail(WLK_TOO_LARGE, "a world holds at most %d blockers", WLK_MOST_BLOCKERS);
    }
    if (triangles > WLK_MOST_BLOCKER_TRIANGLES - set->triangles) {
        return wlk_fail(WLK_TOO_LARGE, "the blockers have %u triangles, and %u more would pass the limit of %d",
                        (unsigned)set->triangles, (unsigned)triangles, WLK_MOST_BLOCKER_TRIANGLES);
    }
    return WLK_OK;
}

static wlk_status make_room(wlk_world *world) {
    blockers_state *state = blockers_of(world);
    blocker_set *set = &state->set;
    if (!state->changes) {
        state->changes = wlk_allocate(&world->allocator, CHANGES_KEPT, sizeof *state->changes);
    }
    placed_blocker **all = state->changes ? wlk_with_room(&world->allocator, set->all, sizeof(placed_blocker *),
                                                          set->count, set->count + 1, &state->room)
                                          : NULL;
    set->all = all ? all : set->all;
    return all ? wlk_tree_reserve(&set->tree, set->count + 1, &world->allocator) : WLK_OUT_OF_MEMORY;
}

wlk_status wlk_blocker_enlist(wlk_world *world, placed_blocker *blocker, wlk_status status) {
    blockers_state *state = blockers_of(world);
    blocker_set *set = &state->set;
    status = status == WLK_OK ? wlk_pose_check(&blocker->pose) : status;
    status = status == WLK_OK && blocker_rows(blocker) == 0 ? wlk_half_extents_check(blocker->half_extents_m) : status;
    status = status == WLK_OK ? check_room(set, blocker->mesh.triangle_count) : status;
    status = status == WLK_OK ? make_room(world) : status;
    if (status != WLK_OK) {
        release_blocker(world, blocker);
        return status;
    }
    wlk_blocker_place(blocker, &blocker->pose);
    blocker->leaf = wlk_tree_add(&set->tree, blocker, &blocker->bounds);
    blocker->first_row = set->mesh_rows;
    uint32_t place = set->count++;
    for (; place > 0 && set->all[place - 1]->id > blocker->id; place--) {
        set->all[place] = set->all[place - 1];
    }
    set->all[place] = blocker;
    set->ground = blocker->relief.is_ground ? blocker : set->ground;
    set->mesh_rows += blocker_rows(blocker);
    set->triangles += blocker->mesh.triangle_count;
    set->mesh_revision += blocker_rows(blocker) > 0;
    note_change(state, &blocker->bounds);
    return WLK_OK;
}

static wlk_status add(wlk_world *world, const void *arguments) {
    const wlk_blocker *given = arguments;
    blockers_state *state = blockers_of(world);
    if (given->shape != WLK_BLOCKER_BOX && given->shape != WLK_BLOCKER_MESH) {
        return wlk_fail(WLK_INVALID, "a blocker's shape, %d, is not a wlk_blocker_shape", (int)given->shape);
    }
    wlk_status status = wlk_check_next_id("blocker", state->last_id);
    if (status != WLK_OK) {
        return status;
    }
    placed_blocker *blocker = wlk_allocate(&world->allocator, 1, sizeof *blocker);
    if (!blocker) {
        return WLK_OUT_OF_MEMORY;
    }
    blocker->id = state->last_id + 1;
    blocker->pose = given->pose;
    if (given->shape == WLK_BLOCKER_MESH) {
        status = check_room(&state->set, given->triangle_count);
        status = status == WLK_OK ? wlk_mesh_copy(&blocker->mesh, given, &world->allocator) : status;
    } else {
        memcpy(blocker->half_extents_m, given->half_extents_m, sizeof blocker->half_extents_m);
    }
    status = wlk_blocker_enlist(world, blocker, status);
    state->last_id += status == WLK_OK;
    return status;
}

// Its place in the list; null, with a message, if it has none.
static placed_blocker **find(const blockers_state *state, wlk_blocker_id id) {
    uint32_t first = 0;
    for (uint32_t end = state->set.count; first < end;) {
        const uint32_t middle = first + (end - first) / 2;
        if (state->set.all[middle]->id < id) {
            first = middle + 1;
        } else {
            end = middle;
        }
    }
    if (id > 0 && first < state->set.count && state->set.all[first]->id == id) {
        return &state->set.all[first];
    }
    wlk_fail_missing("blocker", id, state->last_id);
    return NULL;
}

static bool same_pose(const wlk_pose *a, const wlk_pose *b) {
    bool same = a->position.x == b->position.x && a->position.y == b->position.y && a->position.z == b->position.z;
    for (int i = 0; i < 4; i++) {
        same = same && a->rotation[i] == b->rotation[i];
    }
    return same;
}

static wlk_status move(wlk_world *world, const void *arguments) {
    const move_arguments *given = arguments;
    blockers_state *state = blockers_of(world);
    placed_blocker **found = find(state, given->id);
    if (!found) {
        return WLK_NOT_FOUND;
    }
    placed_blocker *blocker = *found;
    const wlk_status status = wlk_pose_check(&given->pose);
    if (status == WLK_OK && !same_pose(&blocker->pose, &given->pose)) {
        note_change(state, &blocker->bounds);
        wlk_blocker_place(blocker, &given->pose);
        wlk_tree_move(&state->set.tree, blocker->leaf, &blocker->bounds);
        note_change(state, &blocker->bounds);
    }
    return status;
}

void wlk_blocker_delist(wlk_world *world, placed_blocker **found) {
    blockers_state *state = blockers_of(world);
    blocker_set *set = &state->set;
    placed_blocker *blocker = *found;
    for (set->count--; found < set->all + set->count; found++) {
        found[0] = found[1];
    }
    const uint32_t rows = blocker_rows(blocker);
    for (uint32_t i = 0; i < set->count && rows > 0; i++) {
        set->all[i]->first_row -= set->all[i]->first_row > blocker->first_row ? rows : 0;
    }
    set->ground = set->ground == blocker ? NULL : set->ground;
    set->mesh_rows -= rows;
    set->triangles -= blocker->mesh.triangle_count;
    set->mesh_revision += blocker_rows(blocker) > 0;
    wlk_tree_remove(&set->tree, blocker->leaf);
    note_change(state, &blocker->bounds);
    release_blocker(world, blocker);
}

static wlk_status take_out(wlk_world *world, const void *arguments) {
    placed_blocker **found = find(blockers_of(world), *(const wlk_blocker_id *)arguments);
    if (found) {
        wlk_blocker_delist(world, found);
    }
    return found ? WLK_OK : WLK_NOT_FOUND;
}

static void transfer_box(wlk_archive *archive, void *arguments) {
    wlk_blocker *box = arguments;
    wlk_pose_transfer(archive, &box->pose);
    wlk_archive_floats(archive, box->half_extents_m, 3);
    if (wlk_reading(archive)) {
        box->shape = WLK_BLOCKER_BOX;
    }
}

static void transfer_move(wlk_archive *archive, void *arguments) {
    move_arguments *given = arguments;
    wlk_archive_u64(archive, &given->id);
    wlk_pose_transfer(archive, &given->pose);
}

static const wlk_command ADD_BOX = {"blocker_add", sizeof(wlk_blocker), transfer_box, .apply = add};
static const wlk_command ADD_MESH = {"blocker_add_mesh", sizeof(wlk_blocker), .apply = add};
static const wlk_command MOVE = {"blocker_move", sizeof(move_arguments), transfer_move, .apply = move};
static const wlk_command REMOVE = {"blocker_remove", sizeof(wlk_blocker_id), wlk_transfer_id, .apply = take_out};

static void transfer_blocker(const wlk_world *world, wlk_archive *archive, placed_blocker *blocker) {
    bool is_mesh = blocker->mesh.rows != NULL;
    wlk_archive_u64(archive, &blocker->id);
    wlk_pose_transfer(archive, &blocker->pose);
    wlk_archive_bool(archive, &is_mesh);
    if (is_mesh) {
        wlk_mesh_transfer(archive, &blocker->mesh, &world->allocator);
    } else {
        wlk_archive_floats(archive, blocker->half_extents_m, 3);
    }
}

// Ids rise through the list.
static wlk_status read_blocker(wlk_world *world, wlk_archive *archive) {
    const blockers_state *state = blockers_of(world);
    const wlk_blocker_id before = state->set.count > 0 ? state->set.all[state->set.count - 1]->id : 0;
    placed_blocker *blocker = wlk_allocate(&world->allocator, 1, sizeof *blocker);
    if (!blocker) {
        return WLK_OUT_OF_MEMORY;
    }
    transfer_blocker(world, archive, blocker);
    wlk_status status = archive->status;
    if (status == WLK_OK && (blocker->id <= before || blocker->id > state->last_id)) {
        status = wlk_fail(WLK_BAD_FORMAT, "a blocker has another's id, or one that was never given out");
    }
    return wlk_blocker_enlist(world, blocker, status);
}

static void transfer(wlk_world *world, wlk_archive *archive) {
    blockers_state *state = blockers_of(world);
    uint32_t reliefs = 0; // come first, and their owners save them
    while (reliefs < state->set.count && state->set.all[reliefs]->id == 0) {
        reliefs++;
    }
    uint32_t count = state->set.count - reliefs;
    wlk_archive_u64(archive, &state->last_id);
    wlk_archive_u32(archive, &count, WLK_MOST_BLOCKERS);
    for (uint32_t i = 0; i < count && archive->status == WLK_OK; i++) {
        if (wlk_reading(archive)) {
            wlk_archive_keep(archive, read_blocker(world, archive));
        } else {
            transfer_blocker(world, archive, state->set.all[reliefs + i]);
        }
    }
}

static void succeed(wlk_world *world, wlk_world *old) {
    blockers_state *state = blockers_of(world);
    state->revision = state->loaded_revision = blockers_of(old)->revision + 1;
    state->set.mesh_revision = blockers_of(old)->set.mesh_revision + 1;
}

static void destroy(wlk_world *world) {
    blockers_state *state = blockers_of(world);
    for (uint32_t i = 0; i < state->set.count; i++) {
        release_blocker(world, state->set.all[i]);
    }
    wlk_release(&world->allocator, state->set.all);
    wlk_release(&world->allocator, state->set.tree.nodes);
    wlk_release(&world->allocator, state->changes);
}

const wlk_system wlk_blockers_system = {
    .state_bytes = sizeof(blockers_state),
    .destroy = destroy,
    .tag = "BLOK",
    .version = 1,
    .transfer = transfer,
    .succeed = succeed,
    .commands = (const wlk_command *const[]){&ADD_BOX, &ADD_MESH, &MOVE, &REMOVE, NULL},
};

wlk_status wlk_blocker_add(wlk_world *world, const wlk_blocker *blocker, wlk_blocker_id *id) {
    wlk_blocker given;
    wlk_status status = WLK_READ_SIZED(wlk_blocker, &given, blocker);
    if (status == WLK_OK) {
        status = wlk_command_run(world, given.shape == WLK_BLOCKER_MESH ? &ADD_MESH : &ADD_BOX, &given);
    }
    if (status == WLK_OK && id) {
        *id = blockers_of(world)->last_id;
    }
    return status;
}

wlk_status wlk_blocker_move(wlk_world *world, wlk_blocker_id id, const wlk_pose *pose) {
    return pose ? wlk_command_run(world, &MOVE, &(move_arguments){id, *pose}) : wlk_fail_null("pose");
}

wlk_status wlk_blocker_remove(wlk_world *world, wlk_blocker_id id) {
    return wlk_command_run(world, &REMOVE, &id);
}

const blocker_set *wlk_blockers_of(const wlk_world *world) {
    return &blockers_of(world)->set;
}

uint64_t wlk_blockers_revision(const wlk_world *world) {
    return blockers_of(world)->revision;
}

const aligned_box *wlk_blockers_change(const wlk_world *world, uint64_t revision) {
    const blockers_state *state = blockers_of(world);
    const bool is_kept =
        revision >= state->loaded_revision && revision < state->revision && state->revision - revision <= CHANGES_KEPT;
    return is_kept ? &state->changes[revision % CHANGES_KEPT] : NULL;
}
