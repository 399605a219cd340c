// What a scene may say of a contact.
#include "io/arguments.h"
#include "io/scene/list.h"

#include <math.h>
#include <stddef.h>
#include <string.h>

#define FARTHEST_M 1e7
#define FASTEST_MS 100
#define EARLIEST_S (-600)

#define CONTACT(member) #member, offsetof(wlk_placed_contact, member)

// What is NaN follows from the kind.
static const wlk_placed_contact DEFAULT_CONTACT = {
    .size = sizeof DEFAULT_CONTACT, .radii = {(double)NAN}, .bob_s = 1, .start_s = (double)NAN, .color = {(double)NAN}};

static const struct {
    double radii[3], color[3];
} USUAL[] = {
    [WLK_CONTACT_BOAT] = {{0.7, 0.24, 1.95}, {0.62, 0.61, 0.55}},
    [WLK_CONTACT_FLOAT] = {{0.16, 0.16, 0.16}, {0.7, 0.09, 0.02}},
    [WLK_CONTACT_PEBBLE] = {{0.03, 0.024, 0.038}, {0.2, 0.19, 0.17}},
};

static const char *const KINDS[] = {"boat", "float", "pebble", NULL};

static const list_field FIELDS[] = {
    {CONTACT(kind), .needed_by = ALL_VARIANTS, .kind = FIELD_CHOICE, .choices = KINDS},
    {CONTACT(position), 3, -FARTHEST_M, FARTHEST_M, .needed_by = ALL_VARIANTS},
    {CONTACT(radii), 3, 0.002, .highest = 1000},
    {CONTACT(heading_deg), 1, -360, .highest = 360},
    {CONTACT(velocity_ms), 2, -FASTEST_MS, .highest = FASTEST_MS},
    {CONTACT(turn_deg_s), 1, -360, .highest = 360},
    {CONTACT(bob_m), 1, .highest = 10},
    {CONTACT(bob_s), 1, 0.1, .highest = 1000},
    {CONTACT(drop_m), 1, .highest = 1000},
    {CONTACT(start_s), 1, EARLIEST_S, .highest = 1e6},
    {CONTACT(color), 3, .highest = 1},
};

static wlk_status complete(void *item) {
    static const double DEGREES = 57.29577951308232;
    static const double WAKE_GROWN_S = -15;
    static const double RINGS_SPREAD_S = -3;
    wlk_placed_contact *contact = item;
    if (isnan(contact->radii[0])) {
        memcpy(contact->radii, USUAL[contact->kind].radii, sizeof contact->radii);
    }
    if (isnan(contact->color[0])) {
        memcpy(contact->color, USUAL[contact->kind].color, sizeof contact->color);
    }
    if (isnan(contact->start_s)) {
        contact->start_s = contact->drop_m > 0 ? RINGS_SPREAD_S : WAKE_GROWN_S;
    }
    if (contact->velocity_ms[0] != 0 || contact->velocity_ms[1] != 0) {
        contact->heading_deg = DEGREES * atan2(contact->velocity_ms[0], -contact->velocity_ms[1]);
    }
    return WLK_OK;
}

const list_form wlk_io_contact_form = {"contacts", "contact", &DEFAULT_CONTACT, FORM_FIELDS(FIELDS),
                                       .complete = complete};

wlk_status wlk_scene_contact(const wlk_scene *scene, uint32_t index, wlk_placed_contact *contact) {
    return scene && IS_SIZED(contact) ? wlk_io_list_item(scene, WLK_SCENE_CONTACTS, index, contact)
                                      : fail_arguments(__func__);
}
