#include "core/game.h"

static double next_change_s(const wlk_world *world) {
    double seconds = 0;
    assert_ok(wlk_world_next_change(world, &seconds));
    return seconds;
}

static wlk_biome only(const char *preset) {
    wlk_biome biome = {sizeof biome, 2, .choices = {{"hail", 0}, {.weight = 1}}};
    (void)snprintf(biome.choices[1].preset, sizeof biome.choices[1].preset, "%s", preset);
    return biome;
}

static void skip_to_next_draw(wlk_world *world) {
    assert_ok(wlk_world_skip(world, next_change_s(world)));
}

TEST(each_biome_draws_its_presets_by_their_weights) {
    static const char *const presets[] = {"clear", "cloudy",     "overcast",   "mist", "fog",
                                          "rain",  "heavy_rain", "light_snow", "snow"};
    static const struct {
        const char *name;
        double weights[COUNT_OF(presets)], total;
    } biomes[] = {
        {"desert", {5, 4}, 9},
        {"none", {5, 4, 2, 2, 2}, 15},
        {"grassy_plains", {5, 4, 2, 2, 2, 2, 1}, 18},
        {"rocky_mountains", {5, 4, 2, 2, 2, 2, 1}, 18},
        {"snowy_plains", {5, 4, 2, 2, 2, 0, 0, 2, 1}, 18},
        {"snowy_mountains", {5, 4, 2, 2, 2, 0, 0, 2, 1}, 18},
    };
    const int draws = 2000;
    for (size_t b = 0; b < COUNT_OF(biomes); b++) {
        wlk_world *world = WORLD_WITH("weather.biome", biomes[b].name);
        double shares[COUNT_OF(presets)] = {0};
        for (int draw = 0; draw < draws; draw++) {
            skip_to_next_draw(world);
            const wlk_outlook outlook = outlook_of(world);
            for (size_t p = 0; p < COUNT_OF(presets); p++) {
                shares[p] += strcmp(outlook.preset, presets[p]) == 0 ? 1.0 / draws : 0;
            }
        }
        for (size_t p = 0; p < COUNT_OF(presets); p++) {
            const double wanted = biomes[b].weights[p] / biomes[b].total;
            assert_near(shares[p], wanted, 4 * sqrt(wanted * (1 - wanted) / draws));
        }
        wlk_world_destroy(world);
    }
}

TEST(draws_come_every_30_to_120_seconds_and_when_they_were_promised) {
    wlk_world *world = WORLD_WITH("weather.biome", "grassy_plains");
    assert_near(outlook_of(world).progress, 1, 0);
    double shortest_s = (double)INFINITY;
    double longest_s = 0;
    for (int draw = 0; draw < 1000; draw++) {
        const double seconds = next_change_s(world);
        shortest_s = fmin(shortest_s, seconds);
        longest_s = fmax(longest_s, seconds);
        assert_ok(wlk_world_skip(world, seconds - 0.001));
        assert_near(outlook_of(world).progress, 1, 0);
        assert_ok(wlk_world_skip(world, 0.001));
        assert_near(outlook_of(world).progress, 0, 0);
    }
    assert_between(shortest_s, 30, 36);
    assert_between(longest_s, 114, 120);
    wlk_world_destroy(world);
}

TEST(a_new_biome_waits_for_the_next_draw_and_closes_in_at_the_blend_rate) {
    wlk_world *world = default_world();
    const wlk_biome dry = only("clear");
    const wlk_biome wet = only("heavy_rain");
    assert_ok(wlk_biome_define(world, "dry", &dry));
    assert_ok(wlk_biome_define(world, "wet", &wet));
    assert_ok(wlk_world_set(world, "weather.biome", "dry"));
    assert_ok(wlk_world_advance(world, 10));
    const double promised_s = next_change_s(world);
    assert_ok(wlk_world_set(world, "weather.biome", "wet"));
    assert_near(next_change_s(world), promised_s, 0);
    skip_to_next_draw(world);
    assert_string_equal(outlook_of(world).preset, "heavy_rain");
    assert_near(weather_of(world).precipitation_mm_h, 0, 0);
    assert_ok(wlk_world_advance(world, 4));
    assert_near(weather_of(world).precipitation_mm_h, 20 * (1 - exp(-0.3 * 4)), 0.02);
    wlk_world_destroy(world);
}

