// Worlds with something for the wind to flow round.
#ifndef TESTS_BREEZE_SCENERY_H
#define TESTS_BREEZE_SCENERY_H

#include "check.h"

#include <welkin/welkin.h>

// A steady wind of 12 m/s from the west. `desc` may be null.
static inline wlk_world *windy_world(const wlk_world_desc *desc, int cells, int layers, double cell_m) {
    wlk_world *world = NULL;
    assert_ok(wlk_world_create(desc, &world));
    assert_ok(wlk_world_set(world, "storms.enabled", "false"));
    assert_ok(wlk_world_set_number(world, "weather.wind_speed_ms", 12));
    assert_ok(wlk_world_set_number(world, "weather.wind_from_deg", 270));
    assert_ok(wlk_world_set_number(world, "weather.gustiness", 0));
    assert_ok(wlk_world_set_number(world, "wind.cells", cells));
    assert_ok(wlk_world_set_number(world, "wind.layers", layers));
    assert_ok(wlk_world_set_number(world, "wind.cell_m", cell_m));
    return world;
}

static inline wlk_blocker_id add_box(wlk_world *world, wlk_point middle, float east_m, float up_m, float south_m,
                                     double turn_deg) {
    const double half_turn = turn_deg * 0.008726646259971648;
    const wlk_blocker box = {sizeof box,
                             WLK_BLOCKER_BOX,
                             {middle, {0, (float)sin(half_turn), 0, (float)cos(half_turn)}},
                             .half_extents_m = {east_m, up_m, south_m}};
    wlk_blocker_id id = 0;
    assert_ok(wlk_blocker_add(world, &box, &id));
    return id;
}

// A witch of Agnesi that runs from north to south: half as high at `half_width_m` from its crest.
static inline void raise_ridge(wlk_world *world, float height_m, float half_width_m) {
    enum {
        SIDE = 129,
        CELL_M = 4
    };
    static float heights_m[SIDE * SIDE];
    for (int i = 0; i < SIDE * SIDE; i++) {
        const int east_m = (i % SIDE - SIDE / 2) * CELL_M;
        heights_m[i] = height_m / (1 + (float)(east_m * east_m) / (half_width_m * half_width_m));
    }
    const wlk_heightfield ridge = {sizeof ridge, SIDE, SIDE, 0, CELL_M, CELL_M, (double)NAN, (double)NAN, heights_m};
    assert_ok(wlk_world_set_terrain(world, &ridge));
}

static inline void focus_on(wlk_world *world, double x, double z) {
    assert_ok(wlk_world_set_focus(world, &(wlk_point){x, 2, z}));
}

// A new focus has its field at once. wlk_world_settle() would shape the clouds too, which is slow.
static inline void settle_at(wlk_world *world, double x, double z) {
    assert_ok(wlk_world_set_focus(world, NULL));
    assert_ok(wlk_world_advance(world, 0));
    focus_on(world, x, z);
    assert_ok(wlk_world_advance(world, 0));
}

static inline wlk_wind_field field_of(const wlk_world *world) {
    wlk_wind_field field = {.size = sizeof field};
    assert_ok(wlk_world_wind_field(world, &field));
    return field;
}

// The wind so far above the ground, over the speed of the mean there.
static inline wlk_point share_at(const wlk_world *world, double x, double above_m, double z) {
    double ground_m = 0;
    wlk_wind wind = {.size = sizeof wind};
    assert_ok(wlk_ground_height_at(world, x, z, &ground_m));
    assert_ok(wlk_wind_at(world, (wlk_point){x, ground_m + above_m, z}, &wind));
    const double mean_ms = hypot((double)wind.mean_ms[0], (double)wind.mean_ms[2]);
    return (wlk_point){(double)wind.velocity_ms[0] / mean_ms, (double)wind.velocity_ms[1] / mean_ms,
                       (double)wind.velocity_ms[2] / mean_ms};
}

static inline double speed_share_at(const wlk_world *world, double x, double above_m, double z) {
    const wlk_point share = share_at(world, x, above_m, z);
    return sqrt(share.x * share.x + share.y * share.y + share.z * share.z);
}

// A small field, of no round size, with a steep ridge and a wall in a slanting wind.
static inline wlk_world *rough_world(const wlk_world_desc *desc) {
    wlk_world *world = windy_world(desc, 27, 7, 4);
    raise_ridge(world, 20, 24);
    add_box(world, (wlk_point){-20, 14, 5}, 0.1f, 6, 15, 0);
    assert_ok(wlk_world_set_number(world, "weather.wind_from_deg", 250));
    return world;
}

// Second `second` of a walk in a turning wind, cut in so many frames. `frame`, if given, follows each.
static inline void stroll(wlk_world *world, int second, int frames, void (*frame)(void *user), void *user) {
    focus_on(world, 11.0 * second, -7.0 * second);
    assert_ok(wlk_world_set_number(world, "weather.wind_from_deg", 250 + 9 * second));
    for (int i = 0; i < frames; i++) {
        assert_ok(wlk_world_advance(world, 1.0 / frames));
        if (frame) {
            frame(user);
        }
    }
}

#endif
