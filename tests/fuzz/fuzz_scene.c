// Scenes. What follows a byte of 1 is an item to add, whose first byte chooses the list. An input that could name a
// file outside the rig's folder is skipped.
#include "rig.h"

#include "io/scene/tree.h"
#include "io/text.h"

#include <math.h>
#include <welkin/io.h>
#include <welkin/weather.h>

enum {
    PATH_ROOM = 512,
    LONGEST_ITEM = 1024,
    MOST_NODES = 20000, // aliases can make a million, which take seconds under the sanitisers
};

static char scene_path[PATH_ROOM];

static void write_neighbours(void) {
    static const char GRID[] = "ncols 3 nrows 2 xllcorner 0 yllcorner 0 cellsize 50 1 2 3 4 nan 6";
    static const char REPORT[] = "ZZZZ 141250Z 24010KT 9999 -RA BKN020 10/08 Q1010\n";
    static const char RECORD[] = "time,temperature_c\n2026-03-14 00:00,1.5\n2026-03-14 01:00,-2\n";
    static const uint8_t LEVELS[4][4] = {{0}, {255, 255, 255}, {90, 90, 90}, {9, 9, 9}};
    (void)fuzz_file("a.asc", GRID, strlen(GRID));
    (void)fuzz_file("a.txt", REPORT, strlen(REPORT));
    (void)fuzz_file("a.csv", RECORD, strlen(RECORD));
    (void)fuzz_file("a.raw", LEVELS, sizeof LEVELS);
    const wlk_picture picture = {sizeof picture, WLK_PIXELS_SRGB8, 2, 2, LEVELS};
    REQUIRE(wlk_picture_write(fuzz_file("a.png", "", 0), &picture, NULL) == WLK_OK);
    (void)snprintf(scene_path, sizeof scene_path, "%s", fuzz_file("scene.yaml", "seed: 1\n", strlen("seed: 1\n")));
}

// It looks at the texts once their escapes are undone. No file is opened until the whole tree has been parsed.
static bool is_harmless(const void *data, size_t bytes, bool is_decoded) {
    buffer text = {wlk_allocate(NULL, bytes + 1, 1), bytes};
    REQUIRE(text.bytes);
    memcpy(text.bytes, data, bytes);
    tree document = {.path = ""};
    const bool parses =
        (!is_decoded || wlk_io_decode_text(NULL, &text) == WLK_OK) && wlk_io_tree_parse(&document, &text) == WLK_OK;
    bool is_safe = !parses || document.weight <= MOST_NODES;
    for (const node *each = document.newest; each; each = each->older) {
        is_safe = is_safe && !strpbrk(each->text, "/\\") && strcmp(each->text, "..") != 0;
    }
    wlk_io_tree_release(&document);
    wlk_release(NULL, text.bytes);
    return is_safe;
}

static void require_same_file(const char *a, const char *b) {
    REQUIRE(a && b ? strcmp(wlk_io_file_name(a), wlk_io_file_name(b)) == 0 : a == b);
}

// Reads item `i` of the scenes `a` and `b` into `x` and `y`.
#define READ_BOTH(type, getter)                                                                                        \
    type x = {.size = sizeof x};                                                                                       \
    type y = {.size = sizeof y};                                                                                       \
    REQUIRE(getter(a, i, &x) == WLK_OK && getter(b, i, &y) == WLK_OK)

// The members from `first` to the struct's end.
#define REQUIRE_SAME(type, first)                                                                                      \
    require_same_bytes((const char *)&x + offsetof(type, first), (const char *)&y + offsetof(type, first),             \
                       sizeof x - offsetof(type, first))

static void require_same_bytes(const char *a, const char *b, size_t bytes) {
    REQUIRE(memcmp(a, b, bytes) == 0);
}

static void require_same_item(const wlk_scene *a, const wlk_scene *b, wlk_scene_list list, uint32_t i) {
    if (list == WLK_SCENE_MESHES) {
        READ_BOTH(wlk_placed_mesh, wlk_scene_mesh);
        require_same_file(x.file, y.file);
        REQUIRE_SAME(wlk_placed_mesh, position);
    } else if (list == WLK_SCENE_BOXES) {
        READ_BOTH(wlk_placed_box, wlk_scene_box);
        REQUIRE_SAME(wlk_placed_box, shape);
    } else if (list == WLK_SCENE_LIGHTS) {
        READ_BOTH(wlk_placed_light, wlk_scene_light);
        REQUIRE_SAME(wlk_placed_light, kind);
        REQUIRE(isfinite(x.direction[0] + x.direction[1] + x.direction[2] + x.color[0] + x.color[1] + x.color[2]));
    } else if (list == WLK_SCENE_GROUND_MAPS) {
        READ_BOTH(wlk_placed_maps, wlk_scene_ground_maps);
        require_same_file(x.color, y.color);
        require_same_file(x.packed, y.packed);
        REQUIRE_SAME(wlk_placed_maps, tile_m);
    } else if (list == WLK_SCENE_CONTACTS) {
        READ_BOTH(wlk_placed_contact, wlk_scene_contact);
        REQUIRE_SAME(wlk_placed_contact, kind);
    } else if (list == WLK_SCENE_TRACKS) {
        READ_BOTH(wlk_placed_track, wlk_scene_track);
        REQUIRE_SAME(wlk_placed_track, kind);
    }
}

