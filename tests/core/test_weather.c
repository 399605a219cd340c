#include "fixture.h"

static wlk_world *world_under(const char *name) {
    wlk_world *world = default_world();
    assert_ok(wlk_world_set(world, "weather.preset", name));
    return world;
}

static void assert_weather(const wlk_world *world, wlk_weather wanted) {
    const wlk_weather weather = weather_of(world);
    assert_memory_equal(&weather, &wanted, sizeof wanted);
}

static void assert_consistent(wlk_weather weather) {
    assert_true(weather.dew_point_c <= weather.temperature_c);
    assert_near(weather.humidity, wlk_humidity(weather.temperature_c, weather.dew_point_c), 2e-4);
    assert_between(weather.snow_fraction + weather.hail_fraction, 0, 1.000001);
    float open = 1.0f;
    for (int i = 0; i < WLK_CLOUD_LAYERS; i++) {
        open *= 1.0f - weather.layers[i].cover;
        assert_true(i == 0 || weather.layers[i].cover == 0.0f ||
                    weather.layers[i].base_m >= weather.layers[i - 1].base_m);
    }
    assert_near(weather.cloud_cover, 1.0f - open, 1e-6);
    assert_true(weather.cloud_base_m == weather.layers[0].base_m);
}

static wlk_weather layered(void) {
    wlk_weather weather = preset("snow");
    weather.layers[0] = (wlk_cloud_layer){1.0f, 3000.0f, 500.0f, WLK_STRATUS};
    weather.layers[2] = (wlk_cloud_layer){0.2f, 800.0f, 900.0f, WLK_CUMULUS};
    return weather;
}

// Saturation pressures over water from the steam tables, in hPa: 6.112 at 0, 12.28 at 10, 23.39 at 20, 42.47 at 30.
TEST(humidity_matches_the_steam_tables) {
    assert_near(wlk_humidity(20.0f, 10.0f), 12.28 / 23.39, 0.002);
    assert_near(wlk_humidity(30.0f, 0.0f), 6.112 / 42.47, 0.002);
    assert_true(wlk_humidity(-5.0f, -5.0f) == 1.0f && wlk_humidity(5.0f, 6.0f) == 1.0f);
}

TEST(haze_thickens_with_humidity_and_never_becomes_mist) {
    assert_between(wlk_haze_visibility_m(0.0f), 90e3, 110e3);
    assert_between(wlk_haze_visibility_m(0.55f), 45e3, 55e3);
    assert_between(wlk_haze_visibility_m(0.95f), 10e3, 14e3);
    assert_between(wlk_haze_visibility_m(1.0f), 8e3, wlk_haze_visibility_m(0.95f));
}

TEST(all_sixteen_presets_are_valid_and_consistent) {
    wlk_world *world = default_world();
    uint32_t count = 0;
    for (; wlk_preset_name(NULL, count); count++) {
        const wlk_weather weather = preset(wlk_preset_name(NULL, count));
        assert_consistent(weather);
        assert_true(weather.visibility_m <= 1.2f * wlk_haze_visibility_m(weather.humidity));
        assert_true(weather.precipitation_mm_h == 0.0f || weather.layers[0].depth_m >= 1000.0f);
        assert_true((weather.snow_fraction > 0.0f) == (weather.temperature_c < 0.0f));
        assert_ok(wlk_world_force_weather(world, &weather, 0));
        assert_weather(world, weather);
    }
    assert_int_equal(count, 16);
    wlk_world_destroy(world);
}

TEST(wind_and_gloom_rise_from_drizzle_to_thunderstorm) {
    static const char *const rising[] = {"drizzle", "rain", "heavy_rain", "thunderstorm"};
    for (size_t i = 1; i < COUNT_OF(rising); i++) {
        const wlk_weather milder = preset(rising[i - 1]);
        const wlk_weather worse = preset(rising[i]);
        assert_true(worse.wind_speed_ms > milder.wind_speed_ms && worse.visibility_m < milder.visibility_m);
        assert_true(worse.precipitation_mm_h > milder.precipitation_mm_h);
        assert_true(worse.layers[0].depth_m > milder.layers[0].depth_m);
    }
}

