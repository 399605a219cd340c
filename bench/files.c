// What it costs to write and read each kind of grid and scene, at a usual size and at ten times that. It makes its
// files in the working folder, and removes them. Memory is the most that the host's allocator has out at once. An
// argument chooses the rows whose names hold it.
#include "measure.h"
#include "tally.h"

#include <math.h>
#include <string.h>
#include <welkin/io.h>
#include <welkin/welkin.h>

#define COUNT_OF(array) (sizeof(array) / sizeof((array)[0]))

enum {
    LINE_BYTES = 160,
};

static byte_tally memory;
static const wlk_allocator COUNTED = {allocate_counted, release_counted, &memory};

typedef struct cost {
    double ms, mb;
} cost;

static double start_measuring(void) {
    memory.most = memory.held;
    return processor_ms();
}

static cost measured(double start_ms) {
    return (cost){processor_ms() - start_ms, (double)memory.most / 1e6};
}

static void print_row(const char *what, const char *doing, size_t usual, const cost costs[2]) {
    printf("| %s | %s | %zu | %.1f | %.1f | %.1f | %.1f |\n", what, doing, usual, costs[0].ms, costs[1].ms, costs[0].mb,
           costs[1].mb);
}

typedef struct grid_case {
    const char *what, *path;
    uint32_t sides[2];
    bool has_voids;
    bool is_words; // which are written here, since Welkin does not write them
} grid_case;

static const grid_case GRIDS[] = {
    {"GeoTIFF", "bench.tif", {1024, 3238}, false, false},
    {"GeoTIFF, 90% voids", "bench.tif", {1024, 3238}, true, false},
    {"ESRI ASCII", "bench.asc", {1024, 3238}, false, false},
    {"ESRI ASCII, 90% voids", "bench.asc", {1024, 3238}, true, false},
    {"PNG", "bench.png", {1024, 3238}, false, false},
    {"Raw", "bench.raw", {1024, 3238}, false, true},
    {"SRTM, to 9 times", "N44W072.hgt", {1201, 3601}, false, true},
    {"SRTM, 90% voids", "N44W072.hgt", {1201, 3601}, true, true},
};

// Rough hills. The voids are one wide hole, and specks.
static float *make_heights(uint32_t side, bool has_voids) {
    float *heights_m = wlk_allocate(NULL, (size_t)side * side, sizeof *heights_m);
    check(heights_m ? WLK_OK : WLK_OUT_OF_MEMORY);
    for (uint32_t cell = 0; cell < side * side; cell++) {
        const uint32_t row = cell / side;
        const uint32_t noise = cell * 2654435761U >> 24;
        const bool is_void = has_voids && (row > side / 5 || noise < 128);
        heights_m[cell] =
            is_void ? -9999 : 900 + 400 * sinf((float)(cell % side) / 90) * cosf((float)row / 70) + (float)noise / 99;
    }
    return heights_m;
}

static void write_words(const char *path, const float *heights_m, size_t count) {
    FILE *file = fopen(path, "wb");
    for (size_t i = 0; file && i < count; i++) {
        const unsigned word = (uint16_t)(int16_t)heights_m[i];
        (void)putc((int)(word >> 8), file);
        (void)putc((int)(word & 255), file);
    }
    check(file && fclose(file) == 0 ? WLK_OK : wlk_fail(WLK_IO_ERROR, "%s cannot be written", path));
}

static void measure_grid(const grid_case *grid) {
    cost writing[2];
    cost reading[2];
    for (int size = 0; size < 2; size++) {
        const uint32_t side = grid->sides[size];
        float *heights_m = make_heights(side, grid->has_voids);
        wlk_heightfield field = {sizeof field, side, side, 0, 30, 30, 46, 8, heights_m};
        double start_ms = start_measuring();
        grid->is_words ? write_words(grid->path, heights_m, (size_t)side * side)
                       : check(wlk_terrain_write(grid->path, &field, &COUNTED));
        writing[size] = measured(start_ms);
        wlk_release(NULL, heights_m);
        start_ms = start_measuring();
        check(wlk_terrain_read(grid->path, NULL, &COUNTED, &field));
        reading[size] = measured(start_ms);
        wlk_terrain_release(&COUNTED, &field);
        (void)remove(grid->path);
    }
    const size_t cells = (size_t)grid->sides[0] * grid->sides[0];
    print_row(grid->what, "read", cells, reading);
    if (!grid->is_words && !grid->has_voids) {
        print_row(grid->what, "write", cells, writing);
    }
}

typedef struct scene_case {
    const char *what;
    wlk_scene_list list;
    size_t usual;
    const char *item; // each '#' stands for the item's number
} scene_case;

static const scene_case SCENES[] = {
    {"Boxes", WLK_SCENE_BOXES, 2000, "{center: [#, 1, 0], half_extents: [1, 1, 1], color: [1, 0, 0], wear: 0.5}"},
    {"Blockers", WLK_SCENE_BLOCKERS, 1000, "{center: [#0, 3, 0], half_extents: [4, 0.1, 4]}"},
    {"Paths", WLK_SCENE_PATHS, 400, "{points: [[#0, 0], [#0, 20], [#5, 40]]}"},
    {"Presets", WLK_SCENE_PRESETS, 400, "{name: own_#, temperature_c: 11}"},
    {"Climates", WLK_SCENE_CLIMATES, 400, "{name: own_#, temperature_c: 11}"},
    {"Steps of a timeline", WLK_SCENE_TIMELINE, 400, "{at: 2@-06-01T12:00, set: {weather.wind_speed_ms: 2}}"},
};

