// A quadtree whose levels morph into one another with distance (Strugar 2009). Distance is measured on the map, with
// one height for the whole view, so that neighbours agree on it whatever the relief and leave no crack.
#include "render/ground/patches.h"

#include <welkin/terrain.h>

#include "base/maths.h"

enum {
    MAX_LEVELS = 28,
    SIDE_PLANES = 4,
};

static const double ANCHOR_STEP_M = 64;
static const float LEAST_RANGE = 40; // in quads: what a level needs to finish morphing before the next one starts
static const float MOST_RANGE = 1400;
static const float LEVEL_CELL_M = 32;   // stands for the cell of ground that has no grid
static const float QUADS_PER_CELL = 24; // at the finest level, at least
static const float LIFT_SHARE = 0.7f;   // of the eye's height above the ground below it; slopes nearby are closer
static const float PATCH_DIAGONAL = PATCH_QUADS * 1.42f; // in quads

typedef struct selection {
    patch_list *list;
    vec4 planes[SIDE_PLANES];
    float low_m, high_m; // the ground's limits, above the eye
    float radius_m;      // of its lowest sphere
    float horizon_m;
    float finest_m;
    float range_m[MAX_LEVELS]; // beyond which a level has become the next
} selection;

// How far away, on the map, the limb of a sphere lies from a point above it.
static float limb_m(float radius_m, float above_m) {
    const float height_m = wlk_maxf(above_m, 1);
    return sqrtf(height_m * (2 * radius_m + height_m)) * radius_m / (radius_m + height_m);
}

static float drop_m(const selection *chosen, float distance_m) {
    const float square = distance_m * distance_m;
    return square / (chosen->radius_m + sqrtf(wlk_maxf(chosen->radius_m * chosen->radius_m - square, 0)));
}

static bool in_frustum(const selection *chosen, vec3 low, vec3 high) {
    for (int side = 0; side < SIDE_PLANES; side++) {
        const vec4 plane = chosen->planes[side];
        const float inmost = plane.x * (plane.x > 0 ? high.x : low.x) + plane.y * (plane.y > 0 ? high.y : low.y) +
                             plane.z * (plane.z > 0 ? high.z : low.z);
        if (inmost + plane.w < 0) {
            return false;
        }
    }
    return true;
}

// The distance on the map to a square's nearest point, or infinity if none of it can be seen.
static float distance_if_seen_m(const selection *chosen, vec2 corner, float side_m) {
    const vec2 eye = chosen->list->block.eye_from_anchor;
    const vec2 low = {corner.x - eye.x, corner.y - eye.y};
    const vec2 gap = {wlk_clampf(0, low.x, low.x + side_m), wlk_clampf(0, low.y, low.y + side_m)};
    const float nearest_m = sqrtf(gap.x * gap.x + gap.y * gap.y);
    const float bottom_m = chosen->low_m - drop_m(chosen, nearest_m + 1.5f * side_m);
    const float top_m = chosen->high_m - 0.99f * drop_m(chosen, nearest_m);
    const bool seen = nearest_m <= chosen->horizon_m &&
                      in_frustum(chosen, (vec3){low.x, bottom_m, low.y}, (vec3){low.x + side_m, top_m, low.y + side_m});
    return seen ? nearest_m : INFINITY;
}

// Lists a square, or its quarters. False if the list is full.
// NOLINTNEXTLINE(misc-no-recursion): no deeper than MAX_LEVELS
static bool visit(selection *chosen, vec2 corner, int level) {
    patch_list *list = chosen->list;
    const float spacing_m = ldexpf(chosen->finest_m, level);
    const float half_m = 0.5f * PATCH_QUADS * spacing_m;
    const float distance_m = distance_if_seen_m(chosen, corner, 2 * half_m);
    if (isinf(distance_m)) {
        return true;
    }
    const float finer_m = level > 0 ? chosen->range_m[level - 1] : 0;
    if (distance_m * distance_m + list->block.lift_m * list->block.lift_m < finer_m * finer_m) {
        return visit(chosen, corner, level - 1) && visit(chosen, (vec2){corner.x + half_m, corner.y}, level - 1) &&
               visit(chosen, (vec2){corner.x, corner.y + half_m}, level - 1) &&
               visit(chosen, (vec2){corner.x + half_m, corner.y + half_m}, level - 1);
    }
    if (list->count == MAX_PATCHES) {
        return false;
    }
    // A finer neighbour lies within a diagonal of the finer level's range, and meets this level unmorphed.
    const float range_m = chosen->range_m[level];
    const float start_m = wlk_maxf(finer_m + PATCH_DIAGONAL * spacing_m, 0.8f * range_m);
    list->patches[list->count++] =
        (struct ground_patch){.corner = corner, .spacing_m = spacing_m, .morph_m = {start_m, 0.999f * range_m}};
    return true;
}

