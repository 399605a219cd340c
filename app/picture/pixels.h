// Converts between RGBA floats and RGBA bytes.
#ifndef APP_PIXELS_H
#define APP_PIXELS_H

#include <welkin/render.h>

#define PIXEL_CHANNELS 4u

// Turns the `count` sRGB byte pixels at the start of a buffer into the linear float pixels that fill it.
void pixels_decode_in_place(float *pixels, size_t count);

// Colour (layer 0) from 0 to 1 becomes sRGB. Depth is logarithmic, from white at 1 m to black at 1,000 km, with the
// sky black. Any other layer runs evenly from black at 0 to white at 1.
void pixels_encode(const float *values, size_t count, wlk_layer layer, uint8_t *bytes);

// The peak signal-to-noise ratio of two pictures of `count` byte pixels, without their alpha. Equal ones get 100.
double pixels_psnr_db(const uint8_t *first, const uint8_t *second, size_t count);

#endif
