#include "run.h"

#include <stdio.h>
#include <stdlib.h>

static const char USAGE[] = "the arguments are [PICTURE.ppm [FRAMES [WIDTH HEIGHT]]], with numbers from 1 to 16384";

void require(bool condition, const char *complaint) {
    if (!condition) {
        (void)fprintf(stderr, "%s\n", complaint);
        exit(EXIT_FAILURE);
    }
}

static uint32_t read_number(const char *text) {
    char *end = NULL;
    const unsigned long number = strtoul(text, &end, 10);
    require(*end == '\0' && number >= 1 && number <= 16384, USAGE);
    return (uint32_t)number;
}

run_options read_options(int count, char **arguments) {
    require((count <= 3 || count == 5) && (count < 2 || arguments[1][0] != '-'), USAGE);
    return (run_options){.picture = count > 1 ? arguments[1] : NULL,
                         .frames = count > 2 ? read_number(arguments[2]) : 32,
                         .width = count > 4 ? read_number(arguments[3]) : 960,
                         .height = count > 4 ? read_number(arguments[4]) : 540};
}

void write_picture(const char *path, const uint8_t *rgba, uint32_t width, uint32_t height, bool bottom_row_first) {
    FILE *file = fopen(path, "wb");
    bool written = file && fprintf(file, "P6\n%u %u\n255\n", (unsigned)width, (unsigned)height) > 0;
    for (size_t y = 0; y < height && written; y++) {
        const uint8_t *row = rgba + (bottom_row_first ? height - 1 - y : y) * width * 4;
        for (size_t x = 0; x < width && written; x++) {
            written = fwrite(row + 4 * x, 3, 1, file) == 1;
        }
    }
    if (!file || fclose(file) != 0 || !written) {
        perror(path);
        exit(EXIT_FAILURE);
    }
}
