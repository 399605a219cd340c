// What the files of the water's pass share, with one another and with other passes.
#ifndef WLK_RENDER_WATER_WATER_H
#define WLK_RENDER_WATER_WATER_H

#include "ground/water/water.h"
#include "render/executor/shown.h"
#include "render/pass.h"
#include "render/water/blocks.h"

#define WATER_GROUP "water"
#define PREPARING "water ripples, light and scene"

// The images that show the water's grid. It starts as zeros.
typedef struct water_maps {
    gpu_pipeline *ease, *lie;
    shown_reader reader;
    int first_row, end_row; // those that are still on their way to the fields
    int next_row;
    int64_t seen_us, changed_us; // the motion times of the last frame, and of the last change
    int64_t swept_us, sweep_us;  // when the latest sweep over those rows began, and how long the one before it took
    bool is_last;                // that sweep is
    bool has_water;
} water_maps;

typedef struct water_ripples {
    gpu_pipeline *pipeline;
    gpu_image *tiles;
    struct water_breeze_block shown; // zeros, while the tiles are empty
} water_ripples;

void wlk_water_maps_create(water_maps *maps, gpu_scope *scope);
void wlk_water_maps_prepare(water_maps *maps, const render_frame *frame);

// Motion time, with the part of a tick that has passed: frames do not fall on ticks.
double wlk_ripples_time_s(const render_frame *frame);

void wlk_ripples_create(water_ripples *ripples, gpu_scope *scope);
void wlk_ripples_fit(water_ripples *ripples, const render_frame *frame);

// The first view of a frame that draws water does the work.
void wlk_ripples_update(water_ripples *ripples, const render_frame *frame);

// Sees that the image of distance.glsl exists, for the sky's stage and those after it, whether water was drawn or not.
void wlk_water_lend_images(const render_view *view);

// Binds an image's first four mip levels as `level_0` to `level_3`, from a dispatch's first binding on.
static inline void wlk_bind_levels(gpu_dispatch *dispatch, gpu_image *image) {
    static const char *const NAMES[] = {"level_0", "level_1", "level_2", "level_3"};
    for (uint32_t level = 0; level < 4; level++) {
        dispatch->bindings[level] = (gpu_binding){NAMES[level], .image = image, .level = level};
    }
}

#endif
