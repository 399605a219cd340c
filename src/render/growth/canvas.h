// A picture of the atlas while it is painted.
#ifndef WLK_RENDER_GROWTH_CANVAS_H
#define WLK_RENDER_GROWTH_CANVAS_H

#include "render/growth/layout.h"

#include <stdbool.h>

typedef struct daub {
    vec3 ink; // multiplied by the cover
    float cover;
    float nearness;
} daub;

typedef struct canvas {
    daub *daubs;
    int width, height; // powers of two; what passes an edge comes in at the other
    uint32_t draws;    // of random numbers
} canvas;

static const float FULL_TURN = 6.2831853f;

float wlk_canvas_random(canvas *sheet, float low, float high);

// A line with round ends, in texels. It is hidden by what has a greater z.
void wlk_canvas_stroke(canvas *sheet, vec3 from, vec3 to, float radius, vec3 ink);

// Each fills an empty canvas, as layout.h describes.
void wlk_paint_strip(canvas *sheet, int strip);
void wlk_paint_thatch(canvas *sheet);
void wlk_paint_soil(canvas *sheet);
void wlk_paint_crown(canvas *sheet, int crown, int view);

#endif
