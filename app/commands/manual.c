// welkin manual: the man page, from the tables of commands and options.
#include "commands/command.h"
#include <stdio.h>

// Keeps what roff would turn into typography as it must be typed.
static void print_plain(const char *text) {
    for (const char *at = text; *at; at++) {
        const char *escape = *at == '-'    ? "\\-"
                             : *at == '\'' ? "\\(aq"
                             : *at == '~'  ? "\\(ti"
                             : *at == '\\' ? "\\e"
                                           : NULL;
        printf("%.*s", escape ? -1 : 1, escape ? escape : at);
    }
}

static void print_between(const char *before, const char *text, const char *after) {
    printf("%s", before);
    print_plain(text);
    printf("%s", after);
}

static void print_synopsis(const command *which) {
    printf(".br\n\\fBwelkin %s\\fR", which->name);
    print_between(*which->usage ? " " : "", which->usage, which->groups ? " [OPTION...]\n" : "\n");
}

static void print_option(const option *row) {
    printf(".TP\n");
    if (row->alias) {
        print_between("\\fB", row->alias, "\\fR, ");
    }
    print_between("\\fB", row->name, "\\fR");
    if (row->value) {
        print_between(" \\fI", row->value, "\\fR");
    }
    print_between("\n\\&", row->help, ".\n");
}

static uint32_t shared_groups(void) {
    uint32_t seen = 0;
    uint32_t shared = 0;
    for (size_t i = 0; command_at(i); i++) {
        shared |= seen & command_at(i)->groups;
        seen |= command_at(i)->groups;
    }
    return shared;
}

static void print_command(const command *which) {
    printf(".SS %s\n", which->name);
    print_between("\\&", which->summary, ".\n");
    for (option_id id = OPTION_NONE + 1; id < OPTION_IDS; id++) {
        if ((option_at(id)->group & which->groups) && !(option_at(id)->group & shared_groups())) {
            print_option(option_at(id));
        }
    }
    printf(".PP\nExamples:\n.RS 2\n");
    for (size_t i = 0; i < MOST_EXAMPLES && which->examples[i]; i++) {
        printf(".HP 2\nwelkin %s", which->name);
        print_between(*which->examples[i] ? " " : "", which->examples[i], "\n");
    }
    printf(".RE\n");
}

static void print_shared_option(const option *row) {
    print_option(row);
    const char *joint = ".br\nIn ";
    for (size_t i = 0; command_at(i); i++) {
        if (row->group & command_at(i)->groups) {
            printf("%s\\fB%s\\fR", joint, command_at(i)->name);
            joint = ", ";
        }
    }
    printf(".\n");
}

static wlk_status run(const arguments *args) {
    if (args->operand) {
        return wlk_fail(WLK_INVALID, "there is one page for all; for '%s', try 'welkin help %s'", args->operand,
                        args->operand);
    }
    printf(".TH WELKIN 1 \"\" \"Welkin %s\" \"User Commands\"\n.nh\n.ad l\n"
           ".SH NAME\nwelkin \\- draws a real place under its real weather\n.SH SYNOPSIS\n",
           wlk_version());
    for (size_t i = 0; command_at(i); i++) {
        print_synopsis(command_at(i));
    }
    printf(".SH DESCRIPTION\n"
           "A world is built from the scene, which is a YAML file, then from the options, and last from each "
           "\\fB\\-\\-set\\fR.\n"
           "\\fBwelkin settings\\fR lists the keys of both.\n"
           "A duration is written 90s, 15m, 6h or 365d.\nDefaults are in brackets.\n"
           "Results go to standard output, and messages to standard error.\n.SH COMMANDS\n");
    for (size_t i = 0; command_at(i); i++) {
        print_command(command_at(i));
    }
    printf(".SH SHARED OPTIONS\n");
    for (option_id id = OPTION_NONE + 1; id < OPTION_IDS; id++) {
        if (option_at(id)->group & shared_groups()) {
            print_shared_option(option_at(id));
        }
    }
    printf(".SH EXIT STATUS\n0 for success, 1 for bad input or a failure, and 2 for bad usage.\n"
           ".SH ENVIRONMENT\n.TP\n.B WELKIN_VALIDATE\nWith 1, the graphics driver checks every call.\n"
           ".TP\n.B PATH\nWhere ffmpeg is found, for a video.\n.SH SEE ALSO\n.BR ffmpeg (1),\n.BR parallel (1)\n");
    return WLK_OK;
}

const command manual_command = {
    .name = "manual",
    .usage = "",
    .summary = "Prints the man page, as roff",
    .examples = {"| man -l -"},
    .run = run,
};
