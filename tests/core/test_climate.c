// A climate's weather from hour to hour, and climates as part of a world.
#include "climate_tally.h"
#include "core/fixture.h"

#include <welkin/save.h>

typedef struct row {
    wlk_outlook outlook;
    wlk_weather weather;
} row;

static bool keep_row(void *user, const wlk_outlook *outlook, const wlk_weather *weather) {
    row **next = user;
    *(*next)++ = (row){*outlook, *weather};
    return true;
}

// Release it with test_free().
static row *rows_from(wlk_world *world, const char *start, double every_s, uint32_t count) {
    row *rows = test_calloc(count, sizeof *rows);
    row *next = rows;
    assert_ok(wlk_world_set_time(world, utc(start)));
    assert_ok(wlk_world_forecast(world, every_s, count, keep_row, &next));
    assert_int_equal(next - rows, count);
    return rows;
}

static row *years_of(wlk_world *world, uint32_t years) {
    return rows_from(world, "2026-01-01T00:00Z", HOUR_S, years * HOURS_A_YEAR);
}

static wlk_world *world_in(const char *climate) {
    wlk_world *world = default_world();
    assert_ok(wlk_world_set(world, "weather.swap_s", "0"));
    assert_ok(wlk_world_set(world, "weather.climate", climate));
    return world;
}

static wlk_climate climate_named(const wlk_world *world, const char *name) {
    wlk_climate climate = {.size = sizeof climate};
    assert_ok(wlk_climate_get(world, name, &climate));
    return climate;
}

static bool is(const row *of, const char *name) {
    return strcmp(of->outlook.preset, name) == 0;
}

static bool is_snowy(const row *of) {
    return is(of, "light_snow") || is(of, "snow") || is(of, "blizzard");
}

static wlk_outlook outlook_of(const wlk_world *world) {
    wlk_outlook outlook = {.size = sizeof outlook};
    assert_ok(wlk_world_outlook(world, &outlook));
    return outlook;
}

static uint64_t checksum_of(const wlk_world *world) {
    uint64_t checksum = 0;
    assert_ok(wlk_world_checksum(world, &checksum));
    return checksum;
}

static void assert_same_weather(wlk_weather got, wlk_weather wanted) {
    assert_memory_equal(&got, &wanted, sizeof got);
}

TEST(the_default_world_has_fair_weather_cumulus) {
    wlk_world *world = default_world();
    assert_string_equal(outlook_of(world).preset, "fair");
    assert_near(weather_of(world).layers[0].kind, WLK_CUMULUS, 0);
    assert_between(weather_of(world).temperature_c, 20, 28);
    wlk_world_destroy(world);
}

// A change here changes the weather of every saved game and every replay.
TEST(a_seeds_schedule_is_frozen) {
    static const uint64_t FROZEN[] = {0x629436ac69aad678U, 0x15934d12b2fd12aeU, 0x1239cd5022ee9350U,
                                      0xa897e1a5a0109932U, 0x38bfc0dce6f588fdU};
    for (uint32_t index = 0; index < COUNT_OF(FROZEN); index++) {
        wlk_world *world = world_in(wlk_climate_name(NULL, index));
        assert_ok(wlk_world_set(world, "seed", "2026"));
        row *rows = years_of(world, 1);
        uint64_t hash = 0;
        for (const row *r = rows; r < rows + HOURS_A_YEAR; r++) {
            hash = wlk_random_for(hash + (uint64_t)llroundf(100 * r->weather.temperature_c), r->outlook.preset).key;
            hash += (uint64_t)llroundf(100 * r->weather.precipitation_mm_h);
        }
        assert_int_equal(hash, FROZEN[index]);
        test_free(rows);
        wlk_world_destroy(world);
    }
}

TEST(any_date_asked_out_of_order_has_the_weather_of_an_unbroken_run) {
    static const char *const STARTS[] = {"0001-01-01T00:00Z", "1969-09-01T00:00Z", "9999-04-01T00:00Z"};
    const uint32_t count = 12000;
    wlk_world *world = world_in("alpine");
    for (size_t s = 0; s < COUNT_OF(STARTS); s++) {
        row *rows = rows_from(world, STARTS[s], 1700, count);
        for (uint64_t i = 0; i < 150; i++) {
            const row *wanted = &rows[i == 0 ? 0 : (size_t)sample("row", i, 0, count)];
            assert_ok(wlk_world_set_time(world, wanted->outlook.time));
            assert_same_weather(weather_of(world), wanted->weather);
            assert_string_equal(outlook_of(world).preset, wanted->outlook.preset);
        }
        test_free(rows);
    }
    wlk_world_destroy(world);
}

