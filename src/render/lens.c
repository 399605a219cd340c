#include "render/lens.h"

#include "base/maths.h"

enum {
    X,
    Y,
    Z,
    W
};
enum {
    MAX_PICTURE_SIDE = 16384
};

static const uint32_t ALL_FLAGS =
    WLK_CAMERA_CUT | WLK_CAMERA_STILL | WLK_CAMERA_OWN_FOCUS | WLK_CAMERA_SHADER_INPUTS | WLK_CAMERA_TRUE_MOON;
static const double FARTHEST_EYE_M = 1e9;
static const float LEAST_EXPOSURE = 1e-15f, MOST_EXPOSURE = 1e15f;
// These keep squares and products within a float.
static const float WIDEST_RAY = 1e7f, NARROWEST_PIXEL = 1e-10f, WIDEST_START_M = 1e13f, LARGEST_TERM = 1e15f;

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
        {(camera->flags & ~ALL_FLAGS) == 0, "flags holds an unknown flag"},
        {camera->width - 1 < MAX_PICTURE_SIDE && camera->height - 1 < MAX_PICTURE_SIDE,
         "width and height must be from 1 to 16384"},
        {camera->corner_px[0] < MAX_PICTURE_SIDE && camera->corner_px[1] < MAX_PICTURE_SIDE, "corner_px is past 16384"},
        {camera->largest_px[0] <= MAX_PICTURE_SIDE && camera->largest_px[1] <= MAX_PICTURE_SIDE,
         "largest_px is past 16384"},
        {camera->pre_exposure == 0 || (camera->pre_exposure >= LEAST_EXPOSURE && camera->pre_exposure <= MOST_EXPOSURE),
         "pre_exposure must be 0, or from 1e-15 to 1e15"},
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

static wlk_status find_eye(const wlk_camera *camera, const space_map *space, wlk_point *eye) {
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
    *eye = wlk_point_to_world(space, *eye);
    return wlk_check_position(*eye, "the camera's eye");
}

// The projection times the view's rotation, from Welkin's frame, and scaled so that w is in metres or is 1.
static void combine(const wlk_camera *camera, const space_map *space, bool orthographic, double clip[4][4]) {
    for (int row = 0; row < 4; row++) {
        double host[3] = {0};
        for (int i = 0; i < 9; i++) {
            host[i / 3] += (double)camera->projection[4 * (i % 3) + row] * (double)camera->view[4 * (i / 3) + i % 3];
        }
        const wlk_point world =
            wlk_turn_to_world(space, (wlk_point){host[X], host[Y], host[Z]}, 1 / space->metres_per_unit);
        clip[row][X] = world.x;
        clip[row][Y] = world.y;
        clip[row][Z] = world.z;
        clip[row][W] = (double)camera->projection[12 + row];
    }
    const double scale = 1 / (orthographic ? clip[W][W] : sqrt(dot(clip[W], clip[W])));
    for (int i = 0; i < 16; i++) {
        clip[i / 4][i % 4] *= scale;
    }
    for (int i = 0; i < 4 && camera->depth_range == WLK_DEPTH_MINUS_ONE_TO_ONE; i++) {
        clip[Z][i] = 0.5 * (clip[Z][i] + clip[W][i]);
    }
}

// The unit vector along which an orthographic camera looks.
static void orthographic_axis(const lens *now, bool reversed, double axis[3]) {
    cross(now->clip[X], now->clip[Y], axis);
    const double scale = ((dot(axis, now->clip[Z]) < 0) == reversed ? 1 : -1) / sqrt(dot(axis, axis));
    for (int i = 0; i < 3; i++) {
        axis[i] *= scale;
    }
}

static void move_eye_to(wlk_point focus, bool reversed, lens *result) {
    double axis[3];
    orthographic_axis(result, reversed, axis);
    // Straight to the middle of the picture's line of sight, and then along it to the focus.
    double columns[3][3];
    invert(result->clip[X], result->clip[Y], axis, columns);
    const double to_focus[3] = {focus.x - result->eye.x, focus.y - result->eye.y, focus.z - result->eye.z};
    double shift[3];
    result->behind_m = dot(to_focus, axis);
    for (int i = 0; i < 3; i++) {
        shift[i] =
            columns[2][i] * result->behind_m - columns[0][i] * result->clip[X][W] - columns[1][i] * result->clip[Y][W];
    }
    for (int row = 0; row < 3; row++) {
        result->clip[row][W] += dot(result->clip[row], shift);
    }
    result->eye = (wlk_point){result->eye.x + shift[X], result->eye.y + shift[Y], result->eye.z + shift[Z]};
}

static wlk_status check_projection(const wlk_camera *camera, const lens *made) {
    const float *projection = camera->projection;
    if (projection[15] != 0 && !made->orthographic) {
        return wlk_fail(WLK_INVALID, "the camera's projection is neither perspective nor orthographic; is it "
                                     "column-major, and free of the view?");
    }
    double rays[3][3];
    if (!invert(made->clip[X], made->clip[Y], made->clip[made->orthographic ? Z : W], rays) ||
        (!made->orthographic && made->clip[Z][W] == 0)) {
        return wlk_fail(WLK_INVALID, "the camera's projection is singular; is it column-major?");
    }
    if (!made->orthographic && (made->clip[Z][W] > 0) != (camera->depth_order == WLK_DEPTH_REVERSED)) {
        return wlk_fail(WLK_INVALID, "the camera's depth_order is the opposite of its projection's");
    }
    return WLK_OK;
}

static bool is_within(vec3 v, float most) {
    return fabsf(v.x) + fabsf(v.y) + fabsf(v.z) <= most;
}

