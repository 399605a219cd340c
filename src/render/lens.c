#include "render/lens.h"

#include <math.h>

enum {
    X,
    Y,
    Z,
    W
};
enum {
    MAX_PICTURE_SIDE = 16384
};

static const double FARTHEST_EYE_M = 1e9;

static double dot(const double a[3], const double b[3]) {
    return a[0] * b[0] + a[1] * b[1] + a[2] * b[2];
}

static void cross(const double a[3], const double b[3], double result[3]) {
    for (int i = 0; i < 3; i++) {
        result[i] = a[(i + 1) % 3] * b[(i + 2) % 3] - a[(i + 2) % 3] * b[(i + 1) % 3];
    }
}

// The columns of the inverse of the matrix with these rows. False if it is singular.
static bool invert(const double a[3], const double b[3], const double c[3], double columns[3][3]) {
    cross(b, c, columns[0]);
    cross(c, a, columns[1]);
    cross(a, b, columns[2]);
    const double determinant = dot(a, columns[0]);
    if (!(fabs(determinant) > 1e-9 * sqrt(dot(a, a) * dot(b, b) * dot(c, c)))) {
        return false;
    }
    for (int i = 0; i < 9; i++) {
        columns[i / 3][i % 3] /= determinant;
    }
    return true;
}

static bool all_finite(const float *values, int count) {
    for (int i = 0; i < count; i++) {
        if (!isfinite(values[i])) {
            return false;
        }
    }
    return true;
}

static wlk_status check_fields(const wlk_camera *camera) {
    const struct {
        bool holds;
        const char *fault;
    } rules[] = {
        {camera->depth_range == WLK_DEPTH_ZERO_TO_ONE || camera->depth_range == WLK_DEPTH_MINUS_ONE_TO_ONE,
         "depth_range is not set to a wlk_depth_range"},
        {camera->depth_order == WLK_DEPTH_NEAR_IS_LESS || camera->depth_order == WLK_DEPTH_REVERSED,
         "depth_order is not set to a wlk_depth_order"},
        {camera->image_origin == WLK_ORIGIN_TOP || camera->image_origin == WLK_ORIGIN_BOTTOM,
         "image_origin is not set to a wlk_image_origin"},
        {(camera->flags & ~(WLK_CAMERA_CUT | WLK_CAMERA_STILL)) == 0, "flags holds an unknown flag"},
        {camera->width - 1 < MAX_PICTURE_SIDE && camera->height - 1 < MAX_PICTURE_SIDE,
         "width and height must be from 1 to 16384"},
        {isfinite(camera->pre_exposure) && camera->pre_exposure >= 0, "pre_exposure is negative or not finite"},
        {all_finite(camera->view, 16), "view is not finite"},
        {all_finite(camera->projection, 16), "projection is not finite"},
        {fabsf(camera->jitter_px[0]) <= 1 && fabsf(camera->jitter_px[1]) <= 1, "jitter_px is not within one pixel"},
    };
    for (size_t i = 0; i < sizeof rules / sizeof rules[0]; i++) {
        if (!rules[i].holds) {
            return wlk_fail(WLK_INVALID, "the camera's %s", rules[i].fault);
        }
    }
    return WLK_OK;
}

wlk_status wlk_check_position(wlk_point point, const char *name) {
    if (!(fabs(point.x) + fabs(point.y) + fabs(point.z) < FARTHEST_EYE_M)) {
        return wlk_fail(WLK_INVALID, "%s (%g, %g, %g) is not within %g m of the world's origin", name, point.x, point.y,
                        point.z, FARTHEST_EYE_M);
    }
    return WLK_OK;
}

static wlk_status find_eye(const wlk_camera *camera, wlk_point *eye) {
    double rows[3][3];
    double columns[3][3];
    for (int i = 0; i < 9; i++) {
        rows[i % 3][i / 3] = (double)camera->view[i / 3 * 4 + i % 3];
    }
    if (!invert(rows[X], rows[Y], rows[Z], columns)) {
        return wlk_fail(WLK_INVALID, "the camera's view matrix is singular");
    }
    *eye = camera->origin;
    for (int i = 0; i < 3; i++) {
        const double shift = (double)camera->view[12 + i];
        *eye =
            (wlk_point){eye->x - columns[i][X] * shift, eye->y - columns[i][Y] * shift, eye->z - columns[i][Z] * shift};
    }
    return wlk_check_position(*eye, "the camera's eye");
}