TEST(presets_meet_the_definitions_of_their_names) {
    assert_true(preset("clear").cloud_cover == 0.0f && preset("clear").visibility_m >= 40e3f);
    assert_between(preset("fog").visibility_m, 0, 1000);
    assert_between(preset("mist").visibility_m, 1000, 5000);
    assert_true(preset("blizzard").visibility_m <= 400.0f && preset("blizzard").wind_speed_ms >= 15.6f);
    assert_true(preset("dust_storm").visibility_m < 1000.0f && preset("dust_storm").dust > 0.9f);
}

TEST(pinned_cover_raises_cumulus_in_a_clear_sky_until_it_is_released) {
    wlk_world *world = world_under("clear");
    assert_ok(wlk_world_set(world, "weather.cloud_cover", "0.4"));
    const wlk_cloud_layer layer = weather_of(world).layers[0];
    assert_true(layer.cover == 0.4f && layer.kind == WLK_CUMULUS && layer.base_m > 0.0f && layer.depth_m > 0.0f);
    assert_ok(wlk_world_set(world, "weather.cloud_cover", "auto"));
    assert_weather(world, preset("clear"));
    wlk_world_destroy(world);
}

TEST(moisture_that_is_not_pinned_gives_way) {
    wlk_world *world = world_under("fair");
    assert_ok(wlk_world_set(world, "weather.temperature_c", "-10"));
    assert_true(weather_of(world).humidity == preset("fair").humidity);
    assert_ok(wlk_world_set(world, "weather.humidity", "0.8"));
    assert_true(weather_of(world).temperature_c == -10.0f && weather_of(world).humidity == 0.8f);
    assert_ok(wlk_world_set(world, "weather.dew_point_c", "28"));
    assert_true(weather_of(world).dew_point_c == -10.0f);
    assert_ok(wlk_world_set(world, "weather.temperature_c", "auto"));
    assert_true(weather_of(world).dew_point_c == 28.0f);
    assert_near(weather_of(world).humidity, 0.8, 1e-5);
    wlk_world_destroy(world);
}

#define PIN(name, field)                                                                                               \
    { "weather." name, offsetof(wlk_weather, field) }
#define PLAIN_PIN(field) PIN(#field, field)

TEST(each_pin_alone_is_obeyed) {
    static const struct {
        const char *setting;
        size_t offset;
    } pins[] = {PLAIN_PIN(temperature_c),
                PLAIN_PIN(dew_point_c),
                PLAIN_PIN(humidity),
                PLAIN_PIN(wind_speed_ms),
                PLAIN_PIN(wind_from_deg),
                PLAIN_PIN(gustiness),
                PLAIN_PIN(precipitation_mm_h),
                PLAIN_PIN(snow_fraction),
                PLAIN_PIN(hail_fraction),
                PLAIN_PIN(visibility_m),
                PLAIN_PIN(storminess),
                PLAIN_PIN(dust),
                PLAIN_PIN(pressure_hpa),
                PLAIN_PIN(cloud_cover),
                PLAIN_PIN(cloud_base_m),
                PIN("cloud_kind", layers[0].kind),
                PIN("cloud_depth_m", layers[0].depth_m)};
    static const double candidates[] = {0.375, 875.0}; // every range holds one
    const wlk_weather forced = layered();
    for (size_t i = 0; i < COUNT_OF(pins); i++) {
        wlk_world *world = default_world();
        const double wanted = candidates[wlk_world_set_number(world, pins[i].setting, candidates[0]) != WLK_OK];
        assert_ok(wlk_world_set_number(world, pins[i].setting, wanted));
        assert_ok(wlk_world_force_weather(world, &forced, 0));
        const wlk_weather weather = weather_of(world);
        float value = 0.0f;
        memcpy(&value, (const char *)&weather + pins[i].offset, sizeof value);
        assert_near(value, wanted, 0);
        assert_consistent(weather);
        wlk_world_destroy(world);
    }
}

