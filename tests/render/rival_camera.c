#include "render/rival_camera.h"

#include "check.h"
#include "picture/angle.h"

static const double NEAR_M = 1;

// Spelled out apart from the library's own table.
wlk_point rival_point(const conventions *rules, wlk_point point) {
    const double east = point.x / rules->space.metres_per_unit;
    const double up = point.y / rules->space.metres_per_unit;
    const double north = -point.z / rules->space.metres_per_unit;
    const wlk_point by_axes[] = {[WLK_AXES_Y_UP_RIGHT_HANDED] = {east, up, -north},
                                 [WLK_AXES_Y_UP_LEFT_HANDED] = {east, up, north},
                                 [WLK_AXES_Z_UP_RIGHT_HANDED] = {east, north, up},
                                 [WLK_AXES_Z_UP_LEFT_HANDED] = {north, east, up}};
    return by_axes[rules->space.axes];
}

// A depth texel is terms[0] + terms[1] / forward_m.
static void depth_terms(const conventions *rules, double terms[2]) {
    const double span = rules->far_m > 0 ? 1 - NEAR_M / rules->far_m : 1;
    const bool reversed = rules->depth_order == WLK_DEPTH_REVERSED;
    terms[0] = reversed ? 1 - 1 / span : 1 / span;
    terms[1] = (reversed ? NEAR_M : -NEAR_M) / span;
}

float rival_depth(const conventions *rules, double forward_m) {
    double terms[2];
    depth_terms(rules, terms);
    return (float)(terms[0] + terms[1] / forward_m);
}

// A left-handed engine looks along +z, and a right-handed one along -z.
static double forward_sign(const conventions *rules) {
    const wlk_axes axes = rules->space.axes;
    return axes == WLK_AXES_Y_UP_LEFT_HANDED || axes == WLK_AXES_Z_UP_LEFT_HANDED ? 1 : -1;
}

static void set_view(const conventions *rules, const rival_pose *pose, float view[16]) {
    const double east = sin(pose->heading_deg * DEGREE);
    const double north = cos(pose->heading_deg * DEGREE);
    const double rise = sin(pose->pitch_deg * DEGREE);
    const double level = cos(pose->pitch_deg * DEGREE);
    const wlk_point rows[3] = {
        {north, 0, east}, {-east * rise, level, north * rise}, {east * level, rise, -north * level}};
    const wlk_point eye = rival_point(
        rules, (wlk_point){pose->eye.x - pose->origin.x, pose->eye.y - pose->origin.y, pose->eye.z - pose->origin.z});
    for (int i = 0; i < 3; i++) {
        const wlk_point row = rival_point(rules, rows[i]);
        const double scale = rules->space.metres_per_unit * (i == 2 ? forward_sign(rules) : 1);
        view[i] = (float)(row.x * scale);
        view[4 + i] = (float)(row.y * scale);
        view[8 + i] = (float)(row.z * scale);
        view[12 + i] = (float)(-scale * (row.x * eye.x + row.y * eye.y + row.z * eye.z));
    }
    view[15] = 1;
}

wlk_camera rival_camera(const conventions *rules, const rival_pose *pose, uint32_t width, uint32_t height) {
    wlk_camera camera = {.size = sizeof camera,
                         .depth_range = rules->depth_range,
                         .depth_order = rules->depth_order,
                         .image_origin = rules->image_origin,
                         .width = width,
                         .height = height,
                         .origin = rival_point(rules, pose->origin)};
    set_view(rules, pose, camera.view);
    const double zoom = 1 / tan(pose->fov_deg * DEGREE / 2);
    const double stretch = rules->depth_range == WLK_DEPTH_MINUS_ONE_TO_ONE ? 2 : 1;
    double terms[2];
    depth_terms(rules, terms);
    camera.projection[0] = (float)(zoom * height / width);
    camera.projection[5] = (float)(rules->image_origin == WLK_ORIGIN_TOP ? -zoom : zoom);
    camera.projection[8] = (float)(pose->off_axis * forward_sign(rules));
    camera.projection[10] = (float)((stretch * terms[0] + 1 - stretch) * forward_sign(rules));
    camera.projection[11] = (float)forward_sign(rules);
    camera.projection[14] = (float)(stretch * terms[1] / rules->space.metres_per_unit);
    return camera;
}
