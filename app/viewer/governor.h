// Chooses how many rows to draw, so that a slow device still answers.
#ifndef APP_VIEWER_GOVERNOR_H
#define APP_VIEWER_GOVERNOR_H

#include <welkin/base.h>

#define GOVERNOR_FEWEST_ROWS 144U

// Start it as zeros. It begins with the fewest rows, since a software device would take seconds over a whole window.
typedef struct governor {
    double rows;      // 0 for the fewest
    bool is_sparing;  // even the fewest rows were too slow at the usual quality
    uint32_t frames;  // since the last change
    int32_t verdicts; // how many frames running were too slow; or, below zero, had time to spare
    double cost_s;    // the least of those, or the most
} governor;

// A change of size loses the picture's history, so it takes a run of frames that agree.
void governor_note(governor *self, double cost_s, uint32_t window_rows);

uint32_t governor_rows(const governor *self, uint32_t window_rows);

#endif
