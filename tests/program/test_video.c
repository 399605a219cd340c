// Frames on their way into videos and numbered pictures. ffmpeg reads them back, and no GPU is needed.
#include "program.h"

#include "film/reel.h"
#include <stdlib.h>

enum {
    WIDTH = 33,
    HEIGHT = 17,
    PIXELS = WIDTH * HEIGHT,
    FRAMES = 12
};

static uint8_t level_of(uint32_t frame, size_t channel) {
    return (uint8_t)((frame + 1) * (37 + 58 * channel));
}

// Each frame is of one colour.
static wlk_status write_reel(const char *path) {
    pattern name;
    reel *film = NULL;
    assert_ok(pattern_parse(path, &name));
    assert_ok(reel_create(&name, WLK_PIXELS_SRGB8, &(video_shape){WIDTH, HEIGHT, FRAMES, 25}, &film));
    wlk_status status = WLK_OK;
    for (uint32_t frame = 0; frame < FRAMES && status == WLK_OK; frame++) {
        uint8_t *bytes = reel_canvas(film);
        for (size_t i = 0; i < (size_t)4 * PIXELS; i++) {
            bytes[i] = i % 4 < 3 ? level_of(frame, i % 4) : 0;
        }
        status = reel_add(film, frame);
    }
    status = reel_finish(film, status);
    reel_destroy(film);
    return status;
}

// The last pixel is the one that a video's padding holds.
static void assert_plays_back(const char *path, size_t pixels, double tolerance) {
    static char bytes[3 * (WIDTH + 1) * (HEIGHT + 1) * FRAMES + 2];
    char line[256];
    (void)snprintf(
        line, sizeof line,
        "ffmpeg -v error -y -i 'file:%s' -sws_flags accurate_rnd+full_chroma_int -f rawvideo -pix_fmt rgb24 seen",
        path);
    assert_int_equal(shell_run(line)->code, 0);
    assert_int_equal(read_file("seen", bytes, sizeof bytes), 3 * pixels * FRAMES);
    for (uint32_t frame = 0; frame < FRAMES; frame++) {
        for (size_t channel = 0; channel < 3; channel++) {
            assert_near((uint8_t)bytes[3 * pixels * (frame + 1) - 3 + channel], level_of(frame, channel), tolerance);
        }
    }
}

TEST(a_video_of_any_name_and_an_odd_size_keeps_its_frames_and_their_colours) {
    static const char *const names[] = {"-y $(a) b:c;'\\''.mp4",
                                        "pipe:1.webm"}; // as they stand between a shell's quotes
    assert_ok(write_reel("-y $(a) b:c;'.mp4"));
    assert_ok(write_reel(names[1]));
    assert_int_equal(files_in_folder(), 2);
    for (size_t i = 0; i < COUNT_OF(names); i++) {
        assert_plays_back(names[i], (size_t)(WIDTH + 1) * (HEIGHT + 1), 6);
    }
    assert_holds(
        shell_run("ffprobe -v error -show_entries stream=color_space,color_primaries,r_frame_rate -of csv ./*.mp4")
            ->out,
        "bt709,bt709,25/1");
}

TEST(so_do_a_gif_and_numbered_pictures) {
    assert_ok(write_reel("film.GIF"));
    assert_plays_back("film.GIF", PIXELS, 4); // but for the dither
    assert_ok(write_reel("f%02d.png"));
    assert_plays_back("f%02d.png", PIXELS, 0);
}

TEST(a_picture_that_cannot_be_written_is_named_though_later_ones_can) {
    assert_int_equal(shell_run("mkdir f3.png")->code, 0);
    assert_int_equal(write_reel("f%d.png"), WLK_IO_ERROR);
    assert_holds(wlk_error_message(), "f3.png");
}

static void fake_ffmpeg(const char *script) {
    write_text("ffmpeg", script);
    assert_int_equal(shell_run("chmod +x ffmpeg")->code, 0);
}

static void assert_refused_for(const char *naming) {
    const size_t files = files_in_folder();
    const outcome *done = shell_run("PATH=$PWD VK_DRIVER_FILES=none.json '" PROGRAM "' render --for 1s -o old.mp4");
    assert_int_equal(done->code, 1);
    assert_holds(done->err, naming);
    assert_int_equal(files_in_folder(), files);
    assert_string_equal(shell_run("cat old.mp4")->out, "old");
}

TEST(a_missing_or_failing_ffmpeg_is_named_before_a_device_is_opened) {
    write_text("old.mp4", "old");
    assert_refused_for("needs ffmpeg");
    fake_ffmpeg("#!/bin/sh\necho \"Unknown encoder 'libx264'\" >&2\nexit 1\n");
    assert_refused_for("Unknown encoder");
    fake_ffmpeg("#!/bin/sh\nread -r line\nexit 0\n");
    assert_refused_for("wrote nothing");
    assert_program_refuses("render -o day.mp4", 1, "--for");
    assert_program_refuses("render --for 1s -o day%d.gif", 1, "one file");
    assert_program_refuses("render --for 1s -o missing/day.mp4", 1, "folder");
}

TEST(an_ffmpeg_that_dies_midway_spares_the_old_video) {
    char path[4096];
    const char *inherited = getenv("PATH");
    (void)snprintf(path, sizeof path, "%s", inherited ? inherited : "");
    write_text("old.mp4", "old");
    fake_ffmpeg("#!/bin/sh\nkill -KILL $$\n");
    assert_int_equal(setenv("PATH", ".", 1), 0);
    const wlk_status status = write_reel("old.mp4");
    assert_int_equal(setenv("PATH", path, 1), 0);
    assert_int_equal(status, WLK_IO_ERROR);
    assert_holds(wlk_error_message(), "signal 9");
    assert_string_equal(shell_run("cat old.mp4")->out, "old");
    assert_int_equal(files_in_folder(), 2);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        PROGRAM_TEST(a_video_of_any_name_and_an_odd_size_keeps_its_frames_and_their_colours),
        PROGRAM_TEST(so_do_a_gif_and_numbered_pictures),
        PROGRAM_TEST(a_picture_that_cannot_be_written_is_named_though_later_ones_can),
        PROGRAM_TEST(a_missing_or_failing_ffmpeg_is_named_before_a_device_is_opened),
        PROGRAM_TEST(an_ffmpeg_that_dies_midway_spares_the_old_video),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
