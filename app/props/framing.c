#include "props/framing.h"

#include <math.h>
#include <stdbool.h>

#define SHADOW_MARGIN 1.02f // leaves the map's rim empty, for the filter
#define LEAST_REACH_M 0.01f
#define GOLDEN_ANGLE 2.39996323f

typedef struct map_kind {
    float side_px;
    float reach_m;   // from the map's middle to its edge, at most
    float stride_px; // by which it follows the focus
    bool is_wooded;  // it holds distant plants too
} map_kind;

static const map_kind SUN_MAP = {SHADOW_SIDE_PX, 150, 1, true};
static const map_kind SKY_MAP = {SKY_SIDE_PX, 80, 64, false}; // long strides, since one redraws them all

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

// A stretch of one of a map's axes.
typedef struct stretch {
    float middle, reach;
} stretch;

static stretch stretch_of(const layout *scene, const map_kind *kind, const float axis[3]) {
    stretch whole = {0, LEAST_REACH_M};
    for (int i = 0; i < 3; i++) {
        const float lowest = kind->is_wooded ? fminf(scene->lowest[i], scene->wooded[0][i]) : scene->lowest[i];
        const float highest = kind->is_wooded ? fmaxf(scene->highest[i], scene->wooded[1][i]) : scene->highest[i];
        whole.middle += axis[i] * 0.5f * (highest + lowest);
        whole.reach += fabsf(axis[i]) * 0.5f * (highest - lowest) * SHADOW_MARGIN;
    }
    return whole;
}

// It moves in whole texels, so that shadows do not crawl as the focus does.
static stretch narrowed(stretch whole, float focus, const map_kind *kind) {
    const float stride_m = kind->stride_px * 2 * kind->reach_m / kind->side_px;
    const float slack = whole.reach - kind->reach_m;
    if (slack <= 0) {
        return whole;
    }
    const float middle = fminf(fmaxf(focus, whole.middle - slack), whole.middle + slack);
    return (stretch){stride_m * roundf(middle / stride_m), kind->reach_m};
}

// Returns the longer side of a texel, in metres.
static float frame_map(float matrix[16], const map_kind *kind, const layout *scene, const float light[3],
                       wlk_point focus) {
    const float azimuth = atan2f(light[2], light[0]);
    const float east = cosf(azimuth);
    const float south = sinf(azimuth);
    const float axes[3][3] = {{-south, 0, east},
                              {-east * light[1], hypotf(light[0], light[2]), -south * light[1]},
                              {light[0], light[1], light[2]}};
    float near_focus[3];
    relative_to(scene->origin, focus, near_focus);
    float texel_m = 0;
    for (int row = 0; row < 3; row++) {
        stretch held = stretch_of(scene, kind, axes[row]);
        if (row < 2) {
            held = narrowed(held, dot(axes[row], near_focus), kind);
            texel_m = fmaxf(texel_m, 2 * held.reach / kind->side_px);
        }
        for (int i = 0; i < 3; i++) {
            matrix[4 * i + row] = axes[row][i] / held.reach;
        }
        matrix[12 + row] = -held.middle / held.reach;
    }
    matrix[15] = 1;
    return texel_m;
}

void frame_shadow(uniforms *values, const layout *scene, const float sun[3], wlk_point focus) {
    values->shadow_texel_m = frame_map(values->shadow_from_position, &SUN_MAP, scene, sun, focus);
}

// The directions lie on a Fibonacci spiral, and each stands for the same solid angle.
void frame_sky(uniforms *values, const layout *scene, wlk_point focus) {
    for (int i = 0; i < SKY_MAPS; i++) {
        sky_map *map = &values->sky[i];
        const float up = ((float)i + 0.5f) / SKY_MAPS;
        const float level = sqrtf(1 - up * up);
        map->direction[0] = level * cosf(GOLDEN_ANGLE * (float)i);
        map->direction[1] = up;
        map->direction[2] = level * sinf(GOLDEN_ANGLE * (float)i);
        map->texel_m = frame_map(map->from_position, &SKY_MAP, scene, map->direction, focus);
    }
}
