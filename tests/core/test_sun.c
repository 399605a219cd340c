#include "base/maths.h"
#include "fixture.h"

static wlk_sun sun_at(wlk_time time, double latitude_deg, double longitude_deg) {
    wlk_sun sun = {.size = sizeof sun};
    assert_ok(wlk_sun_at(time, latitude_deg, longitude_deg, &sun));
    return sun;
}

static double degrees_from(wlk_sun sun, double azimuth_deg, double elevation_deg) {
    const double across = sin(wlk_radians(sun.azimuth_deg - azimuth_deg) / 2.0);
    const double up = sin(wlk_radians(sun.elevation_deg - elevation_deg) / 2.0);
    const double narrowing = cos(wlk_radians(sun.elevation_deg)) * cos(wlk_radians(elevation_deg));
    return wlk_degrees(2.0 * asin(sqrt(up * up + narrowing * across * across)));
}

// A row is utc, latitude, longitude, azimuth, elevation, and more.
static double error_in_row(char *row) {
    const wlk_time time = utc(strtok(row, ","));
    double fields[4];
    for (size_t i = 0; i < COUNT_OF(fields); i++) {
        fields[i] = strtod(strtok(NULL, ","), NULL);
    }
    return degrees_from(sun_at(time, fields[0], fields[1]), fields[2], fields[3]);
}

TEST(the_sun_is_within_a_thousandth_of_a_degree_of_pyephem_from_1950_to_2100) {
    const char *path = SHARED_DIR "/reference/ephemeris.csv";
    need_file(path);
    FILE *file = fopen(path, "r");
    char row[256];
    assert_non_null(fgets(row, sizeof row, file));
    int rows = 0;
    double worst = 0.0;
    double sum = 0.0;
    for (; fgets(row, sizeof row, file); rows++) {
        const double error = error_in_row(row);
        worst = fmax(worst, error);
        sum += error;
    }
    (void)fclose(file);
    print_message("%d rows: mean %.5f, worst %.5f degrees\n", rows, sum / rows, worst);
    assert_true(rows >= 600);
    assert_between(sum / rows, 0, 0.0005);
    assert_between(worst, 0, 0.001);
}

// Reda and Andreas, Solar Position Algorithm for Solar Radiation Applications. Their zenith angle is refracted.
TEST(the_sun_matches_the_worked_example_of_nrel) {
    const wlk_sun sun = sun_at(utc("2003-10-17T12:30:30-07:00"), 39.742476, -105.1786);
    assert_near(sun.azimuth_deg, 194.34024, 0.001);
    assert_near(sun.elevation_deg, 90.0 - 50.11162 - 0.0163, 0.001);
    assert_near(sun.distance_au, 0.9965423, 5e-5);
}

TEST(the_direction_is_east_up_south_and_agrees_with_the_angles_in_any_year) {
    const double first = (double)utc("0001-01-02");
    const double last = (double)utc("9999-12-30");
    for (uint64_t i = 0; i < 500; i++) {
        const double latitude_deg = i < 2 ? 90.0 - 180.0 * (double)i : sample("latitude", i, -90, 90);
        const wlk_sun sun =
            sun_at((wlk_time)sample("time", i, first, last), latitude_deg, sample("east", i, -180, 180));
        const double level = cos(wlk_radians(sun.elevation_deg));
        assert_near(sun.direction[0], level * sin(wlk_radians(sun.azimuth_deg)), 1e-6);
        assert_near(sun.direction[1], sin(wlk_radians(sun.elevation_deg)), 1e-6);
        assert_near(sun.direction[2], -level * cos(wlk_radians(sun.azimuth_deg)), 1e-6);
        assert_between(sun.azimuth_deg, 0, 360);
        assert_between(sun.distance_au, 0.98, 1.02);
    }
}

TEST(a_place_off_the_earth_is_refused) {
    wlk_sun sun = {.size = sizeof sun};
    assert_refused(wlk_sun_at(0, 95.0, 0.0, &sun), WLK_INVALID, "95");
    assert_refused(wlk_sun_at(0, 0.0, (double)NAN, &sun), WLK_INVALID, "longitude");
    assert_refused(wlk_sun_at(INT64_MAX, 0.0, 0.0, &sun), WLK_INVALID, "9999");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_sun_is_within_a_thousandth_of_a_degree_of_pyephem_from_1950_to_2100),
        cmocka_unit_test(the_sun_matches_the_worked_example_of_nrel),
        cmocka_unit_test(the_direction_is_east_up_south_and_agrees_with_the_angles_in_any_year),
        cmocka_unit_test(a_place_off_the_earth_is_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
