// Paints trees and a shrub. A plant's unit is its crown's radius; its picture runs from its near edge on the ground to
// its far edge at its full height.
#include "render/growth/canvas.h"

#include "base/dialect.h"

#include <math.h>

static const float FILL = 0.47f; // of the canvas, by a radius

typedef struct easel {
    canvas *sheet;
    float sine, cosine; // of the eye's elevation
    float height;
} easel;

typedef struct habit {
    float height, trunk; // the latter is the share below the crown
    int boughs, leaves;  // to a bough
    float bough_radius, leaf_radius, leaf_length;
} habit;

static const habit HABITS[] = {
    [CROWN_CONIFER] = {4.2f, 0.1f, 170, 9, 0, 0.045f, 0.14f},
    [CROWN_BARE] = {2, 0.1f, 44, 22, 0.3f, 0, 0},
    [CROWN_OAK] = {1.85f, 0.02f, 46, 60, 0.24f, 0.026f, 0.04f},
    [CROWN_ASH] = {2.05f, 0.03f, 38, 60, 0.25f, 0.024f, 0.05f},
    [CROWN_SHRUB] = {1.1f, -0.5f, 80, 75, 0.16f, 0.006f, 0.045f},
};

static vec3 seen_at(const easel *view, vec3 point) {
    const float up = point.y * view->cosine - point.z * view->sine + view->sine;
    const float side = (float)view->sheet->width;
    const float share = up / (view->height * view->cosine + 2 * view->sine);
    return (vec3){side * (0.5f + FILL * clamped(point.x, -1, 1)), side * clamped(share, 0.03f, 0.97f),
                  point.z * view->cosine + point.y * view->sine};
}

static vec3 moved(vec3 from, vec3 way, float distance) {
    return (vec3){from.x + distance * way.x, from.y + distance * way.y, from.z + distance * way.z};
}

static void paint_twig(const easel *view, vec3 from, vec3 to, float radius, vec3 normal, float light) {
    const float half = 0.5f / sqrtf(normal.x * normal.x + normal.y * normal.y + normal.z * normal.z + 1e-6f);
    const float up = normal.y * view->cosine - normal.z * view->sine;
    wlk_canvas_stroke(view->sheet, seen_at(view, from), seen_at(view, to), radius * FILL * (float)view->sheet->width,
                      (vec3){0.5f + half * normal.x, 0.5f + half * up, light});
}

static vec3 any_way(canvas *sheet, float lowest) {
    const float y = wlk_canvas_random(sheet, lowest, 1);
    const float angle = wlk_canvas_random(sheet, 0, FULL_TURN);
    const float level = sqrtf(1 - y * y);
    return (vec3){level * cosf(angle), y, level * sinf(angle)};
}

// It droops, and its needles hang from it.
static void paint_conifer_bough(const easel *view, const habit *kind) {
    canvas *sheet = view->sheet;
    const float level = wlk_canvas_random(sheet, kind->trunk, 0.99f);
    const float length = (1.03f - level) * wlk_canvas_random(sheet, 0.6f, 1.05f);
    vec3 way = any_way(sheet, 0.999f);
    const float outward = 1 / sqrtf(way.x * way.x + way.z * way.z + 1e-12f);
    way = (vec3){way.x * outward, -0.35f, way.z * outward};
    for (int i = 1; i <= kind->leaves; i++) {
        const float along = (float)i / (float)kind->leaves;
        const vec3 at = moved((vec3){0, level * kind->height, 0}, way, along * length);
        const vec3 spray = any_way(sheet, -1);
        paint_twig(view, at, moved(at, spray, kind->leaf_length * (1.2f - level)), kind->leaf_radius * (1.3f - level),
                   moved((vec3){way.x, 0.6f, way.z}, spray, 0.4f), (0.15f + along * along) * (0.7f + 0.3f * level));
    }
}

// A limb, and a ball of leaves or of bare twigs at its end.
static void paint_bough(const easel *view, const habit *kind) {
    canvas *sheet = view->sheet;
    const vec3 way = any_way(sheet, kind->trunk < 0 ? -0.15f : -0.75f);
    const float size = kind->bough_radius * wlk_canvas_random(sheet, 0.6f, 1.15f);
    const float lobe = sinf(4 * way.x + 5 * way.y + 9 * kind->height) * sinf(4 * way.z - 3 * way.y);
    const float out = wlk_canvas_random(sheet, 0.62f, 0.9f) + 0.16f * lobe;
    const float half = 0.5f * kind->height * (1 - kind->trunk);
    const vec3 end = {way.x * out * (1 - size), kind->height - half + way.y * out * (half - size),
                      way.z * out * (1 - size)};
    const vec3 fork = {0, most(kind->trunk * kind->height + 0.3f * (1 + way.y) * (kind->trunk > 0 ? half : 0), 0), 0};
    const float tone = wlk_canvas_random(sheet, 0.6f, 1);
    paint_twig(view, fork, end, 0.04f * size, way, 0.15f);
    for (int i = 0; i < kind->leaves; i++) {
        const vec3 side = any_way(sheet, -0.8f);
        const vec3 at = moved(end, side, size * wlk_canvas_random(sheet, 0.55f, 1.1f));
        const vec3 normal = moved(side, way, 0.6f);
        const float open = saturated(0.36f + 0.27f * normal.y + 0.3f * (side.x * way.x + side.z * way.z + out - 0.6f));
        if (kind->leaf_radius == 0) {
            paint_twig(view, moved(end, way, -size), at, -0.003f, normal, 0.5f);
        } else {
            const vec3 tip = moved(at, any_way(sheet, -0.2f), kind->leaf_length);
            paint_twig(view, at, tip, kind->leaf_radius, normal, open * tone * wlk_canvas_random(sheet, 0.7f, 1.2f));
        }
    }
}

void wlk_paint_crown(canvas *sheet, int crown, int view) {
    const habit *kind = &HABITS[crown];
    const float elevation = LOWEST_VIEW + VIEW_STEP * (float)view;
    const easel seen = {sheet, sinf(elevation), cosf(elevation), kind->height};
    if (kind->trunk > 0) {
        paint_twig(&seen, (vec3){0, 0, 0}, (vec3){0, 0.55f * kind->height, 0}, 0.05f, (vec3){0, 0, 1}, 0.2f);
    }
    for (int i = 0; i < kind->boughs; i++) {
        (crown == CROWN_CONIFER ? paint_conifer_bough : paint_bough)(&seen, kind);
    }
}
