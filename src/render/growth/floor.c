// Paints thatch and soil from above. A texel is about 2 mm.
#include "render/growth/canvas.h"

#include "base/dialect.h"

#include <math.h>

static vec3 any_place(canvas *sheet) {
    const float x = wlk_canvas_random(sheet, 0, FLOOR_TEXELS);
    return (vec3){x, wlk_canvas_random(sheet, 0, FLOOR_TEXELS), 0};
}

// Its z is its height, as a share of the thatch's.
static void paint_lying_blade(canvas *sheet, vec3 at, float length, float top, float dead) {
    const int PIECES = 4;
    const float step = length / (float)PIECES;
    const float bend = wlk_canvas_random(sheet, -0.3f, 0.3f);
    const float facing = wlk_canvas_random(sheet, 0.5f, 1);
    const float radius = wlk_canvas_random(sheet, 0.3f, 0.8f);
    float angle = wlk_canvas_random(sheet, 0, FULL_TURN);
    for (int i = 0; i < PIECES; i++) {
        const float along = (float)(i + 1) / (float)PIECES;
        const vec3 next = {at.x + step * cosf(angle), at.y + step * sinf(angle), top * sqrtf(along)};
        wlk_canvas_stroke(sheet, at, next, radius * (1.1f - 0.6f * along * along),
                          (vec3){facing * (0.2f + 0.8f * next.z), dead, top});
        at = next;
        angle += bend;
    }
}

void wlk_paint_thatch(canvas *sheet) {
    const int STRAWS = 1500;
    const int TUFTS = 620;
    const int BLADES = 20;
    for (int i = 0; i < STRAWS; i++) {
        const vec3 at = any_place(sheet);
        paint_lying_blade(sheet, at, 45, wlk_canvas_random(sheet, 0.05f, 0.4f), (float)(i % 2));
    }
    for (int i = 0; i < TUFTS; i++) {
        const vec3 middle = any_place(sheet);
        const float vigour = wlk_canvas_random(sheet, 0.35f, 1);
        for (int j = 0; j < BLADES; j++) {
            const vec3 root = {middle.x + (float)(j % 4 * 3), middle.y + (float)(j % 5 * 2), 0};
            const float length = wlk_canvas_random(sheet, 12, 25 + 30 * vigour);
            paint_lying_blade(sheet, root, length, vigour * wlk_canvas_random(sheet, 0.7f, 1), j % 8 == 7 ? 1 : 0);
        }
    }
}

static daub *soil_at(const canvas *sheet, int x, int y) {
    return &sheet->daubs[(y & (FLOOR_TEXELS - 1)) * FLOOR_TEXELS + (x & (FLOOR_TEXELS - 1))];
}

// A dome with a few flat sides. The soil's height is kept as its nearness.
static void heap(canvas *sheet, float radius, float rise, float tone) {
    const vec3 at = any_place(sheet);
    const float turn = wlk_canvas_random(sheet, 0, FULL_TURN);
    const float squeeze = wlk_canvas_random(sheet, 1, 1.6f);
    const vec2 axis = {cosf(turn) / radius, sinf(turn) / radius};
    const float base = soil_at(sheet, (int)at.x, (int)at.y)->nearness;
    const int reach = (int)radius + 1;
    for (int y = -reach; y <= reach; y++) {
        for (int x = -reach; x <= reach; x++) {
            const float u = (float)x * axis.x + (float)y * axis.y;
            const float v = squeeze * ((float)y * axis.x - (float)x * axis.y);
            const float out = most(u * u + v * v, most(1.1f * u + 0.7f * v, 0.4f * u - 1.2f * v));
            const float height = base + rise * radius * (sqrtf(most(1 - out, 0)) - 0.25f);
            daub *soil = soil_at(sheet, (int)at.x + x, (int)at.y + y);
            if (out < 1 && height > soil->nearness) {
                soil->nearness = height;
                soil->ink.z = tone;
            }
        }
    }
}

// Cracks wander until they meet another, as those of drying mud do.
static void crack(canvas *sheet) {
    const vec3 start = any_place(sheet);
    const float heading = wlk_canvas_random(sheet, 0, FULL_TURN);
    const float depth = wlk_canvas_random(sheet, 0.4f, 1);
    for (int half = 0; half < 2; half++) {
        vec3 at = start;
        float angle = heading + 0.5f * FULL_TURN * (float)half;
        for (int i = 0; i < 70 && (i < 5 || soil_at(sheet, (int)at.x, (int)at.y)->cover == 0); i++) {
            soil_at(sheet, (int)(at.x - 2 * cosf(angle)), (int)(at.y - 2 * sinf(angle)))->cover = depth;
            soil_at(sheet, (int)(at.x - 2 * cosf(angle)) + 1, (int)(at.y - 2 * sinf(angle)))->cover = 0.7f * depth;
            angle += wlk_canvas_random(sheet, -0.25f, 0.25f);
            at = (vec3){at.x + cosf(angle), at.y + sinf(angle), 0};
        }
    }
}

static void shade_soil(const canvas *sheet, int x, int y) {
    const int NEAR = 3;
    daub *soil = soil_at(sheet, x, y);
    const float around = soil_at(sheet, x + NEAR, y)->nearness + soil_at(sheet, x - NEAR, y)->nearness +
                         soil_at(sheet, x, y + NEAR)->nearness + soil_at(sheet, x, y - NEAR)->nearness;
    soil->ink.x = 0.5f + 0.125f * (soil_at(sheet, x + 1, y)->nearness - soil_at(sheet, x - 1, y)->nearness);
    soil->ink.y = 0.5f + 0.125f * (soil_at(sheet, x, y + 1)->nearness - soil_at(sheet, x, y - 1)->nearness);
    soil->ink.z *= clamped(1 + 0.25f * (soil->nearness - 0.25f * around), 0.35f, 1.1f);
}

void wlk_paint_soil(canvas *sheet) {
    const int SWELLS = 150;
    const int CLODS = 1500;
    const int CRUMBS = 14000;
    const int PEBBLES = 420;
    const int CRACKS = 130;
    for (int i = 0; i < FLOOR_TEXELS * FLOOR_TEXELS; i++) {
        sheet->daubs[i] = (daub){.ink.z = 1};
    }
    for (int i = 0; i < SWELLS; i++) {
        heap(sheet, wlk_canvas_random(sheet, 20, 45), 0.09f, 1);
    }
    for (int i = 0; i < CLODS + CRUMBS + PEBBLES; i++) {
        const bool is_crumb = i >= CLODS && i < CLODS + CRUMBS;
        const float stray = i < CLODS + CRUMBS ? 0.12f : 0.45f;
        const float radius = (is_crumb ? 0.9f : 2) / sqrtf(wlk_canvas_random(sheet, is_crumb ? 0.15f : 0.025f, 1));
        heap(sheet, radius, 0.7f, wlk_canvas_random(sheet, 1 - 0.7f * stray, 1 + 1.3f * stray));
    }
    for (int i = 0; i < CRACKS; i++) {
        crack(sheet);
    }
    for (int i = 0; i < FLOOR_TEXELS * FLOOR_TEXELS; i++) {
        shade_soil(sheet, i % FLOOR_TEXELS, i / FLOOR_TEXELS);
    }
}
