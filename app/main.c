// The welkin program: chooses a command, and turns its status into one line and an exit code.
#include "cli/complete.h"
#include "cli/console.h"
#include "cli/help.h"
#include "cli/nearest.h"
#include <signal.h>
#include <stdio.h>
#include <string.h>

enum {
    EXIT_DONE = 0,
    EXIT_FAILED = 1,
    EXIT_BAD_USAGE = 2,
};

static const command *const commands[] = {
    &view_command,  &render_command, &simulate_command, &forecast_command, &almanac_command, &inspect_command,
    &erode_command, &bench_command,  &settings_command, &doctor_command,   &manual_command,  &completion_command,
};

const command *command_at(size_t index) {
    return index < COUNT_OF(commands) ? commands[index] : NULL;
}

// Returns null, with a message, if there is none of that name.
static const command *find_command(const char *name) {
    nearest search = nearest_to(name);
    for (size_t i = 0; i < COUNT_OF(commands); i++) {
        if (strcmp(name, commands[i]->name) == 0) {
            return commands[i];
        }
        nearest_offer(&search, commands[i]->name);
    }
    nearest_offer(&search, "--help");
    nearest_offer(&search, "--version");
    (void)wlk_fail(WLK_NOT_FOUND, "there is no command '%s'; the nearest is %s", name, search.best);
    return NULL;
}

static bool asks_for_help(const char *const *words, int count) {
    for (int i = 0; i < count && strcmp(words[i], "--") != 0; i++) {
        if (strcmp(words[i], "--help") == 0 || strcmp(words[i], "-h") == 0) {
            return true;
        }
    }
    return false;
}

static int run_command(const command *chosen, const char *const *words, int count) {
    arguments args;
    wlk_status status = arguments_parse(words, count, chosen->groups, &args);
    if (status == WLK_OK && chosen->required_operand && !args.operand) {
        status = wlk_fail(WLK_INVALID, "%s is missing", chosen->required_operand);
    }
    if (status != WLK_OK) {
        (void)wlk_fail(status, "%s (see 'welkin %s --help')", wlk_error_message(), chosen->name);
        return EXIT_BAD_USAGE;
    }
    return chosen->run(&args) == WLK_OK ? EXIT_DONE : EXIT_FAILED;
}

static int run(const char *const *words, int count) {
    if (count <= 0) {
        (void)wlk_fail(WLK_INVALID, "a command is missing (see 'welkin --help')");
        return EXIT_BAD_USAGE;
    }
    if (strcmp(words[0], "--version") == 0) {
        printf("welkin %s\n", wlk_version());
        return EXIT_DONE;
    }
    if (strcmp(words[0], "--complete") == 0) {
        complete_words(words + 1, count - 1);
        return EXIT_DONE;
    }
    bool help_first = strcmp(words[0], "help") == 0 || asks_for_help(words, 1);
    if (help_first && count == 1) {
        help_program();
        return EXIT_DONE;
    }
    const command *chosen = find_command(words[help_first ? 1 : 0]);
    if (!chosen) {
        return EXIT_BAD_USAGE;
    }
    if (help_first || asks_for_help(words, count)) {
        help_command(chosen);
        return EXIT_DONE;
    }
    return run_command(chosen, words + 1, count - 1);
}

int main(int argc, char **argv) {
    // A closed pipe, or a file past the user's limit, then only fails its own write, and costs no other file.
    (void)signal(SIGPIPE, SIG_IGN);
    (void)signal(SIGXFSZ, SIG_IGN);
    int code = run((const char *const *)argv + 1, argc - 1);
    if (code == EXIT_DONE && console_finish_output() != WLK_OK) {
        code = EXIT_FAILED;
    }
    if (code != EXIT_DONE) {
        console_error(wlk_error_message());
    }
    return code;
}
