// The meter, the eye's adaptation and the figures for a game's lamps, with no device.
#include <welkin/light.h>
#include <welkin/terrain.h>

#include "astro/daylight.h"
#include "check.h"
#include "render/air/lights.h"
#include "render/camera/adaptation.h"
#include "render/camera/exposure.h"

static wlk_world *world_at(double latitude_deg, double longitude_deg, const char *time) {
    wlk_world *world = NULL;
    wlk_time start = 0;
    assert_ok(wlk_world_create(NULL, &world));
    assert_ok(wlk_world_set_number(world, "place.latitude_deg", latitude_deg));
    assert_ok(wlk_world_set_number(world, "place.longitude_deg", longitude_deg));
    assert_ok(wlk_time_parse(time, 0, &start));
    assert_ok(wlk_world_set_time(world, start));
    return world;
}

static render_frame clear_frame(const wlk_world *world) {
    render_frame frame = {
        .world = world,
        .luminaries = wlk_luminaries_of(world),
        .block = {.visibility_m = 40e3f, .deck_base_m = 1000, .deck_top_m = 1100, .deck_direct = 1, .deck_sky = 1}};
    wlk_air_describe_lights(&frame);
    return frame;
}

static double lux_of(const wlk_world *world) {
    const wlk_luminaries lights = wlk_luminaries_of(world);
    return (double)wlk_clear_light_of(world, &lights).lux;
}

// How bright level ground looks.
static double brightness(const wlk_world *world) {
    const render_frame frame = clear_frame(world);
    return (double)wlk_camera_exposure(&frame) * lux_of(world);
}

static void add_minute(wlk_world *world) {
    wlk_clocks clocks = {.size = sizeof clocks};
    assert_ok(wlk_world_clocks(world, &clocks));
    assert_ok(wlk_world_set_time(world, clocks.calendar + 60 * WLK_SECOND));
}

// A full moon, a last quarter that rises at night, and a new moon, where the sun sinks fastest.
TEST(brightness_makes_no_jump_from_one_minute_to_the_next) {
    const char *const days[] = {"2026-09-23T00:00Z", "2026-10-03T00:00Z", "2026-10-10T00:00Z"};
    for (size_t i = 0; i < COUNT_OF(days); i++) {
        wlk_world *world = world_at(0, 0, days[i]);
        double last = brightness(world);
        double worst_stops = 0;
        for (int minute = 0; minute < 24 * 60; minute++) {
            add_minute(world);
            const double now = brightness(world);
            assert_between(now, 0.02, 6);
            worst_stops = fmax(worst_stops, fabs(log2(now / last)));
            last = now;
        }
        print_message("%s: at most %.3f stops in a minute\n", days[i], worst_stops);
        assert_between(worst_stops, 0, 0.15);
        wlk_world_destroy(world);
    }
}

TEST(day_looks_brighter_than_moonlight_and_that_than_starlight) {
    const char *const times[] = {"2026-09-26T12:00Z", "2026-09-26T23:30Z", "2026-10-10T23:30Z"};
    double last = 1e9;
    for (size_t i = 0; i < COUNT_OF(times); i++) {
        wlk_world *world = world_at(0, 0, times[i]);
        assert_true(brightness(world) < last / 4);
        last = brightness(world);
        wlk_world_destroy(world);
    }
}

TEST(totality_is_as_dark_as_the_end_of_civil_twilight_and_looks_it) {
    wlk_world *before = world_at(36.1627, -86.7816, "2017-08-21T16:30Z");
    wlk_world *total = world_at(36.1627, -86.7816, "2017-08-21T18:28:24Z");
    assert_between(lux_of(total), 1, 10);
    assert_between(brightness(total) / brightness(before), 0.01, 0.1);
    wlk_world_destroy(before);
    wlk_world_destroy(total);
}

TEST(an_eclipsed_moon_gives_a_dim_red_light) {
    wlk_world *before = world_at(-1.2921, 36.8219, "2018-07-27T17:10Z");
    wlk_world *total = world_at(-1.2921, 36.8219, "2018-07-27T20:21:45Z");
    const vec4 full = clear_frame(before).block.beam_strength;
    const vec4 eclipsed = clear_frame(total).block.beam_strength;
    assert_between(full.x / full.w, 1.1, 1.6);
    assert_true(eclipsed.x > 5 * eclipsed.w);
    assert_between(eclipsed.y / full.y, 1e-6, 1e-2);
    wlk_world_destroy(before);
    wlk_world_destroy(total);
}

// The stops that are left, so long after the meter has risen by two.
static double lag_after(wlk_world *world, double seconds, int frames) {
    const render_frame frame = {.world = world};
    eye_adaptation eye = {0};
    float exposure = wlk_camera_adapt(&eye, &frame, 1);
    for (int i = 0; i < frames; i++) {
        assert_ok(wlk_world_advance(world, seconds / frames));
        exposure = wlk_camera_adapt(&eye, &frame, 4);
    }
    return log2(4 / (double)exposure);
}

TEST(the_eye_adapts_in_a_second_or_two_at_any_frame_rate) {
    wlk_world *world = world_at(45, 7, "2026-06-21T12:00Z");
    assert_between(lag_after(world, 0.01, 1), 1.9, 2);
    assert_between(lag_after(world, 2, 60), 0.01, 0.1);
    assert_near(lag_after(world, 0.5, 10), lag_after(world, 0.5, 120), 0.03);
    assert_near(lag_after(world, 5, 100), 0, 0);
    wlk_world_destroy(world);
}

