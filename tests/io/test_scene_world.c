// From a scene to a finished world.
#include "files.h"
#include "weather/clouds/paint.h"

#include <welkin/biome.h>
#include <welkin/climate.h>
#include <welkin/picture.h>
#include <welkin/shelter.h>
#include <welkin/storms.h>
#include <welkin/zone.h>

#define PATH SCRATCH "scene.yaml"

static const char WHOLE[] =
    "clock: {start: 2026-03-14T05:00Z, spin_up: 2h}\n"
    "weather: {climate: moor}\n"
    "place: {longitude_deg: 0}\n"
    "zones: [{preset: fret, center: [1000, 0], radius_m: 100, edge_m: 50}]\n"
    "timeline:\n"
    "  - {at: '06:00', force: fret, transition: 10m}\n"
    "  - {at: '08:00', release: true, set: {weather: {wind_speed_ms: 2}}}\n"
    "  - {at: '12:00', set: {weather.wind_speed_ms: 10}}\n"
    "biomes: [{name: bog, like: desert, weights: {fret: 3, clear: 1}, warmest_c: 35}]\n"
    "climates: [{name: moor, wind_speed_ms: 7, temperature_c: [1, 2, 3, 4, 5, 6, 7, 8, 9, 8, 5, 2]}]\n"
    "presets:\n"
    "  - {name: fret, like: fog, temperature_c: 15, visibility_m: 120}\n"
    "  - {name: rain, precipitation_mm_h: 3, layers: [{cover: 1, base_m: 90, depth_m: 800}]}\n";

static wlk_scene *scene_of(const char *text) {
    wlk_scene *scene = NULL;
    assert_ok(wlk_scene_read(write_text(PATH, text), NULL, NULL, &scene));
    return scene;
}

static wlk_world *finish(wlk_scene *scene) {
    wlk_world *world = NULL;
    assert_ok(wlk_scene_create_world(scene, NULL, &world));
    wlk_scene_destroy(scene);
    return world;
}

static wlk_weather weather_at(const wlk_world *world, double x) {
    wlk_weather weather = {.size = sizeof weather};
    assert_ok(wlk_weather_at(world, x, 0, &weather));
    return weather;
}

static wlk_status try_world(const char *path, const wlk_allocator *allocator) {
    wlk_scene *scene = NULL;
    wlk_world *world = NULL;
    wlk_world_desc desc = {.size = sizeof desc, .allocator = allocator ? *allocator : (wlk_allocator){0}};
    wlk_status status = wlk_scene_read(path, NULL, allocator, &scene);
    status = status == WLK_OK ? wlk_scene_create_world(scene, &desc, &world) : status;
    assert_true((status == WLK_OK) == (world != NULL));
    wlk_world_destroy(world);
    wlk_scene_destroy(scene);
    return status;
}

TEST(a_definition_changes_only_what_it_says_of_its_model) {
    wlk_world *world = finish(scene_of(WHOLE));
    wlk_weather own = {.size = sizeof own};
    wlk_weather model = own;
    assert_ok(wlk_preset_get(world, "fret", &own));
    assert_near(own.visibility_m, 120, 0);
    assert_near(own.dew_point_c, 15, 0);
    assert_ok(wlk_preset_get(world, "rain", &own));
    assert_ok(wlk_preset_get(NULL, "rain", &model));
    assert_near(own.cloud_base_m, 90, 0);
    assert_near(own.pressure_hpa, model.pressure_hpa, 0);

    wlk_climate climate = {.size = sizeof climate};
    assert_ok(wlk_climate_get(world, "moor", &climate));
    assert_near(climate.months[8].temperature_c, 9, 0);
    assert_near(climate.months[11].wind_speed_ms, 7, 0);
    assert_setting(wlk_world_settings(world), "weather.climate", "moor");

    wlk_biome biome = {.size = sizeof biome};
    assert_ok(wlk_biome_get(world, "bog", &biome));
    assert_int_equal(biome.choice_count, 3);
    assert_near(biome.choices[0].weight, 1, 0);
    assert_string_equal(biome.choices[2].preset, "fret");
    wlk_world_destroy(world);
}

TEST(zones_and_the_timeline_act_on_the_world) {
    wlk_world *world = finish(scene_of(WHOLE));
    assert_near(weather_at(world, 1090).visibility_m, 120, 0.01);
    assert_true(weather_at(world, 1200).visibility_m > 121);
    assert_ok(wlk_world_skip(world, 2 * 3600));
    assert_near(weather_at(world, 0).visibility_m, 120, 0.01);
    assert_ok(wlk_world_skip(world, 3 * 3600));
    assert_true(weather_at(world, 0).visibility_m > 121);
    assert_near(weather_at(world, 0).wind_speed_ms, 6, 0.01);
    wlk_world_destroy(world);
}