static void assert_close(const wlk_weather *a, const wlk_weather *b) {
    assert_near(a->temperature_c, b->temperature_c, 0.01);
    assert_near(a->dew_point_c, b->dew_point_c, 0.02);
    assert_near(a->pressure_hpa, b->pressure_hpa, 0.01);
    assert_near(a->wind_speed_ms, b->wind_speed_ms, 0.01);
    assert_near(remainder((double)(a->wind_from_deg - b->wind_from_deg), 360), 0, 0.05);
    assert_near(a->cloud_cover, b->cloud_cover, 0.001);
    assert_near(a->precipitation_mm_h, b->precipitation_mm_h, 0.05);
    assert_near(a->precipitation_mm_h * a->snow_fraction, b->precipitation_mm_h * b->snow_fraction, 0.05);
    assert_near(a->storminess, b->storminess, 0.001);
    assert_near(a->visibility_m / b->visibility_m, 1, 0.01);
    if (a->cloud_cover > 0.001f) {
        assert_near(a->cloud_base_m, b->cloud_base_m, 3);
        assert_near(a->layers[0].depth_m, b->layers[0].depth_m, 4);
    }
}

TEST(nothing_steps_at_an_hour_a_month_a_leap_day_or_new_year) {
    wlk_world *world = world_in("temperate");
    row *before = rows_from(world, "2027-10-31T23:59:59Z", HOUR_S, HOURS_A_YEAR);
    row *after = rows_from(world, "2027-11-01T00:00:01Z", HOUR_S, HOURS_A_YEAR);
    double largest_c = 0;
    double largest_hpa = 0;
    for (size_t i = 1; i < HOURS_A_YEAR; i++) {
        assert_close(&before[i].weather, &after[i].weather);
        largest_c =
            fmax(largest_c, fabs((double)(after[i].weather.temperature_c - after[i - 1].weather.temperature_c)));
        largest_hpa =
            fmax(largest_hpa, fabs((double)(after[i].weather.pressure_hpa - after[i - 1].weather.pressure_hpa)));
    }
    print_message("the most in an hour: %.1f C, %.1f hPa\n", largest_c, largest_hpa);
    assert_between(largest_c, 1, 4);
    assert_between(largest_hpa, 0.5, 3.5);
    test_free(before);
    test_free(after);
    wlk_world_destroy(world);
}

static double mean_spell_h(const row *rows, size_t count, const char *name) {
    double hours = 0;
    double spells = 0;
    for (size_t i = 1; i < count; i++) {
        hours += is(&rows[i], name);
        spells += is(&rows[i], name) && !is(&rows[i - 1], name);
    }
    return hours / spells;
}

TEST(spells_last_hours_and_longer_if_the_climate_says_so) {
    static const struct {
        const char *name;
        double least_h, most_h;
    } SPELLS[] = {{"clear", 10, 22}, {"fair", 6, 10}, {"cloudy", 6, 10},     {"overcast", 8, 14},
                  {"rain", 2, 4},    {"fog", 2.5, 6}, {"thunderstorm", 1, 1}};
    wlk_world *world = world_in("temperate");
    row *rows = years_of(world, 5);
    for (size_t i = 0; i < COUNT_OF(SPELLS); i++) {
        const double spell_h = mean_spell_h(rows, 5 * HOURS_A_YEAR, SPELLS[i].name);
        print_message("%s lasts %.1f h\n", SPELLS[i].name, spell_h);
        assert_between(spell_h, SPELLS[i].least_h, SPELLS[i].most_h);
    }
    test_free(rows);
    wlk_climate slow = climate_named(world, "temperate");
    slow.spell_h = 30;
    assert_ok(wlk_climate_define(world, "temperate", &slow));
    rows = years_of(world, 2);
    assert_between(mean_spell_h(rows, 2 * HOURS_A_YEAR, "fair"), 16, 34);
    test_free(rows);
    wlk_world_destroy(world);
}

