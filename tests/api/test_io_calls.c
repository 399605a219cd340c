// welkin-io's public functions with nulls, short and long structs, wrong indices and odd texts. What files may hold is
// the business of tests/io and tests/fuzz.
#include "api/headers.h"
#include "api/row.h"
#include "api/samples.h"

#include <unistd.h>
#include <welkin/io.h>

#define METAR "KSUN 142247Z 31009KT 10SM SCT060 26/08 A3012"

static const char SCENE_TEXT[] = "camera: {eye: [0, 2, 0]}\n"
                                 "meshes: [{file: hut.glb}]\n"
                                 "lights: [{kind: point, position: [0, 2, 0], lumens: 700}]\n"
                                 "ground_maps: [{layer: rock, color: cliff.jpg}]\n"
                                 "contacts: [{kind: float, position: [0, 0, 4]}]\n"
                                 "tracks: [{kind: print, points: [[0, -1]]}]\n"
                                 "boxes: [{center: [0, 1, 0], half_extents: [1, 1, 1]}]\n";

static const wlk_allocator *lending;
static wlk_scene *scene;
static wlk_table *table;
static wlk_metar_file *reports;
static wlk_record_file *record;

// A spoiled path names no file outside the test's own folder, which is the working one.
#define PATH(name) text(name)
// NOLINTBEGIN(bugprone-macro-parentheses)
#define MADE(type, destroy)                                                                                            \
    static void keep_##type(const void *made) {                                                                        \
        destroy(*(type *const *)made);                                                                                 \
    }                                                                                                                  \
    _Static_assert(true, "takes the semicolon")
#define NEW(type) KEPT(type *, keep_##type)
// NOLINTEND(bugprone-macro-parentheses)
MADE(wlk_scene, wlk_scene_destroy);
MADE(wlk_table, wlk_table_destroy);
MADE(wlk_metar_file, wlk_metar_file_destroy);
MADE(wlk_record_file, wlk_record_file_destroy);
MADE(wlk_world, wlk_world_destroy);

static void keep_terrain(const void *terrain) {
    wlk_heightfield kept;
    memcpy(&kept, terrain, sizeof kept);
    wlk_terrain_release(lending, &kept);
}

static wlk_metar parsed(void) {
    wlk_metar report = {.size = sizeof report};
    assert_ok(wlk_metar_parse(METAR, &report));
    return report;
}

static wlk_scene *emptied(void) {
    wlk_scene *made = NULL;
    wlk_scene_destroy(scene);
    assert_ok(wlk_scene_parse(SCENE_TEXT, strlen(SCENE_TEXT), "scene.yaml", NULL, &made));
    scene = made;
    return OR_NULL(scene);
}

static wlk_status some_text(const char *result) {
    require(!result || strlen(result) < 4096, "the text is too long");
    return WLK_OK;
}

#define ALLOCATOR (lending = IN(wlk_allocator, "p2a", stage_allocator()))
#define SETTINGS OR_NULL(wlk_world_settings(stage.world))
#define SCENE OR_NULL(scene)
#define TABLE OR_NULL(table)
#define TERRAIN ((wlk_heightfield *)answer(1, sizeof(wlk_heightfield), "su3 d2D2 p", keep_terrain))
#define REPORT_LAYOUT "su x u6 D7 x96"
#define KEYFRAME_LAYOUT "su D7"
#define INDEX word(0)

CALL(wlk_file_identify, PATH("rows.csv"), ALLOCATOR, OUT(wlk_file_kind, "u"));
PLAIN(a_name, wlk_file_kind_name, word(1));

PLAIN(ANYTHING, wlk_metar_looks_like, text(METAR));
CALL(wlk_metar_parse, text(METAR), OUT(wlk_metar, REPORT_LAYOUT));
CALL(wlk_metar_weather, IN(wlk_metar, "su x u6 d7 t12", parsed()), OUT(wlk_weather, WEATHER_LAYOUT));
CALL(wlk_metar_file_read, PATH("reports.txt"), ALLOCATOR, NEW(wlk_metar_file));
PLAIN(ANYTHING, wlk_metar_file_destroy, (wlk_metar_file *)NULL);
PLAIN(ANYTHING, wlk_metar_file_count, OR_NULL(reports));
CALL(wlk_metar_file_report, OR_NULL(reports), INDEX, OUT(wlk_metar, REPORT_LAYOUT));

