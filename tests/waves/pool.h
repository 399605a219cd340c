// Worlds with waves, and things to stir them with.
#ifndef TESTS_WAVES_POOL_H
#define TESTS_WAVES_POOL_H

#include "water/tank.h"

#define TICK_S (1.0 / 64)
#define TURN 6.283185307179586

static inline void focus_on(wlk_world *world, double x, double z) {
    assert_ok(wlk_world_set_focus(world, &(wlk_point){x, 2, z}));
}

// A host's own water, level with the sea, and no terrain.
static inline wlk_world *open_water(int cells, double depth_m) {
    tank made = tank_of(1, 1, 1);
    wlk_world *world = made.world;
    made.world = NULL;
    tank_free(&made);
    assert_ok(wlk_world_set_number(world, "waves.cells", cells));
    assert_ok(wlk_world_set_number(world, "waves.level_m", 0));
    assert_ok(wlk_world_set_number(world, "waves.depth_m", depth_m));
    focus_on(world, 0, 0);
    return world;
}

// The terrain's water, 16 m square and level with the sea, with a bank east of a line. It flows east.
static inline tank basin_of(int cells, double depth_m, double bank_x, double flow_ms) {
    tank made = tank_of(64, 64, 0.25);
    float *velocities_ms = wlk_allocate(NULL, made.cells, 2 * sizeof(float));
    for (size_t cell = 0; cell < made.cells; cell++) {
        const bool is_bank = ((double)(cell % made.width) + 0.5) * made.cell_m - 8 > bank_x;
        made.bed_m[cell] = (float)(is_bank ? depth_m : -depth_m);
        made.depths_m[cell] = is_bank ? 0 : (float)depth_m;
        velocities_ms[2 * cell] = (float)flow_ms;
    }
    assert_ok(wlk_world_set(made.world, "wind.field", "false"));
    assert_ok(wlk_world_set_number(made.world, "water.pace", 0));
    assert_ok(wlk_world_set_number(made.world, "waves.cells", cells));
    tank_fill(&made, velocities_ms);
    wlk_release(NULL, velocities_ms);
    focus_on(made.world, 0, 0);
    return made;
}

static inline wlk_contact_id add_contact(wlk_world *world, wlk_point at, float beam_m, float tall_m, float long_m) {
    wlk_contact_id id = 0;
    assert_ok(
        wlk_contact_add(world, &(wlk_contact){sizeof(wlk_contact), {beam_m, tall_m, long_m}, {.position = at}}, &id));
    return id;
}

static inline void carry_to(wlk_world *world, wlk_contact_id id, wlk_point at, double seconds) {
    assert_ok(wlk_contact_move(world, id, &(wlk_pose){.position = at}));
    assert_ok(wlk_world_advance(world, seconds));
}

// Presses a half-sunk disc a little deeper in one tick, and takes it away. That heaps up a known volume.
static inline void prod(wlk_world *world, double x, double z, float radius_m, double by_m) {
    const wlk_contact_id id = add_contact(world, (wlk_point){x, 0, z}, radius_m, 0.05f, radius_m);
    carry_to(world, id, (wlk_point){x, -by_m, z}, TICK_S);
    assert_ok(wlk_contact_remove(world, id));
}

// One frame of a voyage that runs every kernel: a hull crosses a stream toward its bank, and the focus goes along.
static inline void sail(wlk_world *world, wlk_contact_id hull, int frame) {
    const wlk_pose pose = wlk_pose_turned((wlk_point){0.06 * frame - 1, -0.001 * frame, 0.04 * frame}, 120, frame, 0);
    focus_on(world, 0.05 * frame, 0.03 * frame);
    assert_ok(wlk_contact_move(world, hull, &pose));
    assert_ok(wlk_world_advance(world, 1 / 30.0));
}

static inline wlk_waves waves_at(const wlk_world *world, double x, double z) {
    wlk_waves waves = {.size = sizeof waves};
    assert_ok(wlk_waves_at(world, x, z, &waves));
    return waves;
}

static inline double height_at(const wlk_world *world, double x, double z) {
    return (double)waves_at(world, x, z).height_m;
}

static inline double slope_at(const wlk_world *world, double x, double z) {
    const wlk_waves waves = waves_at(world, x, z);
    return hypot((double)waves.slope[0], (double)waves.slope[1]);
}

#endif