// This also holds where one page of the chain meets the next.
TEST(the_sky_clouds_over_and_clears_by_steps) {
    static const char *const LADDER[] = {"clear", "fair", "cloudy", "overcast", "rain"};
    wlk_world *world = world_in("temperate");
    row *rows = years_of(world, 5);
    for (size_t i = 1; i < 5 * HOURS_A_YEAR; i++) {
        for (int from = 0; from < 5; from++) {
            for (int to = 0; to < 5 && is(&rows[i - 1], LADDER[from]); to++) {
                assert_false(abs(to - from) > 1 && is(&rows[i], LADDER[to]));
            }
        }
    }
    test_free(rows);
    wlk_world_destroy(world);
}

TEST(fog_warmth_and_thunder_keep_to_the_local_sun) {
    wlk_world *world = world_in("temperate");
    assert_ok(wlk_world_set(world, "place.longitude_deg", "-120"));
    row *rows = years_of(world, 3);
    double sums_c[24] = {0};
    int seen = 0;
    for (size_t i = 0; i < 3 * HOURS_A_YEAR / 24 * 24; i++) {
        const size_t solar_hour = (i + 16) % 24;
        sums_c[solar_hour] += (double)rows[i].weather.temperature_c;
        if (is(&rows[i], "fog") || is(&rows[i], "thunderstorm")) {
            assert_near(solar_hour, is(&rows[i], "fog") ? 5 : 15.5, 3.5);
            seen++;
        }
    }
    for (int hour = 0; hour < 24; hour++) {
        assert_between(sums_c[hour], sums_c[5], sums_c[15]);
    }
    assert_true(seen > 100);
    test_free(rows);
    wlk_world_destroy(world);
}

typedef struct mean {
    double sum, count;
} mean;

static void add_if(bool counts, mean *to, float value) {
    to->sum += counts ? (double)value : 0;
    to->count += counts;
}

static double mean_of(mean of) {
    return of.sum / of.count;
}

TEST(clear_days_have_higher_pressure_drier_air_and_a_wider_range) {
    wlk_world *world = world_in("temperate");
    row *rows = years_of(world, 3);
    struct {
        mean pressure_hpa, humidity, rise_c, wind_from_deg, visibility_m;
    } clear = {0}, dull = {0};
    for (size_t i = 24; i < 3 * HOURS_A_YEAR; i++) {
        const row *r = &rows[i];
        const float rise_c = r->weather.temperature_c - r[-10].weather.temperature_c;
        add_if(is(r, "clear"), &clear.pressure_hpa, r->weather.pressure_hpa);
        add_if(is(r, "rain"), &dull.pressure_hpa, r->weather.pressure_hpa);
        add_if(is(r, "clear"), &clear.humidity, r->weather.humidity);
        add_if(is(r, "rain"), &dull.humidity, r->weather.humidity);
        add_if(is(r, "clear"), &clear.wind_from_deg, r->weather.wind_from_deg);
        add_if(is(r, "rain"), &dull.wind_from_deg, r->weather.wind_from_deg);
        add_if(is(r, "clear"), &clear.visibility_m, r->weather.visibility_m);
        add_if(is(r, "rain"), &dull.visibility_m, r->weather.visibility_m);
        add_if(i % 24 == 15 && is(r, "clear") && is(r - 10, "clear"), &clear.rise_c, rise_c);
        add_if(i % 24 == 15 && is(r, "overcast") && is(r - 10, "overcast"), &dull.rise_c, rise_c);
    }
    assert_between(mean_of(clear.pressure_hpa) - mean_of(dull.pressure_hpa), 10, 25);
    assert_between(mean_of(dull.humidity) - mean_of(clear.humidity), 0.2, 0.5);
    assert_between(mean_of(clear.wind_from_deg) - mean_of(dull.wind_from_deg), 10, 60);
    assert_between(mean_of(clear.visibility_m) / mean_of(dull.visibility_m), 4, 20);
    assert_between(mean_of(clear.rise_c) / mean_of(dull.rise_c), 2, 4);
    test_free(rows);
    wlk_world_destroy(world);
}