TEST(any_mix_of_pins_leaves_weather_that_is_consistent_and_valid) {
    wlk_world *world = default_world();
    const wlk_weather forced = layered();
    assert_ok(wlk_world_force_weather(world, &forced, 0));
    for (uint64_t i = 0; i < 5000; i++) {
        wlk_setting_info info = {.size = sizeof info};
        assert_ok(wlk_setting_info_get((uint32_t)sample("which", i, 0, wlk_setting_count()), &info));
        if (strstr(info.help, "Pins") == info.help) {
            const double share = fmin(fmax(sample("value", i, -0.1, 1.1), 0.0), 1.0);
            assert_ok(i % 2 ? wlk_world_set(world, info.name, "auto")
                            : wlk_world_set_number(world, info.name, info.min + share * (info.max - info.min)));
            const wlk_weather weather = weather_of(world);
            assert_consistent(weather);
            assert_ok(wlk_preset_define(world, "copy", &weather));
        }
    }
    wlk_world_destroy(world);
}

TEST(a_defined_preset_is_listed_once_and_belongs_to_its_world) {
    wlk_world *world = world_under("rain");
    wlk_weather weather = preset("fog");
    assert_ok(wlk_preset_define(world, "rain", &weather));
    assert_weather(world, weather);
    assert_true(preset("rain").precipitation_mm_h > 0.0f);
    for (char name[] = "haar_a"; name[5] <= 'j'; name[5]++) {
        assert_ok(wlk_preset_define(world, name, &weather));
        assert_ok(wlk_preset_define(world, name, &weather));
    }
    assert_string_equal(wlk_preset_name(world, 16), "haar_a");
    assert_string_equal(wlk_preset_name(world, 25), "haar_j");
    assert_null(wlk_preset_name(world, 26));
    assert_refused(wlk_preset_get(world, "harr_c", &weather), WLK_NOT_FOUND, "\"haar_c\"?");
    assert_refused(wlk_preset_get(NULL, "haar_c", &weather), WLK_NOT_FOUND, "haar_c");
    wlk_world_destroy(world);
}

TEST(bad_weather_is_named_and_changes_nothing) {
    wlk_world *world = world_under("rain");
    wlk_weather weather = layered();
    assert_refused(wlk_world_set(world, "weather.preset", "thunderstrom"), WLK_NOT_FOUND, "\"thunderstorm\"?");
    assert_refused(wlk_preset_define(world, "a,b", &weather), WLK_INVALID, "a,b");
    weather.layers[2].kind = 3.1f;
    assert_refused(wlk_world_force_weather(world, &weather, 0), WLK_INVALID, "layers[2].kind cannot be 3.1:");
    weather.wind_speed_ms = NAN;
    assert_refused(wlk_preset_define(world, "rain", &weather), WLK_INVALID, "wind_speed_ms");
    assert_setting(wlk_world_settings(world), "weather.preset", "rain");
    assert_weather(world, preset("rain"));
    wlk_world_destroy(world);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(humidity_matches_the_steam_tables),
        cmocka_unit_test(haze_thickens_with_humidity_and_never_becomes_mist),
        cmocka_unit_test(all_sixteen_presets_are_valid_and_consistent),
        cmocka_unit_test(wind_and_gloom_rise_from_drizzle_to_thunderstorm),
        cmocka_unit_test(presets_meet_the_definitions_of_their_names),
        cmocka_unit_test(pinned_cover_raises_cumulus_in_a_clear_sky_until_it_is_released),
        cmocka_unit_test(moisture_that_is_not_pinned_gives_way),
        cmocka_unit_test(each_pin_alone_is_obeyed),
        cmocka_unit_test(any_mix_of_pins_leaves_weather_that_is_consistent_and_valid),
        cmocka_unit_test(a_defined_preset_is_listed_once_and_belongs_to_its_world),
        cmocka_unit_test(bad_weather_is_named_and_changes_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
