#include "files.h"

#include <dirent.h>
#include <fcntl.h>
#include <png.h>
#include <sys/stat.h>
#include <tinyexr.h>
#include <unistd.h>

enum {
    WIDTH = 300,
    HEIGHT = 3,
    PIXELS = WIDTH * HEIGHT,
};

static float linear[PIXELS][4];
static unsigned char exposed[PIXELS][4];

// Noise from starlight to the sun's disc, and one level stretch.
static wlk_picture picture_for(const char *path) {
    for (size_t i = 0; i < 4 * (size_t)PIXELS; i++) {
        const size_t pixel = i / 4;
        const uint64_t index = pixel > 100 && pixel < 280 ? i % 4 : i;
        linear[pixel][i % 4] = (float)pow(10, sample("brightness", index / 4, -3, 9) + sample("tint", index, 0, 0.3));
        exposed[pixel][i % 4] = (unsigned char)sample("level", index, 0, 256);
    }
    wlk_picture picture = {.size = sizeof picture, .width = WIDTH, .height = HEIGHT};
    assert_ok(wlk_picture_pixels(path, &picture.pixels));
    picture.rgba = picture.pixels == WLK_PIXELS_SRGB8 ? (const void *)exposed : (const void *)linear;
    return picture;
}

static wlk_status try_writing(const char *path, const wlk_allocator *allocator) {
    const wlk_picture picture = picture_for(path);
    return wlk_picture_write(path, &picture, allocator);
}

// Writes the picture, and returns what follows the header.
static const unsigned char *body_of(const char *path, const char *header) {
    static unsigned char bytes[sizeof linear];
    assert_ok(try_writing(path, NULL));
    (void)read_bytes(path, bytes, sizeof bytes);
    assert_memory_equal(bytes, header, strlen(header));
    return bytes + strlen(header);
}

TEST(a_png_keeps_every_level) {
    assert_ok(try_writing(SCRATCH "picture.PNG", NULL));
    png_image image = {.version = PNG_IMAGE_VERSION};
    unsigned char seen[PIXELS][3];
    assert_true(png_image_begin_read_from_file(&image, SCRATCH "picture.PNG"));
    assert_true(image.format == PNG_FORMAT_RGB && image.width == WIDTH && image.height == HEIGHT);
    assert_true(png_image_finish_read(&image, NULL, seen, 0, NULL));
    for (size_t i = 0; i < PIXELS; i++) {
        assert_memory_equal(seen[i], exposed[i], sizeof *seen);
    }
}

TEST(an_exr_keeps_the_sun_exactly) {
    assert_ok(try_writing(SCRATCH "picture.exr", NULL));
    float *seen = NULL;
    int width = 0;
    int height = 0;
    assert_int_equal(LoadEXR(&seen, &width, &height, SCRATCH "picture.exr", NULL), TINYEXR_SUCCESS);
    assert_true(width == WIDTH && height == HEIGHT);
    for (size_t i = 0; i < PIXELS; i++) {
        assert_memory_equal(seen + 4 * i, linear[i], 3 * sizeof *seen);
    }
    free(seen);
}

// Its first block of rows is noise that cannot be shrunk, and its last is short.
TEST(an_exr_of_several_blocks_keeps_every_bit) {
    static uint32_t bits[37][9][4];
    for (size_t i = 0; i < sizeof bits / sizeof(uint32_t); i++) {
        bits[i / 36][i / 4 % 9][i % 4] =
            i / 36 < 16 ? (uint32_t)sample("bits", i, 0, 0x1p32) : 0x3F800000 + (uint32_t)i;
    }
    assert_ok(wlk_picture_write(SCRATCH "blocks.exr",
                                &(wlk_picture){sizeof(wlk_picture), WLK_PIXELS_LINEAR32F, 9, 37, bits}, NULL));
    float *seen = NULL;
    assert_int_equal(LoadEXR(&seen, &(int){0}, &(int){0}, SCRATCH "blocks.exr", NULL), TINYEXR_SUCCESS);
    for (size_t i = 0; i < sizeof bits / sizeof **bits; i++) {
        assert_memory_equal(seen + 4 * i, bits[i / 9][i % 9], 3 * sizeof *seen);
    }
    free(seen);
}

TEST(a_pfm_runs_from_the_bottom_row) {
    const unsigned char *body = body_of(SCRATCH "picture.pfm", "PF\n300 3\n-1.0\n");
    for (size_t i = 0; i < PIXELS; i++) {
        assert_memory_equal(body + 12 * i, linear[(HEIGHT - 1 - i / WIDTH) * WIDTH + i % WIDTH], 12);
    }
}

