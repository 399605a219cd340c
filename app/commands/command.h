// The program's commands. Each is defined in the file of its name, and listed once in main.c.
#ifndef APP_COMMAND_H
#define APP_COMMAND_H

#include "cli/options.h"

#define MOST_EXAMPLES 5

typedef struct command {
    const char *name;
    const char *usage; // what follows the name
    const char *summary;
    const char *required_operand; // what the help calls it; null if it may be left out
    const char *choices;          // of the operand, between bars; null for a file
    uint32_t groups;              // of options
    const char *examples[MOST_EXAMPLES];
    wlk_status (*run)(const arguments *args);
} command;

extern const command view_command;
extern const command render_command;
extern const command simulate_command;
extern const command forecast_command;
extern const command almanac_command;
extern const command inspect_command;
extern const command erode_command;
extern const command bench_command;
extern const command settings_command;
extern const command doctor_command;
extern const command manual_command;
extern const command completion_command;

// Null past the last.
const command *command_at(size_t index);

#endif
