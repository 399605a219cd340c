#include "props/framing.h"

#include <math.h>
#include <stdbool.h>

#define SHADOW_REACH_M 150.0f // from the map's middle to its edge, at most: texels of 15 cm
#define SHADOW_MARGIN 1.02f   // leaves the map's rim empty, for the filter
#define LEAST_REACH_M 0.01f

// Jitter and the depth range are both sums of the projection's rows.
static void adjust_column(const wlk_camera *camera, float column[4]) {
    column[0] += 2 * camera->jitter_px[0] / (float)camera->width * column[3];
    column[1] += 2 * camera->jitter_px[1] / (float)camera->height * column[3];
    if (camera->depth_range == WLK_DEPTH_MINUS_ONE_TO_ONE) {
        column[2] = 0.5f * (column[2] + column[3]);
    }
}

static float dot(const float a[3], const float b[3]) {
    return a[0] * b[0] + a[1] * b[1] + a[2] * b[2];
}

static void find_viewer(const wlk_camera *camera, float viewer[4]) {
    const bool is_orthographic = camera->projection[11] == 0;
    for (int axis = 0; axis < 3; axis++) {
        const float *column = &camera->view[4 * axis];
        viewer[axis] = is_orthographic ? column[2] : -dot(column, &camera->view[12]);
    }
    viewer[3] = is_orthographic ? 0 : 1;
}

static void relative_to(wlk_point origin, wlk_point point, float position[3]) {
    position[0] = (float)(point.x - origin.x);
    position[1] = (float)(point.y - origin.y);
    position[2] = (float)(point.z - origin.z);
}

void frame_camera(uniforms *values, const layout *scene, const wlk_camera *camera) {
    for (int column = 0; column < 4; column++) {
        float *product = &values->clip_from_camera[4 * column];
        for (int row = 0; row < 4; row++) {
            product[row] = 0;
            for (int i = 0; i < 4; i++) {
                product[row] += camera->projection[4 * i + row] * camera->view[4 * column + i];
            }
        }
        adjust_column(camera, product);
    }
    find_viewer(camera, values->viewer);
    relative_to(camera->origin, scene->origin, values->origin);
    values->viewport[0] = (float)camera->corner_px[0];
    values->viewport[1] = (float)camera->corner_px[1];
    values->viewport[2] = (float)camera->width;
    values->viewport[3] = (float)camera->height;
    values->pre_exposure = camera->pre_exposure;
    values->clear_depth = camera->depth_order == WLK_DEPTH_REVERSED ? 0 : 1;
}

// A stretch of one of the sun's axes.
typedef struct stretch {
    float middle, reach;
} stretch;

static stretch stretch_of(const layout *scene, const float axis[3]) {
    stretch whole = {0, LEAST_REACH_M};
    for (int i = 0; i < 3; i++) {
        whole.middle += axis[i] * 0.5f * (scene->highest[i] + scene->lowest[i]);
        whole.reach += fabsf(axis[i]) * 0.5f * (scene->highest[i] - scene->lowest[i]) * SHADOW_MARGIN;
    }
    return whole;
}

// It moves in whole texels, so that shadows do not crawl as the focus does.
static stretch narrowed(stretch whole, float focus) {
    const float texel_m = 2 * SHADOW_REACH_M / SHADOW_SIDE_PX;
    const float slack = whole.reach - SHADOW_REACH_M;
    if (slack <= 0) {
        return whole;
    }
    const float middle = fminf(fmaxf(focus, whole.middle - slack), whole.middle + slack);
    return (stretch){texel_m * roundf(middle / texel_m), SHADOW_REACH_M};
}

void frame_shadow(uniforms *values, const layout *scene, const float sun[3], wlk_point focus) {
    const float azimuth = atan2f(sun[2], sun[0]);
    const float east = cosf(azimuth);
    const float south = sinf(azimuth);
    const float axes[3][3] = {
        {-south, 0, east}, {-east * sun[1], hypotf(sun[0], sun[2]), -south * sun[1]}, {sun[0], sun[1], sun[2]}};
    float near_focus[3];
    relative_to(scene->origin, focus, near_focus);
    values->shadow_texel_m = 0;
    for (int row = 0; row < 3; row++) {
        stretch held = stretch_of(scene, axes[row]);
        if (row < 2) {
            held = narrowed(held, dot(axes[row], near_focus));
            values->shadow_texel_m = fmaxf(values->shadow_texel_m, 2 * held.reach / SHADOW_SIDE_PX);
        }
        for (int i = 0; i < 3; i++) {
            values->shadow_from_position[4 * i + row] = axes[row][i] / held.reach;
        }
        values->shadow_from_position[12 + row] = -held.middle / held.reach;
    }
    values->shadow_from_position[15] = 1;
}
