// Help, and what the program says to mistakes.
#include "program.h"

typedef struct mistake {
    const char *line, *naming;
} mistake;

TEST(bad_usage_exits_with_2) {
    static const mistake mistakes[] = {
        {"", "command"},
        {"rendr", "nearest is render"},
        {"render", "-o FILE"},
        {"render -o", "needs a value"},
        {"render --weather --fov 20 -o out.png", "--weather needs a value"},
        {"render --wether fair -o out.png", "nearest is --weather"},
        {"render --json -o out.png", "another command"},
        {"render --panorama=yes -o out.png", "no value"},
        {"render --weather KSUN 142247Z 31009KT -o out.png", "quotes"},
        {"render --fps 10 -o out.png", "--for"},
        {"render --for 1s --frames 1:2 --realtime -o f%d.png", "--frames"},
        {"render --for 1s --shutter 0.5 --panorama -o f%d.png", "--panorama"},
        {"almanac --batch places.csv --at 1,2", "--at"},
        {"inspect", "FILE"},
        {"bench --cpu --sim gpu", "--sim"},
        {"forecast --for 1h --sim gpu", "another command"},
    };
    for (size_t i = 0; i < COUNT_OF(mistakes); i++) {
        assert_program_refuses(mistakes[i].line, 2, mistakes[i].naming);
    }
}

TEST(bad_input_is_named_before_a_device_is_opened) {
    static const mistake mistakes[] = {
        {"--at 95,0", "95"},
        {"--at 45", "LAT,LON"},
        {"--time 2026-02-30T12:00", "2026-02-30"},
        {"--seed many", "many"},
        {"--threads 0", "--threads"},
        {"--weather thunderstrom", "thunderstorm"},
        {"--weather missing.txt", "missing.txt"},
        {"--weather words.png", "words.png"},
        {"--terrain mountians", "mountains"},
        {"--terrain missing.tif", "missing.tif"},
        {"--terrain words.png", "words.png"},
        {"--set weather.cloud_cover", "KEY=VALUE"},
        {"--set weather.cloud_cover=nan", "cloud_cover"},
        {"--set weather.clod_cover=0.5", "weather.cloud_cover"},
        {"--eye 0,-1,0", "above the ground"},
        {"--eye 0,2,0,4", "X,H,Z"},
        {"--look 0,91", "pitch"},
        {"--fov 180", "--fov"},
        {"--size 0x0", "--size"},
        {"--size 900000x900000", "--size"},
        {"--size 64.5x64", "whole"},
        {"--quality hihg", "high"},
        {"--quality 'one\ntwo'", "one two"},
        {"--layer dept", "depth"},
        {"--backend vulcan", "vulkan"},
        {"--sim gpus", "gpu"},
        {"--passes 0", "--passes"},
        {"--for 10", "90s"},
        {"--for 1s", "f%04d.png"},
        {"--for 1e300d -o f%d.png", "frames"},
        {"--for 1s --frames 0:30 -o f%d.png", "29"},
        {"--for 1s --frames 5:4 -o f%d.png", "5:4"},
        {"--for 1s --shutter 2 -o f%d.png", "--shutter"},
        {"-o f%d-%d.png", "one number"},
        {"-o f%99999999999999999999d.png", "digits"},
        {"-o out.jpg", "out.jpg"},
        {"-o missing/out.png", "missing"},
        {"missing.yaml", "missing.yaml"},
        {"buried.yaml", "buried.yaml: the camera at 3 s: the eye's height"},
        {"report.txt", "give it with --weather"},
    };
    write_text("words.png", "not a picture");
    write_text("buried.yaml", "camera: {keyframes: [{time_s: 0}, {time_s: 3, eye: [0, -5, 0]}]}");
    write_text("report.txt", "EGLL 011220Z 24010KT 9999 OVC005 12/11 Q1003");
    for (size_t i = 0; i < COUNT_OF(mistakes); i++) {
        char line[256];
        (void)snprintf(line, sizeof line, "render -o out.png %s", mistakes[i].line);
        assert_program_refuses(line, 1, mistakes[i].naming);
    }
}

TEST(a_missing_vulkan_driver_is_named_and_spares_the_old_picture) {
    write_text("out.png", "old");
    assert_program_refuses("render -o out.png", 1, "Vulkan");
    char content[8];
    (void)read_file("out.png", content, sizeof content);
    assert_string_equal(content, "old");
}

