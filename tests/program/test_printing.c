// The commands that need no GPU: almanac, inspect and settings.
#include "program.h"

#include <stdlib.h>
#include <time.h>
#include <welkin/astro.h>

#define ALMANAC_HEADER                                                                                                 \
    "utc,lat_deg,lon_deg,sun_az_deg,sun_el_deg,moon_az_deg,moon_el_deg,moon_illuminated_fraction,sun_obscuration,"     \
    "sunrise_utc,sunset_utc,moonrise_utc,moonset_utc,civil_dawn_utc,civil_dusk_utc,nautical_dawn_utc,"                 \
    "nautical_dusk_utc,astronomical_dawn_utc,astronomical_dusk_utc,moon_phase,moon_distance_km,moon_limb_tilt_deg,"    \
    "moon_umbra\n"

// The almanac's first row from the named column on.
static const char *from_column(const char *csv, const char *name) {
    assert_holds(csv, ALMANAC_HEADER);
    const char *field = csv + strlen(ALMANAC_HEADER);
    for (const char *letter = csv; strncmp(letter, name, strlen(name)) != 0; letter++) {
        field += *letter == ',' ? strcspn(field, ",") + 1 : 0;
    }
    return field;
}

TEST(the_solstice_sun_stands_at_the_earths_tilt_above_the_pole) {
    const char *csv = program_output("almanac --at 90,0 --time 2026-06-21T08:24Z");
    assert_holds(csv, ALMANAC_HEADER "2026-06-21T08:24:00Z,90,0,");
    assert_near(strtod(from_column(csv, "sun_el_deg"), NULL), 23.436, 0.01);
    assert_memory_equal(from_column(csv, "sunrise_utc"), "always_up,always_up,", 20);
}

TEST(the_polar_night_has_no_sunrise_but_a_twilight) {
    const char *csv = program_output("almanac --at 78,15 --time 2026-12-21T12:00");
    assert_memory_equal(from_column(csv, "sunrise_utc"), "always_down,always_down,", 24);
    assert_memory_equal(from_column(csv, "astronomical_dawn_utc"), "2026-12-21T06:3", 15);
}

TEST(the_almanac_shows_an_eclipse) {
    const char *csv = program_output("almanac --at 40.7128,-74.006 --time 2024-04-08T19:25:36Z");
    assert_near(strtod(from_column(csv, "sun_obscuration"), NULL), 0.9, 0.01);
    assert_near(strtod(from_column(csv, "moon_el_deg"), NULL), 43.35, 0.1);
}

TEST(a_time_without_a_zone_is_local_standard_time) {
    assert_holds(program_output("almanac --at -33.9,-70.7 --time=2026-01-01T12:00"),
                 "2026-01-01T17:00:00Z,-33.9,-70.7,");
}

TEST(now_is_the_present) {
    time_t before = time(NULL);
    const char *csv = program_output("almanac --time now");
    char text[WLK_TIME_TEXT_BYTES];
    (void)snprintf(text, sizeof text, "%.20s", csv + strlen(ALMANAC_HEADER));
    wlk_time printed = 0;
    assert_ok(wlk_time_parse(text, 0, &printed));
    assert_between(printed, before * WLK_SECOND, time(NULL) * WLK_SECOND);
}

TEST(options_override_the_scene_and_set_overrides_both) {
    write_text("scene.yaml", "place: {latitude_deg: 10, longitude_deg: 20}\n");
    assert_holds(program_output("almanac scene.yaml"), "Z,10,20,");
    assert_holds(program_output("almanac --at 30,40 scene.yaml"), "Z,30,40,");
    assert_holds(program_output("almanac --set place.latitude_deg=50 --at 30,40 scene.yaml"), "Z,50,40,");
}

TEST(a_batch_agrees_with_single_rows) {
    char single[512];
    (void)snprintf(single, sizeof single, "%s",
                   from_column(program_output("almanac --at 12.5,-60 --time 2031-03-04T15:00Z"), "utc"));
    write_text("places.csv", "lon_deg,note,utc,lat_deg\n0,a,2026-01-01T00:00Z,0\n-60,b,2031-03-04T15:00,12.5\n");
    const char *csv = program_output("almanac --batch places.csv");
    assert_holds(csv, ALMANAC_HEADER "2026-01-01T00:00:00Z,0,0,");
    assert_holds(csv, single);
}

TEST(a_bad_row_of_a_batch_is_named_and_nothing_is_printed) {
    write_text("places.csv", "utc,lat_deg,lon_deg\n2026-01-01T00:00Z,0,0\n2026-01-01T00:00Z,91,0\n");
    assert_program_refuses("almanac --batch places.csv", 1, "places.csv:3");
}

