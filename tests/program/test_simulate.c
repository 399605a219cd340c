// simulate and forecast, and the options that make their world.
#include "program.h"

#include <stdlib.h>

#define MARCH "--at 50,0 --time 2026-03-14T00:00Z "
#define RECORD "time,temperature_c\n2019-03-14T00:00Z,1\n2019-03-14T01:00Z,\n2019-03-14T02:00Z,5\n2019-03-14T03:00Z,9\n"

static size_t count_of(const char *text, const char *part) {
    size_t count = 0;
    for (const char *at = strstr(text, part); at; at = strstr(at + 1, part)) {
        count++;
    }
    return count;
}

static const char *last_row(const char *text) {
    const char *start = text + strlen(text) - 1;
    while (start > text && start[-1] != '\n') {
        start--;
    }
    return start;
}

static double last_number(const char *line) {
    return strtod(last_row(program_output(line)), NULL);
}

// A copy that outlasts the next run, until the next copy.
static const char *kept(const char *text) {
    static char copy[PROGRAM_TEXT_BYTES];
    (void)snprintf(copy, sizeof copy, "%s", text);
    return copy;
}

TEST(there_is_a_row_at_the_start_and_one_each_interval) {
    assert_string_equal(
        program_output("simulate " MARCH "--weather rain --for 90m --every 45m --columns preset,time"),
        "preset,time\nrain,2026-03-14T00:00:00Z\nrain,2026-03-14T00:45:00Z\nrain,2026-03-14T01:30:00Z\n");
    const char *usual = program_output("simulate --for 0s");
    assert_int_equal(count_of(usual, "\n"), 2);
    assert_holds(usual, "time,preset,temperature_c,dew_point_c,humidity,pressure_hpa,wind_speed_ms,wind_from_deg,"
                        "cloud_cover,cloud_base_m,precipitation_mm_h,snow_fraction,visibility_m\n");
}

#define STORMS                                                                                                         \
    "simulate --weather convective --set storms.resolution=32 --for 6m --columns "                                     \
    "storm_cells,probe_temperature_c,probe_wind_speed_ms "

TEST(storms_are_settled_and_do_not_depend_on_the_interval) {
    const char *stepped = kept(last_row(program_output(STORMS "--every 6m")));
    assert_string_equal(last_row(program_output(STORMS "--every 40s")), stepped);
    const char *skipped = kept(last_row(program_output(STORMS "--every 6m --skip")));
    assert_string_equal(last_row(program_output(STORMS "--every 40s --skip")), skipped);
    assert_between(strtod(skipped, NULL), 3, 15);
    assert_between(last_number(STORMS "--every 1h"), 3, 15);
}

// The temperature rises by a degree an hour, and so tells the world's own time.
#define RAMP                                                                                                           \
    "clock: {start: 2026-03-14T00:00Z}\ntimeline:\n"                                                                   \
    "  - {at: 2026-03-14T00:00Z, set: {weather.temperature_c: 0}}\n"                                                   \
    "  - {at: 2026-03-16T00:00Z, set: {weather.temperature_c: 48}}\n"

TEST(ticks_that_do_not_divide_the_interval_gather_no_drift) {
    write_text("ramp.yaml", RAMP);
    // A tick is 23.4 s, so a whole number of them in each minute would be 17% out.
    assert_near(last_number("simulate ramp.yaml --set clock.scale=1500 --for 10h --every 1m --columns temperature_c"),
                10, 0.02);
}

TEST(rows_keep_to_the_calendar_while_a_timeline_changes_its_scale) {
    write_text("ramp.yaml", RAMP "  - {at: 2026-03-14T00:00Z, set: {clock.scale: 10}}\n"
                                 "  - {at: 2026-03-14T00:05Z, set: {clock.scale: 2000}}\n");
    assert_near(last_number("simulate ramp.yaml --for 6h --every 6h --columns temperature_c"), 6, 0.02);
}