TEST(the_doctor_finds_the_processor_and_the_device_exact) {
    const char *report = program_output("doctor --backend vulkan");
    assert_holds(report, "cpu scalar: exact");
    assert_holds(report, "breeze_sweep");
    assert_holds(report, "a whole wind field");
    assert_holds(report, "\nvulkan, ");
    assert_null(strstr(report, "NOT EXACT"));
    assert_program_refuses("simulate --for 1s --sim gpu", 1, "Vulkan");
}

TEST(output_that_cannot_be_written_is_a_failure) {
    assert_program_refuses("settings >&-", 1, "standard output");
    const outcome *done = shell_run("{ '" PROGRAM "' forecast --for 9999d; echo status $? >&2; } | head -n 1");
    assert_string_equal(done->err, "status 0\n"); // a reader that has seen enough is no failure
}

TEST(so_is_a_full_disk) {
    need_file("/dev/full");
    assert_int_equal(shell_run("for kind in svg asc tif png; do ln -s /dev/full full.$kind; done")->code, 0);
    write_text("empty.yaml", "");
    static const char *const printers[] = {"--version",
                                           "--help",
                                           "almanac",
                                           "manual",
                                           "inspect empty.yaml",
                                           "forecast --for 30d",
                                           "simulate --for 0s --skip"};
    static const char *const writers[] = {"--save /dev/full", "--plot full.svg", "--export height=full.asc",
                                          "--export height=full.tif", "--export height=full.png"};
    char line[256];
    for (size_t i = 0; i < COUNT_OF(printers); i++) {
        (void)snprintf(line, sizeof line, "%s >/dev/full", printers[i]);
        assert_program_refuses(line, 1, "standard output");
    }
    for (size_t i = 0; i < COUNT_OF(writers); i++) {
        (void)snprintf(line, sizeof line,
                       "simulate --for 1s --skip --terrain hills --set terrain.resolution=32 %s >/dev/null",
                       writers[i]);
        assert_program_refuses(line, 1, "full");
    }
}

TEST(endless_work_is_refused_at_once) {
    static const mistake mistakes[] = {
        {"simulate --for 1e308d", "not a duration"},
        {"simulate --for 1e9d --skip", "9999"},
        {"simulate --for 3700d", "10 years"},
        {"simulate --for 1h --set clock.scale=0.00001", "10 years"},
        {"simulate --for 1h --every 0.00001s --skip", "100000000 rows"},
        {"forecast --for 2000d --every 1s", "100000000 rows"},
        {"forecast --for 1h --every 0s", "microsecond"},
        {"forecast --for 1h --spin-up 1e9d", "spin"},
        {"render --for 4d -o f%d.png", "10000000 frames"},
        {"render --for 400d --fps 0.001 -o f%d.png", "366 days"},
        {"render --for 1s --fps 1e9 -o f%d.png", "1000"},
        {"bench --count 1e9", "100000"},
        {"erode in.asc -o out.asc --rain 1e9", "5000"},
    };
    for (size_t i = 0; i < COUNT_OF(mistakes); i++) {
        assert_program_refuses(mistakes[i].line, 1, mistakes[i].naming);
    }
}

TEST(every_command_has_help_with_examples) {
    static const char *const commands[] = {"render", "simulate", "forecast", "almanac", "inspect",   "erode",
                                           "bench",  "settings", "doctor",   "manual",  "completion"};
    for (size_t i = 0; i < COUNT_OF(commands); i++) {
        char text[64];
        assert_holds(program_output("--help"), commands[i]);
        (void)snprintf(text, sizeof text, "%s --help", commands[i]);
        const char *help = program_output(text);
        (void)snprintf(text, sizeof text, "Examples:\n  welkin %s", commands[i]);
        assert_holds(help, text);
    }
    assert_holds(program_output("help render"), "--eye X,H,Z");
}

TEST(the_version_is_the_librarys) {
    assert_holds(program_output("--version"), wlk_version());
}

int main(void) {
    const struct CMUnitTest tests[] = {
        PROGRAM_TEST(bad_usage_exits_with_2),
        PROGRAM_TEST(bad_input_is_named_before_a_device_is_opened),
        PROGRAM_TEST(a_missing_vulkan_driver_is_named_and_spares_the_old_picture),
        PROGRAM_TEST(the_doctor_finds_the_processor_and_the_device_exact),
        PROGRAM_TEST(output_that_cannot_be_written_is_a_failure),
        PROGRAM_TEST(so_is_a_full_disk),
        PROGRAM_TEST(endless_work_is_refused_at_once),
        PROGRAM_TEST(every_command_has_help_with_examples),
        PROGRAM_TEST(the_version_is_the_librarys),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
