#include "cli/help.h"

#include "cli/console.h"
#include <stdio.h>
#include <string.h>

#define COMMAND_COLUMN 14
#define OPTION_COLUMN 26
#define LEAST_ROOM 30 // on a narrower terminal, wrapping would not help

// Prints from `column` on, after the `used` columns of a heading, and wraps to the terminal.
static void print_beside(int used, int column, const char *text) {
    const int room = console_columns() - column - 1;
    while (*text) {
        int length = (int)strlen(text);
        for (int end = room; room >= LEAST_ROOM && length > room && end > 0; end--) {
            length = text[end] == ' ' ? end : length;
        }
        printf("%*s%.*s\n", used < column ? column - used : 1, "", length, text);
        text += length + (text[length] == ' ');
        used = 0;
    }
}

static void print_example(const command *which, const char *example) {
    printf("  welkin %s%s%s\n", which->name, *example ? " " : "", example);
}

void help_program(void) {
    printf("Welkin draws a real place under its real weather.\n\nUsage: welkin COMMAND [OPTION...]\n\nCommands:\n");
    for (size_t i = 0; command_at(i); i++) {
        print_beside(printf("  %s", command_at(i)->name), COMMAND_COLUMN, command_at(i)->summary);
    }
    printf("\n'welkin COMMAND --help' lists its options, and 'welkin --version' the version.\n");
    printf("\nExamples:\n");
    for (size_t i = 0; command_at(i); i++) {
        print_example(command_at(i), command_at(i)->examples[0]);
    }
}

static void print_option(const option *row) {
    const int used = printf("  %s%s%s %s", row->alias ? row->alias : "", row->alias ? ", " : "", row->name,
                            row->value ? row->value : "");
    print_beside(used, OPTION_COLUMN, row->help);
}

void help_command(const command *which) {
    printf("%s.\n\nUsage: welkin %s%s%s", which->summary, which->name, *which->usage ? " " : "", which->usage);
    printf("%s", which->groups ? " [OPTION...]\n\nOptions, with their defaults in brackets:\n" : "\n");
    for (option_id id = OPTION_NONE + 1; id < OPTION_IDS; id++) {
        if (option_at(id)->group & which->groups) {
            print_option(option_at(id));
        }
    }
    printf("\nExamples:\n");
    for (size_t i = 0; i < MOST_EXAMPLES && which->examples[i]; i++) {
        print_example(which, which->examples[i]);
    }
}