TEST(a_stopped_calendar_can_be_skipped_and_not_stepped) {
    assert_program_refuses("simulate --set clock.scale=0 --for 1h", 1, "clock.scale is 0");
    write_text("halt.yaml", RAMP "  - {at: 2026-03-14T00:00Z, set: {clock.scale: 100}}\n"
                                 "  - {at: 2026-03-14T00:10Z, set: {clock.scale: 0}}\n");
    assert_holds(program_run("simulate halt.yaml --for 1h")->err, "clock.scale is 0");
    assert_program_refuses("simulate --set clock.paused=true --for 1h", 1, "clock.paused");
    assert_int_equal(count_of(program_output("simulate --set clock.scale=0 --for 2h --skip"), "\n"), 4);
}

TEST(the_forecast_has_the_rows_that_then_come) {
    const char *told = kept(program_output("forecast " MARCH "--for 5d --every 3h"));
    assert_int_equal(count_of(told, "\n"), 42);
    assert_string_equal(told, program_output("simulate " MARCH "--for 5d --every 3h --skip"));
}

TEST(a_loaded_world_ends_as_an_unbroken_run_does) {
    const char *whole =
        kept(program_output("simulate --biome grassy_plains --for 400s --every 400s --columns checksum"));
    (void)program_output("simulate --biome grassy_plains --for 170s --save half.wlk");
    assert_string_equal(last_row(program_output("simulate --load half.wlk --for 230s --every 230s --columns checksum")),
                        last_row(whole));
    assert_holds(program_output("inspect half.wlk"), "\"weather.biome\": \"grassy_plains\"");
    assert_program_refuses("simulate half.wlk --for 1s", 1, "give it with --load");
}

TEST(options_apply_on_top_of_a_save_and_the_scene_does_not) {
    write_text("scene.yaml", "clock: {start: 2001-01-01}\nweather: {preset: snow}\n");
    (void)program_output("simulate " MARCH "--weather fog --for 1h --skip --save fog.wlk");
    assert_holds(program_output("simulate scene.yaml --load fog.wlk --set weather.dust=0 --set weather.visibility_m=77 "
                                "--for 0s --columns time,preset,visibility_m"),
                 "2026-03-14T01:00:00Z,fog,77\n");
    assert_holds(program_output("simulate --load fog.wlk --weather rain --for 0s --columns preset"), "rain");
}

TEST(a_source_on_the_command_line_replaces_the_scenes) {
    write_text("record.csv", RECORD);
    write_text("scene.yaml", "weather: {preset: blizzard, biome: snowy_plains, file: record.csv}\n");
    const char *alone = kept(program_output("simulate --climate desert --for 2d --skip"));
    assert_string_equal(program_output("simulate scene.yaml --climate desert --for 2d --skip"), alone);
    assert_null(strstr(program_output("simulate scene.yaml --biome desert --for 1h --every 1m --columns preset"), "z"));
}

TEST(a_dated_record_starts_at_its_first_row_and_tells_of_its_gaps) {
    write_text("record.csv", RECORD);
    const outcome *done = program_run("simulate --weather record.csv --for 3h --skip --columns time,temperature_c");
    assert_holds(done->out, "temperature_c\n2019-03-14T00:00:00Z,1\n2019-03-14T01:00:00Z,3\n");
    assert_holds(done->err, "temperature_c 1");
    assert_null(strstr(done->err, "the run"));
    assert_holds(program_run("simulate --weather record.csv --for 4h --skip")->err, "ends after the record");
    assert_holds(program_run("simulate --weather record.csv --time 2019-03-13 --for 0s")->err, "starts before");
    assert_holds(program_run("simulate --weather record.csv --spin-up 2h --for 0s")->out, "2019-03-14T02:00:00Z");
}

TEST(the_output_plays_back_as_a_record) {
    write_text("out.csv", program_output("simulate " MARCH "--for 2d --skip"));
    double wanted_c = last_number("simulate " MARCH "--for 30h --skip --columns temperature_c");
    const outcome *done = program_run("simulate --weather out.csv --for 30h --skip --columns temperature_c");
    assert_near(strtod(last_row(done->out), NULL), wanted_c, 1e-4);
}

