// A host's command line, its way of giving up, and its picture file.
#ifndef EXAMPLES_RUN_H
#define EXAMPLES_RUN_H

#include <stdbool.h>
#include <stdint.h>

typedef struct run_options {
    const char *picture; // a PPM file for the last frame, or null
    uint32_t frames, width, height;
} run_options;

// Reads [PICTURE [FRAMES [WIDTH HEIGHT]]].
run_options read_options(int count, char **arguments);

// Unless the condition holds, prints the complaint and ends the program.
void require(bool condition, const char *complaint);

void write_picture(const char *path, const uint8_t *rgba, uint32_t width, uint32_t height, bool bottom_row_first);

#endif
