#include "fixture.h"

#include <welkin/space.h>

TEST(a_point_in_unreals_centimetres_lies_where_it_should) {
    const wlk_space space = {sizeof space, WLK_AXES_Z_UP_LEFT_HANDED, 0.01};
    wlk_point world;
    assert_ok(wlk_space_to_world(&space, (wlk_point){100, 200, 300}, &world));
    assert_near(world.x, 2, 1e-12);
    assert_near(world.y, 3, 1e-12);
    assert_near(world.z, -1, 1e-12);
}

TEST(there_and_back_is_the_same_point) {
    for (uint32_t i = 0; i < 100; i++) {
        const wlk_space space = {sizeof space, (wlk_axes)(1 + i % 4), sample("unit", i, 0.01, 10)};
        const wlk_point host = {sample("x", i, -1e6, 1e6), sample("y", i, -1e6, 1e6), sample("z", i, -1e6, 1e6)};
        wlk_point back;
        assert_ok(wlk_space_to_world(&space, host, &back));
        assert_ok(wlk_space_from_world(&space, back, &back));
        assert_near(fabs(back.x - host.x) + fabs(back.y - host.y) + fabs(back.z - host.z), 0, 1e-8);
    }
}

TEST(a_space_left_at_zero_is_refused) {
    wlk_point point = {0};
    assert_refused(wlk_space_to_world(&(wlk_space){sizeof(wlk_space), 0, 1}, point, &point), WLK_INVALID, "axes");
    assert_refused(wlk_space_to_world(&(wlk_space){sizeof(wlk_space), WLK_AXES_Y_UP_LEFT_HANDED, 0}, point, &point),
                   WLK_INVALID, "metres_per_unit");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_point_in_unreals_centimetres_lies_where_it_should),
        cmocka_unit_test(there_and_back_is_the_same_point),
        cmocka_unit_test(a_space_left_at_zero_is_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