static const unsigned char *unpack_channel(const unsigned char *at, unsigned char row[WIDTH]) {
    for (size_t x = 0; x < WIDTH;) {
        const bool is_run = *at > 128;
        const size_t count = *at++ - (is_run ? 128U : 0U);
        assert_in_range(count, 1, WIDTH - x);
        for (size_t i = 0; i < count; i++) {
            row[x++] = at[is_run ? 0 : i];
        }
        at += is_run ? 1 : count;
    }
    return at;
}

TEST(an_hdr_is_right_to_one_percent) {
    const unsigned char *at = body_of(SCRATCH "picture.hdr", "#?RADIANCE\nFORMAT=32-bit_rle_rgbe\n\n-Y 3 +X 300\n");
    for (size_t y = 0; y < HEIGHT; y++) {
        unsigned char row[4][WIDTH];
        assert_memory_equal(at, "\2\2\1\x2C", 4);
        at += 4;
        for (size_t c = 0; c < 4; c++) {
            at = unpack_channel(at, row[c]);
        }
        for (size_t x = 0; x < WIDTH; x++) {
            for (size_t c = 0; c < 3; c++) {
                assert_near(ldexpf(row[c][x], row[3][x] - 136) / linear[y * WIDTH + x][c], 1, 0.01);
            }
        }
    }
}

static void assert_no_temporary_file(void) {
    DIR *folder = opendir(SCRATCH);
    assert_non_null(folder);
    for (const struct dirent *entry = readdir(folder); entry; entry = readdir(folder)) {
        assert_null(strstr(entry->d_name, ".part"));
    }
    assert_int_equal(closedir(folder), 0);
}

TEST(a_failure_leaves_the_old_file_and_nothing_else) {
    const char *const paths[] = {SCRATCH "old.png", SCRATCH "old.exr", SCRATCH "old.hdr", SCRATCH "old.pfm"};
    for (size_t i = 0; i < COUNT_OF(paths); i++) {
        char kept[8] = "";
        assert_ok(wlk_picture_check(write_text(paths[i], "old")));
        assert_int_equal(try_counted(try_writing, paths[i], 0), WLK_OUT_OF_MEMORY);
        (void)read_bytes(paths[i], kept, sizeof kept - 1);
        assert_string_equal(kept, "old");
        assert_survives_famine(try_writing, paths[i]);
        assert_no_temporary_file();
    }
    assert_refused(wlk_picture_check(SCRATCH "picture.jpg"), WLK_UNSUPPORTED, ".png, .exr");
    assert_refused(wlk_picture_check(SCRATCH "nowhere/picture.png"), WLK_IO_ERROR, "folder");
    const wlk_picture floats = picture_for("picture.exr");
    assert_refused(wlk_picture_write(SCRATCH "old.png", &floats, NULL), WLK_INVALID, "pixels");
}

TEST(a_pipe_is_written_through_and_not_replaced) {
    const char *path = SCRATCH "pipe.png";
    (void)remove(path);
    assert_int_equal(mkfifo(path, 0600), 0);
    const int reader = open(path, O_RDONLY | O_NONBLOCK);
    assert_true(reader >= 0);
    char start[4] = "";
    assert_ok(try_writing(path, NULL));
    assert_int_equal(read(reader, start, sizeof start), sizeof start);
    assert_memory_equal(start, "\x89PNG", sizeof start);
    assert_int_equal(close(reader), 0);
    assert_int_equal(remove(path), 0);
}

TEST(a_link_is_written_through_and_not_replaced) {
    char start[2] = "";
    (void)remove(SCRATCH "link.pfm");
    assert_int_equal(symlink(write_text(SCRATCH "target", "old"), SCRATCH "link.pfm"), 0);
    assert_ok(try_writing(SCRATCH "link.pfm", NULL));
    (void)read_bytes(SCRATCH "target", start, sizeof start);
    assert_memory_equal(start, "PF", sizeof start);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_png_keeps_every_level),
        cmocka_unit_test(an_exr_keeps_the_sun_exactly),
        cmocka_unit_test(an_exr_of_several_blocks_keeps_every_bit),
        cmocka_unit_test(a_pfm_runs_from_the_bottom_row),
        cmocka_unit_test(an_hdr_is_right_to_one_percent),
        cmocka_unit_test(a_failure_leaves_the_old_file_and_nothing_else),
        cmocka_unit_test(a_pipe_is_written_through_and_not_replaced),
        cmocka_unit_test(a_link_is_written_through_and_not_replaced),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
