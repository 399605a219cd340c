// Portable float map: plain floats, from the bottom row up.
#include "io/picture/formats.h"

#include <string.h>

static bool is_little_endian(void) {
    const uint16_t one = 1;
    return *(const unsigned char *)&one == 1;
}

wlk_status wlk_io_write_pfm(FILE *file, const wlk_picture *picture, const wlk_allocator *allocator) {
    float(*row)[3] = wlk_allocate(allocator, picture->width, sizeof *row);
    if (!row) {
        return WLK_OUT_OF_MEMORY;
    }
    (void)fprintf(file, "PF\n%u %u\n%s\n", picture->width, picture->height, is_little_endian() ? "-1.0" : "1.0");
    for (uint32_t y = picture->height; y-- > 0;) {
        for (uint32_t x = 0; x < picture->width; x++) {
            memcpy(row[x], linear_pixel(picture, x, y), sizeof *row);
        }
        (void)fwrite(row, sizeof *row, picture->width, file);
    }
    wlk_release(allocator, row);
    return WLK_OK;
}
