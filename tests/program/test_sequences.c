// Whole runs of `welkin render --for`, under a sky with no cloud, which a software driver draws soonest.
#include "program.h"

#include <signal.h>

#define CLOUDLESS "--weather clear --set weather.cloud_cover=0 --quality low --size 16x16 "

enum {
    FRAMES = 9,
    SIDE = 16,
    TILE_PIXELS = SIDE * SIDE / 2, // the sky, and the ground
};

// Of the mean sRGB level of either half of the picture.
static double worst_second_difference(const char *levels) {
    double means[FRAMES][2] = {{0}};
    for (size_t i = 0; i < (size_t)FRAMES * 2 * TILE_PIXELS; i++) {
        means[i / TILE_PIXELS / 2][i / TILE_PIXELS % 2] += (uint8_t)levels[i] / (double)TILE_PIXELS;
    }
    double worst = 0;
    for (size_t frame = 1; frame + 1 < FRAMES; frame++) {
        for (size_t tile = 0; tile < 2; tile++) {
            worst = fmax(worst, fabs(means[frame - 1][tile] - 2 * means[frame][tile] + means[frame + 1][tile]));
        }
    }
    assert_true(means[FRAMES - 1][0] > means[0][0] + 20);
    return worst;
}

// Thirty frames a second take two ticks or three, and a ramp moves by whole ticks.
TEST(a_time_lapse_does_not_flicker_with_a_ramp_or_a_flash) {
    write_text("night.yaml", "clock: {start: 2026-01-03T23:00, scale: 3600}\n"
                             "camera: {look: [0, 0]}\n"
                             "timeline:\n"
                             "  - {at: 2026-01-03T23:00, set: {camera.exposure_ev: -1}}\n"
                             "  - {at: 2026-01-03T23:35, set: {camera.exposure_ev: 2}}\n"
                             "  - {at: 2026-01-03T23:05, strike: {place: [0, -5000], kind: cloud, strength: 0.3}}\n");
    (void)program_output("render night.yaml " CLOUDLESS "--passes 4 --for 0.3s -o f%d.png");
    assert_int_equal(shell_run("ffmpeg -v error -i f%d.png -f rawvideo -pix_fmt gray levels")->code, 0);
    char levels[FRAMES * SIDE * SIDE + 2];
    assert_int_equal(read_file("levels", levels, sizeof levels), FRAMES * SIDE * SIDE);
    assert_near(worst_second_difference(levels), 0, 2);
}

// The signal goes to ffmpeg too, as it would from a terminal. A wrapper says when that has started in earnest.
TEST(an_interrupted_run_leaves_a_video_of_the_frames_that_it_names) {
    write_text("ffmpeg", "#!/bin/bash\n[[ $* == *18x18* ]] && ln -s $$ started\nexec \"$FFMPEG\" \"$@\"\n");
    const outcome *done =
        shell_run("chmod +x ffmpeg; export FFMPEG=\"$(command -v ffmpeg)\"\n"
                  "PATH=$PWD:$PATH '" PROGRAM "' render " CLOUDLESS "--size 18x18 --for 1m -o cut.mp4 &\n"
                  "while kill -0 $! && ! test -h started; do sleep 0.1; done\n"
                  "kill -TERM $! $(readlink started); wait $!");
    assert_int_equal(done->code, 128 + SIGTERM);
    const double last = number_after(done->err, "frames 0 to ");
    assert_near(number_after(done->err, "the rest are "), last + 1, 0);
    done = shell_run("ffprobe -v error -count_frames -show_entries stream=nb_read_frames cut.mp4");
    assert_near(number_after(done->out, "frames="), last + 1, 0);
    assert_int_equal(files_in_folder(), 3);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        PROGRAM_TEST(a_time_lapse_does_not_flicker_with_a_ramp_or_a_flash),
        PROGRAM_TEST(an_interrupted_run_leaves_a_video_of_the_frames_that_it_names),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