TEST(precipitation_is_all_snow_at_minus_one_and_all_rain_at_two) {
    wlk_world *world = world_in("alpine");
    row *rows = rows_from(world, "2026-01-01T00:00Z", HOUR_S / 3, 3 * HOURS_A_YEAR);
    int mixed = 0;
    for (size_t i = 0; i < 3 * HOURS_A_YEAR; i++) {
        const wlk_weather *weather = &rows[i].weather;
        const double share = fmin(fmax((2 - (double)weather->temperature_c) / 3, 0), 1);
        if (weather->precipitation_mm_h > 0) {
            assert_near(weather->snow_fraction, share, 1e-4);
            assert_true(i % 3 != 0 || is_snowy(&rows[i]) == (share >= 0.5));
            mixed += share > 0 && share < 1;
        }
    }
    assert_true(mixed > 30);
    test_free(rows);
    wlk_world_destroy(world);
}

static void assert_snow_only_in(const char *first, const char *last, bool wraps) {
    wlk_climate cold = climate_named(NULL, "alpine");
    for (wlk_climate_month *month = cold.months; month < cold.months + WLK_MONTHS; month++) {
        *month = cold.months[0];
        month->temperature_c = -30;
    }
    wlk_world *world = world_in("alpine");
    assert_ok(wlk_climate_define(world, "alpine", &cold));
    assert_ok(wlk_world_set(world, "place.utc_offset_h", "9"));
    assert_ok(wlk_world_set(world, "weather.snow_season_start", first));
    assert_ok(wlk_world_set(world, "weather.snow_season_end", last));
    row *rows = years_of(world, 2);
    for (const row *r = rows; r < rows + 2 * HOURS_A_YEAR; r++) {
        char text[WLK_TIME_TEXT_BYTES];
        assert_ok(wlk_time_format(r->outlook.time + 9 * HOUR, text));
        const int ends_met = (strncmp(text + 5, first, 5) >= 0) + (strncmp(text + 5, last, 5) <= 0);
        const bool inside = ends_met == (wraps ? 1 : 2);
        assert_int_equal(is_snowy(r), inside && r->weather.precipitation_mm_h > 0);
        assert_near(r->weather.snow_fraction, inside, 0);
    }
    test_free(rows);
    wlk_world_destroy(world);
}

TEST(a_snow_season_holds_all_the_snow_and_may_wrap_the_year) {
    assert_snow_only_in("11-15", "02-29", true);
    assert_snow_only_in("06-01", "08-31", false);
    static const char *const BAD[] = {"13-01", "02-30", "1-5", "11/15", "11-15x", "00-10", "winter"};
    wlk_world *world = default_world();
    for (size_t i = 0; i < COUNT_OF(BAD); i++) {
        assert_refused(wlk_world_set(world, "weather.snow_season_end", BAD[i]), WLK_INVALID, BAD[i]);
    }
    wlk_world_destroy(world);
}

static float temperature_at(wlk_world *world, const char *elevation_m) {
    assert_ok(wlk_world_set(world, "place.elevation_m", elevation_m));
    return weather_of(world).temperature_c;
}

TEST(a_built_in_climate_is_only_cooled_above_its_elevation) {
    wlk_world *world = world_in("temperate");
    const float lowland_c = temperature_at(world, "0");
    assert_near(temperature_at(world, "2000"), lowland_c - 13, 1e-3);
    assert_near(temperature_at(world, "-400"), lowland_c, 0);
    assert_ok(wlk_world_set(world, "weather.climate", "alpine"));
    const float alpine_c = temperature_at(world, "1600");
    assert_near(temperature_at(world, "2600"), alpine_c - 6.5f, 1e-3);
    assert_near(temperature_at(world, "auto"), alpine_c, 0);
    wlk_world_destroy(world);
}

TEST(the_place_follows_a_climates_station_and_is_warmed_below_it) {
    wlk_world *world = world_in("temperate");
    wlk_climate climate = climate_named(NULL, "alpine");
    climate.station = (wlk_station){-33, -70, 1000, -4};
    assert_ok(wlk_climate_define(world, "andes", &climate));
    assert_ok(wlk_world_set(world, "weather.climate", "andes"));
    wlk_place place = {.size = sizeof place};
    assert_ok(wlk_world_place(world, &place));
    assert_true(place.latitude_deg == -33 && place.longitude_deg == -70 && place.elevation_m == 1000);
    const float station_c = weather_of(world).temperature_c;
    assert_near(temperature_at(world, "0"), station_c + 6.5f, 1e-3);
    assert_near(temperature_at(world, "2000"), station_c - 6.5f, 1e-3);
    assert_ok(wlk_world_set(world, "weather.climate", "alpine"));
    assert_ok(wlk_world_place(world, &place));
    assert_near(place.latitude_deg, 45, 0);
    wlk_world_destroy(world);
}

