// The man page, and what the shells complete. A test skips if its shell is not installed.
#include "program.h"

#define ON_PATH "PATH=$(dirname '" PROGRAM "'):$PATH; "

static void need_tool(const char *line) {
    if (shell_run(line)->code != 0) {
        skip();
    }
}

TEST(commands_options_choices_presets_and_settings_are_completed) {
    static const char *const cases[][2] = {
        {"ren", "render\tWrites"},
        {"help sim", "simulate\t"},
        {"render --pano", "--panorama\tThe whole sphere"},
        {"render --weather thu", "thunderstorm\n:files\n"},
        {"render --terrain=mo", "--terrain=mountains\n"},
        {"render --biome snowy_p", "snowy_plains\n"},
        {"render --set weather.cloud_co", "weather.cloud_cover=\tPins"},
        {"render --set terrain.file", "terrain.file=\n"},
        {"render --set=storms.enabled=f", "--set=storms.enabled=false\n"},
        {"render --set weather.climate=alp", "weather.climate=alpine\n"},
        {"simulate --columns time,snow_d", "time,snow_depth_m\n"},
        {"render -o ''", ":files\n"},
        {"render --panorama ''", ":files\n"},
        {"completion z", "zsh\n"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        char line[128];
        (void)snprintf(line, sizeof line, "--complete %s", cases[i][0]);
        assert_holds(program_output(line), cases[i][1]);
    }
    assert_string_equal(program_output("--complete simulate --pano"), "");
    assert_string_equal(program_output("--complete render --fov ''"), "");
    assert_string_equal(program_output("--complete nonsense ''"), "");
}

// The table of options lists them apart from the code that reads them. A setting that does not exist ends each run.
TEST(every_choice_that_is_completed_is_accepted) {
    const outcome *done =
        shell_run(ON_PATH "for option in --quality --layer --backend --sim; do\n"
                          "for choice in $(welkin --complete render $option ''); do\n"
                          "welkin render -o out.png $option $choice --set stop=1 2>&1 | grep -v stop\n"
                          "echo tried; done; done | uniq");
    assert_string_equal(done->out, "tried\n");
}

TEST(bash_completes_after_an_equals_sign) {
    write_text("try", "eval \"$(welkin completion bash)\"\n"
                      "for COMP_LINE in 'welkin rend' 'welkin render --set sky.halo=of' 'welkin bench --sim '; do\n"
                      "    COMP_POINT=${#COMP_LINE}; _welkin welkin; echo \"${COMPREPLY[*]}\"\n"
                      "done\n");
    assert_string_equal(shell_run(ON_PATH "bash try")->out, "render\noff\ncpu gpu\n");
}

TEST(zsh_is_told_which_words_are_unfinished) {
    need_tool("command -v zsh");
    write_text("try", "compdef() { :; }\n_describe() { print -r -- \"${whole%%:*}|${unfinished%%:*}\"; }\n"
                      "eval \"$(welkin completion zsh)\"\n"
                      "words=(welkin rend) CURRENT=2 PREFIX=rend; _welkin\n"
                      "words=(welkin render --set sky.hal) CURRENT=4 PREFIX=sky.hal; _welkin\n");
    assert_string_equal(shell_run(ON_PATH "zsh -f try")->out, "render|\n|sky.halo=\n");
}

TEST(fish_completes_choices_and_files) {
    need_tool("command -v fish");
    write_text(
        "try",
        "welkin completion fish | source\ncomplete -C 'welkin render --quality ul'\ncomplete -C 'welkin render tr'\n");
    const char *seen = shell_run(ON_PATH "fish --no-config try")->out;
    assert_holds(seen, "ultra\n");
    assert_holds(seen, "try");
}

TEST(the_man_page_is_sound_roff_and_has_all_that_the_help_has) {
    need_tool("echo | groff -man -z");
    const outcome *done = shell_run(
        ON_PATH "welkin manual | groff -man -ww -Tutf8 -P-cbou -rLL=400n >page\n"
                "for command in $(welkin --complete help '' | cut -f1); do\n"
                "welkin $command --help | grep -oE -e '--[a-z-]+' -e '^  welkin .*'; done |\n"
                "while read -r part; do grep -qF -e \"$part\" page && echo found || echo \"$part\"; done | uniq");
    assert_string_equal(done->err, "");
    assert_string_equal(done->out, "found\n");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        PROGRAM_TEST(commands_options_choices_presets_and_settings_are_completed),
        PROGRAM_TEST(every_choice_that_is_completed_is_accepted),
        PROGRAM_TEST(bash_completes_after_an_equals_sign),
        PROGRAM_TEST(zsh_is_told_which_words_are_unfinished),
        PROGRAM_TEST(fish_completes_choices_and_files),
        PROGRAM_TEST(the_man_page_is_sound_roff_and_has_all_that_the_help_has),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
