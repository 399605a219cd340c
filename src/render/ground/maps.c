// Hands the survey's maps to the GPU, as half floats with mip levels.
#include "render/ground/survey.h"

#include "base/dialect.h"

enum {
    CHANNELS = 4
};

// Rounds to the nearest half float. What is too small for a normal one becomes zero, and what is too large the largest.
static uint16_t to_half(float value) {
    const uint32_t sign = (floatBitsToUint(value) >> 16) & 0x8000u;
    const float size = least(magnitude(value), 65504.0f);
    const uint32_t rebiased = floatBitsToUint(size) - (112u << 23);
    return (uint16_t)(sign | (size < 0x1p-14f ? 0 : (rebiased + 0x1000u) >> 13));
}

static uint32_t halved(uint32_t side) {
    return side > 1 ? side / 2 : 1;
}

// Averages the `count` texels of a line, `stride` apart, into half as many, in place. An odd count shares texels out.
static void halve_line(float *line, uint32_t count, size_t stride) {
    const uint32_t fewer = halved(count);
    for (uint32_t to = 0; to < fewer && count > 1; to++) {
        const float *from = line + 2 * stride * to;
        const bool odd = count % 2;
        const float first = odd ? (float)(fewer - to) / (float)count : 0.5f;
        const float third = odd ? (float)(to + 1) / (float)count : 0;
        for (size_t channel = 0; channel < CHANNELS; channel++) {
            line[to * stride + channel] = first * from[channel] + (1 - first - third) * from[stride + channel] +
                                          (odd ? third * from[2 * stride + channel] : 0);
        }
    }
}

static void upload(gpu_scope *scope, const char *name, const height_grid *grid, float *texels, uint16_t *packed) {
    gpu_image_desc desc = {.name = name, .format = GPU_RGBA16F, .width = grid->width, .height = grid->height};
    for (uint32_t side = grid->width | grid->height; side > 0; side /= 2) {
        desc.levels++;
    }
    gpu_image *image = wlk_gpu_image(scope, &desc);
    const size_t pitch = (size_t)CHANNELS * grid->width;
    for (uint32_t level = 0; level < desc.levels; level++) {
        const size_t row_values = (size_t)CHANNELS * desc.width;
        for (uint32_t row = 0; row < desc.height; row++) {
            for (size_t value = 0; value < row_values; value++) {
                packed[row * row_values + value] = to_half(texels[row * pitch + value]);
            }
            halve_line(texels + row * pitch, desc.width, CHANNELS);
        }
        wlk_gpu_upload_image(image, level, packed);
        desc.width = halved(desc.width);
        for (size_t column = 0; column < desc.width; column++) {
            halve_line(texels + CHANNELS * column, desc.height, pitch);
        }
        desc.height = halved(desc.height);
    }
}

void wlk_survey_upload(survey *maps, gpu_scope *scope) {
    uint16_t *packed = (uint16_t *)maps->prominence; // with `damp`, it has room for four halves a cell
    upload(scope, "ground_relief", &maps->grid, (float *)maps->relief, packed);
    upload(scope, "ground_form", &maps->grid, (float *)maps->form, packed);
    upload(scope, "ground_cover", &maps->grid, (float *)maps->cover, packed);
}
