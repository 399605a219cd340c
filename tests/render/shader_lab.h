// A host with a shader of its own, which asks the public include about positions.
#ifndef TESTS_SHADER_LAB_H
#define TESTS_SHADER_LAB_H

#include <welkin/shading.h>

#include "host/host.h"

enum {
    WIDTH = 64,
    HEIGHT = 36,
    PIXELS = WIDTH * HEIGHT
};

typedef struct shader_lab {
    wlk_world *world;
    host *host;
    wlk_view *view;
    wlk_shader_inputs inputs; // of the latest question
} shader_lab;

// One for each pixel. Its xyz is a position, or a direction.
typedef struct questions {
    float at[PIXELS][4];
} questions;

// As ask.comp writes it.
typedef struct answer {
    float veil_light[3], cloud_shadow;
    float veil_transmittance[3], land_shadow;
    float ambient[3], billows;
    float sky[3], wisps;
    float sunlight[3], sun_height;   // the last is the y of its direction
    float wetness, snow, padding[2]; // of level, open ground
} answer;

typedef struct answers {
    answer at[PIXELS];
} answers;

typedef struct picture {
    float rgba[PIXELS][4];
} picture;

// For cmocka_run_group_tests(): the tests share one device.
int shader_lab_open(void **state);
int shader_lab_close(void **state);

// The group's lab in Welkin's axes, with no terrain, under so much cumulus from 1,000 m up.
shader_lab *shader_lab_under(void **state, float cover);

// A still from a cut, with a pre-exposure of its own, that keeps the shader inputs.
host_shot shader_lab_shot(const shader_lab *lab, wlk_point eye, double heading_deg, double pitch_deg);

// Where a pixel of a camera from shader_lab_shot() looks, relative to its origin: so far forward, or so far away.
void shader_lab_point(const wlk_camera *camera, int pixel, double distance, bool forward, float point[3]);

// Draws the shot, and reads its output as floats.
void shader_lab_draw(shader_lab *lab, const host_shot *shot, picture *result);

// Likewise, and asks where transparent objects are drawn. `result` may be null.
void shader_lab_ask(shader_lab *lab, host_shot shot, const questions *asked, answers *told, picture *result);

#endif
