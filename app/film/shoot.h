// Moves the world and the camera from frame to frame, draws the frames that are wanted, and has them written.
#ifndef APP_SHOOT_H
#define APP_SHOOT_H

#include "cli/pattern.h"
#include "setup/studio.h"

// A still is a sequence of one.
typedef struct sequence {
    pattern name;
    double fps;
    double shutter;       // the share of each frame's time that it shows; NaN to follow the world's clocks
    uint32_t first, last; // of the frames to write
    uint32_t lead;        // how many real-time frames make each picture; 0 if it is settled
} sequence;

// If the program is asked to stop, this puts the finished frames in their files and does not return.
wlk_status shoot_sequence(studio *set, const sequence *frames);

#endif
