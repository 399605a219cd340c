// Turns the six faces of a cube into an equirectangular picture, with north in the middle and east to its right.
#ifndef APP_PANORAMA_H
#define APP_PANORAMA_H

#include <stdint.h>

#define PANORAMA_FACES 6u

// A square camera, as wlk_camera_look() takes it. It is a little wider than 90 degrees, so that the faces overlap.
typedef struct panorama_face {
    double heading_deg, pitch_deg, fov_deg;
} panorama_face;

// The side of the smallest face that has no pixel larger than the panorama's.
uint32_t panorama_face_side(uint32_t width, uint32_t height);

panorama_face panorama_face_at(uint32_t index, uint32_t side);

typedef enum panorama_filter {
    PANORAMA_AREA,    // the mean over each pixel's solid angle, which keeps the energy of a small source
    PANORAMA_NEAREST, // the value at each pixel's centre, which invents none
} panorama_filter;

// `faces` holds the six in order, and like `panorama` is rows of RGBA from the top.
void panorama_resample(const float *faces, uint32_t side, panorama_filter filter, uint32_t width, uint32_t height,
                       float *panorama);

#endif