CALL(wlk_picture_pixels, PATH("picture.png"), OUT(wlk_pixels, "u"));
CALL(wlk_picture_check, PATH("picture.png"));
CALL(wlk_picture_write, PATH("picture.pfm"),
     IN(wlk_picture, "sun2 p", {0, WLK_PIXELS_LINEAR32F, 3, 2, some_floats(24, 0, 1)}), ALLOCATOR);

CALL(wlk_record_file_read, PATH("reports.txt"), TIME, ALLOCATOR, NEW(wlk_record_file));
PLAIN(ANYTHING, wlk_record_file_destroy, (wlk_record_file *)NULL);
PLAIN(ANYTHING, wlk_record_file_record, OR_NULL(record));
PLAIN(ANYTHING, wlk_record_file_missing, OR_NULL(record), INDEX);
PLAIN(some_text, wlk_record_file_note, OR_NULL(record), INDEX);

CALL(wlk_world_save_file, SEEN, PATH("world.wlk"));
CALL(wlk_world_load_file, WORLD, PATH("world.wlk"));

CALL(wlk_scene_read, PATH("scene.yaml"), (wlk_settings *)NULL, ALLOCATOR, NEW(wlk_scene));
CALL(wlk_scene_parse, given_bytes(SCENE_TEXT, strlen(SCENE_TEXT)), at_most(strlen(SCENE_TEXT)), PATH("scene.yaml"),
     ALLOCATOR, NEW(wlk_scene));
CALL(wlk_scene_write, SCENE, PATH("written.yaml"));
CALL(wlk_scene_copy, SCENE, NEW(wlk_scene));
CALL(wlk_scene_create, ALLOCATOR, NEW(wlk_scene));
PLAIN(ANYTHING, wlk_scene_destroy, (wlk_scene *)NULL);
PLAIN(a_name, wlk_scene_key_name, INDEX);
PLAIN(some_text, wlk_scene_get, SCENE, text("seed"));
CALL(wlk_scene_set, emptied(), text("terrain.file"), text("land.asc"));
CALL(wlk_scene_resume, emptied(), PATH("world.wlk"));
CALL(wlk_scene_create_world, emptied(), IN(wlk_world_desc, "su p p2a p2", {0, 1, NULL, stage_allocator(), {0}}),
     NEW(wlk_world));
CALL(wlk_scene_set_builder, SCENE, (wlk_scene_builder *)NULL, NULL);
PLAIN(ANYTHING, wlk_scene_weather_record, SCENE);
PLAIN(ANYTHING, wlk_scene_climate_record, SCENE);
PLAIN(ANYTHING, wlk_scene_keyframe_count, SCENE);
CALL(wlk_scene_keyframe, SCENE, INDEX, OUT(wlk_keyframe, KEYFRAME_LAYOUT));
CALL(wlk_scene_set_camera, emptied(), IN(wlk_keyframe, "su d7", {0, 0, 0, {0, 2, 0}, 10, 5, 60}));
PLAIN(a_name, wlk_scene_list_name, INDEX);
PLAIN(ANYTHING, wlk_scene_count, SCENE, INDEX);
CALL(wlk_scene_add, emptied(), word(WLK_SCENE_MESHES), text("{file: hut.glb}"));
CALL(wlk_scene_mesh, SCENE, INDEX, OUT(wlk_placed_mesh, "su p d7"));
CALL(wlk_scene_box, SCENE, INDEX, OUT(wlk_placed_box, "su d22"));
CALL(wlk_scene_light, SCENE, INDEX, OUT(wlk_placed_light, "su d15"));
CALL(wlk_scene_ground_maps, SCENE, INDEX, OUT(wlk_placed_maps, "su p6 d2 u4"));
CALL(wlk_scene_contact, SCENE, INDEX, OUT(wlk_placed_contact, "su d17"));
CALL(wlk_scene_track, SCENE, INDEX, OUT(wlk_placed_track, "su3 d9D u2 d128"));