// Quads finer than a cell follow a smooth surface, and may look larger. So may those in the haze of great distance.
static void set_ranges(selection *chosen, float cell_m, float cell_range) {
    for (int level = 0; level < MAX_LEVELS; level++) {
        const float spacing_m = ldexpf(chosen->finest_m, level);
        const float cells = spacing_m / cell_m;
        const float range = cell_range * (cells < 1 ? cells : 1 / sqrtf(sqrtf(cells)));
        chosen->range_m[level] = spacing_m * wlk_maxf(range, LEAST_RANGE);
    }
}

// Visits the four squares, of the first level that is large enough, that cover all within the horizon.
static bool visit_roots(selection *chosen, double anchor_x, double anchor_z) {
    int level = 0;
    while (level < MAX_LEVELS - 1 && ldexpf(chosen->finest_m, level) * PATCH_QUADS < 2.1f * chosen->horizon_m) {
        level++;
    }
    const double side_m = (double)ldexpf(chosen->finest_m, level) * PATCH_QUADS;
    const double west_m = floor(anchor_x / side_m - 0.5) * side_m - anchor_x;
    const double north_m = floor(anchor_z / side_m - 0.5) * side_m - anchor_z;
    bool fitted = true;
    chosen->list->count = 0;
    for (int row = 0; row < 2; row++) {
        for (int column = 0; column < 2; column++) {
            const vec2 corner = {(float)(west_m + column * side_m), (float)(north_m + row * side_m)};
            fitted = fitted && visit(chosen, corner, level);
        }
    }
    return fitted;
}

static void set_planes(selection *chosen, const mat4 *clip_from_eye) {
    const float *m = clip_from_eye->m;
    for (int side = 0; side < SIDE_PLANES; side++) {
        const int row = side / 2;
        const float sign = side % 2 ? -1.0f : 1.0f;
        chosen->planes[side] = (vec4){m[3] + sign * m[row], m[7] + sign * m[4 + row], m[11] + sign * m[8 + row],
                                      m[15] + sign * m[12 + row]};
    }
}

void wlk_choose_patches(const render_view *view, const height_grid *grid, float quad_px, patch_list *list) {
    const wlk_point eye = view->eye;
    const double anchor_x = floor(eye.x / ANCHOR_STEP_M) * ANCHOR_STEP_M;
    const double anchor_z = floor(eye.z / ANCHOR_STEP_M) * ANCHOR_STEP_M;
    double below_m = 0;
    (void)wlk_ground_height(view->frame->world, eye.x, eye.z, &below_m);
    list->block = (struct ground_view_block){
        .anchor = {(float)anchor_x, (float)anchor_z},
        .eye_from_anchor = {(float)(eye.x - anchor_x), (float)(eye.z - anchor_z)},
        .eye_place = {(float)eye.x, (float)eye.z},
        .eye_near_place = {(float)fmod(eye.x, NEAR_PERIOD_M), (float)fmod(eye.z, NEAR_PERIOD_M)},
        .eye_far_place = {(float)fmod(eye.x, FAR_PERIOD_M), (float)fmod(eye.z, FAR_PERIOD_M)},
        .lift_m = LIFT_SHARE * (float)fabs(eye.y - below_m),
    };

    const bool level = grid->highest_m == grid->lowest_m;
    const float cell_m = level ? LEVEL_CELL_M : wlk_minf(grid_cell_m(grid).x, grid_cell_m(grid).y);
    selection chosen = {.list = list,
                        .low_m = grid->lowest_m - (float)eye.y,
                        .high_m = grid->highest_m + 0.3f * (grid->highest_m - grid->lowest_m) - (float)eye.y,
                        .radius_m = EARTH_RADIUS_M + grid->lowest_m,
                        .finest_m = exp2f(floorf(log2f(wlk_clampf(cell_m / QUADS_PER_CELL, 0.125f, 8))))};
    chosen.horizon_m = limb_m(chosen.radius_m, -chosen.low_m) + limb_m(chosen.radius_m, chosen.high_m - chosen.low_m);
    set_planes(&chosen, &view->block.clip_from_eye);
    float cell_range = level ? 0 : wlk_minf(1 / (view->block.pixel_angle * quad_px), MOST_RANGE);
    do {
        set_ranges(&chosen, cell_m, cell_range);
        cell_range *= 0.7f;
    } while (!visit_roots(&chosen, anchor_x, anchor_z) && cell_range > 1);
}