TEST(a_front_is_where_the_scene_says_after_a_spin_up) {
    wlk_world *world = finish(scene_of("weather: {preset: fair}\nstorms: {resolution: 16}\nclock: {spin_up: 9h}\n"
                                       "fronts: [{kind: warm, through: [0, 9000], heading_deg: 180, width_m: 900}]\n"));
    assert_ok(wlk_world_settle_shared(world));
    float temperatures_c[2];
    const wlk_map_area across = {sizeof across, 1, 2, 0, {0, 9000}, {1, 6000}};
    assert_ok(wlk_storm_map(world, WLK_STORM_TEMPERATURE, &across, temperatures_c));
    assert_near(temperatures_c[0] - temperatures_c[1], 5, 0.5);
    wlk_world_destroy(world);
    assert_refused(try_world(write_text(PATH, "fronts: [{kind: cold, strength: 2}]\n"), NULL), WLK_INVALID, "strength");
}

static float roof_m_over(const wlk_world *world, double x, double z) {
    wlk_shelter shelter = {.size = sizeof shelter};
    assert_ok(wlk_shelter_at(world, (wlk_point){x, 900, z}, &shelter));
    return shelter.roof_m;
}

TEST(a_blocker_stands_above_the_ground_and_is_turned_as_the_scene_says) {
    wlk_world *world =
        finish(scene_of("weather: {wind_speed_ms: 0}\nplace: {elevation_m: 900}\nblockers:\n"
                        "- {center: [0, 5, 0], half_extents: [1, 0.001, 4], heading_deg: 90, pitch_deg: 45}\n"
                        "- {center: [20, 5, 0], half_extents: [4, 0.001, 1], roll_deg: 45}\n"));
    assert_near(roof_m_over(world, 2, 0), 7, 0.01);
    assert_near(roof_m_over(world, 22, 0), 3, 0.01);
    assert_true(isinf(roof_m_over(world, 0, 2)));
    wlk_world_destroy(world);
    assert_refused(try_world(write_text(PATH, "blockers: [{center: [0, 3, 0]}]\n"), NULL), WLK_INVALID,
                   "scene.yaml:1: a blocker needs \"half_extents\"");
}

TEST(a_record_is_found_beside_the_scene) {
    write_text(SCRATCH "r.csv", "time,temperature_c\n2019-03-14T00:00Z,1\n2019-03-14T02:00Z,5\n");
    wlk_scene *scene = scene_of("weather: {file: r.csv}\nclock: {spin_up: 1h}\n");
    assert_string_equal(wlk_scene_get(scene, "weather.file"), SCRATCH "r.csv");
    wlk_world *world = finish(scene);
    assert_near(weather_at(world, 0).temperature_c, 3, 1e-5);
    wlk_world_destroy(world);
}

TEST(an_override_drops_the_file_or_the_report_that_would_hide_it) {
    wlk_scene *scene = scene_of("weather: {metar: ZZZZ 141250Z 24010KT 30/10}\nterrain: {file: missing.tif}\n");
    assert_refused(wlk_scene_set(scene, "terrain.kind", "mountians"), WLK_INVALID, "mountains");
    assert_non_null(wlk_scene_get(scene, "terrain.file"));
    assert_ok(wlk_scene_set(scene, "terrain.kind", "none"));
    assert_ok(wlk_scene_set(scene, "weather.preset", "snow"));
    wlk_world *world = finish(scene);
    assert_true(weather_at(world, 0).temperature_c < 0);
    wlk_world_destroy(world);
}

TEST(the_hosts_settings_lie_under_the_scenes) {
    wlk_settings *settings = NULL;
    wlk_world *world = NULL;
    wlk_scene *scene = scene_of("seed: 5\n");
    assert_ok(wlk_settings_create(NULL, &settings));
    assert_ok(wlk_settings_set(settings, "seed", "9"));
    assert_ok(wlk_settings_set(settings, "weather.preset", "fog"));
    assert_ok(wlk_scene_create_world(scene, &(wlk_world_desc){sizeof(wlk_world_desc), .settings = settings}, &world));
    assert_setting(wlk_world_settings(world), "seed", "5");
    assert_setting(wlk_world_settings(world), "weather.preset", "fog");
    wlk_world_destroy(world);
    wlk_scene_destroy(scene);
    wlk_settings_destroy(settings);
}

