// Each filter works along rows and writes columns, so that two passes do both axes.
#include "render/textures/plane.h"

#include "base/maths.h"

enum {
    OVERLAP = TEXTURE_SIDE / 8,
    KEPT = TEXTURE_SIDE - OVERLAP,
};

float wlk_plane_mean(const plane values) {
    double sum = 0;
    for (size_t i = 0; i < PLANE_TEXELS; i++) {
        sum += (double)values[i];
    }
    return (float)(sum / PLANE_TEXELS);
}

static int within_row(int x, bool wraps) {
    const int wrapped = x & (TEXTURE_SIDE - 1);
    return wraps || x == wrapped ? wrapped : TEXTURE_SIDE - 1 - wrapped;
}

static void box_rows(const plane from, plane to, int radius, bool wraps) {
    for (int y = 0; y < TEXTURE_SIDE; y++) {
        const float *row = from + plane_index(0, y);
        double sum = 0;
        for (int x = -radius; x < radius; x++) {
            sum += (double)row[within_row(x, wraps)];
        }
        for (int x = 0; x < TEXTURE_SIDE; x++) {
            sum += (double)row[within_row(x + radius, wraps)];
            to[plane_index(y, x)] = (float)(sum / (2 * radius + 1));
            sum -= (double)row[within_row(x - radius, wraps)];
        }
    }
}

void wlk_plane_blur(plane values, plane scratch, int radius, bool wraps) {
    for (int pass = 0; pass < 2; pass++) {
        box_rows(values, scratch, radius, wraps);
        box_rows(scratch, values, radius, wraps);
    }
}

// A plain cross-fade would leave a band of low contrast.
static float overlaid(const float *row, int x, float mean) {
    if (x >= OVERLAP) {
        return row[x];
    }
    const float share = wlk_smoothstepf(0, OVERLAP, (float)x);
    const float mixed = wlk_lerpf(row[x + KEPT], row[x], share);
    return mean + (mixed - mean) / sqrtf(share * share + (1 - share) * (1 - share));
}

static void tile_rows(const plane from, plane to, float mean) {
    for (int y = 0; y < TEXTURE_SIDE; y++) {
        const float *row = from + plane_index(0, y);
        for (int x = 0; x < TEXTURE_SIDE; x++) {
            const int first = x * KEPT / TEXTURE_SIDE;
            const float share = (float)(x * KEPT % TEXTURE_SIDE) / TEXTURE_SIDE;
            to[plane_index(y, x)] =
                wlk_lerpf(overlaid(row, first, mean), overlaid(row, (first + 1) % KEPT, mean), share);
        }
    }
}

void wlk_plane_make_tile(plane values, plane scratch) {
    const float mean = wlk_plane_mean(values);
    tile_rows(values, scratch, mean);
    tile_rows(scratch, values, mean);
}
