// Grids and scenes that are too large, and paths that are not files, are refused before the memory is taken.
#include "terrains.h"

#include <fcntl.h>
#include <png.h>
#include <pthread.h>
#include <sys/stat.h>
#include <tiffio.h>
#include <time.h>
#include <unistd.h>

#define SCENE SCRATCH "scene.yaml"
#define PIPE SCRATCH "pipe"
#define GRID "ncols 2 nrows 2 cellsize 1 1 2 3 4"

enum {
    MEBIBYTE = 1 << 20,
    LONGEST_SIDE = 16384,
};

static char text[17 * MEBIBYTE];

static void *allocate_little(void *user, size_t bytes, size_t alignment) {
    return bytes > MEBIBYTE ? NULL : ledger_allocate(user, bytes, alignment);
}

static void assert_too_large(const char *path, const char *naming) {
    ledger book = {.allowed = INT_MAX};
    assert_refused(try_terrain(path, &(wlk_allocator){allocate_little, ledger_release, &book}), WLK_TOO_LARGE, naming);
}

// With one block of data, and the rest left out.
static const char *write_sparse_tiff(uint32_t side, uint32_t tile_side, int bands, int compression) {
    TIFF *tiff = TIFFOpen(SCRATCH "bomb.tif", "w");
    TIFFSetField(tiff, TIFFTAG_IMAGEWIDTH, side);
    TIFFSetField(tiff, TIFFTAG_IMAGELENGTH, side);
    TIFFSetField(tiff, TIFFTAG_TILEWIDTH, tile_side);
    TIFFSetField(tiff, TIFFTAG_TILELENGTH, tile_side);
    TIFFSetField(tiff, TIFFTAG_BITSPERSAMPLE, 32);
    TIFFSetField(tiff, TIFFTAG_SAMPLESPERPIXEL, bands);
    TIFFSetField(tiff, TIFFTAG_PLANARCONFIG, PLANARCONFIG_CONTIG);
    TIFFSetField(tiff, TIFFTAG_COMPRESSION, compression);
    assert_int_equal(TIFFWriteRawTile(tiff, 0, text, 2048), 2048);
    TIFFClose(tiff);
    return SCRATCH "bomb.tif";
}

TEST(a_small_tiff_cannot_ask_for_a_huge_grid_or_a_huge_tile) {
    assert_too_large(write_sparse_tiff(LONGEST_SIDE, 512, 1, COMPRESSION_LZW), "4096 times");
    assert_no_terrain(write_sparse_tiff(2, 4096, 16, COMPRESSION_LZW), WLK_BAD_FORMAT, "cut short");
    if (TIFFIsCODECConfigured(COMPRESSION_ZSTD)) {
        assert_too_large(write_sparse_tiff(2, 4096, 16, COMPRESSION_ZSTD), "4096 times");
    }
    assert_no_terrain(write_sparse_tiff(2, 16, 1, COMPRESSION_THUNDERSCAN), WLK_UNSUPPORTED, "compression 32809");
}

TEST(a_small_png_of_single_bits_cannot_ask_for_a_huge_grid) {
    FILE *file = fopen(SCRATCH "bomb.png", "wb");
    png_structp png = png_create_write_struct(PNG_LIBPNG_VER_STRING, NULL, NULL, NULL);
    png_infop info = png_create_info_struct(png);
    png_init_io(png, file);
    png_set_IHDR(png, info, LONGEST_SIDE, LONGEST_SIDE, 1, PNG_COLOR_TYPE_GRAY, PNG_INTERLACE_NONE, 0, 0);
    png_write_info(png, info);
    png_write_chunk(png, (png_const_bytep) "IDAT", (png_const_bytep)text, 40000); // deflate could do with that
    png_destroy_write_struct(&png, &info);
    assert_int_equal(fclose(file), 0);
    assert_too_large(SCRATCH "bomb.png", "1024 MiB");
}

// The files have holes, and take no room.
TEST(a_file_that_is_too_long_is_not_read) {
    static const struct {
        const char *path;
        off_t bytes;
        const char *naming;
    } FILES[] = {{SCRATCH "long.raw", 1024 * (off_t)MEBIBYTE + 1, "1024 MiB"},
                 {SCRATCH "N01E001.hgt", 32 * (off_t)MEBIBYTE + 1, "32 MiB"},
                 {SCRATCH "long.asc", 2047 * (off_t)MEBIBYTE + 1, "2047 MiB"},
                 {SCRATCH "short.prj", MEBIBYTE + 1, "short.prj: is over 1 MiB"}};
    (void)snprintf(text, sizeof text, "%-70000s", GRID);
    for (size_t i = 0; i < COUNT_OF(FILES); i++) {
        assert_int_equal(truncate(write_text(FILES[i].path, text), FILES[i].bytes), 0);
        assert_too_large(strstr(FILES[i].path, ".prj") ? write_text(SCRATCH "short.asc", GRID) : FILES[i].path,
                         FILES[i].naming);
        assert_int_equal(remove(FILES[i].path), 0);
    }
    assert_no_terrain(write_text(SCRATCH "wide.asc", "ncols 2 nrows 2 cellsize 1e6 1 2 3 4"), WLK_BAD_FORMAT, "100 km");
}

