// Paths and names stay what the user wrote, whatever they hold.
#include "program.h"

#include <stdlib.h>

#define GRID "ncols 2\nnrows 2\nxllcorner 0\nyllcorner 0\ncellsize 10\n1 2\n3 4\n"

// Each is $N in the lines below.
static const char *const NAMES[] = {"-a Z\xC3\xBCrich 50%done %s 'b' \"c\" d:e=f,g <&>", "Oslo 2026 caf\xE9 my%20data"};

static void write_named(const char *name, const char *extension, const char *text) {
    char path[256];
    (void)snprintf(path, sizeof path, "%s%s", name, extension);
    write_text(path, text);
}

static void assert_runs_with(const char *name) {
    static const char *const runs[][2] = {
        {"inspect \"$N.csv\"", "\"record\""},
        {"almanac --batch \"$N.tsv\"", "2026-03-14T10:00:00Z,1.5,2,"},
        {"simulate \"$N.yaml\" --weather \"$N.csv\" --terrain \"$N.asc\" --for 1s --skip --columns temperature_c "
         "--save \"$N.wlk\" --plot \"$N.svg\" --export \"height=$N.tif\"",
         "\n-7.5\n"},
        {"forecast --load \"$N.wlk\" --for 0s --columns temperature_c", "\n-7.5\n"},
        {"erode \"$N.tif\" --for 1s -o \"$N.png\"", ""},
        {"inspect -- \"$N.png\"", "\"terrain\""},
    };
    assert_int_equal(setenv("N", name, 1), 0);
    write_named(name, ".csv", "time,temperature_c\n2026-03-14,-7.5\n");
    write_named(name, ".tsv", "utc\tlat_deg\tlon_deg\n14.03.2026 10:00\t1,5\t2\n");
    write_named(name, ".yaml", "storms.enabled: false\n");
    write_named(name, ".asc", GRID);
    for (size_t i = 0; i < COUNT_OF(runs); i++) {
        const outcome *done = program_run(runs[i][0]);
        if (done->code != 0) {
            fail_msg("welkin %s, with %s: %s", runs[i][0], name, done->err);
        }
        assert_holds(done->out, runs[i][1]);
    }
    assert_program_refuses("forecast --for 1h --climate \"$N.asc\"", 1, "is not a weather record");
    assert_program_refuses("render -o \"$N.png\"", 1, "Vulkan"); // and so not for its name
}

TEST(every_path_may_be_awkward) {
    for (size_t i = 0; i < COUNT_OF(NAMES); i++) {
        assert_runs_with(NAMES[i]);
    }
    assert_int_equal(files_in_folder(), 8 * COUNT_OF(NAMES));
    assert_holds(shell_run("grep -h '<title>' ./-a*.svg")->out, "&#39;b&#39; &#34;c&#34; d:e=f,g &#60;&#38;&#62;.csv<");
    assert_holds(shell_run("grep -h '<title>' Oslo*.svg")->out, "caf&#65533; my%20data.csv<");
}

TEST(after_two_dashes_no_word_is_an_option) {
    write_text("--help", GRID);
    assert_holds(program_output("inspect -- --help"), "\"terrain\"");
    assert_program_refuses("inspect -x", 2, "no option -x");
}

TEST(a_named_pipe_gets_the_whole_file) {
    (void)shell_run("mkfifo pipe; { sleep 0.2; cat pipe >copy.wlk; } & timeout 20 '" PROGRAM
                    "' forecast --for 0s --save pipe; wait");
    assert_holds(program_output("inspect copy.wlk"), "\"save\"");
}

TEST(a_spreadsheet_runs_no_name) {
    write_text("scene.yaml", "presets: [{name: -A1, temperature_c: -3}]\nweather.preset: -A1\n");
    assert_holds(program_output("forecast scene.yaml --for 0s --columns preset,temperature_c"), "\n\"'-A1\",-3\n");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        PROGRAM_TEST(every_path_may_be_awkward),
        PROGRAM_TEST(after_two_dashes_no_word_is_an_option),
        PROGRAM_TEST(a_named_pipe_gets_the_whole_file),
        PROGRAM_TEST(a_spreadsheet_runs_no_name),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