TEST(a_redefined_preset_changes_the_sky_at_once_and_a_seed_the_schedule) {
    wlk_world *world = world_in("temperate");
    const float temperature_c = weather_of(world).temperature_c;
    wlk_weather fair = preset("fair");
    fair.layers[0].cover = 0.45f;
    assert_ok(wlk_preset_define(world, "fair", &fair));
    assert_near(weather_of(world).cloud_cover, 0.45, 1e-6);
    assert_near(weather_of(world).temperature_c, temperature_c, 0);
    assert_ok(wlk_world_set(world, "seed", "2"));
    assert_true(weather_of(world).temperature_c != temperature_c);
    wlk_world_destroy(world);
}

TEST(the_next_change_comes_when_it_was_told) {
    wlk_world *world = world_in("temperate");
    assert_ok(wlk_world_set(world, "clock.scale", "60"));
    double seconds = 0;
    for (int i = 0; i < 20; i++) {
        const wlk_outlook before = outlook_of(world);
        assert_ok(wlk_world_next_change(world, &seconds));
        assert_ok(wlk_world_skip(world, round(60 * seconds)));
        assert_string_equal(outlook_of(world).preset, before.preset);
        assert_ok(wlk_world_skip(world, 1));
        assert_string_not_equal(outlook_of(world).preset, before.preset);
    }
    assert_ok(wlk_world_set(world, "clock.paused", "true"));
    assert_ok(wlk_world_next_change(world, &seconds));
    assert_true(isinf(seconds));
    assert_ok(wlk_world_set(world, "clock.paused", "false"));
    assert_ok(wlk_world_set(world, "clock.scale", "0"));
    assert_ok(wlk_world_next_change(world, &seconds));
    assert_true(isinf(seconds));
    wlk_world_destroy(world);
}

TEST(normals_at_their_limits_make_valid_weather) {
    static const wlk_climate_month ENDS[] = {{.temperature_c = -80}, {50, 40, 15, 1, 1, 10000, 31, 1, 1, 1, 40, 360}};
    wlk_world *world = world_in("temperate");
    wlk_world *judge = default_world();
    for (uint64_t i = 0; i < 24; i++) {
        wlk_climate climate = {sizeof climate, i % 2 ? 2.0f : 48.0f, .station = {10, 180, i % 3 ? 9000 : -1000, 14}};
        for (size_t at = 0; at < sizeof climate.months; at += sizeof(float)) {
            const char *end = (const char *)&ENDS[sample("end", 1000 * i + at, 0, 1) < 0.5];
            memcpy((char *)climate.months + at, end + at % sizeof(wlk_climate_month), sizeof(float));
        }
        assert_ok(wlk_world_set(world, "place.elevation_m", i % 4 ? "-1000" : "9000"));
        assert_ok(wlk_climate_define(world, "temperate", &climate));
        row *rows = rows_from(world, "2026-01-01T00:00Z", 43.5 * HOUR_S, 200);
        for (const row *r = rows; r < rows + 200; r++) {
            assert_ok(wlk_preset_define(judge, "checked", &r->weather));
        }
        test_free(rows);
    }
    wlk_world_destroy(judge);
    wlk_world_destroy(world);
}