static wlk_status try_text(const char *yaml) {
    wlk_scene *scene = NULL;
    wlk_world *world = NULL;
    wlk_status status = wlk_scene_parse(yaml, strlen(yaml), SCENE, NULL, &scene);
    status = status ? status : wlk_scene_create_world(scene, NULL, &world);
    wlk_world_destroy(world);
    wlk_scene_destroy(scene);
    return status;
}

// A '#' in the piece stands for its number.
static const char *repeated(const char *start, const char *piece, size_t count, const char *end) {
    char *at = stpcpy(text, start);
    for (size_t i = 0; i < count; i++) {
        for (const char *c = piece; *c; c++) {
            *at = *c;
            at += *c == '#' ? sprintf(at, "%zu", i) : 1;
        }
    }
    (void)stpcpy(at, end);
    return text;
}

TEST(every_length_in_a_scene_has_its_limit) {
    static const struct {
        const char *start, *piece;
        size_t count;
        const char *end, *naming;
    } SCENES[] = {
        {"", "                ", MEBIBYTE + 1, "", "keep a scene to 16777216"},
        {"blockers: ", "{a: [", 100000, "", "31 deep"},
        {"", "- ", 100000, "", "31 deep"},
        {"terrain: {file: ", "a", 4096, "}", "keep each to 4095"},
        {"", "k#: {<<: {}}\n", 513, "", "keep to 512"},
        {"", "- &a# 1\n", 257, "", "256 anchors"},
        {"boxes: [", "1,", 65537, "]", "65537 boxes"},
        {"camera.keyframes: [", "1,", 65537, "]", "65537 keyframes"},
        {"presets:\n", "- {name: p#}\n", 4097, "", "4096 weather presets"},
    };
    for (size_t i = 0; i < COUNT_OF(SCENES); i++) {
        assert_refused(try_text(repeated(SCENES[i].start, SCENES[i].piece, SCENES[i].count, SCENES[i].end)),
                       WLK_TOO_LARGE, SCENES[i].naming);
    }
    char long_text[4100];
    (void)snprintf(long_text, sizeof long_text, "[&a %04000d", 1);
    assert_refused(try_text(repeated(long_text, ", *a", 5000, "]")), WLK_TOO_LARGE, "16 MiB of text");
    assert_refused(try_text(repeated("", "%TAG !a#! b\n", 100000, "---")), WLK_BAD_FORMAT, "%TAG");
    assert_refused(try_text("camera: {eye: [1e308, 1e308, 0]}"), WLK_INVALID, "1e+09");
    assert_refused(try_text("terrain: {file: \"a.tif\\0.png\"}"), WLK_BAD_FORMAT, "zero byte");
}

TEST(an_added_item_costs_the_same_in_a_long_list_and_a_refused_one_nothing) {
    static const char ITEM[] = "{center: [0, 3, 0], half_extents: [4, 0.1, 4]}";
    static const wlk_scene_list LISTS[] = {WLK_SCENE_BOXES, WLK_SCENE_BLOCKERS, WLK_SCENE_PATHS};
    ledger book = {.allowed = INT_MAX};
    const wlk_allocator allocator = allocator_of(&book);
    wlk_scene *scene = NULL;
    assert_ok(wlk_scene_create(&allocator, &scene));
    for (size_t i = 0; i < COUNT_OF(LISTS); i++) {
        const int given = book.given;
        for (int count = 0; count < 300; count++) {
            assert_ok(
                wlk_scene_add(scene, LISTS[i], LISTS[i] == WLK_SCENE_PATHS ? "{points: [[0, 0], [9, 9]]}" : ITEM));
        }
        assert_in_range(book.given - given, 300, 300 * 20);
        const int held = book.held;
        assert_refused(wlk_scene_add(scene, LISTS[i], "{}"), WLK_INVALID, "needs");
        assert_in_range(book.held, 0, held);
        assert_int_equal(wlk_scene_count(scene, LISTS[i]), 300);
    }
    memset(text, ']', 62);
    memset(text, '[', 31);
    text[62] = '\0';
    assert_refused(wlk_scene_add(scene, WLK_SCENE_WATER_SOURCES, text), WLK_TOO_LARGE, "deep");
    assert_refused(wlk_scene_set(scene, "terrain.file", repeated("", "a", 4096, "")), WLK_TOO_LARGE, "4095");
    wlk_scene_destroy(scene);
    assert_int_equal(book.held, 0);
}

