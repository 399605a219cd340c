// A scene's contacts: what is read, and where the program puts them.
#include "../io/files.h"
#include "props/layout.h"
#include "waves/pool.h"

static wlk_status scene_of(const char *text, wlk_scene **scene) {
    return wlk_scene_read(write_text(SCRATCH "contacts.yaml", text), NULL, NULL, scene);
}

// Of a mover's middle, in the world.
static wlk_point middle_at(layout *laid, const wlk_world *world, uint32_t index, double time_s) {
    float matrices[MOST_MOVERS][16];
    assert_ok(layout_follow_movers(laid, world, time_s, matrices));
    const float *moved = &matrices[index][12];
    assert_between(moved[0], laid->lowest[0], laid->highest[0]);
    return (wlk_point){laid->origin.x + (double)moved[0], laid->origin.y + (double)moved[1],
                       laid->origin.z + (double)moved[2]};
}

TEST(contacts_sail_bob_and_fall_as_their_scene_says) {
    wlk_scene *scene = NULL;
    static layout laid;
    tank pond = basin_of(128, 2, 99, 0);
    assert_ok(scene_of("contacts:\n"
                       "- {kind: boat, position: [1, 0, 2], velocity_ms: [1, 0], turn_deg_s: 45}\n"
                       "- {kind: float, position: [-1, 0.05, 0], bob_m: 0.1, bob_s: 2, start_s: -4}\n"
                       "- {kind: pebble, position: [0, 0, -2], drop_m: 2, start_s: 1}\n",
                       &scene));
    assert_ok(layout_build(&laid, scene, pond.world));
    const double radius_m = 8 / TURN; // after a quarter of a turn, from east to south
    assert_near(middle_at(&laid, pond.world, 0, 0).x, 1, 1e-5);
    assert_near(middle_at(&laid, pond.world, 0, 2).x, 1 + radius_m, 1e-5);
    assert_near(middle_at(&laid, pond.world, 0, 2).z, 2 + radius_m, 1e-5);
    assert_near(middle_at(&laid, pond.world, 1, 0.5).y, 0.15, 1e-5);
    assert_near(middle_at(&laid, pond.world, 2, 1.5).y, 2 - 0.5 * 9.80665 * 0.25, 1e-5);
    assert_near(middle_at(&laid, pond.world, 2, 9).y, -2, 0.03);
    for (int tick = 0; tick < 110; tick++) {
        assert_int_equal(waves_at(pond.world, 0, -2).awake, tick > 104); // it lands after 1.635 s
        assert_ok(mover_move(&laid.movers[2], pond.world, (tick + 1) * TICK_S));
        assert_ok(wlk_world_advance(pond.world, TICK_S));
    }
    layout_release(&laid);
    wlk_scene_destroy(scene);
    tank_free(&pond);
}

TEST(a_bad_contact_is_named_with_its_line) {
    static const char *const CASES[][2] = {
        {"contacts:\n- {position: [0, 0, 0]}", "yaml:2:"},
        {"contacts: [{kind: raft, position: [0, 0, 0]}]", "boat"},
        {"contacts: [{kind: boat}]", "position"},
        {"contacts: [{kind: boat, position: [0, 0, 0], radii: [1, 0, 1]}]", "radii"},
        {"contacts: [{kind: float, position: [0, 0, 0], bob_s: 0}]", "bob_s"},
        {"contacts: [{kind: float, position: [0, 0, 0], start_s: -1e9}]", "start_s"},
    };
    for (size_t i = 0; i < COUNT_OF(CASES); i++) {
        wlk_scene *scene = NULL;
        assert_refused(scene_of(CASES[i][0], &scene), i == 1 ? WLK_NOT_FOUND : WLK_INVALID, CASES[i][1]);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(contacts_sail_bob_and_fall_as_their_scene_says),
        cmocka_unit_test(a_bad_contact_is_named_with_its_line),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