// The projection times the view's rotation, scaled so that w is in metres.
static void combine(const wlk_camera *camera, double clip[4][4]) {
    for (int row = 0; row < 4; row++) {
        for (int column = 0; column < 3; column++) {
            clip[row][column] = 0;
            for (int k = 0; k < 3; k++) {
                clip[row][column] += (double)camera->projection[4 * k + row] * (double)camera->view[4 * column + k];
            }
        }
        clip[row][W] = (double)camera->projection[12 + row];
    }
    const double scale = 1 / sqrt(dot(clip[W], clip[W]));
    for (int i = 0; i < 16; i++) {
        clip[i / 4][i % 4] *= scale;
    }
    for (int i = 0; i < 4 && camera->depth_range == WLK_DEPTH_MINUS_ONE_TO_ONE; i++) {
        clip[Z][i] = 0.5 * (clip[Z][i] + clip[W][i]);
    }
}

wlk_status wlk_lens_from_camera(const wlk_camera *camera, lens *result) {
    wlk_status status = check_fields(camera);
    if (status == WLK_OK) {
        status = find_eye(camera, &result->eye);
    }
    if (status != WLK_OK) {
        return status;
    }
    if (camera->projection[15] != 0) {
        return wlk_fail(WLK_UNSUPPORTED, "the camera's projection is not a perspective one");
    }
    combine(camera, result->clip);
    double rays[3][3];
    if (!invert(result->clip[X], result->clip[Y], result->clip[W], rays) || result->clip[Z][W] == 0) {
        return wlk_fail(WLK_INVALID, "the camera's projection is singular; is it column-major?");
    }
    if ((result->clip[Z][W] > 0) != (camera->depth_order == WLK_DEPTH_REVERSED)) {
        return wlk_fail(WLK_INVALID, "the camera's depth_order is the opposite of its projection's");
    }
    return WLK_OK;
}

static vec3 scaled(const double v[3], double scale) {
    return (vec3){(float)(v[X] * scale), (float)(v[Y] * scale), (float)(v[Z] * scale)};
}

static void describe_rays(const lens *now, const wlk_camera *camera, struct view_block *block) {
    double rays[3][3];
    double corner[3];
    invert(now->clip[X], now->clip[Y], now->clip[W], rays);
    for (int i = 0; i < 3; i++) {
        corner[i] = rays[2][i] - rays[0][i] - rays[1][i];
    }
    block->ray_corner = scaled(corner, 1);
    block->ray_u = scaled(rays[0], 2);
    block->ray_v = scaled(rays[1], 2);
    block->pixel_angle = (float)(2 * sqrt(dot(rays[1], rays[1])) / camera->height);

    // A depth texel is at_infinity + clip[Z][W] / forward.
    const double at_infinity = dot(now->clip[Z], rays[2]);
    block->depth_to_forward = (vec4){0, (float)now->clip[Z][W], 1, (float)-at_infinity};
}

void wlk_lens_describe(const lens *now, const lens *last, const wlk_camera *camera, struct view_block *block) {
    const double shift[4] = {2 * (double)camera->jitter_px[0] / camera->width,
                             2 * (double)camera->jitter_px[1] / camera->height, 0, 0};
    const double moved[3] = {now->eye.x - last->eye.x, now->eye.y - last->eye.y, now->eye.z - last->eye.z};
    for (int row = 0; row < 4; row++) {
        double to_uv[4];
        for (int column = 0; column < 4; column++) {
            block->clip_from_eye.m[4 * column + row] =
                (float)(now->clip[row][column] + shift[row] * now->clip[W][column]);
            to_uv[column] = 0.5 * (last->clip[row][column] + last->clip[W][column]);
        }
        to_uv[W] += dot(to_uv, moved);
        for (int column = 0; column < 4; column++) {
            block->last_from_eye.m[4 * column + row] = (float)to_uv[column];
        }
    }
    describe_rays(now, camera, block);
    block->eye_height_m = (float)now->eye.y;
    block->size = (vec2){(float)camera->width, (float)camera->height};
    block->jitter_px = (vec2){camera->jitter_px[0], camera->jitter_px[1]};
    block->reversed_depth = camera->depth_order == WLK_DEPTH_REVERSED;
    block->clear_depth = block->reversed_depth ? 0.0f : 1.0f;
}