TEST(stills_cuts_and_edits_take_the_exposure_at_once) {
    wlk_world *world = world_at(45, 7, "2026-06-21T12:00Z");
    const render_frame frame = {.world = world};
    const render_frame cuts[] = {{.world = world, .settle = true}, {.world = world, .focus = {500, 0, 0}}};
    eye_adaptation eye = {0};
    assert_near(wlk_camera_adapt(&eye, &frame, 1), 1, 0);
    assert_near(wlk_camera_adapt(&eye, &frame, 2), 2, 0); // paused
    add_minute(world);
    assert_ok(wlk_world_advance(world, 0.02));
    assert_near(wlk_camera_adapt(&eye, &frame, 3), 3, 0);
    for (size_t i = 0; i < COUNT_OF(cuts); i++) {
        assert_ok(wlk_world_advance(world, 0.02));
        assert_near(wlk_camera_adapt(&eye, &cuts[i], 4.0f + (float)i), 4 + i, 0);
    }
    wlk_world_destroy(world);
}

TEST(display_values_and_luminances_convert_both_ways) {
    for (int level = 1; level < 255; level++) {
        const float exposure = exp2f((float)(level % 22) - 16);
        const float value = (float)level / 255;
        assert_near(wlk_display_value(exposure, wlk_display_luminance(exposure, value)), value, 1e-4);
    }
    assert_near(wlk_display_value(1, INFINITY), 1, 1e-4);
    assert_near(wlk_display_value(NAN, 1) + wlk_display_luminance(0, 0.5f) + wlk_lamp_lumens(1, 2, 0, 0.5f), 0, 0);
    assert_true(isfinite(wlk_display_luminance(1, 2)));
}

// A candela is 4 pi lumens, and gives a quarter of a lux at 2 m.
TEST(a_lamp_of_the_advised_lumens_shows_its_wall_at_the_chosen_value) {
    const float candelas = wlk_lamp_lumens(3, 2, 0.4f, 0.6f) / (4 * 3.14159265f);
    assert_near(wlk_display_value(3, candelas / 4 * 0.4f / 3.14159265f), 0.6, 1e-4);
}

// In the afternoon, the west wall of a deep trench hides the sun from its floor.
TEST(the_meter_opens_in_the_shadow_of_hills_and_closes_over_sand) {
    enum {
        SIDE = 32
    };
    static float heights_m[SIDE][SIDE];
    for (int i = 0; i < SIDE * SIDE; i++) {
        heights_m[i / SIDE][i % SIDE] = i % SIDE < 10 ? 1500 : 0;
    }
    wlk_world *world = world_at(0, 0, "2026-03-20T16:00Z");
    render_frame frame = clear_frame(world);
    const float in_the_open = wlk_camera_exposure(&frame);
    assert_ok(wlk_world_set_terrain(
        world, &(wlk_heightfield){sizeof(wlk_heightfield), SIDE, SIDE, 0, 100, 100, NAN, NAN, heights_m[0]}));
    assert_between(log2f(wlk_camera_exposure(&frame) / in_the_open), 1, 2.2);
    frame.focus.y = 2000;
    assert_between(log2f(wlk_camera_exposure(&frame) / in_the_open), -0.2, 0.05);
    wlk_world_destroy(world);

    world = world_at(0, 0, "2026-03-20T12:00Z");
    frame = clear_frame(world);
    const float over_grass = wlk_camera_exposure(&frame);
    frame.block.ground_albedo = (vec3){0.42f, 0.33f, 0.22f};
    assert_between(log2f(wlk_camera_exposure(&frame) / over_grass), -1, -0.5);
    wlk_world_destroy(world);
}

TEST(a_tint_is_three_factors) {
    const char *const bad[] = {"", "1,1", "1,1,1,1", "1,,1", "red", "1,1,-1", "5,1,1", "1,nan,1", "1 1 1"};
    wlk_world *world = world_at(45, 7, "2026-06-21T12:00Z");
    assert_ok(wlk_world_set(world, "clouds.tint", "0.5, 1,4"));
    for (size_t i = 0; i < COUNT_OF(bad); i++) {
        assert_int_equal(wlk_world_set(world, "clouds.tint", bad[i]), WLK_INVALID);
    }
    const vec3 tint = clear_frame(world).block.cloud_tint;
    assert_true(tint.x == 0.5f && tint.y == 1 && tint.z == 4);
    wlk_world_destroy(world);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(brightness_makes_no_jump_from_one_minute_to_the_next),
        cmocka_unit_test(day_looks_brighter_than_moonlight_and_that_than_starlight),
        cmocka_unit_test(totality_is_as_dark_as_the_end_of_civil_twilight_and_looks_it),
        cmocka_unit_test(an_eclipsed_moon_gives_a_dim_red_light),
        cmocka_unit_test(the_eye_adapts_in_a_second_or_two_at_any_frame_rate),
        cmocka_unit_test(stills_cuts_and_edits_take_the_exposure_at_once),
        cmocka_unit_test(display_values_and_luminances_convert_both_ways),
        cmocka_unit_test(a_lamp_of_the_advised_lumens_shows_its_wall_at_the_chosen_value),
        cmocka_unit_test(the_meter_opens_in_the_shadow_of_hills_and_closes_over_sand),
        cmocka_unit_test(a_tint_is_three_factors),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