CALL(wlk_table_read, PATH("rows.csv"), OR_NULL(given_items((const char *[]){text("time")}, 1, sizeof(char *), "")),
     at_most(1), ALLOCATOR, NEW(wlk_table));
PLAIN(ANYTHING, wlk_table_destroy, (wlk_table *)NULL);
PLAIN(ANYTHING, wlk_table_row_count, TABLE);
CALL(wlk_table_column, TABLE, text("time"), OUT(uint32_t, "u"));
PLAIN(ANYTHING, wlk_table_line, TABLE, INDEX);
PLAIN(some_text, wlk_table_text, TABLE, INDEX, INDEX);
CALL(wlk_table_number, TABLE, INDEX, word(1), OUT(double, "d"));
CALL(wlk_table_times, TABLE, INDEX, OUTS(2, wlk_time, "x"));

CALL(wlk_terrain_read, PATH("land.asc"), SETTINGS, ALLOCATOR, TERRAIN);
CALL(wlk_terrain_inspect, PATH("land.asc"), SETTINGS, ALLOCATOR, TERRAIN, OUT(wlk_terrain_summary, "su d3"));
CALL(wlk_terrain_write, PATH("written.tif"), some_terrain(), ALLOCATOR);
CALL(wlk_terrain_write_like, PATH("written.asc"), some_terrain(), PATH("land.asc"), SETTINGS, ALLOCATOR);
CALL(wlk_terrain_check_name, PATH("land.asc"));
PLAIN(ANYTHING, wlk_terrain_release, ALLOCATOR, OR_NULL(&(wlk_heightfield){0}));

static void write_text(const char *path, const char *contents) {
    FILE *file = fopen(path, "wb");
    assert_non_null(file);
    assert_true(fputs(contents, file) >= 0);
    assert_int_equal(fclose(file), 0);
}

static void make_files(void) {
    write_text("scene.yaml", SCENE_TEXT);
    write_text("rows.csv", "time,temperature_c\n2026-01-01T00:00Z,3\n2026-01-01T01:00Z,4\n");
    write_text("reports.txt", METAR "\nKSUN 142347Z 31009KT 10SM SCT060 25/08 A3012\n");
    arguments_begin(wlk_random_for(0, "land"), SPOIL_NONE);
    assert_ok(wlk_terrain_write("land.asc", some_terrain(), NULL));
    (void)arguments_end(true);
    assert_ok(wlk_world_save_file(stage.world, "world.wlk"));
    assert_ok(wlk_table_read("rows.csv", (const char *[]){"time"}, 1, NULL, &table));
    assert_ok(wlk_metar_file_read("reports.txt", NULL, &reports));
    assert_ok(wlk_record_file_read("rows.csv", 0, NULL, &record));
    (void)emptied();
}

TEST(every_function_has_a_row) {
    assert_rows_for("io.h");
}

TEST(each_spoiled_argument_is_refused_or_harmless) {
    assert_int_equal(chdir(SCRATCH), 0);
    stage_set(EMPTY);
    make_files();
    for (size_t i = 0; i < row_count; i++) {
        const size_t held_bytes = stage.memory.held_bytes;
        for (int spoil = SPOIL_NONE; spoil == SPOIL_NONE || spoil < arguments_ways(); spoil++) {
            stage.step = (uint64_t)spoil + 1;
            require(stage_play(&rows[i], spoil) == WLK_OK || spoil != SPOIL_NONE, "the sound call fails");
        }
        require(stage.memory.held_bytes == held_bytes, "memory has leaked");
    }
    wlk_scene_destroy(scene);
    wlk_table_destroy(table);
    wlk_metar_file_destroy(reports);
    wlk_record_file_destroy(record);
    print_message("%ld calls\n", stage.calls);
    stage_end();
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_function_has_a_row),
        cmocka_unit_test_teardown(each_spoiled_argument_is_refused_or_harmless, stage_clear),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
