#include "cli/help.h"

#include <stdio.h>

#define HELP_COLUMN 26

void help_program(const command *const *commands, size_t count) {
    printf("Welkin draws a real place under its real weather.\n\nUsage: welkin COMMAND [OPTION...]\n\nCommands:\n");
    for (size_t i = 0; i < count; i++) {
        printf("  %-10s%s\n", commands[i]->name, commands[i]->summary);
    }
    printf("\n'welkin COMMAND --help' lists a command's options, and 'welkin --version' prints the version.\n");
    printf("\nExamples:\n");
    for (size_t i = 0; i < count; i++) {
        printf("  welkin %s %s\n", commands[i]->name, commands[i]->examples[0]);
    }
}

static void print_option(const option *row) {
    int width = printf("  %s%s%s %s", row->alias ? row->alias : "", row->alias ? ", " : "", row->name,
                       row->value ? row->value : "");
    printf("%*s%s\n", HELP_COLUMN - width, "", row->help);
}

void help_command(const command *which) {
    printf("%s.\n\nUsage: welkin %s %s [OPTION...]\n", which->summary, which->name, which->usage);
    printf("\nOptions, with their defaults in brackets:\n");
    for (option_id id = OPTION_NONE + 1; id < OPTION_IDS; id++) {
        if (option_at(id)->group & which->groups) {
            print_option(option_at(id));
        }
    }
    printf("\nExamples:\n");
    for (size_t i = 0; i < MOST_EXAMPLES && which->examples[i]; i++) {
        printf("  welkin %s %s\n", which->name, which->examples[i]);
    }
}
