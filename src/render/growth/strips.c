// Paints grass from the side. A texel is about 1.6 mm.
#include "render/growth/canvas.h"

#include "base/dialect.h"

#include <math.h>

static const float ROOT_DEPTH = 52; // roots are spread over this height, so that no row of them shows
static const float MARGIN = 6;

typedef struct blade {
    vec3 root;
    float length, radius;
    float lean, droop; // radians from upright at the root, and gained by the tip
    float dead;
    float taper;
} blade;

typedef struct sowing {
    int tufts, blades; // to a tuft
    float spread, splay, shortest, longest, radius;
    float dead;
    int stalks, clover, flowers;
} sowing;

static const sowing SOWINGS[STRIPS] = {
    [STRIP_GRAZED] = {130, 5, 9, 0.6f, 55, 120, 1.35f, 0.11f, 3, 70, 7},
    [STRIP_MEADOW] = {50, 12, 12, 0.55f, 70, 165, 1.5f, 0.14f, 10, 22, 9},
    [STRIP_TUSSOCKS] = {7, 85, 20, 0.7f, 85, 195, 1.25f, 0.2f, 26, 0, 3},
    [STRIP_CORN] = {130, 3, 4, 0.3f, 90, 165, 1.6f, 0.1f, 170, 0, 0},
};

// A blade is dark at its foot, and crossed by the shadows of others. Returns its tip.
static vec3 paint_blade(canvas *sheet, blade leaf) {
    const int pieces = 3 + (int)(leaf.length / 11);
    const float step = leaf.length / (float)pieces;
    const float facing = wlk_canvas_random(sheet, 0.45f, 1);
    const float phase = wlk_canvas_random(sheet, 0, FULL_TURN);
    const float flicker = wlk_canvas_random(sheet, 0.3f, 1.1f);
    vec3 at = leaf.root;
    for (int i = 0; i < pieces && at.y + step < (float)sheet->height - MARGIN && at.y > 0.5f * MARGIN; i++) {
        const float along = ((float)i + 0.5f) / (float)pieces;
        const float angle = leaf.lean + leaf.droop * along * along;
        const vec3 next = {at.x + step * sinf(angle), most(at.y + step * cosf(angle), 2), at.z};
        const float open = saturated(0.14f + 0.85f * along + 0.0004f * at.y);
        const float sunlit = saturated(2 * open - 0.5f + 0.9f * sinf(phase + flicker * (float)i));
        wlk_canvas_stroke(sheet, at, next, leaf.radius * (1 - leaf.taper * along * along),
                          (vec3){open * facing * blend(0.45f, 1, sunlit), leaf.dead, 0});
        at = next;
    }
    return at;
}

static vec3 any_root(canvas *sheet) {
    const float x = wlk_canvas_random(sheet, 0, (float)sheet->width);
    const float back = wlk_canvas_random(sheet, 0, ROOT_DEPTH);
    return (vec3){x, MARGIN + back, -back};
}

static void paint_tuft(canvas *sheet, const sowing *sown) {
    const vec3 middle = any_root(sheet);
    const float vigour = wlk_canvas_random(sheet, 0.65f, 1);
    for (int i = 0; i < sown->blades; i++) {
        const float side = wlk_canvas_random(sheet, -1, 1);
        blade leaf = {.root = {middle.x + sown->spread * side, middle.y, middle.z}, .taper = 0.85f};
        leaf.root.z += wlk_canvas_random(sheet, -8, 8);
        leaf.dead = wlk_canvas_random(sheet, 0, 1) < sown->dead ? 1 : 0;
        leaf.length = vigour * wlk_canvas_random(sheet, sown->shortest, sown->longest);
        leaf.radius = sown->radius * wlk_canvas_random(sheet, 0.6f, 1.35f) * (1 - 0.3f * leaf.dead);
        leaf.lean = sown->splay * (0.7f * side + wlk_canvas_random(sheet, -0.55f, 0.55f)) * (1 + 0.6f * leaf.dead);
        const float limp = wlk_canvas_random(sheet, 0, 1);
        leaf.droop = copysignf(0.2f + 2.2f * limp * limp, leaf.lean);
        paint_blade(sheet, leaf);
    }
}