TEST(a_scene_that_could_not_be_read_again_is_not_written) {
    wlk_scene *scene = NULL;
    assert_ok(wlk_scene_create(NULL, &scene));
    assert_ok(wlk_scene_set(scene, "terrain.file", "half a surrogate \xED\xA0\x80"));
    assert_int_not_equal(wlk_scene_write(scene, write_text(SCENE, "old")), WLK_OK);
    assert_int_equal(read_bytes(SCENE, text, sizeof text), 3);
    wlk_scene_destroy(scene);
}

static const char *make_pipe(const char *path) {
    (void)remove(path);
    assert_int_equal(mkfifo(path, 0600), 0);
    return path;
}

TEST(a_scene_cannot_name_itself_a_folder_a_pipe_or_a_device) {
    static const char *const KEYS[][2] = {
        {"terrain: {file: ", "}"},
        {"weather: {file: ", "}"},
        {"weather: {climate_file: ", "}"},
        {"world: {file: ", "}"},
        {"water: {initial_depth: ", "}"},
        {"cloud_paint: {extent: [900, 900], file: ", "}"},
        {"clouds: [{shape: grid, position: [0, 9, 0], voxels: [2, 2, 2], extent_m: [9, 9, 9], file: ", "}]"}};
    const int silent_writer = open(make_pipe(PIPE), O_RDWR);
    for (size_t i = 0; i < COUNT_OF(KEYS); i++) {
        assert_refused(try_text(repeated(KEYS[i][0], ".", 1, KEYS[i][1])), WLK_IO_ERROR, "is a folder");
        assert_refused(try_text(repeated(KEYS[i][0], "pipe", 1, KEYS[i][1])), WLK_IO_ERROR, "is a pipe");
        assert_refused(try_text(repeated(KEYS[i][0], "/dev/zero", 1, KEYS[i][1])), WLK_IO_ERROR, "is a device");
        (void)write_text(SCENE, repeated(KEYS[i][0], "scene.yaml", 1, KEYS[i][1]));
        assert_refused(try_text(text), WLK_BAD_FORMAT, SCENE ":1: " SCENE);
    }
    assert_int_equal(close(silent_writer), 0);
    (void)make_pipe(SCRATCH "piped.prj");
    assert_no_terrain(write_text(SCRATCH "piped.asc", GRID), WLK_IO_ERROR, "piped.prj: is a pipe");
    assert_no_terrain(PIPE, WLK_IO_ERROR, "is a pipe");
}

static void *write_slowly(void *end) {
    const bool is_sent = write(*(int *)end, "seed: ", 6) == 6 &&
                         nanosleep(&(struct timespec){0, 20000000}, NULL) == 0 && write(*(int *)end, "77", 2) == 2;
    return close(*(int *)end) == 0 && is_sent ? end : NULL;
}

TEST(a_host_may_name_a_pipe_that_has_a_writer) {
    wlk_scene *scene = NULL;
    assert_refused(wlk_scene_read(make_pipe(PIPE), NULL, NULL, &scene), WLK_IO_ERROR, "nothing writes");
    assert_refused(wlk_scene_read("/dev/zero", NULL, NULL, &scene), WLK_IO_ERROR, "is a device");
    int ends[2];
    pthread_t writer;
    assert_int_equal(pipe(ends), 0);
    assert_int_equal(pthread_create(&writer, NULL, write_slowly, &ends[1]), 0);
    (void)snprintf(text, sizeof text, "/dev/fd/%d", ends[0]);
    assert_ok(wlk_scene_read(text, NULL, NULL, &scene));
    assert_string_equal(wlk_scene_get(scene, "seed"), "77");
    assert_true(pthread_join(writer, NULL) == 0 && close(ends[0]) == 0);
    wlk_scene_destroy(scene);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_small_tiff_cannot_ask_for_a_huge_grid_or_a_huge_tile),
        cmocka_unit_test(a_small_png_of_single_bits_cannot_ask_for_a_huge_grid),
        cmocka_unit_test(a_file_that_is_too_long_is_not_read),
        cmocka_unit_test(every_length_in_a_scene_has_its_limit),
        cmocka_unit_test(an_added_item_costs_the_same_in_a_long_list_and_a_refused_one_nothing),
        cmocka_unit_test(a_scene_that_could_not_be_read_again_is_not_written),
        cmocka_unit_test(a_scene_cannot_name_itself_a_folder_a_pipe_or_a_device),
        cmocka_unit_test(a_host_may_name_a_pipe_that_has_a_writer),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
