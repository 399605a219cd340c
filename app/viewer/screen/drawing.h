// Triangles to draw over the picture, in the form that Dear ImGui makes them.
#ifndef APP_VIEWER_SCREEN_DRAWING_H
#define APP_VIEWER_SCREEN_DRAWING_H

#include <stdint.h>

typedef struct screen_vertex {
    float x, y; // pixels from the top left
    float u, v;
    uint8_t color[4];
} screen_vertex;

typedef struct screen_batch {
    uint32_t corner_px[2], size_px[2]; // that it is clipped to, within the window
    uint32_t first_index, index_count, first_vertex;
} screen_batch;

typedef struct screen_drawing {
    const screen_vertex *vertices;
    const uint16_t *indices;
    const screen_batch *batches;
    uint32_t vertex_count, index_count, batch_count;
} screen_drawing;

// The one texture that they use: RGBA bytes.
typedef struct screen_atlas {
    const uint8_t *texels;
    uint32_t width, height;
} screen_atlas;

#endif