// An '@' stands for three digits of the number, so that a year may be made of it.
static size_t put_item(char *line, const char *pattern, size_t number) {
    size_t length = 0;
    for (const char *c = pattern; *c; c++) {
        if (*c == '#' || *c == '@') {
            length += (size_t)snprintf(line + length, LINE_BYTES - length, *c == '#' ? "%zu" : "%03zu",
                                       *c == '#' ? number : number % 1000);
        } else {
            line[length++] = *c;
        }
    }
    line[length] = '\0';
    return length;
}

static wlk_scene *parse_list(const scene_case *kind, size_t count, cost *spent) {
    char *text = wlk_allocate(NULL, count + 1, LINE_BYTES);
    check(text ? WLK_OK : WLK_OUT_OF_MEMORY);
    size_t length = (size_t)snprintf(text, LINE_BYTES, "%s:", wlk_scene_list_name(kind->list));
    for (size_t i = 0; i < count; i++) {
        length += put_item(text + length, "\n- ", 0);
        length += put_item(text + length, kind->item, i);
    }
    wlk_scene *scene = NULL;
    const double start_ms = start_measuring();
    check(wlk_scene_parse(text, length, "bench.yaml", &COUNTED, &scene));
    *spent = measured(start_ms);
    wlk_release(NULL, text);
    return scene;
}

static cost add_singly(const scene_case *kind, size_t count) {
    const double start_ms = start_measuring();
    wlk_scene *scene = NULL;
    check(wlk_scene_create(&COUNTED, &scene));
    for (size_t i = 0; i < count; i++) {
        char line[LINE_BYTES];
        (void)put_item(line, kind->item, i);
        check(wlk_scene_add(scene, kind->list, line));
    }
    wlk_scene_destroy(scene);
    return measured(start_ms);
}

static void measure_scene(const scene_case *kind) {
    static const char *const DOINGS[] = {"read", "make the world, and tick", "write", "add singly"};
    cost costs[COUNT_OF(DOINGS)][2];
    for (int size = 0; size < 2; size++) {
        const size_t count = kind->usual * (size ? 10 : 1);
        wlk_scene *scene = parse_list(kind, count, &costs[0][size]);
        wlk_world *world = NULL;
        double start_ms = start_measuring();
        check(wlk_scene_create_world(
            scene, &(wlk_world_desc){sizeof(wlk_world_desc), .threads = 1, .allocator = COUNTED}, &world));
        check(wlk_world_advance(world, 1.0 / 64)); // some indexes wait for a tick
        costs[1][size] = measured(start_ms);
        wlk_world_destroy(world);
        start_ms = start_measuring();
        check(wlk_scene_write(scene, "bench.yaml"));
        costs[2][size] = measured(start_ms);
        wlk_scene_destroy(scene);
        (void)remove("bench.yaml");
        costs[3][size] = add_singly(kind, count);
    }
    for (size_t i = 0; i < COUNT_OF(DOINGS); i++) {
        print_row(kind->what, DOINGS[i], kind->usual, costs[i]);
    }
}

// Settings at their defaults: a tenth of them, and all.
static void measure_keys(void) {
    cost costs[2];
    const uint32_t all = wlk_setting_count();
    for (int size = 0; size < 2; size++) {
        char *text = wlk_allocate(NULL, all, LINE_BYTES);
        check(text ? WLK_OK : WLK_OUT_OF_MEMORY);
        size_t length = 0;
        for (uint32_t i = 0; i < all; i += size ? 1 : 10) {
            wlk_setting_info info = {.size = sizeof info};
            check(wlk_setting_info_get(i, &info));
            length += (size_t)snprintf(text + length, LINE_BYTES, "%s: %s\n", info.name, info.default_value);
        }
        wlk_scene *scene = NULL;
        const double start_ms = start_measuring();
        check(wlk_scene_parse(text, length, "bench.yaml", &COUNTED, &scene));
        costs[size] = measured(start_ms);
        wlk_scene_destroy(scene);
        wlk_release(NULL, text);
    }
    print_row("Settings", "read", all / 10, costs);
}

int main(int count, char **arguments) {
    const char *only = count > 1 ? arguments[1] : "";
    print_heads("What | Job | Usual count | ms | ms at 10 times | MB | MB at 10 times");
    for (size_t i = 0; i < COUNT_OF(GRIDS); i++) {
        if (strstr(GRIDS[i].what, only)) {
            measure_grid(&GRIDS[i]);
        }
    }
    for (size_t i = 0; i < COUNT_OF(SCENES); i++) {
        if (strstr(SCENES[i].what, only)) {
            measure_scene(&SCENES[i]);
        }
    }
    if (strstr("Settings", only)) {
        measure_keys();
    }
    return 0;
}