TEST(no_change_of_rules_makes_the_weather_jump) {
    static const char *const changes[][2] = {
        {"weather.biome", "snowy_mountains"},
        {"weather.biome", "desert"},
        {"weather.biome", "auto"},
        {"biome.blend_rate", "0.01"},
        {"biome.blend_rate", "0.3"},
        {"biome.longest_s", "10"},
        {"biome.longest_s", "40"},
        {"seed", "7"},
        {"seed", "8"},
    };
    wlk_world *world = WORLD_WITH("weather.source", "biome", "biome.shortest_s", "10", "biome.longest_s", "20");
    double largest_step_c = 0;
    for (uint64_t i = 0; i < 6000; i++) {
        const wlk_weather before = weather_of(world);
        if (i > 0 && sample("when", i, 0, 1) < 0.02) {
            const char *const *change = changes[(size_t)sample("which", i, 0, 1000) % COUNT_OF(changes)];
            assert_ok(wlk_world_set(world, change[0], change[1]));
            const wlk_weather after = weather_of(world);
            assert_memory_equal(&before, &after, sizeof before);
        }
        assert_ok(wlk_world_advance(world, 0.125));
        largest_step_c = fmax(largest_step_c, fabs((double)(weather_of(world).temperature_c - before.temperature_c)));
    }
    assert_between(largest_step_c, 0.5, 34 * 0.3 * 0.125 / (1 - exp(-3))); // from -6 to 28 C, in as little as 10 s
    wlk_world_destroy(world);
}

TEST(a_biome_chosen_under_a_climate_holds_from_its_first_draw) {
    wlk_world *world = default_world();
    const wlk_biome wet = only("heavy_rain");
    assert_ok(wlk_biome_define(world, "wet", &wet));
    assert_ok(wlk_world_advance(world, 100));
    assert_ok(wlk_world_set(world, "weather.biome", "wet"));
    assert_string_equal(outlook_of(world).preset, "heavy_rain");
    assert_between(next_change_s(world), 30, 120);
    wlk_world_destroy(world);
}

TEST(all_that_falls_in_a_snowy_biome_is_snow) {
    wlk_world *world = WORLD_WITH("weather.biome", "snowy_plains");
    int snowy = 0;
    for (int i = 0; i < 2000; i++) {
        assert_ok(wlk_world_skip(world, 7));
        const wlk_weather weather = weather_of(world);
        assert_between(weather.temperature_c, -5, -2);
        assert_near(weather.snow_fraction, 1, 0);
        snowy += weather.precipitation_mm_h > 0;
    }
    assert_true(snowy > 100);
    wlk_world_destroy(world);
}

TEST(a_biome_defined_anew_brings_its_clouds_and_warmth_with_the_next_draw) {
    wlk_world *world = WORLD_WITH("weather.biome", "desert");
    assert_ok(wlk_world_advance(world, 1));
    wlk_biome biome = only("snow");
    biome.coldest_c = 5;
    biome.warmest_c = 10;
    biome.cloud_base_scale = 3;
    assert_ok(wlk_biome_define(world, "desert", &biome));
    assert_ok(wlk_world_advance(world, 25));
    assert_near(weather_of(world).temperature_c, 28, 0);
    assert_ok(wlk_world_skip(world, 150));
    const wlk_weather weather = weather_of(world);
    assert_near(weather.temperature_c, 5, 0);
    assert_near(weather.snow_fraction, 0, 0);
    assert_near(weather.humidity, preset("snow").humidity, 1e-4);
    assert_near(weather.cloud_base_m, 3 * preset("snow").cloud_base_m, 0);
    assert_near(weather.layers[0].depth_m, preset("snow").layers[0].depth_m, 0);
    assert_null(wlk_biome_name(world, 6));
    wlk_world_destroy(world);
}