TEST(a_mistake_is_named_with_its_line) {
    static const char *const MISTAKES[][2] = {
        {"weather: {climate: alpin}", "alpine"},
        {"weather: {file: missing.epw}", "missing.epw"},
        {"clock: {spin_up: 3}", "90s"},
        {"presets: [{like: fog}]", "needs \"name\""},
        {"presets: [{name: a, like: fgo}]", "fog"},
        {"presets: [{name: a, temperature: 3}]", "temperature_c"},
        {"presets: [{name: a, visibility_m: -3}]", "visibility_m"},
        {"presets: [{name: a, layers: [{cover: 1}]}]", "base_m"},
        {"climates: [{name: a, humidity: [1, 2]}]", "12"},
        {"biomes: [{name: a, weights: {rian: 1}}]", "rain"},
        {"biomes: [{name: a, weights: {rain: often}}]", "number"},
        {"zones: [{preset: fog}]", "radius_m"},
        {"zones: [{preset: fog, shape: rectangle, radius_m: 4}]", "takes no"},
        {"zones: [{preset: fgo, radius_m: 4}]", "fog"},
        {"timeline: [{at: '06:00'}]", "force"},
        {"timeline: [{at: dawn, force: fog}]", "dawn"},
        {"timeline: [{at: '06:00', force: fog, release: true}]", "both"},
        {"timeline: [{at: '06:00', force: fog, transition: 5}]", "15m"},
        {"timeline: [{at: '06:00', set: {weather.clod_cover: 1}}]", "weather.cloud_cover"},
    };
    for (size_t i = 0; i < COUNT_OF(MISTAKES); i++) {
        char text[200];
        (void)snprintf(text, sizeof text, "seed: 2\n%s\n", MISTAKES[i][0]);
        const wlk_status status = try_world(write_text(PATH, text), NULL);
        assert_int_not_equal(status, WLK_OK);
        assert_refused(status, status, MISTAKES[i][1]);
        assert_refused(status, status, PATH ":2: ");
    }
}

TEST(a_damaged_scene_makes_a_whole_world_or_none) {
    (void)assert_survives_damage(try_world, write_text(PATH, WHOLE));
}

TEST(cloud_is_painted_by_rows_or_by_a_picture) {
    const uint8_t pixels[4][4] = {{255, 255, 255, 255}, {0, 0, 0, 255}, {51, 51, 51, 255}, {255, 255, 255, 255}};
    const wlk_picture picture = {sizeof picture, WLK_PIXELS_SRGB8, 2, 2, pixels};
    assert_ok(wlk_picture_write(SCRATCH "paint.png", &picture, NULL));
    const char *texts[] = {"cloud_paint: {center: [100, 0], extent: [40, 40], rows: [[1, 0], [0.2, 1]]}",
                           "cloud_paint: {center: [100, 0], extent: [40, 40], file: paint.png}"};
    for (size_t i = 0; i < COUNT_OF(texts); i++) {
        wlk_world *world = finish(scene_of(texts[i]));
        assert_near(wlk_paint_at(world, 110, -10), 0, 0);
        assert_near(wlk_paint_at(world, 90, 10), 0.2, 0.003);
        assert_near(wlk_paint_at(world, 110, 10), 1, 0);
        wlk_world_destroy(world);
    }
}

TEST(bad_paint_is_refused_with_its_line) {
    static const char *const CASES[][2] = {
        {"cloud_paint: {extent: [9, 9]}", "either"},
        {"cloud_paint: {rows: [[1]]}", "extent"},
        {"cloud_paint: {extent: [9, 9], rows: [1, 0]}", "lists"},
        {"cloud_paint: {extent: [9, 9], rows: [[1, 0], [1]]}", "2 numbers"},
        {"cloud_paint: {extent: [9, 9], rows: [[1, 2]]}", "0 to 1"},
        {"cloud_paint: {extent: [9, 9], file: absent.png}", "absent.png"},
    };
    for (size_t i = 0; i < COUNT_OF(CASES); i++) {
        assert_int_not_equal(try_world(write_text(PATH, CASES[i][0]), NULL), WLK_OK);
        assert_non_null(strstr(wlk_error_message(), "scene.yaml:1: "));
        assert_non_null(strstr(wlk_error_message(), CASES[i][1]));
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(cloud_is_painted_by_rows_or_by_a_picture),
        cmocka_unit_test(bad_paint_is_refused_with_its_line),
        cmocka_unit_test(a_definition_changes_only_what_it_says_of_its_model),
        cmocka_unit_test(zones_and_the_timeline_act_on_the_world),
        cmocka_unit_test(a_front_is_where_the_scene_says_after_a_spin_up),
        cmocka_unit_test(a_blocker_stands_above_the_ground_and_is_turned_as_the_scene_says),
        cmocka_unit_test(a_record_is_found_beside_the_scene),
        cmocka_unit_test(an_override_drops_the_file_or_the_report_that_would_hide_it),
        cmocka_unit_test(the_hosts_settings_lie_under_the_scenes),
        cmocka_unit_test(a_mistake_is_named_with_its_line),
        cmocka_unit_test(a_damaged_scene_makes_a_whole_world_or_none),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