TEST(a_lone_report_holds_at_any_time) {
    write_text("report.txt", "EGLL 011220Z 24010KT 9999 OVC005 12/11 Q1003\n");
    assert_holds(program_output("simulate " MARCH
                                "--weather report.txt --for 9d --every 9d --skip --columns time,temperature_c"),
                 "2026-03-23T00:00:00Z,12\n");
}

TEST(a_spin_up_lays_snow_and_keeps_the_time) {
    assert_near(last_number("simulate " MARCH "--weather snow --for 0s --columns snow_water_mm"), 0, 0);
    const char *row =
        program_output("simulate " MARCH "--weather snow --spin-up 10h --for 0s --columns time,snow_water_mm");
    assert_near(number_after(row, "2026-03-14T00:00:00Z,"), 15, 1); // at the preset's 1.5 mm/h
}

TEST(the_probe_stands_above_the_ground) {
#define PROBE "simulate --weather fair --set place.elevation_m=800 --for 0s --probe -5,1002,5 --columns "
    assert_near(last_number(PROBE "ground_height_m"), 800, 0);
    assert_near(last_number(PROBE "probe_temperature_c"), last_number(PROBE "temperature_c") - 6.5, 0.1);
    assert_true(last_number(PROBE "probe_wind_speed_ms") > last_number(PROBE "wind_speed_ms"));
}

// By their mean, these clouds would cast half a shadow everywhere.
TEST(the_light_at_the_probe_is_that_under_single_clouds) {
    double darkest = 1;
    double brightest = 0;
    const char *rows =
        program_output("simulate --at 0,0 --time 2026-03-20T11:00Z --weather fair --set "
                       "weather.cloud_cover=0.5 --for 2h --every 5m --columns cloud_shadow,illuminance_lux");
    for (const char *row = strchr(rows, '\n'); row[1]; row = strchr(row + 1, '\n')) {
        char *comma = NULL;
        const double shadow = strtod(row, &comma);
        assert_between(strtod(comma + 1, NULL), 1e4 + 9e4 * shadow, 6e4 + 1.1e5 * shadow); // the sun is overhead
        darkest = fmin(darkest, shadow);
        brightest = fmax(brightest, shadow);
    }
    assert_between(brightest - darkest, 0.9, 1);
}

TEST(a_closed_pipe_ends_the_rows_and_spares_the_save) {
    // The first command takes the usual redirections, which would leave the pipe empty.
    (void)program_run("--version; '" PROGRAM "' simulate " MARCH
                      "--for 200d --skip --save end.wlk 2>err.txt | head -n 1 >head.txt");
    char text[256];
    assert_int_equal(read_file("err.txt", text, sizeof text), 0);
    assert_holds(program_output("simulate --load end.wlk --for 0s"), "2026-09-30T00:00:00Z");
}

TEST(an_exported_grid_is_the_terrain_that_was_given) {
    write_text("in.asc", "ncols 3\nnrows 2\nxllcorner 0\nyllcorner 0\ncellsize 200\n1 2 3.25\n4 5 -6\n");
    (void)program_output("simulate --terrain in.asc --for 0s --export height=out.asc --export sediment=loose.asc");
    char grid[256];
    (void)read_file("out.asc", grid, sizeof grid);
    assert_string_equal(grid, "ncols 3\nnrows 2\nxllcorner -300\nyllcorner -200\ncellsize 200\n1 2 3.25\n4 5 -6\n");
    (void)read_file("loose.asc", grid, sizeof grid);
    assert_non_null(strstr(grid, "cellsize 200\n1.4"));
}