static void require_same(const wlk_scene *a, const wlk_scene *b) {
    wlk_setting_info info = {.size = sizeof info};
    for (uint32_t i = 0; wlk_setting_info_get(i, &info) == WLK_OK; i++) {
        const char *text = wlk_scene_get(a, info.name);
        REQUIRE(!text || (wlk_scene_get(b, info.name) && strcmp(text, wlk_scene_get(b, info.name)) == 0));
    }
    for (uint32_t i = 0; wlk_scene_key_name(i); i++) {
        require_same_file(wlk_scene_get(a, wlk_scene_key_name(i)), wlk_scene_get(b, wlk_scene_key_name(i)));
    }
    REQUIRE(wlk_scene_keyframe_count(a) == wlk_scene_keyframe_count(b));
    for (uint32_t i = 0; i < wlk_scene_keyframe_count(a); i++) {
        READ_BOTH(wlk_keyframe, wlk_scene_keyframe);
        REQUIRE_SAME(wlk_keyframe, time_s);
    }
    for (wlk_scene_list list = WLK_SCENE_MESHES; wlk_scene_list_name(list); list++) {
        REQUIRE(wlk_scene_count(a, list) == wlk_scene_count(b, list));
        for (uint32_t i = 0; i < wlk_scene_count(a, list); i++) {
            require_same_item(a, b, list, i);
        }
    }
}

static void add_item(wlk_scene *scene, const uint8_t *data, size_t bytes) {
    char item[LONGEST_ITEM];
    (void)snprintf(item, sizeof item, "%.*s", (int)bytes - 1, (const char *)data + 1);
    if (!is_harmless(item, strlen(item), false)) {
        return;
    }
    const wlk_scene_list list = (wlk_scene_list)(data[0] % (WLK_SCENE_TRACKS + 1));
    for (int again = 0; again < 2; again++) {
        const uint32_t before = wlk_scene_count(scene, list);
        const wlk_status status = wlk_scene_add(scene, list, item);
        REQUIRE(wlk_scene_count(scene, list) == before + (status == WLK_OK));
    }
    wlk_keyframe camera = {.size = sizeof camera, .fov_deg = data[0]};
    memcpy(camera.eye, data + 1, bytes - 1 < sizeof camera.eye ? bytes - 1 : sizeof camera.eye);
    REQUIRE(wlk_scene_set_camera(scene, &camera) != WLK_OK || wlk_scene_keyframe_count(scene) == 1);
}

// Null if the scene is refused a world.
static wlk_world *small_world(wlk_scene *scene) {
    static const char *const CHEAP[][2] = {{"terrain.resolution", "16"}, {"storms.enabled", "false"},
                                           {"snow.resolution", "16"},    {"water.resolution", "16"},
                                           {"storms.resolution", "16"},  {"history.days", "2"}};
    for (size_t i = 0; i < sizeof CHEAP / sizeof *CHEAP; i++) {
        REQUIRE(wlk_scene_set(scene, CHEAP[i][0], CHEAP[i][1]) == WLK_OK);
    }
    REQUIRE(!wlk_scene_get(scene, "clock.spin_up") || wlk_scene_set(scene, "clock.spin_up", "1h") == WLK_OK);
    const wlk_world_desc desc = {sizeof desc, .threads = 1, .allocator = fuzz_allocator()};
    wlk_world *world = NULL;
    (void)wlk_fail(WLK_OK, "%s", "");
    REQUIRE(wlk_scene_create_world(scene, &desc, &world) == WLK_OK ? world != NULL : !world && *wlk_error_message());
    return world;
}

static void exercise(wlk_scene *scene, size_t choice) {
    const wlk_allocator allocator = fuzz_allocator();
    wlk_scene *again = NULL;
    if (choice % 2 == 0) {
        REQUIRE(wlk_scene_copy(scene, &again) == WLK_OK);
    } else {
        const char *path = fuzz_file("written.yaml", "", 0);
        REQUIRE(wlk_scene_write(scene, path) == WLK_OK && wlk_scene_read(path, NULL, &allocator, &again) == WLK_OK);
        REQUIRE(remove(path) == 0);
    }
    require_same(scene, again);
    wlk_world *world =
        wlk_scene_count(again, WLK_SCENE_CLOUDS) == 0 ? small_world(again) : NULL; // a bake takes seconds
    wlk_weather weather = {.size = sizeof weather};
    REQUIRE(!world || (wlk_world_weather(world, &weather) == WLK_OK && isfinite(weather.temperature_c)));
    wlk_world_destroy(world);
    wlk_scene_destroy(again);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t bytes) {
    if (!scene_path[0]) {
        write_neighbours();
    }
    const uint8_t *mark = memchr(data, 1, bytes);
    const size_t length = mark ? (size_t)(mark - data) : bytes;
    if (!is_harmless(data, length, true)) {
        return 0;
    }
    const wlk_allocator allocator = fuzz_allocator();
    wlk_scene *scene = NULL;
    if (wlk_scene_parse((const char *)data, length, scene_path, &allocator, &scene) == WLK_OK) {
        if (mark && bytes > length + 1) {
            add_item(scene, mark + 1, bytes - length - 1);
        }
        exercise(scene, bytes);
    } else {
        REQUIRE(!scene && strncmp(wlk_error_message(), scene_path, strlen(scene_path)) == 0);
    }
    wlk_scene_destroy(scene);
    REQUIRE(fuzz_bytes_held() == 0);
    return 0;
}
