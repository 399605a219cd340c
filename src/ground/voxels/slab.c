// Tops that are nearly level with one another bear one sheet of snow, whose surface is their blurred height and depth.
// Where a sheet ends, at a wall's edge or a tunnel's mouth, it is rounded off and overhangs a little.
#include "ground/voxels/slab.h"

#include "base/dialect.h"

#include <float.h>

#define JOINED_SLOPE 1.5f // tops are of one sheet up to this slope between them,
#define PARTED_SLOPE 2.2f // and of two from this
#define THINNEST 0.02f
#define WIDEST_ROUNDING 1.75f
#define WIDEST_OVERHANG 0.4f
#define BEDDING 0.25f // how far a sheet's rim reaches below its tops
#define UNDERCUT 1.5f // the slope at which its underside rises toward the rim

enum {
    WINDOW = SLAB_SIDE * SLAB_SIDE
};

// Binomial, in 64ths.
static const float WEIGHTS[WINDOW] = {1, 3, 3, 1, 3, 9, 9, 3, 3, 9, 9, 3, 1, 3, 3, 1};
static const int NEAREST[4] = {5, 6, 9, 10};
static const float NEAREST_WEIGHT = 9, ALL_WEIGHTS = 64;

// The ground runs on beyond its volume.
static shown_column shown_at(const voxel_volume *volume, int32_t x, int32_t z) {
    const volume_form *form = &volume->form;
    return volume->view.runs_on || has_column(form, x, z) ? volume->view.columns[nearest_column(form, x, z)]
                                                          : (shown_column){.top = NO_TOP};
}

// Snow bridges a step between blocks once it is as deep.
static float kinship(const shown_column *window, int anchor, int other, bool is_blocks) {
    const float rise = magnitude(window[other].top - window[anchor].top);
    if (window[other].top == NO_TOP || rise <= 0.5f) {
        return window[other].top == NO_TOP ? 0.0f : 1.0f;
    }
    if (is_blocks) {
        return rise <= window[anchor].snow ? 1.0f : 0.0f;
    }
    const int east = other % SLAB_SIDE - anchor % SLAB_SIDE;
    const int south = other / SLAB_SIDE - anchor / SLAB_SIDE;
    return 1 - wlk_smoothstepf(JOINED_SLOPE, PARTED_SLOPE, rise / sqrtf((float)(east * east + south * south)));
}

// Inverts the share of the weights that lie within a straight edge.
static float edge_of(float covered) {
    const float distance = 2 * (1 - sqrtf(most(1 - magnitude(2 * covered - 1), 0)));
    return covered > 0.5f ? -distance : distance;
}

// Returns whether every column is wholly of it.
static bool find_sheet(const shown_column *window, int anchor, bool is_blocks, snow_sheet *sheet) {
    float weight = 0;
    float covered = 0;
    float top = 0;
    float depth = 0;
    float near_weight = 0;
    float near_top = 0;
    for (int i = 0; i < WINDOW; i++) {
        const float rise = window[i].top - window[anchor].top;
        const float own = WEIGHTS[i] * kinship(window, anchor, i, is_blocks);
        const float near = WEIGHTS[i] == NEAREST_WEIGHT ? own : 1e-3f * own;
        weight += own;
        covered += rise > 0 && !window[i].is_hollow ? WEIGHTS[i] : own; // it runs up to the foot of a wall
        top += own * rise;
        depth += own * window[i].snow;
        near_weight += near;
        near_top += near * rise;
    }
    depth /= weight;
    near_top /= near_weight;
    const float bed = window[anchor].top + near_top;
    const float smoothing = clamped(top / weight - near_top, -0.5f * depth, (SLAB_RISE - 1) * depth);
    const bool is_on_block = is_blocks && WEIGHTS[anchor] == NEAREST_WEIGHT; // the mesher rounds these enough
    *sheet = (snow_sheet){bed, bed + depth + smoothing, depth, is_on_block ? -2 : edge_of(covered / ALL_WEIGHTS)};
    return weight == ALL_WEIGHTS;
}

snow_slab wlk_slab_at(const voxel_volume *volume, int32_t x, int32_t z) {
    shown_column window[WINDOW];
    int highest = 0;
    float deepest = 0;
    for (int i = 0; i < WINDOW; i++) {
        window[i] = shown_at(volume, x + i % SLAB_SIDE - SLAB_SIDE / 2, z + i / SLAB_SIDE - SLAB_SIDE / 2);
        highest = window[i].top > window[highest].top ? i : highest;
        deepest = most(deepest, window[i].snow);
    }
    snow_slab slab = {.roof = (float)volume->form.height};
    for (int i = 0; i < 4; i++) {
        const float top = window[NEAREST[i]].top;
        slab.roof = least(slab.roof, top == NO_TOP ? -FLT_MAX : top);
    }
    bool is_whole = false;
    for (int i = 0; i < MOST_SHEETS && deepest > 0 && !is_whole; i++) {
        const int anchor = i < 4 ? NEAREST[i] : highest;
        if (window[anchor].top != NO_TOP) {
            is_whole = find_sheet(window, anchor, volume->form.is_blocks, &slab.sheets[slab.count]);
            slab.count += slab.sheets[slab.count].depth > THINNEST;
        }
    }
    return slab;
}

// To the sheet's surface and its rounded rim, as if it had no underside.
static float outer_distance(const snow_sheet *sheet, float y) {
    const float radius = least(sheet->depth, WIDEST_ROUNDING);
    const float out = sheet->edge - WIDEST_OVERHANG * least(sheet->depth, 1) + radius;
    const float up = y - sheet->surface + radius;
    return (out > 0 && up > 0 ? sqrtf(out * out + up * up) : most(out, up)) - radius;
}

// A solid corner just under a top takes the snow's distance too, or a mesher would misplace a thin sheet's surface.
// That changes no sign, and no corner beside a wall's face or a tunnel's ceiling.
wlk_voxel_sample wlk_slab_sample(const snow_slab *slab, float y, float host, float host_beneath) {
    const bool is_under_top = host <= 0 && host_beneath < host - 0.25f;
    wlk_voxel_sample sample = {host, 0};
    for (const snow_sheet *sheet = slab->sheets; sheet < slab->sheets + slab->count; sheet++) {
        if (y < sheet->bed - WLK_VOXEL_REACH || y >= sheet->surface + WLK_VOXEL_REACH ||
            (y < slab->roof && !is_under_top)) {
            continue;
        }
        const float outer = outer_distance(sheet, y);
        const float under = sheet->bed - BEDDING - y + UNDERCUT * sheet->edge;
        const float distance = is_under_top && sheet->edge < 0 ? outer : most(outer, under);
        sample.distance = least(sample.distance, distance);
        sample.snow = most(sample.snow, saturated((host - distance) / least(0.5f * sheet->depth, 0.25f)));
    }
    sample.distance = clamped(sample.distance, -WLK_VOXEL_REACH, WLK_VOXEL_REACH);
    return sample;
}