TEST(a_terrain_is_summarised_over_its_valid_cells) {
    write_text("grid.asc", "ncols 3\nnrows 2\nxllcorner 500000\nyllcorner 5000000\ncellsize 30\nNODATA_value -9999\n"
                           "-2 4 -9999\n6 10 12\n");
    assert_string_equal(program_output("inspect grid.asc"),
                        "{\n  \"kind\": \"terrain\",\n  \"width\": 3,\n  \"height\": 2,\n  \"cell_x_m\": 30,\n"
                        "  \"cell_z_m\": 30,\n  \"voids\": 1,\n  \"min_m\": -2,\n  \"max_m\": 12,\n  \"mean_m\": 6,\n"
                        "  \"latitude_deg\": null,\n  \"longitude_deg\": null\n}\n");
}

TEST(reports_are_listed_line_by_line_as_valid_json) {
    write_text("reports.txt", "EGLL 011220Z 24010MPS 9999 -RA OVC005 12/11 Q1003 A\"\\B\n\nnonsense\n");
    const char *json = program_output("inspect reports.txt");
    assert_holds(json, "{\"station\": \"EGLL\", \"wind_from_deg\": 240, \"wind_speed_ms\": 10, \"gust_ms\": null, ");
    assert_holds(json, "\"weather\": [\"-RA\"], \"clouds\": [{\"cover\": \"OVC\", \"base_m\": 152.4, \"type\": null}]");
    assert_holds(json, "\"ignored\": [\"A\\\"\\\\B\"]},\n    {\"error\": \"");
}

TEST(a_scene_shows_only_what_differs_from_the_defaults) {
    write_text("scene.yaml", "seed: 1\nweather: {wind_speed_ms: 4}\nsky: {sun_disc: false}\nterrain: {kind: flat}\n");
    const char *json = program_output("inspect scene.yaml");
    assert_holds(json, "\"kind\": \"scene\"");
    assert_holds(json, "\"weather.wind_speed_ms\": 4");
    assert_holds(json, "\"sky.sun_disc\": false");
    assert_holds(json, "\"terrain.kind\": \"flat\"");
    assert_null(strstr(json, "seed"));
}

TEST(the_shipped_scenes_are_valid) {
    assert_holds(program_output("inspect '" SOURCE_DIR "/scenes/demo.yaml'"), "\"terrain.kind\": \"mountains\"");
    assert_holds(program_output("inspect '" SOURCE_DIR "/scenes/flight.yaml'"), "\"time_s\": 20,");
    assert_holds(program_output("inspect '" SOURCE_DIR "/scenes/hamlet.yaml'"), "\"lights\": 4");
}

TEST(a_missing_mesh_is_named_before_the_device_is_opened) {
    write_text("scene.yaml", "meshes: [{file: barn.glb}]\n");
    assert_program_refuses("render scene.yaml -o out.png", 1, "barn.glb: the mesh is missing");
}

TEST(a_word_picks_the_settings_that_mention_it) {
    const char *list = program_output("settings LATITUDE");
    assert_holds(list, "place.latitude_deg = auto  (-90 to 90 ");
    assert_null(strstr(list, "weather.cloud_cover"));
    assert_program_refuses("settings clod_cover", 1, "cloud_cover");
}

TEST(the_settings_page_is_current) {
    static char page[PROGRAM_TEXT_BYTES];
    (void)read_file(SOURCE_DIR "/docs/settings.md", page, sizeof page);
    if (strcmp(page, program_output("settings --markdown")) != 0) {
        fail_msg("the page is stale; run: build/release/welkin settings --markdown > docs/settings.md");
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        PROGRAM_TEST(the_solstice_sun_stands_at_the_earths_tilt_above_the_pole),
        PROGRAM_TEST(the_polar_night_has_no_sunrise_but_a_twilight),
        PROGRAM_TEST(the_almanac_shows_an_eclipse),
        PROGRAM_TEST(a_time_without_a_zone_is_local_standard_time),
        PROGRAM_TEST(now_is_the_present),
        PROGRAM_TEST(options_override_the_scene_and_set_overrides_both),
        PROGRAM_TEST(a_batch_agrees_with_single_rows),
        PROGRAM_TEST(a_bad_row_of_a_batch_is_named_and_nothing_is_printed),
        PROGRAM_TEST(a_terrain_is_summarised_over_its_valid_cells),
        PROGRAM_TEST(reports_are_listed_line_by_line_as_valid_json),
        PROGRAM_TEST(a_scene_shows_only_what_differs_from_the_defaults),
        PROGRAM_TEST(the_shipped_scenes_are_valid),
        PROGRAM_TEST(a_missing_mesh_is_named_before_the_device_is_opened),
        PROGRAM_TEST(a_word_picks_the_settings_that_mention_it),
        PROGRAM_TEST(the_settings_page_is_current),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
