#include "ephemeris.h"

TEST(the_moon_is_within_a_hundredth_of_a_degree_of_pyephem_from_1950_to_2100) {
    reference table;
    open_reference(&table, SHARED_DIR "/reference/ephemeris.csv");
    double sum = 0.0;
    double worst = 0.0;
    double worst_fraction = 0.0;
    while (next_row(&table)) {
        const wlk_moon moon = moon_at(utc(table.fields[0]), number_in(&table, 1), number_in(&table, 2));
        const double error = DEGREES_FROM(moon, number_in(&table, 5), number_in(&table, 6));
        sum += error;
        worst = fmax(worst, error);
        worst_fraction = fmax(worst_fraction, fabs(moon.illuminated_fraction - number_in(&table, 7)));
    }
    print_message("%d rows: mean %.4f, worst %.4f degrees; lit fraction %.5f\n", table.rows, sum / table.rows, worst,
                  worst_fraction);
    assert_between(sum / table.rows, 0, 0.003);
    assert_between(worst, 0, 0.01);
    assert_between(worst_fraction, 0, 0.0003);
}

// The table's are from the Earth's centre, which is halfway between two antipodes.
TEST(the_moons_distance_agrees_with_pyephem) {
    reference table;
    open_reference(&table, SHARED_DIR "/reference/ephemeris_extra.csv");
    const double polar_radius_km = 6356.752;
    double worst = 0.0;
    while (next_row(&table)) {
        const double north_km = moon_at(utc(table.fields[0]), 90, 0).distance_km;
        const double south_km = moon_at(utc(table.fields[0]), -90, 0).distance_km;
        const double km = sqrt(0.5 * (north_km * north_km + south_km * south_km) - polar_radius_km * polar_radius_km);
        worst = fmax(worst, fabs(km - number_in(&table, 3)));
    }
    print_message("%d rows: worst %.0f km\n", table.rows, worst);
    assert_between(worst, 1, 20);
}

// The values in the next three tests are from Astronomy Engine 2.1.19, with its IAU model of the moon's rotation.
#define OFF_BORNEO (1184208774 * WLK_SECOND), 3.49, 119.15
#define OFF_MIDWAY (1876258023 * WLK_SECOND), 30.81, -177.23

TEST(the_moons_face_is_turned_as_the_iau_says) {
    const wlk_moon moons[] = {moon_at(OFF_BORNEO), moon_at(OFF_MIDWAY)};
    const double wanted[][5] = {{2.888, -6.959, -152.084, -52.965, 0.914}, {-4.545, 4.149, 76.873, -8.761, 0.127}};
    for (size_t i = 0; i < COUNT_OF(moons); i++) {
        assert_near(moons[i].libration_longitude_deg, wanted[i][0], 0.06);
        assert_near(moons[i].libration_latitude_deg, wanted[i][1], 0.06);
        assert_near(moons[i].pole_tilt_deg, wanted[i][2], 0.1);
        assert_near(moons[i].limb_tilt_deg, wanted[i][3], 0.1);
        assert_near(moons[i].phase, wanted[i][4], 0.001);
    }
}

TEST(the_planets_have_their_places_and_magnitudes) {
    const double wanted[][3] = {{210.312, 75.548, -0.137},
                                {91.545, 54.297, -3.842},
                                {77.947, -21.499, 0.204},
                                {73.912, -34.893, -2.184},
                                {236.682, 65.405, 0.163}};
    for (size_t i = 0; i < COUNT_OF(wanted); i++) {
        wlk_star planet = {.size = sizeof planet};
        assert_ok(wlk_planet_at((wlk_planet)(WLK_PLANET_MERCURY + i), OFF_MIDWAY, &planet));
        assert_between(DEGREES_FROM(planet, wanted[i][0], wanted[i][1]), 0, 0.05);
        assert_near(planet.magnitude, wanted[i][2], 0.2);
    }
}

TEST(a_star_is_precessed_to_the_date) {
    wlk_star star = {.size = sizeof star};
    assert_ok(wlk_star_at(165.114, 5.898, -631114953 * WLK_SECOND, -66.32, 92.02, &star)); // in 1950
    assert_between(DEGREES_FROM(star, 177.235, -29.823), 0, 0.01);
    assert_ok(wlk_star_at(138.03, -77.968, OFF_MIDWAY, &star));
    assert_between(DEGREES_FROM(star, 167.65, -25.926), 0, 0.01);
    assert_true(isnan(star.magnitude));
    double sidereal_deg = 0.0;
    assert_ok(wlk_sidereal_time_at(1876258023 * WLK_SECOND, -177.23, &sidereal_deg));
    assert_near(sidereal_deg, 69.035, 0.001);
}

TEST(a_first_quarter_moon_at_dusk_is_lit_from_the_right_in_the_north_and_from_the_left_in_the_south) {
    const wlk_time dusk = utc("2026-03-25T18:45Z");
    const wlk_moon north = moon_at(dusk, 50, 0);
    const wlk_moon south = moon_at(dusk, -35, 0);
    assert_near(north.phase, 0.25, 0.005);
    assert_near(north.illuminated_fraction, 0.5, 0.01);
    assert_near(north.limb_tilt_deg, -90, 25);
    assert_near(south.limb_tilt_deg, 90, 25);
    assert_near(north.pole_tilt_deg, 0, 25);
    assert_near(fabs(south.pole_tilt_deg), 180, 25);
}

