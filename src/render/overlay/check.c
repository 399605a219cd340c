// Names what is valid but implausible in a camera. Faults that would set off later rules come first.
#include <welkin/debug.h>
#include <welkin/terrain.h>

#include "base/maths.h"
#include "render/overlay/overlay.h"
#include "render/renderer.h"

// A camera in Welkin's frame.
typedef struct suspect {
    const render_view *view;
    wlk_point right, up, forward; // of the picture as it is shown; the first two as long as the projection's zoom
    double clearance_m;           // of the eye, over the ground
    double moved_m;
} suspect;

static double dot(wlk_point a, wlk_point b) {
    return a.x * b.x + a.y * b.y + a.z * b.z;
}

static double length(wlk_point v) {
    return sqrt(dot(v, v));
}

static wlk_point cross(wlk_point a, wlk_point b) {
    return (wlk_point){a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
}

static wlk_point clip_row(const lens *now, int row) {
    return (wlk_point){now->clip[row][0], now->clip[row][1], now->clip[row][2]};
}

// An off-axis projection leans its rows along the line of sight.
static wlk_point upright(wlk_point v, wlk_point forward, double sign) {
    const double lean = dot(v, forward) / dot(forward, forward);
    return (wlk_point){sign * (v.x - lean * forward.x), sign * (v.y - lean * forward.y),
                       sign * (v.z - lean * forward.z)};
}

static wlk_point line_of_sight(const render_view *view) {
    const vec3 ray = view->block.ray_corner;
    return view->lens.orthographic ? (wlk_point){(double)ray.x, (double)ray.y, (double)ray.z}
                                   : clip_row(&view->lens, 3);
}

static wlk_status check_matrix(const suspect *camera) {
    const double tolerance = 0.01;
    const float *m = camera->view->camera.view;
    if (m[3] != 0 || m[7] != 0 || m[11] != 0) {
        return wlk_fail(WLK_INVALID,
                        "the view matrix's last row is not 0, 0, 0, 1: is it transposed? Give it column-major");
    }
    for (size_t column = 0; column < 3; column++) {
        const float *axis = &m[4 * column];
        const double scale = length((wlk_point){(double)axis[0], (double)axis[1], (double)axis[2]});
        if (fabs(scale - 1) > tolerance) {
            return wlk_fail(
                WLK_INVALID,
                "the view matrix has a scale of %.3g: take it out, and give the unit to wlk_renderer_set_space()",
                scale);
        }
    }
    return WLK_OK;
}

static wlk_status check_bearing(const suspect *camera) {
    const double most_roll_sine = 0.9;
    const double least_droop_sine = 0.1;
    if (fabs(camera->right.y) > most_roll_sine * length(camera->right)) {
        return wlk_fail(WLK_INVALID,
                        "the picture lies on its side: is the up axis the one given to wlk_renderer_set_space()?");
    }
    if (camera->up.y < -least_droop_sine * length(camera->up)) {
        return wlk_fail(WLK_INVALID, "the picture is upside down: set image_origin to %s, or flip the projection's y",
                        camera->view->camera.image_origin == WLK_ORIGIN_TOP ? "WLK_ORIGIN_BOTTOM" : "WLK_ORIGIN_TOP");
    }
    if (dot(cross(camera->right, camera->up), camera->forward) > 0) {
        return wlk_fail(
            WLK_INVALID,
            "the picture is mirrored: unless it is a mirror's, give wlk_renderer_set_space() axes of the other hand");
    }
    return WLK_OK;
}

static wlk_status check_shape(const suspect *camera) {
    const double tolerance = 0.03;
    const double narrowest_deg = 2;
    const double widest_deg = 150;
    const render_view *view = camera->view;
    const double aspect = length(camera->up) / length(camera->right);
    if (fabs(aspect * view->height / view->width - 1) > tolerance) {
        return wlk_fail(WLK_INVALID,
                        "the projection's aspect ratio, %.3g, is unlike that of the %u x %u viewport: make it anew "
                        "when the size changes",
                        aspect, (unsigned)view->width, (unsigned)view->height);
    }
    const double fov_deg = 2 * atan(1 / length(camera->up)) * 180 / WLK_PI;
    if (!view->lens.orthographic && (fov_deg < narrowest_deg || fov_deg > widest_deg)) {
        return wlk_fail(WLK_INVALID, "the vertical field of view is %.3g degrees: were degrees and radians confused?",
                        fov_deg);
    }
    return WLK_OK;
}

static wlk_status check_eye(const suspect *camera) {
    const double deepest_m = 1;
    const double highest_m = 2e6;  // the top of low orbits
    const double farthest_m = 4e7; // once round the Earth
    const wlk_point eye = camera->view->eye;
    if (!camera->view->lens.orthographic && camera->clearance_m < -deepest_m) {
        return wlk_fail(WLK_INVALID,
                        "the eye is %.4g m under the ground: heights are above sea level, so add the ground's to the "
                        "camera's origin",
                        -camera->clearance_m);
    }
    if (eye.y > highest_m || hypot(eye.x, eye.z) > farthest_m) {
        return wlk_fail(
            WLK_INVALID,
            "the eye is %.4g km from the world's origin: is the unit the one given to wlk_renderer_set_space()?",
            length(eye) / 1000);
    }
    return WLK_OK;
}

static wlk_status check_near_plane(const suspect *camera) {
    const double nearest_m = 0.002;
    const double farthest_m = 5; // but for an eye in the air
    const render_view *view = camera->view;
    if (view->lens.orthographic) {
        return WLK_OK;
    }
    // A depth is at_infinity + b / forward.
    const double at_infinity = dot(clip_row(&view->lens, 2), camera->forward);
    const double near_m = view->lens.clip[2][3] / ((view->block.reversed_depth ? 1 : 0) - at_infinity);
    if (near_m < nearest_m || near_m > wlk_max(farthest_m, 0.01 * camera->clearance_m)) {
        return wlk_fail(
            WLK_INVALID,
            "the near plane is at %.3g m: are depth_range, and the unit given to wlk_renderer_set_space(), right?",
            near_m);
    }
    return WLK_OK;
}

static wlk_status check_travel(const suspect *camera) {
    const double longest_step_m = 200 + 0.1 * fabs(camera->clearance_m);
    const double farthest_focus_m = 5000; // past the finest shadows
    const vec3 from_focus = camera->view->block.eye_from_focus;
    const double focus_m = hypot((double)from_focus.x, (double)from_focus.z);
    if (camera->moved_m > longest_step_m) {
        return wlk_fail(
            WLK_INVALID,
            "the eye has jumped %.4g m in one frame: set WLK_CAMERA_CUT, or shift the view matrix with the origin",
            camera->moved_m);
    }
    if (focus_m > farthest_focus_m) {
        return wlk_fail(WLK_INVALID,
                        "the frame's focus is %.3g km from the eye, so shadows are coarse: set it to the camera's "
                        "position, origin included",
                        focus_m / 1000);
    }
    return WLK_OK;
}

// An exposed picture spans about 0.01 to 50, and a half float 6e-5 to 65,504.
static wlk_status check_pre_exposure(const suspect *camera) {
    const float least = 0.002f;
    const float most = 1000;
    const float gain = camera->view->block.pre_exposure / camera->view->frame->block.exposure;
    if (gain < least || gain > most) {
        return wlk_fail(WLK_INVALID,
                        "pre_exposure is %.3g times wlk_renderer_exposure(), so half floats will %s: leave it 0",
                        (double)gain, gain > most ? "overflow" : "underflow");
    }
    return WLK_OK;
}

wlk_status wlk_view_check(const wlk_view *view) {
    static wlk_status (*const RULES[])(const suspect *) = {
        check_matrix, check_bearing, check_shape, check_eye, check_near_plane, check_travel, check_pre_exposure,
    };
    double ground_m = 0;
    wlk_status status = wlk_view_has_begun(view);
    status =
        status ? status : wlk_ground_height_at(view->now.frame->world, view->now.eye.x, view->now.eye.z, &ground_m);
    if (status != WLK_OK) {
        return status;
    }
    const render_view *now = &view->now;
    const overlay_view *trail = wlk_pass_view_state(view, &wlk_overlay_pass);
    const wlk_point forward = line_of_sight(now);
    const suspect camera = {
        .view = now,
        .right = upright(clip_row(&now->lens, 0), forward, 1),
        .up = upright(clip_row(&now->lens, 1), forward, now->camera.image_origin == WLK_ORIGIN_TOP ? -1 : 1),
        .forward = forward,
        .clearance_m = now->eye.y - ground_m,
        .moved_m = trail->moved_m,
    };
    for (size_t i = 0; i < WLK_COUNT_OF(RULES) && status == WLK_OK; i++) {
        status = RULES[i](&camera);
    }
    return status;
}
