#include "picture/aim.h"

#include "picture/angle.h"
#include <math.h>
#include <welkin/terrain.h>

#define FARTHEST_GROUND_M 2e5 // that a level view shows
#define TALLEST_RELIEF_M 1e4
#define MOST_STEPS 400

static wlk_point along(const picture_pose *pose, double distance_m) {
    const double level_m = distance_m * cos(pose->pitch_deg * DEGREE);
    return (wlk_point){pose->eye.x + level_m * sin(pose->heading_deg * DEGREE),
                       pose->eye.y + distance_m * sin(pose->pitch_deg * DEGREE),
                       pose->eye.z - level_m * cos(pose->heading_deg * DEGREE)};
}

// How far the line of sight runs to the ground; 0 if it does not look down.
static double distance_to_ground_m(const wlk_world *world, const picture_pose *pose) {
    const double sink = -sin(pose->pitch_deg * DEGREE);
    double distance_m = 0;
    for (int step = 0; step < MOST_STEPS && sink > 0.02; step++) {
        const wlk_point point = along(pose, distance_m);
        double ground_m = point.y;
        if (wlk_ground_height_at(world, point.x, point.z, &ground_m) != WLK_OK || point.y - ground_m < 0.01) {
            break;
        }
        distance_m += (point.y - ground_m) / (sink + 0.5); // the ground may be rising to meet it
    }
    return distance_m;
}

wlk_point aim_focus(const wlk_world *world, const picture_pose *pose, double ortho_m) {
    return ortho_m > 0 ? along(pose, distance_to_ground_m(world, pose)) : pose->eye;
}

wlk_status aim_shot(const wlk_world *world, const picture_pose *pose, double ortho_m, uint32_t width, uint32_t height,
                    host_shot *shot) {
    const wlk_status status =
        wlk_camera_look(&shot->camera, pose->eye, pose->heading_deg, pose->pitch_deg, pose->fov_deg, width, height);
    shot->focus = pose->eye;
    if (status != WLK_OK || ortho_m <= 0) {
        return status;
    }
    const double distance_m = distance_to_ground_m(world, pose);
    const double spread_m = (ortho_m + TALLEST_RELIEF_M) / fmax(fabs(sin(pose->pitch_deg * DEGREE)), 1e-3);
    shot->focus = along(pose, distance_m);
    return wlk_camera_orthographic(&shot->camera, ortho_m, distance_m + fmin(spread_m, ortho_m + FARTHEST_GROUND_M));
}