// Strokes that burst from about a point: a head of seeds or of petals.
static void paint_burst(canvas *sheet, vec3 at, vec2 stem, vec2 reach, float radius, vec3 ink) {
    const int RAYS = 11;
    for (int i = 0; i < RAYS; i++) {
        const float along = (float)i / (float)RAYS;
        const float angle = 2.4f * (float)i;
        const vec3 from = {at.x + along * stem.x, at.y + along * stem.y, at.z + 1};
        const vec3 to = {from.x + reach.x * sinf(angle) + 0.2f * stem.x, from.y + reach.y * cosf(angle) + 0.2f * stem.y,
                         from.z};
        wlk_canvas_stroke(sheet, from, to, radius, (vec3){ink.x * wlk_canvas_random(sheet, 0.7f, 1), ink.y, ink.z});
    }
}

static void paint_stalk(canvas *sheet, const sowing *sown, bool is_corn) {
    const float dead = is_corn ? 0.25f : 0.9f;
    blade stem = {.root = any_root(sheet), .radius = is_corn ? 0.9f : 0.45f, .dead = dead, .taper = 0.3f};
    stem.length = least(sown->longest * wlk_canvas_random(sheet, is_corn ? 0.85f : 0.7f, 1.3f), 165);
    stem.lean = sown->splay * wlk_canvas_random(sheet, -0.4f, 0.4f);
    stem.droop = wlk_canvas_random(sheet, -0.4f, 0.4f);
    const float angle = stem.lean + 1.5f * stem.droop;
    paint_burst(sheet, paint_blade(sheet, stem), (vec2){25 * sinf(angle), 25 * cosf(angle)}, (vec2){2.6f, 1},
                is_corn ? 1.3f : 0.5f, (vec3){0.7f, dead, 0});
}

static void paint_clover(canvas *sheet) {
    vec3 at = any_root(sheet);
    at.y += wlk_canvas_random(sheet, 8, 36);
    const float turn = wlk_canvas_random(sheet, 0, FULL_TURN);
    for (int i = 0; i < 3; i++) {
        const float angle = turn + FULL_TURN / 3 * (float)i;
        const vec3 middle = {at.x + 5.5f * cosf(angle), at.y + 3.5f * sinf(angle), at.z + 6};
        wlk_canvas_stroke(sheet, middle, (vec3){middle.x + 2, middle.y, middle.z}, 3,
                          (vec3){wlk_canvas_random(sheet, 0.3f, 0.55f), 0, 0});
    }
}

static void paint_flower(canvas *sheet, const sowing *sown) {
    blade stem = {.root = any_root(sheet), .radius = 0.5f};
    stem.length = sown->longest * wlk_canvas_random(sheet, 0.55f, 0.95f);
    stem.lean = wlk_canvas_random(sheet, -0.2f, 0.2f);
    const float size = wlk_canvas_random(sheet, 2, 5);
    paint_burst(sheet, paint_blade(sheet, stem), (vec2){0, 0}, (vec2){size, 0.75f * size}, 1.5f, (vec3){0, 0, 1});
}

void wlk_paint_strip(canvas *sheet, int strip) {
    const sowing *sown = &SOWINGS[strip];
    for (int i = 0; i < sown->tufts; i++) {
        paint_tuft(sheet, sown);
    }
    for (int i = 0; strip == STRIP_TUSSOCKS && i < 30; i++) {
        paint_tuft(sheet, &SOWINGS[STRIP_GRAZED]);
    }
    for (int i = 0; i < sown->stalks; i++) {
        paint_stalk(sheet, sown, strip == STRIP_CORN);
    }
    for (int i = 0; i < sown->clover; i++) {
        paint_clover(sheet);
    }
    for (int i = 0; i < sown->flowers; i++) {
        paint_flower(sheet, sown);
    }
}
