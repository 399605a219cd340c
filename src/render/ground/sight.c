#include "render/ground/sight.h"

#include <float.h>
#include <welkin/terrain.h>

#include "base/maths.h"

enum {
    SIDE_PLANES = 4
};

static const float LIFT_SHARE = 0.7f;    // of the eye's height above the ground below it; slopes nearby are closer
static const float ENDLESS_M = 2e7f;     // farther than any land that is drawn
static const float LEAST_DESCENT = 0.1f; // an orthographic axis that is more level is not followed down to the ground
// The spans overlap by these shares of the far plane's distance, since a float depth places that plane only roughly.
static const float PERSPECTIVE_OVERLAP = 0.25f;
static const float ORTHOGRAPHIC_OVERLAP = 0.01f;

static vec4 clip_row(const struct view_block *view, int row) {
    const float *m = view->clip_from_eye.m;
    return (vec4){m[row], m[4 + row], m[8 + row], m[12 + row]};
}

static vec4 added(vec4 a, float times, vec4 b) {
    return (vec4){a.x + times * b.x, a.y + times * b.y, a.z + times * b.z, a.w + times * b.w};
}

// The least forward distance of a perspective far plane, which an oblique near plane tilts. A depth that rises to 1
// rounds to it, and so has a far plane even if the projection has none.
static float far_plane_m(const struct view_block *view) {
    const vec3 at_zero = view->depth_at_zero;
    float greatest = 1 / ENDLESS_M;
    for (int corner = 0; corner < 4; corner++) {
        const float endless = (corner % 2 ? at_zero.x : 0) + (corner / 2 ? at_zero.y : 0) + at_zero.z;
        greatest = wlk_maxf(greatest, (view->clear_depth - endless) / view->depth_scale);
    }
    return 1 / (greatest + 2 * FLT_EPSILON * view->clear_depth / fabsf(view->depth_scale));
}

// A depth that clips what lies well before the host's far plane, and nothing behind that.
static sight_span span_beyond(const struct view_block *view) {
    if (!view->orthographic) {
        const float far_m = far_plane_m(view);
        return (sight_span){.exists = far_m < 0.5f * ENDLESS_M, .depth_row.w = (1 - PERSPECTIVE_OVERLAP) * far_m};
    }
    const vec4 depth = clip_row(view, 2);
    const float range_m = fabsf(view->depth_scale);
    const vec4 past = added(depth, -view->clear_depth, clip_row(view, 3));
    const vec4 overlap = {0, 0, 0, ORTHOGRAPHIC_OVERLAP * range_m / (ENDLESS_M + range_m)};
    return (sight_span){.exists = true, .depth_row = added(overlap, view->depth_scale / (ENDLESS_M + range_m), past)};
}

static void set_planes(sight_span *span, const struct view_block *view) {
    const vec4 w = clip_row(view, 3);
    for (int side = 0; side < SIDE_PLANES; side++) {
        span->planes[side] = added(w, side % 2 ? -1.0f : 1.0f, clip_row(view, side / 2));
    }
    span->planes[SIDE_PLANES] = span->depth_row;
    span->planes[SIDE_PLANES + 1] = added(w, -1, span->depth_row);
}

// A far, narrow perspective has nearly even detail across the picture, and less down the long strip that a level
// orthographic view takes in.
static void stand_back(land_sight *sight, const struct view_block *view, float above_m) {
    const vec3 axis = view->ray_corner;
    const float to_ground_m = -above_m * axis.y / (axis.y * axis.y + LEAST_DESCENT * LEAST_DESCENT);
    sight->finest = (vec2){axis.x * to_ground_m, axis.z * to_ground_m};
    sight->viewer = (vec2){-ENDLESS_M * axis.x, -ENDLESS_M * axis.z};
    sight->pixel_angle = 1 / sqrtf(view->size.x * view->size.x + view->size.y * view->size.y);
    sight->lift_m = view->pixel_m / sight->pixel_angle;
}

land_sight wlk_land_sight(const render_view *view) {
    const struct view_block *block = &view->block;
    double below_m = 0;
    (void)wlk_ground_height_at(view->frame->world, view->eye.x, view->eye.z, &below_m);
    const float above_m = (float)(view->eye.y - below_m);
    land_sight sight = {.spans = {{.exists = true, .depth_row = clip_row(block, 2)}, span_beyond(block)},
                        .lift_m = LIFT_SHARE * fabsf(above_m),
                        .pixel_angle = block->pixel_angle};
    const wlk_point focus = view->frame->focus;
    (void)wlk_ground_height_at(view->frame->world, focus.x, focus.z, &below_m);
    sight.focus = (vec2){(float)(focus.x - view->eye.x), (float)(focus.z - view->eye.z)};
    sight.focus_lift_m = LIFT_SHARE * (float)fabs(focus.y - below_m);
    for (int span = 0; span < SPANS; span++) {
        set_planes(&sight.spans[span], block);
    }
    if (block->orthographic) {
        stand_back(&sight, block, above_m);
    }
    return sight;
}
