// Terrain files of every format. The first byte chooses the name, the settings and what is written back. In an ESRI
// grid, what follows a '~' is its .prj file.
#include "rig.h"

#include <math.h>
#include <stdio.h>
#include <string.h>
#include <tiffio.h>
#include <welkin/io.h>

enum {
    PATH_ROOM = 512,
    MOST_WRITTEN_CELLS = 4096,
    TILE_BYTES = 2 * 121 * 121, // the smallest SRTM tile
};

static const char *const NAMES[] = {"in.asc", "in.tif", "in.png", "N44W072.hgt",
                                    "in.raw", "in.r16", "in.f32", "in.dat"};

static const char *const SETTINGS[][7] = {
    {NULL},
    {"terrain.file_min_m", "-100000", "terrain.file_max_m", "100000"},
    {"terrain.file_max_m", "-5", "terrain.file_cell_m", "0.001"},
    {"terrain.file_width", "3"},
    {"terrain.file_format", "i16be"},
    {"terrain.file_format", "f32le", "terrain.file_width", "2", "terrain.file_min_m", "10"},
    {"terrain.file_format", "u8", "terrain.file_width", "5"},
    {"terrain.file_min_m", "9", "terrain.file_max_m", "1"},
};

static const char *const OUTPUTS[] = {"out.tif", "out.asc", "out.png", NULL};

// A host's own handlers must never hear of Welkin's files.
static void on_tiff_message(const char *module, const char *format, va_list values) {
    (void)values;
    fuzz_fail(format, module ? module : "libtiff", 0);
}

static void write_input(const char *name, const uint8_t *data, size_t bytes, char path[PATH_ROOM]) {
    static uint8_t tile[TILE_BYTES];
    const uint8_t *mark = name == NAMES[0] ? memchr(data, '~', bytes) : NULL;
    const char *prj = fuzz_file("in.prj", mark ? mark + 1 : data, mark ? (size_t)(data + bytes - mark - 1) : 0);
    REQUIRE(mark || remove(prj) == 0);
    if (strstr(name, ".hgt") && bytes % 2 == 1) { // no mutation would find a tile's length
        for (size_t i = 0; i < sizeof tile; i++) {
            tile[i] = data[i % bytes];
        }
        data = tile;
        bytes = sizeof tile;
    }
    (void)snprintf(path, PATH_ROOM, "%s", fuzz_file(name, data, mark ? (size_t)(mark - data) : bytes));
}

// Null for the first choice. The others are made once, since that takes longer than reading a small grid.
static const wlk_settings *settings_for(size_t choice) {
    static wlk_settings *made[sizeof SETTINGS / sizeof *SETTINGS];
    if (choice > 0 && !made[choice]) {
        REQUIRE(wlk_settings_create(NULL, &made[choice]) == WLK_OK);
        for (const char *const *pair = SETTINGS[choice]; pair[0]; pair += 2) {
            REQUIRE(wlk_settings_set(made[choice], pair[0], pair[1]) == WLK_OK);
        }
    }
    return made[choice];
}

static size_t cells_of(const wlk_heightfield *terrain) {
    return (size_t)terrain->width * terrain->height;
}

static void require_usable(const wlk_heightfield *terrain, const wlk_terrain_summary *summary) {
    REQUIRE(terrain->width >= 2 && terrain->width <= 16384 && terrain->height >= 2 && terrain->height <= 16384);
    REQUIRE(terrain->cell_x_m >= 0.001 && terrain->cell_x_m <= 1e5);
    REQUIRE(terrain->cell_z_m >= 0.001 && terrain->cell_z_m <= 1e5);
    REQUIRE(isnan(terrain->latitude_deg) ? isnan(terrain->longitude_deg)
                                         : fabs(terrain->latitude_deg) <= 90 && fabs(terrain->longitude_deg) <= 180);
    REQUIRE(summary->valid_cells > 0 && summary->valid_cells + terrain->voids == cells_of(terrain));
    REQUIRE(summary->min_m >= -1e5 && summary->max_m <= 1e5);
    REQUIRE(summary->mean_m >= summary->min_m - 0.01 && summary->mean_m <= summary->max_m + 0.01);
    for (size_t i = 0; i < cells_of(terrain); i++) {
        const double height_m = (double)terrain->heights_m[i];
        REQUIRE(height_m >= summary->min_m - 1 && height_m <= summary->max_m + 1 && fabs(height_m) <= 1e5);
    }
}

static bool is_near(double a, double b) {
    return fabs(a - b) <= 1e-6 * fabs(b);
}

// Heights that only an image's levels can reach come back as voids, so those are not compared.
static void write_back(const char *name, const wlk_heightfield *terrain, const wlk_terrain_summary *summary,
                       const char *original, const wlk_settings *settings) {
    const wlk_allocator allocator = fuzz_allocator();
    REQUIRE(remove(fuzz_file("out.prj", "", 0)) == 0);
    const char *path = fuzz_file(name, "", 0);
    const wlk_status status = wlk_terrain_write_like(path, terrain, original, settings, &allocator);
    REQUIRE(status == WLK_OK || status == WLK_UNSUPPORTED || status == WLK_OUT_OF_MEMORY);
    wlk_heightfield again = {.size = sizeof again};
    if (status != WLK_OK || summary->min_m < -9000 || summary->max_m > 9000) {
        return;
    }
    if (wlk_terrain_read(path, NULL, &allocator, &again) != WLK_OK) {
        REQUIRE(strstr(wlk_error_message(), "fit no map")); // a place in one format's terms may mean none in another's
        return;
    }
    REQUIRE(again.width == terrain->width && again.height == terrain->height);
    if (!strstr(name, ".png")) {
        REQUIRE(again.voids == terrain->voids);
        for (size_t i = 0; again.voids == 0 && i < cells_of(terrain); i++) {
            REQUIRE(fabsf(terrain->heights_m[i]) < 1e-30f ||
                    is_near((double)again.heights_m[i], (double)terrain->heights_m[i]));
        }
    }
    wlk_terrain_release(&allocator, &again);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t bytes) {
    if (bytes == 0) {
        return 0;
    }
    (void)TIFFSetErrorHandler(on_tiff_message);
    (void)TIFFSetWarningHandler(on_tiff_message);
    const wlk_allocator allocator = fuzz_allocator();
    char path[PATH_ROOM];
    write_input(NAMES[data[0] % 8], data + 1, bytes - 1, path);
    const wlk_settings *settings = settings_for(data[0] / 8 % 8);
    wlk_heightfield terrain = {.size = sizeof terrain};
    wlk_terrain_summary summary = {.size = sizeof summary};
    if (wlk_terrain_inspect(path, settings, &allocator, &terrain, &summary) == WLK_OK) {
        require_usable(&terrain, &summary);
        if (OUTPUTS[data[0] / 64] && cells_of(&terrain) <= MOST_WRITTEN_CELLS) {
            write_back(OUTPUTS[data[0] / 64], &terrain, &summary, path, settings);
        }
    } else {
        REQUIRE(!terrain.heights_m && strncmp(wlk_error_message(), path, strlen(path)) == 0);
        REQUIRE(strlen(wlk_error_message()) > strlen(path) + strlen(": "));
        REQUIRE(wlk_terrain_read(path, settings, &allocator, &terrain) != WLK_OK);
    }
    wlk_terrain_release(&allocator, &terrain);
    REQUIRE(fuzz_bytes_held() == 0);
    return 0;
}
