// Opens the files that a scene or a mesh names, within bounds. Messages leave the path to the caller.
#ifndef APP_PROPS_INPUTS_H
#define APP_PROPS_INPUTS_H

#include <stdio.h>
#include <welkin/base.h>

// An ordinary file: a pipe or a device might never end.
wlk_status input_open(const char *path, FILE **file, size_t *bytes);

typedef struct decoded_image {
    uint8_t *texels; // for free()
    int width, height, channels;
} decoded_image;

// A PNG or a JPEG, with so many channels, or for 0 with its own.
wlk_status image_decode(const void *bytes, size_t count, int channels, decoded_image *image);
wlk_status image_read(const char *path, int channels, decoded_image *image);

#endif
