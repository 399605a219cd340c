// Builds a camera as another engine would, from its own conventions, without wlk_camera_look().
#ifndef TESTS_RIVAL_CAMERA_H
#define TESTS_RIVAL_CAMERA_H

#include <welkin/render.h>

typedef struct conventions {
    wlk_space space;
    wlk_depth_range depth_range;
    wlk_depth_order depth_order;
    wlk_image_origin image_origin;
    double far_m; // infinite if 0
} conventions;

// In Welkin's frame.
typedef struct rival_pose {
    wlk_point eye, origin;
    double heading_deg, pitch_deg, fov_deg;
    double off_axis; // shifts the frustum, in half widths
} rival_pose;

wlk_point rival_point(const conventions *rules, wlk_point point);
wlk_camera rival_camera(const conventions *rules, const rival_pose *pose, uint32_t width, uint32_t height);

// The depth texel of a surface this far forward.
float rival_depth(const conventions *rules, double forward_m);

#endif
