// Hands the survey's maps to the GPU, as half floats with mip levels.
#include "render/ground/survey.h"

#include "base/dialect.h"
#include "render/ground/ground_blocks.h"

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

// Averages the `count` runs of `values` floats in a line, `stride` apart, into half as many, in place. An odd count
// shares runs out.
static inline void halve_line(float *line, uint32_t count, size_t stride, size_t values) {
    const uint32_t fewer = halved(count);
    for (uint32_t to = 0; to < fewer && count > 1; to++) {
        const float *from = line + 2 * stride * to;
        const bool odd = count % 2;
        const float first = odd ? (float)(fewer - to) / (float)count : 0.5f;
        const float third = odd ? (float)(to + 1) / (float)count : 0;
        for (size_t channel = 0; channel < values; channel++) {
            line[to * stride + channel] = first * from[channel] + (1 - first - third) * from[stride + channel] +
                                          (odd ? third * from[2 * stride + channel] : 0);
        }
    }
}

// One mip level of a map, which shrinks in place toward the first row and column.
typedef struct level_job {
    float *texels;
    uint16_t *packed;
    size_t pitch;
    uint32_t width, height;
} level_job;

static void pack_and_halve_rows(void *context, uint32_t first, uint32_t end) {
    const level_job job = *(const level_job *)context;
    const size_t row_values = (size_t)CHANNELS * job.width;
    for (uint32_t row = first; row < end; row++) {
        for (size_t value = 0; value < row_values; value++) {
            job.packed[row * row_values + value] = to_half(job.texels[row * job.pitch + value]);
        }
        halve_line(job.texels + row * job.pitch, job.width, CHANNELS, CHANNELS);
    }
}

static void halve_columns(void *context, uint32_t first, uint32_t end) {
    const level_job *job = context;
    halve_line(job->texels + (size_t)CHANNELS * first, job->height, job->pitch, (size_t)CHANNELS * (end - first));
}

gpu_image_desc wlk_survey_map_desc(const char *name, const height_grid *grid) {
    gpu_image_desc desc = {.name = name,
                           .format = GPU_RGBA16F,
                           .width = grid->width < SURVEY_SIDE ? grid->width : SURVEY_SIDE,
                           .height = grid->height < SURVEY_SIDE ? grid->height : SURVEY_SIDE,
                           .usage = GPU_STORAGE};
    desc.levels = gpu_full_levels(&desc);
    return desc;
}

static void upload(const survey *maps, gpu_scope *scope, const char *name, void *texels) {
    const height_grid *grid = &maps->grid;
    const gpu_image_desc desc = wlk_survey_map_desc(name, grid);
    gpu_image *image = wlk_gpu_image(scope, &desc);
    // With `scratch`, `field` has room for four halves a cell.
    level_job job = {texels, (uint16_t *)maps->field, (size_t)CHANNELS * grid->width, grid->width, grid->height};
    for (uint32_t level = 0; level < desc.levels; level++) {
        wlk_parallel_for(maps->executor, pack_and_halve_rows, &job, job.height);
        wlk_gpu_upload_image(image, level, job.packed);
        job.width = halved(job.width);
        wlk_parallel_for(maps->executor, halve_columns, &job, job.width);
        job.height = halved(job.height);
    }
}

void wlk_survey_upload(survey *maps, gpu_scope *scope) {
    upload(maps, scope, "ground_relief", maps->relief);
    upload(maps, scope, "ground_form", maps->form);
    upload(maps, scope, "ground_cover", maps->cover);
}
