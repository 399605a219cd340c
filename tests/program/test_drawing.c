// The commands that draw: render and bench. Each run costs seconds on a software driver, so there are few.
#include "program.h"

#include <stdlib.h>

#define CLOUDLESS "--weather clear --set weather.cloud_cover=0 --quality low "
#define MOST_PIXELS 2048

// The green channel of a PFM, from the top.
typedef struct picture {
    size_t width, height;
    float values[MOST_PIXELS];
} picture;

static picture read_pfm(const char *path) {
    static char content[MOST_PIXELS * 3 * sizeof(float) + 64];
    size_t length = read_file(path, content, sizeof content);
    char *end = NULL;
    picture seen = {.width = strtoul(content + strlen("PF"), &end, 10)};
    seen.height = strtoul(end, NULL, 10);
    for (size_t i = 0; i < seen.width * seen.height; i++) {
        size_t from_end = (i / seen.width + 1) * seen.width - i % seen.width; // the file starts with the bottom row
        memcpy(&seen.values[i], content + length - (3 * from_end - 1) * sizeof(float), sizeof(float));
    }
    return seen;
}

TEST(the_eye_is_above_the_ground_and_follows_its_keyframes) {
    write_text("high.asc", "ncols 2\nnrows 2\nxllcorner 500000\nyllcorner 5000000\ncellsize 2000\n900 900\n900 900\n");
    write_text("climb.yaml", "terrain: {file: high.asc}\n"
                             "camera:\n  look: [0, -90]\n  fov: 1\n  keyframes:\n"
                             "    - {time_s: 0, eye: [0, 100, 0]}\n    - {time_s: 2, eye: [0, 500, 0]}\n");
    (void)program_output("render climb.yaml " CLOUDLESS
                         "--layer depth --size 4x4 --for 2s --fps 2 --frames 1:2 -o %s%n%03d.pfm");
    assert_near(read_pfm("%s%n001.pfm").values[5], 200, 3);
    assert_near(read_pfm("%s%n002.pfm").values[5], 300, 3);
    assert_int_equal(files_in_folder(), 4);
}

TEST(a_range_of_frames_equals_those_of_the_whole) {
#define DAWN "render " CLOUDLESS "--time 2026-06-21T05:00 --set clock.scale=3600 --size 8x8 --for 1s --fps 2 "
    (void)program_output(DAWN "-o whole%d.pfm");
    (void)program_output(DAWN "--frames 1:1 -o part%d.pfm");
    picture whole = read_pfm("whole1.pfm");
    picture part = read_pfm("part1.pfm");
    assert_memory_equal(whole.values, part.values, sizeof whole.values);
    assert_true(whole.values[0] > 1.05f * read_pfm("whole0.pfm").values[0]);
}

TEST(a_panorama_has_the_equinox_morning_sun_in_the_east) {
    (void)program_output("render " CLOUDLESS
                         "--at 0,0 --time 2026-03-20T09:07Z --panorama --size 60x30 --passes 1 -o sky.pfm");
    picture sky = read_pfm("sky.pfm");
    size_t brightest = 0;
    for (size_t i = 0; i < sky.width * sky.height; i++) {
        brightest = sky.values[i] > sky.values[brightest] ? i : brightest;
    }
    size_t row = brightest / sky.width;
    assert_near(6 * ((double)(brightest % sky.width) + 0.5) - 180, 90, 6);
    assert_near(90 - 6 * ((double)row + 0.5), 45, 6);
}

TEST(a_reported_cloud_base_is_above_the_station) {
    write_text("reports.txt", "nonsense\nKDEN 011253Z 00000KT 10SM OVC005 10/09 A3000\n");
    write_text("climb.yaml", "place: {elevation_m: 1650}\n"
                             "camera:\n  look: [0, -90]\n  keyframes:\n"
                             "    - {time_s: 0, eye: [0, 100, 0]}\n    - {time_s: 1, eye: [0, 400, 0]}\n");
    (void)program_output("render climb.yaml --weather reports.txt --quality low --layer cloud_opacity --size 8x8 "
                         "--for 2s --fps 1 -o down%d.pfm");
    assert_near(read_pfm("down0.pfm").values[27], 0, 0.01);
    assert_near(read_pfm("down1.pfm").values[27], 1, 0.2);
}

TEST(a_real_time_picture_is_written_as_png) {
    (void)program_output("render " CLOUDLESS "--realtime --size=17x9 --output=view.png");
    char content[2048];
    (void)read_file("view.png", content, sizeof content);
    assert_memory_equal(content + 12, "IHDR\0\0\0\x11\0\0\0\x09", 12);
}

TEST(bench_times_the_frames_that_were_asked) {
    const char *json = program_output("bench " CLOUDLESS "--size 16x8 --count 3 --json");
    assert_near(number_after(json, "\"frames\": "), 3, 0);
    assert_true(number_after(json, "\"gpu_memory_mb\": ") > 0);
    assert_true(number_after(json, "\"total\": {\"median_ms\": ") > 0);
    assert_holds(json, "\"group\": \"atmosphere\", \"raster\": false, \"commands\": ");
    assert_true(number_after(json, "\"total_without_land\": {\"median_ms\": ") <
                number_after(json, "\"total\": {\"median_ms\": "));
}

TEST(bench_compares_a_frame_with_the_reference) {
    const double psnr_db = number_after(
        program_output("bench " CLOUDLESS "--size 16x8 --count 8 --pair pair.png --json"), "\"psnr_db\": ");
    assert_true(psnr_db > 20 && psnr_db < 100);
}

TEST(bench_times_the_waters_kernels_on_the_gpu) {
    const char *json =
        program_output("bench " CLOUDLESS "--size 16x8 --count 16 --json --sim gpu --flood --terrain flat "
                       "--set terrain.resolution=16 --set terrain.extent_m=64");
    assert_true(number_after(json, "\"water_step_ms\": ") > 0);
}

TEST(and_those_of_the_sand) {
    const char *json = program_output("bench " CLOUDLESS "--size 16x8 --count 4 --json --sim gpu --sandstorm --terrain "
                                      "flat --set terrain.resolution=16");
    assert_true(number_after(json, "\"sand_step_ms\": ") > 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        PROGRAM_TEST(the_eye_is_above_the_ground_and_follows_its_keyframes),
        PROGRAM_TEST(a_range_of_frames_equals_those_of_the_whole),
        PROGRAM_TEST(a_panorama_has_the_equinox_morning_sun_in_the_east),
        PROGRAM_TEST(a_reported_cloud_base_is_above_the_station),
        PROGRAM_TEST(a_real_time_picture_is_written_as_png),
        PROGRAM_TEST(bench_times_the_frames_that_were_asked),
        PROGRAM_TEST(bench_compares_a_frame_with_the_reference),
        PROGRAM_TEST(bench_times_the_waters_kernels_on_the_gpu),
        PROGRAM_TEST(and_those_of_the_sand),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