TEST(a_bad_climate_is_named_and_changes_nothing) {
    wlk_world *world = default_world();
    const uint64_t checksum = checksum_of(world);
    const wlk_weather weather = weather_of(world);
    wlk_climate climate = climate_named(world, "desert");
    assert_refused(wlk_world_set(world, "weather.climate", "tundar"), WLK_NOT_FOUND, "\"tundra\"");
    assert_refused(wlk_climate_get(NULL, "dessert", &climate), WLK_NOT_FOUND, "\"desert\"");
    assert_refused(wlk_climate_define(world, "my climate", &climate), WLK_INVALID, "my climate");
    assert_refused(wlk_climate_define(NULL, "mine", &climate), WLK_INVALID, "world");
    climate.months[4].humidity = 70;
    assert_refused(wlk_climate_define(world, "temperate", &climate), WLK_INVALID, "months[4].humidity cannot be 70");
    climate.months[2].fog = NAN;
    assert_refused(wlk_climate_define(world, "temperate", &climate), WLK_INVALID, "months[2].fog");
    climate.station.latitude_deg = 91;
    assert_refused(wlk_climate_define(world, "temperate", &climate), WLK_INVALID, "latitude_deg");
    climate.spell_h = 1;
    assert_refused(wlk_climate_define(world, "temperate", &climate), WLK_INVALID, "spell_h");
    assert_int_equal(checksum_of(world), checksum);
    assert_same_weather(weather_of(world), weather);
    wlk_world_destroy(world);
}

TEST(a_hosts_climate_reaches_a_client_by_a_command_and_by_a_small_snapshot) {
    wlk_world *server = default_world();
    wlk_world *client = default_world();
    assert_ok(wlk_world_set_role(server, WLK_ROLE_SERVER));
    assert_ok(wlk_world_set_role(client, WLK_ROLE_CLIENT));
    wlk_climate climate = climate_named(NULL, "tropical");
    climate.station = (wlk_station){-12.4, 130.9, 30, 9.5};
    assert_ok(wlk_climate_define(server, "darwin", &climate));
    assert_ok(wlk_world_set(server, "weather.climate", "darwin"));
    assert_ok(wlk_world_skip(server, 32 * 24 * HOUR_S));
    assert_ok(wlk_world_advance(server, 1));
    const void *packet = NULL;
    size_t bytes = 0;
    assert_ok(wlk_world_take_packet(server, &packet, &bytes));
    assert_ok(wlk_world_give_packet(client, packet, bytes));
    assert_ok(wlk_world_advance(client, 1));
    assert_string_equal(wlk_climate_name(client, 5), "darwin");
    assert_same_weather(weather_of(client), weather_of(server));

    wlk_world *latecomer = default_world();
    wlk_bytes save = {0};
    assert_ok(wlk_world_save(server, &save));
    print_message("the snapshot has %u bytes\n", (unsigned)save.count);
    assert_between(save.count, 1, 4000);
    assert_ok(wlk_world_load(latecomer, save.data, save.count));
    assert_ok(wlk_world_skip(latecomer, 100 * HOUR_S));
    assert_ok(wlk_world_skip(server, 100 * HOUR_S));
    assert_int_equal(checksum_of(latecomer), checksum_of(server));
    assert_same_weather(weather_of(latecomer), weather_of(server));
    wlk_release(NULL, save.data);
    wlk_world_destroy(latecomer);
    wlk_world_destroy(client);
    wlk_world_destroy(server);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_default_world_has_fair_weather_cumulus),
        cmocka_unit_test(a_seeds_schedule_is_frozen),
        cmocka_unit_test(any_date_asked_out_of_order_has_the_weather_of_an_unbroken_run),
        cmocka_unit_test(nothing_steps_at_an_hour_a_month_a_leap_day_or_new_year),
        cmocka_unit_test(spells_last_hours_and_longer_if_the_climate_says_so),
        cmocka_unit_test(the_sky_clouds_over_and_clears_by_steps),
        cmocka_unit_test(fog_warmth_and_thunder_keep_to_the_local_sun),
        cmocka_unit_test(clear_days_have_higher_pressure_drier_air_and_a_wider_range),
        cmocka_unit_test(precipitation_is_all_snow_at_minus_one_and_all_rain_at_two),
        cmocka_unit_test(a_snow_season_holds_all_the_snow_and_may_wrap_the_year),
        cmocka_unit_test(a_built_in_climate_is_only_cooled_above_its_elevation),
        cmocka_unit_test(the_place_follows_a_climates_station_and_is_warmed_below_it),
        cmocka_unit_test(a_redefined_preset_changes_the_sky_at_once_and_a_seed_the_schedule),
        cmocka_unit_test(the_next_change_comes_when_it_was_told),
        cmocka_unit_test(normals_at_their_limits_make_valid_weather),
        cmocka_unit_test(a_bad_climate_is_named_and_changes_nothing),
        cmocka_unit_test(a_hosts_climate_reaches_a_client_by_a_command_and_by_a_small_snapshot),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
