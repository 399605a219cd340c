// A benchmark's camera, which flies level and turns while the world advances.
#ifndef APP_BENCH_FLIGHT_H
#define APP_BENCH_FLIGHT_H

#include "setup/studio.h"

#define FLIGHT_MOST_FRAMES 100000u

typedef struct flight {
    studio set;
    picture_pose pose;
    double speed_ms;
    double advance_s; // in each frame
} flight;

// Close the studio after a failure too.
wlk_status flight_open(const arguments *args, flight *self);

// With null `pixels` it does not wait for the GPU.
wlk_status flight_frame(flight *self, void *pixels);

#endif
