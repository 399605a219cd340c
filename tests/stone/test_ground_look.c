// The settings of the rock, the sand and the grade.
#include "core/fixture.h"

#include "world/ground_look.h"

static int set_up(void **state) {
    return wlk_world_create(NULL, (wlk_world **)state) != WLK_OK;
}

static int tear_down(void **state) {
    wlk_world_destroy(*state);
    return 0;
}

static double luminance_of(vec3 color) {
    return (double)(0.2126f * color.x + 0.7152f * color.y + 0.0722f * color.z);
}

TEST(every_bed_and_the_sand_have_natural_albedos) {
    static const char *const ROCKS[] = {"gneiss", "granite", "limestone", "sandstone", "basalt", "slate"};
    for (size_t i = 0; i < COUNT_OF(ROCKS); i++) {
        assert_ok(wlk_world_set(*state, "ground.rock", ROCKS[i]));
        const rock_kind rock = wlk_ground_look_of(*state).rock;
        assert_between(rock.color_count, 3, MOST_ROCK_COLORS);
        for (uint32_t bed = 0; bed < rock.color_count; bed++) {
            assert_between(luminance_of(rock.colors[bed]), 0.15, 0.3);
        }
    }
    assert_between(luminance_of(wlk_ground_look_of(*state).sand), 0.3, 0.4);
}

TEST(an_artists_colors_are_srgb) {
    assert_ok(wlk_world_set(*state, "ground.rock_colors", "#Ff8000, 0a76bc"));
    const rock_kind rock = wlk_ground_look_of(*state).rock;
    assert_int_equal(rock.color_count, 2);
    assert_near(rock.colors[0].x, 1, 1e-6);
    assert_near(rock.colors[0].y, 0.2159, 1e-4);
    assert_near(rock.colors[1].x, 0.003035, 1e-6);
    assert_near(rock.colors[1].z, 0.5029, 1e-4);
    assert_ok(
        wlk_world_set(*state, "ground.rock_colors", "#111111,#222222,#333333,#444444,#555555,#666666,#777777,#888888"));
    assert_int_equal(wlk_ground_look_of(*state).rock.color_count, 8);
}

TEST(a_bad_color_is_refused_and_changes_nothing) {
    static const char *const BAD[] = {
        "",        "red",           "12345",  "1234567",
        "123456,", "123456 654321", "12345g", "111111,111111,111111,111111,111111,111111,111111,111111,111111"};
    assert_ok(wlk_world_set(*state, "ground.rock_colors", "808080"));
    for (size_t i = 0; i < COUNT_OF(BAD); i++) {
        assert_refused(wlk_world_set(*state, "ground.rock_colors", BAD[i]), WLK_INVALID, "ground.rock_colors");
    }
    assert_int_equal(wlk_ground_look_of(*state).rock.color_count, 1);
    assert_refused(wlk_world_set(*state, "ground.sand_color", "808080,808080"), WLK_INVALID, "no colour");
}

TEST(the_grade_takes_saturation_and_then_tint) {
    assert_ok(wlk_world_set(*state, "ground.saturation", "0"));
    assert_ok(wlk_world_set(*state, "ground.tint", "1,0.5,4"));
    const vec3 graded = wlk_ground_graded(*state, (vec3){0, 0.5f, 0});
    assert_near(graded.x, 0.3576, 1e-5);
    assert_near(graded.y, 0.1788, 1e-5);
    assert_near(graded.z, 0.95, 1e-5);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test_setup_teardown(every_bed_and_the_sand_have_natural_albedos, set_up, tear_down),
        cmocka_unit_test_setup_teardown(an_artists_colors_are_srgb, set_up, tear_down),
        cmocka_unit_test_setup_teardown(a_bad_color_is_refused_and_changes_nothing, set_up, tear_down),
        cmocka_unit_test_setup_teardown(the_grade_takes_saturation_and_then_tint, set_up, tear_down),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
