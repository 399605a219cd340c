// Radiance RGBE (Ward 1991, "Real Pixels"), with run-length coded scan lines.
#include "io/picture/formats.h"

#include <math.h>

enum {
    EXPONENT_BIAS = 128,
    NARROWEST_CODED = 8, // the format stores narrower pictures flat
    SHORTEST_RUN = 4,
    LONGEST_RUN = 127,
    RUN_FLAG = 128,
};

static const float DARKEST = 1e-32F;
static const float BRIGHTEST = 1e38F;

typedef struct rgbe {
    unsigned char bytes[4];
} rgbe;

// Rounds to the nearest step, since most readers add no half step of their own.
static rgbe to_rgbe(const float *pixel) {
    float rgb[3];
    float largest = 0;
    for (int c = 0; c < 3; c++) {
        rgb[c] = fminf(fmaxf(pixel[c], 0), BRIGHTEST);
        largest = fmaxf(largest, rgb[c]);
    }
    rgbe coded = {{0}};
    if (largest >= DARKEST) {
        int exponent = 0;
        (void)frexpf(largest, &exponent);
        for (int c = 0; c < 3; c++) {
            coded.bytes[c] = (unsigned char)fminf(ldexpf(rgb[c], 8 - exponent) + 0.5F, 255);
        }
        coded.bytes[3] = (unsigned char)(exponent + EXPONENT_BIAS);
    }
    return coded;
}

static uint32_t run_length(const rgbe *row, uint32_t count, int channel) {
    uint32_t length = 1;
    while (length < count && length < LONGEST_RUN && row[length].bytes[channel] == row[0].bytes[channel]) {
        length++;
    }
    return length;
}

// Writes one run, or the bytes before the next, and returns how many pixels that covers.
static uint32_t write_packet(FILE *file, const rgbe *row, uint32_t count, int channel) {
    const uint32_t run = run_length(row, count, channel);
    if (run >= SHORTEST_RUN) {
        const unsigned char packet[] = {(unsigned char)(RUN_FLAG + run), row->bytes[channel]};
        (void)fwrite(packet, 1, sizeof packet, file);
        return run;
    }
    unsigned char packet[1 + LONGEST_RUN];
    uint32_t length = 0;
    while (length < count && length < LONGEST_RUN && run_length(row + length, count - length, channel) < SHORTEST_RUN) {
        packet[1 + length] = row[length].bytes[channel];
        length++;
    }
    packet[0] = (unsigned char)length;
    (void)fwrite(packet, 1, 1 + length, file);
    return length;
}

static void write_row(FILE *file, const rgbe *row, uint32_t width) {
    if (width < NARROWEST_CODED) {
        (void)fwrite(row, sizeof *row, width, file);
        return;
    }
    const unsigned char start[] = {2, 2, (unsigned char)(width >> 8), (unsigned char)width};
    (void)fwrite(start, 1, sizeof start, file);
    for (int channel = 0; channel < 4; channel++) {
        for (uint32_t x = 0; x < width;) {
            x += write_packet(file, row + x, width - x, channel);
        }
    }
}

wlk_status wlk_io_write_hdr(FILE *file, const wlk_picture *picture, const wlk_allocator *allocator) {
    rgbe *row = wlk_allocate(allocator, picture->width, sizeof *row);
    if (!row) {
        return WLK_OUT_OF_MEMORY;
    }
    (void)fprintf(file, "#?RADIANCE\nFORMAT=32-bit_rle_rgbe\n\n-Y %u +X %u\n", picture->height, picture->width);
    for (uint32_t y = 0; y < picture->height; y++) {
        for (uint32_t x = 0; x < picture->width; x++) {
            row[x] = to_rgbe(linear_pixel(picture, x, y));
        }
        write_row(file, row, picture->width);
    }
    wlk_release(allocator, row);
    return WLK_OK;
}