TEST(water_is_counted_from_the_start_of_the_run_and_exported) {
    write_text("bed.asc", "ncols 2\nnrows 2\nxllcorner 0\nyllcorner 0\ncellsize 10\n0 0\n0 0\n");
    write_text("deep.asc", "ncols 2\nnrows 2\nxllcorner 0\nyllcorner 0\ncellsize 10\n2 2\n2 2\n");
    write_text("tank.yaml",
               "terrain.file: bed.asc\nweather.preset: clear\nstorms.enabled: false\n"
               "water: {boundary: closed, infiltration_mm_h: 0, evaporation: false, initial_depth: deep.asc}\n"
               "water_sources: [{center: [0, 0], radius_m: 20, rate_m3_s: 25}]\n");
#define WATER " --for 8s --every 8s --columns water_depth_m,water_speed_ms,water_in_m3,water_out_m3,water_stored_m3"
    assert_holds(program_output("simulate tank.yaml --save tank.wlk" WATER), "\n2,0,0,0,800\n2.5,0,200,0,1000\n");
    assert_holds(program_output("simulate --load tank.wlk --export water_depth=end.asc" WATER), "\n3,0,200,0,1200\n");
    char grid[256];
    (void)read_file("end.asc", grid, sizeof grid);
    assert_holds(grid, "\n3 3\n3 3\n");
    assert_holds(program_output("simulate --load tank.wlk --set water.initial_depth=deep.asc" WATER),
                 "\n2,0,0,0,800\n");
}

TEST(a_spin_up_through_a_downpour_leaves_water_in_the_columns_and_the_export) {
#define DOWNPOUR                                                                                                       \
    "simulate --terrain hills --set terrain.resolution=32 --set storms.enabled=false --weather heavy_rain --set "      \
    "weather.precipitation_mm_h=40 --spin-up 3h --for 0s"
    assert_true(last_number(DOWNPOUR " --columns water_stored_m3") > 1e5);
    (void)program_output(DOWNPOUR " --export water_depth=wet.asc");
    static char grid[32768];
    (void)read_file("wet.asc", grid, sizeof grid);
    assert_non_null(strchr(strchr(strstr(grid, "cellsize"), '\n'), '.'));
}

static const char *plot_of(const char *options) {
    static char svg[1 << 20];
    char line[256];
    (void)snprintf(line, sizeof line, "simulate %s --skip --every 999d --plot plot.svg", options);
    (void)program_output(line);
    (void)read_file("plot.svg", svg, sizeof svg);
    assert_holds(svg, "</svg>\n");
    assert_null(strstr(svg, "nan"));
    return svg;
}

TEST(a_meteogram_is_in_standard_time_and_adds_up_what_fell) {
    const char *svg = plot_of("--at 40,-105 --time 2026-03-14T00:00Z --weather snow --for 2d");
    assert_holds(svg, "13 March 2026, 17:00 to 15 March 2026, 17:00");
    assert_holds(svg, ">Sat 14 March<");
    assert_holds(svg, "72.0 mm in all");
    assert_holds(svg, "Snow depth");
    assert_null(strstr(plot_of("--weather rain --for 1h"), "Snow depth"));
}

TEST(a_long_meteogram_gathers_days_or_months) {
    assert_holds(plot_of("--for 365d"), "mean of each day");
    assert_holds(plot_of("--for 2600d"), "mean of each month");
}

TEST(a_meteogram_escapes_its_title) {
    write_text("<a&b>.yaml", "");
    assert_holds(plot_of("'<a&b>.yaml' --for 1s"), "<title>&#60;a&#38;b&#62;.yaml</title>");
}