// Matrices that are finite and regular may still overflow in what is made of them.
static wlk_status check_scale(const wlk_camera *camera, const lens *made) {
    struct view_block block;
    wlk_lens_describe(made, made, camera, &block);
    bool holds = is_within(block.ray_corner, WIDEST_RAY) && is_within(block.ray_u, WIDEST_RAY) &&
                 is_within(block.ray_v, WIDEST_RAY) && is_within(block.start_u, WIDEST_START_M) &&
                 is_within(block.start_v, WIDEST_START_M) && is_within(block.depth_at_zero, WIDEST_RAY) &&
                 fabsf(block.depth_scale) <= LARGEST_TERM && fabsf(block.depth_scale) >= 1 / LARGEST_TERM;
    for (int i = 0; i < 16; i++) {
        const float most = i % 4 < Z ? 1 / NARROWEST_PIXEL : LARGEST_TERM;
        holds = holds && fabsf(block.clip_from_eye.m[i]) <= most;
    }
    return holds ? wlk_check_position(made->eye, "the middle of the camera's picture")
                 : wlk_fail(WLK_INVALID, "the camera's view and projection are too wide, narrow or deep for floats");
}

wlk_status wlk_lens_from_camera(const wlk_camera *camera, const space_map *space, wlk_point focus, lens *result) {
    const float *projection = camera->projection;
    *result = (lens){.origin = wlk_point_to_world(space, camera->origin),
                     .orthographic = projection[3] == 0 && projection[7] == 0 && projection[11] == 0};
    focus = camera->flags & WLK_CAMERA_OWN_FOCUS ? wlk_point_to_world(space, camera->focus) : focus;
    wlk_status status = check_fields(camera);
    status = status ? status : wlk_check_position(focus, "the camera's focus");
    status = status ? status : find_eye(camera, space, &result->eye);
    if (status != WLK_OK) {
        return status;
    }
    combine(camera, space, result->orthographic, result->clip);
    status = check_projection(camera, result);
    if (status == WLK_OK && result->orthographic) {
        move_eye_to(focus, camera->depth_order == WLK_DEPTH_REVERSED, result);
    }
    return status ? status : check_scale(camera, result);
}

static vec3 scaled(const double v[3], double scale) {
    return (vec3){(float)(v[X] * scale), (float)(v[Y] * scale), (float)(v[Z] * scale)};
}

static vec3 difference(vec3 a, vec3 b, vec3 c, float share) {
    return (vec3){a.x - share * (b.x + c.x), a.y - share * (b.y + c.y), a.z - share * (b.z + c.z)};
}

static void describe_perspective(const lens *now, struct view_block *block) {
    double rays[3][3];
    invert(now->clip[X], now->clip[Y], now->clip[W], rays);
    block->ray_u = scaled(rays[0], 2);
    block->ray_v = scaled(rays[1], 2);
    block->ray_corner = difference(scaled(rays[2], 1), block->ray_u, block->ray_v, 0.5f);
    block->start_corner = block->start_u = block->start_v = (vec3){0};
    block->pixel_angle = (float)(2 * sqrt(dot(rays[1], rays[1]))) / block->size.y;
    block->pixel_m = 0;
    // A depth texel is a + b / forward, where `a` changes across the picture if the near plane is oblique.
    const double *depth = now->clip[Z];
    block->depth_at_zero = (vec3){(float)(2 * dot(depth, rays[0])), (float)(2 * dot(depth, rays[1])),
                                  (float)(dot(depth, rays[2]) - dot(depth, rays[0]) - dot(depth, rays[1]))};
    block->depth_scale = (float)depth[W];
}

// Rays start on a plane through the eye. For a camera that looks down it is level, so that all the ground at the
// focus's height is equally clear.
static void describe_orthographic(const lens *now, struct view_block *block) {
    double axis[3];
    double starts[3][3];
    orthographic_axis(now, block->reversed_depth, axis);
    const double level = wlk_smoothstep(0.05, 0.3, -axis[Y]);
    const double normal[3] = {(1 - level) * axis[X], (1 - level) * axis[Y] - level, (1 - level) * axis[Z]};
    invert(now->clip[X], now->clip[Y], normal, starts);
    block->start_u = scaled(starts[0], 2);
    block->start_v = scaled(starts[1], 2);
    block->start_corner = difference((vec3){0}, block->start_u, block->start_v, 0.5f);
    block->ray_corner = scaled(axis, 1);
    block->ray_u = block->ray_v = (vec3){0};
    block->pixel_angle = 0;
    block->pixel_m = (float)(2 / sqrt(dot(now->clip[Y], now->clip[Y]))) / block->size.y;
    const double *depth = now->clip[Z];
    block->depth_at_zero = (vec3){(float)(2 * dot(depth, starts[0])), (float)(2 * dot(depth, starts[1])),
                                  (float)(depth[W] - dot(depth, starts[0]) - dot(depth, starts[1]))};
    block->depth_scale = (float)(1 / dot(depth, axis));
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
    block->eye_height_m = (float)now->eye.y;
    block->size = (vec2){(float)camera->width, (float)camera->height};
    block->jitter_px = (vec2){camera->jitter_px[0], camera->jitter_px[1]};
    block->reversed_depth = camera->depth_order == WLK_DEPTH_REVERSED;
    block->clear_depth = block->reversed_depth ? 0.0f : 1.0f;
    block->corner = (ivec2){(int32_t)camera->corner_px[0], (int32_t)camera->corner_px[1]};
    block->orthographic = now->orthographic;
    block->behind_m = (float)now->behind_m;
    if (now->orthographic) {
        describe_orthographic(now, block);
    } else {
        describe_perspective(now, block);
    }
}
