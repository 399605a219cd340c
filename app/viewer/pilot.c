#include "viewer/pilot.h"

#include "picture/aim.h"
#include "picture/angle.h"
#include <math.h>
#include <welkin/air.h>

#define FARTHEST_M 4e7
#define LOWEST_EYE_M 0.3
#define SLOWEST_FLIGHT_MS 6.0
#define FLIGHT_PER_HEIGHT 0.6 // so that the ground seems to pass as fast from any height
#define HURRY 4.0
#define NOTCH 1.25

#define WALKER_EYE_M 1.7
#define WALKER_MS 1.5
#define WALKER_N 760.0f
#define STEP_M 0.68
#define HALF_GAUGE_M 0.1
#define SPLAY_DEG 7.0

#define ISOMETRIC_PITCH_DEG (-35.264) // from which a cube's three faces look alike
#define ISOMETRIC_TURN_DEG_S 90.0
#define NARROWEST_ORTHO_M 2.0
#define WIDEST_ORTHO_M 1e5

static double clamp(double value, double least, double most) {
    return fmin(fmax(value, least), most);
}

static double ground_m(const wlk_world *world, double x, double z) {
    double height_m = 0;
    return wlk_ground_height_at(world, x, z, &height_m) == WLK_OK ? height_m : 0;
}

static double snow_top_m(const wlk_world *world, wlk_point at) {
    wlk_surface surface = {.size = sizeof surface};
    const bool is_known = wlk_surface_at(world, at.x, at.z, &surface) == WLK_OK;
    return ground_m(world, at.x, at.z) + (is_known ? (double)surface.snow_depth_m : 0);
}

static wlk_point shifted(wlk_point from, double heading_deg, double pitch_deg, double right, double up, double ahead) {
    const double level = ahead * cos(pitch_deg * DEGREE) - up * sin(pitch_deg * DEGREE);
    const double sine = sin(heading_deg * DEGREE);
    const double cosine = cos(heading_deg * DEGREE);
    return (wlk_point){from.x + level * sine + right * cosine,
                       from.y + ahead * sin(pitch_deg * DEGREE) + up * cos(pitch_deg * DEGREE),
                       from.z - level * cosine + right * sine};
}

double pilot_height_m(const pilot *self, const wlk_world *world) {
    return self->pose.eye.y - ground_m(world, self->pose.eye.x, self->pose.eye.z);
}

// The eye stands back from the target, and over any hill between them.
static void face_target(pilot *self, const wlk_world *world) {
    picture_pose *pose = &self->pose;
    for (int tries = 1; tries <= 64; tries *= 2) {
        pose->eye = shifted(self->target, pose->heading_deg, pose->pitch_deg, 0, 0, -1.5 * tries * self->ortho_m);
        if (pilot_height_m(self, world) > LOWEST_EYE_M) {
            return;
        }
    }
}

pilot pilot_start(const wlk_world *world, const picture_pose *pose, double ortho_m) {
    return (pilot){.mode = ortho_m > 0 ? MODE_ISOMETRIC : MODE_FLY,
                   .pose = *pose,
                   .ortho_m = ortho_m,
                   .pace = 1,
                   .target = aim_focus(world, pose, ortho_m)};
}

void pilot_place(pilot *self, const wlk_world *world, double x, double height_m, double z) {
    const wlk_point *eye = &self->pose.eye;
    self->target.x += x - eye->x;
    self->target.z += z - eye->z;
    self->target.y = ground_m(world, self->target.x, self->target.z);
    self->pose.eye = (wlk_point){x, ground_m(world, x, z) + height_m, z};
}

void pilot_change_mode(pilot *self, const wlk_world *world, viewer_mode mode) {
    picture_pose *pose = &self->pose;
    if (self->mode == MODE_ISOMETRIC && mode == MODE_WALK) {
        pose->eye = self->target;
    }
    self->ortho_m = 0;
    if (mode == MODE_ISOMETRIC) {
        self->ortho_m = clamp(2 * pilot_height_m(self, world), 15, WIDEST_ORTHO_M);
        self->target = (wlk_point){pose->eye.x, ground_m(world, pose->eye.x, pose->eye.z), pose->eye.z};
        pose->heading_deg = 45 + 90 * floor(pose->heading_deg / 90);
        pose->pitch_deg = ISOMETRIC_PITCH_DEG;
    } else if (mode == MODE_WALK) {
        pose->pitch_deg = clamp(pose->pitch_deg, -15, 15);
    }
    self->path_s = 0;
    self->mode = mode;
}

