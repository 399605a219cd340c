// Prints help from the tables of commands and options.
#ifndef APP_HELP_H
#define APP_HELP_H

#include "commands/command.h"

void help_program(void);
void help_command(const command *which);

#endif