TEST(skipping_and_stepping_meet_the_same_draws_whatever_the_calendar_shows) {
    wlk_world *stepped = WORLD_WITH("weather.biome", "grassy_plains", "clock.scale", "60");
    wlk_world *skipped = WORLD_WITH("weather.biome", "grassy_plains", "clock.start", "1990-01-01");
    for (int i = 0; i < 20; i++) {
        assert_ok(wlk_world_advance(stepped, 47));
        assert_ok(wlk_world_skip(skipped, 47));
        assert_near(weather_of(stepped).visibility_m, weather_of(skipped).visibility_m, 0);
    }
    wlk_world_destroy(stepped);
    wlk_world_destroy(skipped);
}

TEST(a_biome_survives_a_save_and_the_network_in_the_midst_of_a_change) {
    wlk_world *server = WORLD_WITH("weather.biome", "grassy_plains");
    assert_ok(wlk_world_set_role(server, WLK_ROLE_SERVER));
    wlk_world *client = client_of(server);
    skip_to_next_draw(server);
    assert_ok(wlk_world_advance(server, 1));
    const wlk_biome biome = only("blizzard");
    assert_ok(wlk_biome_define(server, "pole", &biome));
    assert_ok(wlk_world_set(server, "weather.biome", "pole"));
    assert_a_copy_keeps_step(server, 2);
    assert_a_copy_keeps_step(server, 130);
    assert_in_step(server, client);
    assert_string_equal(outlook_of(client).preset, "blizzard");
    wlk_world_destroy(server);
    wlk_world_destroy(client);
}

TEST(a_bad_biome_is_refused_by_name_and_changes_nothing) {
    wlk_world *world = WORLD_WITH("weather.biome", "none");
    assert_ok(wlk_world_advance(world, 1));
    const uint64_t before = checksum_of(world);
    assert_refused(wlk_world_set(world, "weather.biome", "dessert"), WLK_NOT_FOUND, "\"desert\"");
    assert_refused(wlk_world_set(world, "biome.longest_s", "20"), WLK_INVALID, "biome.shortest_s");
    wlk_biome biome = only("fgo");
    assert_refused(wlk_biome_define(world, "none", &biome), WLK_NOT_FOUND, "\"fog\"");
    biome = only("fog");
    assert_refused(wlk_biome_define(world, "auto", &biome), WLK_INVALID, "named");
    biome.coldest_c = 5;
    assert_refused(wlk_biome_define(world, "none", &biome), WLK_INVALID, "warmest_c");
    biome.choices[1].weight = 0;
    assert_refused(wlk_biome_define(world, "none", &biome), WLK_INVALID, "weights");
    biome.choices[1].weight = NAN;
    assert_refused(wlk_biome_define(world, "none", &biome), WLK_INVALID, "weight");
    biome.choice_count = WLK_MOST_BIOME_CHOICES + 1;
    assert_refused(wlk_biome_define(world, "none", &biome), WLK_INVALID, "choice_count");
    assert_int_equal(checksum_of(world), before);
    wlk_world_destroy(world);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_biome_draws_its_presets_by_their_weights),
        cmocka_unit_test(draws_come_every_30_to_120_seconds_and_when_they_were_promised),
        cmocka_unit_test(a_new_biome_waits_for_the_next_draw_and_closes_in_at_the_blend_rate),
        cmocka_unit_test(no_change_of_rules_makes_the_weather_jump),
        cmocka_unit_test(a_biome_chosen_under_a_climate_holds_from_its_first_draw),
        cmocka_unit_test(all_that_falls_in_a_snowy_biome_is_snow),
        cmocka_unit_test(a_biome_defined_anew_brings_its_clouds_and_warmth_with_the_next_draw),
        cmocka_unit_test(skipping_and_stepping_meet_the_same_draws_whatever_the_calendar_shows),
        cmocka_unit_test(a_biome_survives_a_save_and_the_network_in_the_midst_of_a_change),
        cmocka_unit_test(a_bad_biome_is_refused_by_name_and_changes_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
