#include "picture/pixels.h"

#include <math.h>

#define DEPTH_DECADES 6.0f
#define LEAST_MEAN_SQUARE 1e-10

// The sRGB transfer function and its inverse (IEC 61966-2-1).
static float srgb_from_linear(float linear) {
    return linear <= 0.0031308f ? 12.92f * linear : 1.055f * powf(linear, 1.0f / 2.4f) - 0.055f;
}

static float linear_from_srgb(float srgb) {
    return srgb <= 0.04045f ? srgb / 12.92f : powf((srgb + 0.055f) / 1.055f, 2.4f);
}

static float shade_of(float value, wlk_layer layer) {
    if (layer == WLK_LAYER_DEPTH) {
        return value > 0.0f ? 1.0f - log10f(value) / DEPTH_DECADES : 0.0f;
    }
    return layer ? value : srgb_from_linear(value);
}

void pixels_decode_in_place(float *pixels, size_t count) {
    float linear[UINT8_MAX + 1];
    for (int level = 0; level <= UINT8_MAX; level++) {
        linear[level] = linear_from_srgb((float)level / UINT8_MAX);
    }
    // From the end, so that no byte is overwritten before it is read.
    const uint8_t *bytes = (const uint8_t *)pixels;
    for (size_t i = count * PIXEL_CHANNELS; i-- > 0;) {
        pixels[i] = linear[bytes[i]];
    }
}

void pixels_encode(const float *values, size_t count, wlk_layer layer, uint8_t *bytes) {
    for (size_t i = 0; i < count * PIXEL_CHANNELS; i++) {
        bool alpha = i % PIXEL_CHANNELS == PIXEL_CHANNELS - 1;
        float shade = alpha ? 1.0f : fminf(fmaxf(shade_of(values[i], layer), 0.0f), 1.0f);
        bytes[i] = (uint8_t)lroundf(shade * UINT8_MAX);
    }
}

double pixels_psnr_db(const uint8_t *first, const uint8_t *second, size_t count) {
    double squares = 0;
    for (size_t i = 0; i < count * PIXEL_CHANNELS; i++) {
        const double error = i % PIXEL_CHANNELS == 3 ? 0 : (first[i] - second[i]) / 255.0;
        squares += error * error;
    }
    return -10 * log10(fmax(squares / (3 * (double)count), LEAST_MEAN_SQUARE));
}
