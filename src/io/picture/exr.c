// OpenEXR, in full floats: the sun's disc is far brighter than a half can hold.
#include "io/picture/formats.h"

#include <stdlib.h>
#include <tinyexr.h>

enum {
    CHANNELS = 3
};

// The format keeps channels in the order of their names: B, G, R.
static void split_channels(const wlk_picture *picture, float *planes) {
    const size_t count = (size_t)picture->width * picture->height;
    const float *rgba = picture->rgba;
    for (size_t c = 0; c < CHANNELS; c++) {
        for (size_t i = 0; i < count; i++) {
            planes[c * count + i] = rgba[4 * i + (CHANNELS - 1 - c)];
        }
    }
}

static wlk_status encode(FILE *file, const wlk_picture *picture, float *planes) {
    const size_t count = (size_t)picture->width * picture->height;
    unsigned char *images[CHANNELS];
    for (size_t c = 0; c < CHANNELS; c++) {
        images[c] = (unsigned char *)(planes + c * count);
    }
    const EXRImage image = {
        .images = images, .width = (int)picture->width, .height = (int)picture->height, .num_channels = CHANNELS};
    EXRChannelInfo channels[CHANNELS] = {{.name = "B"}, {.name = "G"}, {.name = "R"}};
    int types[CHANNELS] = {TINYEXR_PIXELTYPE_FLOAT, TINYEXR_PIXELTYPE_FLOAT, TINYEXR_PIXELTYPE_FLOAT};
    const EXRHeader header = {.channels = channels,
                              .num_channels = CHANNELS,
                              .pixel_types = types,
                              .requested_pixel_types = types,
                              .compression_type = TINYEXR_COMPRESSIONTYPE_ZIP};

    unsigned char *bytes = NULL;
    const char *error = NULL;
    const size_t length = SaveEXRImageToMemory(&image, &header, &bytes, &error);
    if (!bytes) {
        wlk_fail(WLK_IO_ERROR, "cannot be encoded: %s", error ? error : "out of memory");
        FreeEXRErrorMessage(error);
        return WLK_IO_ERROR;
    }
    (void)fwrite(bytes, 1, length, file);
    free(bytes); // tinyexr's own memory
    return WLK_OK;
}

wlk_status wlk_io_write_exr(FILE *file, const wlk_picture *picture, const wlk_allocator *allocator) {
    float *planes = wlk_allocate(allocator, (size_t)picture->width * picture->height, CHANNELS * sizeof *planes);
    if (!planes) {
        return WLK_OUT_OF_MEMORY;
    }
    split_channels(picture, planes);
    const wlk_status status = encode(file, picture, planes);
    wlk_release(allocator, planes);
    return status;
}
