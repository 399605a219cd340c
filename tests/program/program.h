// Runs the welkin program as a user would, in an empty folder of the test's own.
#ifndef TESTS_PROGRAM_H
#define TESTS_PROGRAM_H

#include "check.h"

int program_enter_folder(void **state);
int program_leave_folder(void **state);

#define PROGRAM_TEST(name) cmocka_unit_test_setup_teardown(name, program_enter_folder, program_leave_folder)

#define PROGRAM_TEXT_BYTES 65536

// Lasts until the next run.
typedef struct outcome {
    int code;
    char out[PROGRAM_TEXT_BYTES], err[PROGRAM_TEXT_BYTES];
} outcome;

const outcome *shell_run(const char *lines);

// `line` is what follows "welkin" in a shell.
const outcome *program_run(const char *line);

// Asserts success, with no message or progress bar, and returns the standard output.
const char *program_output(const char *line);

// Asserts this exit code, one line that holds `naming`, no output and no new file. There is no Vulkan driver, so a
// mistake that is found only after the device is opened is not named.
void assert_program_refuses(const char *line, int code, const char *naming);

void assert_holds(const char *text, const char *part);

// The number after the first `label` in a text.
double number_after(const char *text, const char *label);

void write_text(const char *path, const char *text);

// Returns the length, which must be less than `capacity`; a zero follows the content.
size_t read_file(const char *path, char *content, size_t capacity);

size_t files_in_folder(void);

#endif
