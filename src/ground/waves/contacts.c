// The contacts that a game adds, moves and removes.
#include "base/sized.h"
#include "base/things.h"
#include "ground/shelter/blocker.h"
#include "ground/waves/state.h"

static const float SMALLEST_M = 0.001f, LARGEST_M = 1000;

static ellipsoid ellipsoid_of(const float radii_m[3], const wlk_pose *pose) {
    double axes[3][3];
    wlk_pose_axes(pose, (double[4]){0}, axes);
    ellipsoid made = {.middle = {pose->position.x, pose->position.y, pose->position.z}};
    for (int axis = 0; axis < 3; axis++) {
        for (int i = 0; i < 9; i++) {
            made.shape[i / 3][i % 3] += (double)(radii_m[axis] * radii_m[axis]) * axes[axis][i / 3] * axes[axis][i % 3];
        }
    }
    return made;
}

static wlk_status check_contact(const wlk_contact *contact) {
    for (int i = 0; i < 3; i++) {
        if (!(contact->radii_m[i] >= SMALLEST_M && contact->radii_m[i] <= LARGEST_M)) {
            return wlk_fail(WLK_INVALID, "a contact's radii_m hold %g: give %g to %g", (double)contact->radii_m[i],
                            (double)SMALLEST_M, (double)LARGEST_M);
        }
    }
    return wlk_pose_check_of(&contact->pose, "contact");
}

wlk_status wlk_contact_add(wlk_world *world, const wlk_contact *contact, wlk_contact_id *id) {
    wlk_contact asked;
    wlk_status status = world ? WLK_READ_SIZED(wlk_contact, &asked, contact) : wlk_fail_null("world");
    status = status ? status : check_contact(&asked);
    if (status != WLK_OK) {
        return status;
    }
    waves_state *state = waves_of(world);
    if (state->contact_count == WLK_MOST_CONTACTS) {
        return wlk_fail(WLK_TOO_LARGE, "a world holds at most %d contacts: remove one first", WLK_MOST_CONTACTS);
    }
    if (!state->contacts) {
        state->contacts = wlk_allocate(&world->allocator, WLK_MOST_CONTACTS, sizeof *state->contacts);
    }
    if (!state->contacts) {
        return WLK_OUT_OF_MEMORY;
    }
    const ellipsoid body = ellipsoid_of(asked.radii_m, &asked.pose);
    const float *radii_m = asked.radii_m;
    state->contacts[state->contact_count++] =
        (placed_contact){++state->last_contact, {radii_m[0], radii_m[1], radii_m[2]}, body, body, body};
    if (id) {
        *id = state->last_contact;
    }
    return WLK_OK;
}

// Null, with a message, if there is none.
static placed_contact *contact_of(const wlk_world *world, wlk_contact_id id) {
    const waves_state *state = waves_of(world);
    for (uint32_t i = 0; i < state->contact_count; i++) {
        if (state->contacts[i].id == id) {
            return &state->contacts[i];
        }
    }
    wlk_fail_missing("contact", id, state->last_contact);
    return NULL;
}

wlk_status wlk_contact_move(wlk_world *world, wlk_contact_id id, const wlk_pose *pose) {
    if (!world || !pose) {
        return wlk_fail_null(world ? "pose" : "world");
    }
    placed_contact *contact = contact_of(world, id);
    if (!contact) {
        return WLK_NOT_FOUND;
    }
    const wlk_status status = wlk_pose_check_of(pose, "contact");
    if (status == WLK_OK) {
        contact->to = ellipsoid_of(contact->radii_m, pose);
    }
    return status;
}

wlk_status wlk_contact_remove(wlk_world *world, wlk_contact_id id) {
    if (!world) {
        return wlk_fail_null("world");
    }
    placed_contact *contact = contact_of(world, id);
    if (!contact) {
        return WLK_NOT_FOUND;
    }
    waves_state *state = waves_of(world);
    state->contact_count--;
    memmove(contact, contact + 1, (size_t)(state->contacts + state->contact_count - contact) * sizeof *contact);
    return WLK_OK;
}