static void fly(pilot *self, const wlk_world *world, const pilot_wish *wish, double seconds) {
    picture_pose *pose = &self->pose;
    self->pace = clamp(self->pace * pow(NOTCH, wish->wheel), 0.02, 200);
    const double reach_m =
        seconds * self->pace * fmax(SLOWEST_FLIGHT_MS, FLIGHT_PER_HEIGHT * pilot_height_m(self, world));
    const wlk_point to =
        shifted(pose->eye, pose->heading_deg, pose->pitch_deg, reach_m * wish->right, 0, reach_m * wish->ahead);
    const bool has_moved = wish->right != 0 || wish->up != 0 || wish->ahead != 0;
    pose->eye.x = clamp(to.x, -FARTHEST_M, FARTHEST_M);
    pose->eye.z = clamp(to.z, -FARTHEST_M, FARTHEST_M);
    const double lowest_m =
        has_moved ? snow_top_m(world, pose->eye) + LOWEST_EYE_M : ground_m(world, pose->eye.x, pose->eye.z);
    pose->eye.y = clamp(to.y + reach_m * wish->up, lowest_m, FARTHEST_M);
}

static wlk_status tread(pilot *self, wlk_world *world, wlk_point at) {
    const double side = self->is_left_foot ? -1 : 1;
    const wlk_point foot = shifted(at, self->pose.heading_deg, 0, side * HALF_GAUGE_M, 0, 0);
    const wlk_imprint boot = {
        sizeof boot,
        WLK_SOLE_BOOT,
        {0.055f, 0.15f},
        {{foot.x, (double)NAN, foot.z}, (float)(self->pose.heading_deg + side * SPLAY_DEG), WALKER_N}};
    self->is_left_foot = !self->is_left_foot;
    return wlk_imprint_stamp(world, &boot);
}

static wlk_status walk(pilot *self, wlk_world *world, const pilot_wish *wish, double seconds) {
    picture_pose *pose = &self->pose;
    const double effort = hypot(wish->right, wish->ahead);
    wlk_status status = WLK_OK;
    if (effort > 0) {
        const double gone_m = WALKER_MS * seconds;
        pose->eye =
            shifted(pose->eye, pose->heading_deg, 0, gone_m * wish->right / effort, 0, gone_m * wish->ahead / effort);
        self->stride_m += gone_m;
    }
    while (self->stride_m >= STEP_M && effort > 0 && status == WLK_OK) {
        self->stride_m -= STEP_M;
        const double back = -self->stride_m / effort;
        status =
            tread(self, world, shifted(pose->eye, pose->heading_deg, 0, back * wish->right, 0, back * wish->ahead));
    }
    pose->eye.y = snow_top_m(world, pose->eye) + WALKER_EYE_M;
    return status;
}

static void pan(pilot *self, const wlk_world *world, const pilot_wish *wish, double seconds) {
    const double reach_m = 0.8 * self->ortho_m * seconds;
    self->ortho_m = clamp(self->ortho_m / pow(NOTCH, wish->wheel), NARROWEST_ORTHO_M, WIDEST_ORTHO_M);
    self->pose.heading_deg += ISOMETRIC_TURN_DEG_S * seconds * wish->up;
    self->pose.pitch_deg = fmin(self->pose.pitch_deg, -5);
    self->target = shifted(self->target, self->pose.heading_deg, 0, reach_m * wish->right, 0, reach_m * wish->ahead);
    self->target.y = ground_m(world, self->target.x, self->target.z);
    face_target(self, world);
}

wlk_status pilot_move(pilot *self, wlk_world *world, const camera_path *path, const pilot_wish *wish, double seconds) {
    if (self->mode == MODE_PATH) {
        self->path_s += seconds;
        return camera_path_pose(path, self->path_s, &self->pose);
    }
    picture_pose *pose = &self->pose;
    pose->heading_deg = fmod(pose->heading_deg + fmod(wish->turn_deg, 360) + 720, 360);
    pose->pitch_deg = clamp(pose->pitch_deg + wish->tilt_deg, -90, 90);
    const double moving_s = wish->is_hurried ? HURRY * seconds : seconds;
    if (self->mode == MODE_WALK) {
        return walk(self, world, wish, moving_s);
    }
    (self->mode == MODE_FLY ? fly : pan)(self, world, wish, moving_s);
    return WLK_OK;
}

ray pilot_ray(const pilot *self, double right, double up) {
    const picture_pose *pose = &self->pose;
    const double half_m = self->ortho_m / 2;
    const double spread = half_m > 0 ? 0 : tan(pose->fov_deg / 2 * DEGREE);
    const double unit = 1 / sqrt(1 + spread * spread * (right * right + up * up));
    return (ray){
        shifted(pose->eye, pose->heading_deg, pose->pitch_deg, half_m * right, half_m * up, 0),
        shifted((wlk_point){0}, pose->heading_deg, pose->pitch_deg, unit * spread * right, unit * spread * up, unit)};
}

wlk_point ray_at(const ray *line, double distance_m) {
    return (wlk_point){line->from.x + distance_m * line->direction.x, line->from.y + distance_m * line->direction.y,
                       line->from.z + distance_m * line->direction.z};
}