TEST(mistakes_are_named_before_a_row_is_printed) {
    static const struct {
        const char *line;
        int code;
        const char *naming;
    } mistakes[] = {
        {"simulate", 2, "--for D"},
        {"simulate --for 1h --climate alpine --biome none", 2, "--climate does not go with --biome"},
        {"simulate --for 1h --weather rain --climate alpine", 2, "--weather does not go with --climate"},
        {"simulate --for 1h --load a.wlk --spin-up 1d", 2, "--load"},
        {"forecast --for 1h --skip", 2, "another command"},
        {"forecast --for 1h --columns wetness", 1, "use simulate"},
        {"forecast --for 99999d --every 1s", 1, "rows"},
        {"simulate --for 1h --columns time,temprature_c", 1, "nearest is temperature_c"},
        {"simulate --for 1h --columns pressure", 1, "nearest is pressure_hpa"},
        {"simulate --for 1h --set weather.fiel=a.epw", 1, "weather.file"},
        {"simulate --for 1h --every 0s", 1, "--every"},
        {"simulate --for 1e300d", 1, "9999"},
        {"simulate --for 1h --spin-up 1e300d", 1, "spin-up"},
        {"simulate --for 1h --probe 0,-1,0", 1, "above the ground"},
        {"simulate --for 1h --climate alpin", 1, "alpine"},
        {"simulate --for 1h --biome dessert", 1, "desert"},
        {"simulate --for 1h --climate missing.epw", 1, "missing.epw"},
        {"simulate --for 1h --load missing.wlk", 1, "missing.wlk"},
        {"simulate --for 1h --save missing/a.wlk", 1, "missing/a.wlk"},
        {"simulate --for 1h --export height=a.asc", 1, "--terrain"},
        {"simulate --for 1h --terrain flat --export height=a.jpg", 1, ".asc, .tif or .png"},
        {"simulate --for 1h --terrain flat --export hieght=a.asc", 1, "FIELD=FILE, for height"},
        {"simulate --for 1h --plot a.png", 1, ".svg"},
        {"simulate --for 0s --plot a.svg", 1, "--for"},
    };
    for (size_t i = 0; i < COUNT_OF(mistakes); i++) {
        assert_program_refuses(mistakes[i].line, mistakes[i].code, mistakes[i].naming);
    }
}

TEST(the_scripted_scene_keeps_to_its_timeline) {
    const char *rows =
        program_output("simulate " SOURCE_DIR "/scenes/valley_day.yaml --for 2d --skip --columns time,preset");
    assert_holds(rows, "2026-09-12T15:00:00Z,thunderstorm");
    assert_holds(rows, "2026-09-13T05:00:00Z,fog");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        PROGRAM_TEST(storms_are_settled_and_do_not_depend_on_the_interval),
        PROGRAM_TEST(there_is_a_row_at_the_start_and_one_each_interval),
        PROGRAM_TEST(ticks_that_do_not_divide_the_interval_gather_no_drift),
        PROGRAM_TEST(rows_keep_to_the_calendar_while_a_timeline_changes_its_scale),
        PROGRAM_TEST(a_stopped_calendar_can_be_skipped_and_not_stepped),
        PROGRAM_TEST(the_forecast_has_the_rows_that_then_come),
        PROGRAM_TEST(a_loaded_world_ends_as_an_unbroken_run_does),
        PROGRAM_TEST(options_apply_on_top_of_a_save_and_the_scene_does_not),
        PROGRAM_TEST(a_source_on_the_command_line_replaces_the_scenes),
        PROGRAM_TEST(a_dated_record_starts_at_its_first_row_and_tells_of_its_gaps),
        PROGRAM_TEST(the_output_plays_back_as_a_record),
        PROGRAM_TEST(a_lone_report_holds_at_any_time),
        PROGRAM_TEST(a_spin_up_lays_snow_and_keeps_the_time),
        PROGRAM_TEST(the_probe_stands_above_the_ground),
        PROGRAM_TEST(the_light_at_the_probe_is_that_under_single_clouds),
        PROGRAM_TEST(a_closed_pipe_ends_the_rows_and_spares_the_save),
        PROGRAM_TEST(an_exported_grid_is_the_terrain_that_was_given),
        PROGRAM_TEST(water_is_counted_from_the_start_of_the_run_and_exported),
        PROGRAM_TEST(a_spin_up_through_a_downpour_leaves_water_in_the_columns_and_the_export),
        PROGRAM_TEST(a_meteogram_is_in_standard_time_and_adds_up_what_fell),
        PROGRAM_TEST(a_long_meteogram_gathers_days_or_months),
        PROGRAM_TEST(a_meteogram_escapes_its_title),
        PROGRAM_TEST(mistakes_are_named_before_a_row_is_printed),
        PROGRAM_TEST(the_scripted_scene_keeps_to_its_timeline),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
