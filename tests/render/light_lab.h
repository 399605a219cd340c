// Small frames of the sky lab's world, drawn as a host that takes the light would.
#ifndef TESTS_LIGHT_LAB_H
#define TESTS_LIGHT_LAB_H

#include <welkin/light.h>

#include "sky_lab.h"

enum {
    SHOT_SIDE = 16,
    SHOT_PIXELS = SHOT_SIDE * SHOT_SIDE,
    FRAMES_TO_ARRIVE = 5 // after which a copy from the GPU has come back
};

// A still of RGBA floats from the focus, looking north. It has no view of its own yet.
host_shot light_lab_shot(wlk_point eye, double pitch_deg, double fov_deg);

// Draws it with a new view, and reads it back if there are `pixels`.
void light_lab_draw(sky_lab *lab, host_shot shot, void *pixels);

// The mean of a shot's floats.
rgb light_lab_mean(sky_lab *lab, host_shot shot);

// The light after so many frames of a shot, asked for after each.
wlk_light light_lab_light(sky_lab *lab, host_shot shot, int frames);

rgb light_lab_ambient(const wlk_light *light, float x, float y, float z);

#endif
