// Moves the camera as the user asks: flying, walking, isometric, or along the scene's path.
#ifndef APP_VIEWER_PILOT_H
#define APP_VIEWER_PILOT_H

#include "picture/path.h"
#include "viewer/controls.h"

// What the keys and the mouse have asked for since the last move.
typedef struct pilot_wish {
    double right, up, ahead;   // -1 to 1
    double turn_deg, tilt_deg; // to the right, and up
    double wheel;              // notches away from the user
    bool is_hurried;
} pilot_wish;

typedef struct pilot {
    viewer_mode mode;
    picture_pose pose;
    double ortho_m;   // 0 unless isometric
    double pace;      // the wheel's factor on the speed
    wlk_point target; // the ground in the middle of an isometric view
    double stride_m;  // walked since the last print
    bool is_left_foot;
    double path_s;
} pilot;

// With `ortho_m` above zero it starts isometric, and else flying.
pilot pilot_start(const wlk_world *world, const picture_pose *pose, double ortho_m);

void pilot_change_mode(pilot *self, const wlk_world *world, viewer_mode mode);

// A walker leaves prints.
wlk_status pilot_move(pilot *self, wlk_world *world, const camera_path *path, const pilot_wish *wish, double seconds);

double pilot_height_m(const pilot *self, const wlk_world *world);

// Puts the eye so high above the ground there.
void pilot_place(pilot *self, const wlk_world *world, double x, double height_m, double z);

typedef struct ray {
    wlk_point from, direction;
} ray;

// Through a point of the picture: `right` and `up` run from -1 to 1 over its height.
ray pilot_ray(const pilot *self, double right, double up);

wlk_point ray_at(const ray *line, double distance_m);

#endif