TEST(the_lit_limb_faces_the_sun_in_any_year) {
    for (uint64_t i = 0; i < 500; i++) {
        const wlk_time time = (wlk_time)sample("time", i, (double)WLK_FIRST_TIME, (double)WLK_LAST_TIME);
        const double latitude_deg = i < 2 ? 90.0 - 180.0 * (double)i : sample("latitude", i, -90, 90);
        const wlk_sun sun = sun_at(time, latitude_deg, 0);
        const wlk_moon moon = moon_at(time, latitude_deg, 0);
        const double leftward = wlk_radians(moon.azimuth_deg - sun.azimuth_deg);
        const double elevation = wlk_radians(moon.elevation_deg);
        const double upward = cos(elevation) * tan(wlk_radians(sun.elevation_deg)) - sin(elevation) * cos(leftward);
        assert_near(remainder(moon.limb_tilt_deg - wlk_degrees(atan2(sin(leftward), upward)), 360), 0, 1e-6);
        assert_between(moon.distance_km, 349000, 414000);
        assert_near(moon.libration_longitude_deg, 0, 9.2);
        assert_near(moon.libration_latitude_deg, 0, 8);
        assert_near(moon.illuminated_fraction, 0.5 - 0.5 * cos(2 * WLK_PI * moon.phase), 0.004);
    }
}

TEST(eclipses_cover_what_skyfield_says) {
    reference table;
    open_reference(&table, SHARED_DIR "/reference/eclipses.csv");
    double worst[2] = {0.0, 0.0};
    while (next_row(&table)) {
        const bool lunar = strcmp(table.fields[0], "lunar") == 0;
        const wlk_time time = utc(table.fields[5]);
        const wlk_moon moon = moon_at(time, number_in(&table, 3), number_in(&table, 4));
        double obscuration = 0.0;
        assert_ok(wlk_sun_obscuration_at(time, number_in(&table, 3), number_in(&table, 4), &obscuration));
        const double covered = lunar ? moon.umbra : obscuration;
        assert_near(lunar ? obscuration : moon.umbra, 0, 0);
        assert_true((covered == 1.0) == (strcmp(table.fields[1], "total") == 0));
        worst[lunar] = fmax(worst[lunar], fabs(covered - number_in(&table, 6)));
    }
    print_message("%d eclipses: worst %.4f of the sun, %.4f of the moon\n", table.rows, worst[0], worst[1]);
    assert_true(table.rows >= 11);
    assert_between(fmax(worst[0], worst[1]), 0, 0.01);
}

TEST(refraction_is_half_a_degree_at_the_horizon_and_never_folds_the_sky) {
    assert_near(wlk_refraction_deg(-34.5 / 60), 34.5 / 60, 0.005);
    assert_near(wlk_refraction_deg(45), 1.0 / 60, 0.001);
    assert_near(wlk_refraction_deg(90), 0, 0);
    const double step_deg = 0.01;
    for (int i = -9500; i < 9500; i++) {
        const double lost_deg = wlk_refraction_deg(i * step_deg) - wlk_refraction_deg((i + 1) * step_deg);
        assert_between(lost_deg, 0, 0.2 * step_deg);
    }
    assert_true(isnan(wlk_refraction_deg((double)NAN)));
}

TEST(what_is_not_in_the_sky_is_refused) {
    wlk_moon moon = {.size = sizeof moon};
    wlk_star star = {.size = sizeof star};
    double number = 0.0;
    assert_refused(wlk_moon_at(0, 91, 0, &moon), WLK_INVALID, "latitude");
    assert_refused(wlk_moon_at(0, 0, 0, NULL), WLK_INVALID, "null");
    assert_refused(wlk_sun_obscuration_at(INT64_MIN, 0, 0, &number), WLK_INVALID, "9999");
    assert_refused(wlk_sun_obscuration_at(0, 0, 0, NULL), WLK_INVALID, "obscuration");
    assert_refused(wlk_planet_at((wlk_planet)0, 0, 0, 0, &star), WLK_INVALID, "planet 0");
    assert_refused(wlk_planet_at(WLK_PLANET_MARS, 0, 0, (double)NAN, &star), WLK_INVALID, "longitude");
    assert_refused(wlk_star_at((double)NAN, 0, 0, 0, 0, &star), WLK_INVALID, "right ascension");
    assert_refused(wlk_star_at(0, 91, 0, 0, 0, &star), WLK_INVALID, "declination");
    assert_refused(wlk_sidereal_time_at(0, 400, &number), WLK_INVALID, "400");
    assert_refused(wlk_sidereal_time_at(0, 0, NULL), WLK_INVALID, "degrees");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_moon_is_within_a_hundredth_of_a_degree_of_pyephem_from_1950_to_2100),
        cmocka_unit_test(the_moons_distance_agrees_with_pyephem),
        cmocka_unit_test(the_moons_face_is_turned_as_the_iau_says),
        cmocka_unit_test(the_planets_have_their_places_and_magnitudes),
        cmocka_unit_test(a_star_is_precessed_to_the_date),
        cmocka_unit_test(
            a_first_quarter_moon_at_dusk_is_lit_from_the_right_in_the_north_and_from_the_left_in_the_south),
        cmocka_unit_test(the_lit_limb_faces_the_sun_in_any_year),
        cmocka_unit_test(eclipses_cover_what_skyfield_says),
        cmocka_unit_test(refraction_is_half_a_degree_at_the_horizon_and_never_folds_the_sky),
        cmocka_unit_test(what_is_not_in_the_sky_is_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
