// Turns the six faces of a cube into an equirectangular picture, with north in the middle and east to its right.
#ifndef APP_PANORAMA_H
#define APP_PANORAMA_H

#include <stddef.h>
#include <stdint.h>

#define PANORAMA_FACES 6u

// A square camera, as wlk_camera_look() takes it. It is a little wider than 90 degrees, so that the faces overlap.
typedef struct panorama_face {
    double heading_deg, pitch_deg, fov_deg;
} panorama_face;

// The side of the smallest face that has no pixel larger than the panorama's.
uint32_t panorama_face_side(uint32_t width, uint32_t height);

// The renderer spreads the sun over a pixel, and in a coarse one the air, the clouds and the horizon are not the sun's.
// So this is a larger side for a face that would show a light in this direction, unless `side` is large enough.
uint32_t panorama_lit_side(uint32_t index, uint32_t side, const float toward_light[3]);

panorama_face panorama_face_at(uint32_t index, uint32_t side);

typedef enum panorama_filter {
    PANORAMA_AREA,    // the mean over each pixel's solid angle, which keeps the energy of a small source
    PANORAMA_NEAREST, // the value at each pixel's centre, which invents none
} panorama_filter;

// The faces lie one after another, and like a panorama are rows of RGBA from the top.
typedef struct panorama_cube {
    float *pixels;
    uint32_t sides[PANORAMA_FACES];
} panorama_cube;

// How many floats come before a face; all of them for PANORAMA_FACES.
size_t panorama_face_start(const panorama_cube *faces, uint32_t index);

void panorama_resample(const panorama_cube *faces, panorama_filter filter, uint32_t width, uint32_t height,
                       float *panorama);

#endif
