#include "viewer/governor.h"

#include <math.h>

#define TOO_SLOW_S 0.034
#define AIM_S 0.022
#define SPARE_S 0.012
#define SETTLING_FRAMES 2U // which make images and compile shaders
#define SLOW_VERDICTS 3
#define SPARE_VERDICTS 8

uint32_t governor_rows(const governor *self, uint32_t window_rows) {
    return (uint32_t)fmin(fmax(self->rows, GOVERNOR_FEWEST_ROWS), window_rows);
}

// As if the cost went by the pixels. Part of it is fixed, so neither way does this overshoot.
static void aim(governor *self, uint32_t window_rows) {
    const uint32_t rows = governor_rows(self, window_rows);
    const double wanted = rows * sqrt(AIM_S / fmax(self->cost_s, 1e-4));
    const bool is_slow = self->verdicts > 0;
    governor next = {.rows = wanted >= 0.9 * window_rows && !is_slow ? HUGE_VAL : wanted,
                     .is_sparing = self->is_sparing};
    if (is_slow ? rows <= GOVERNOR_FEWEST_ROWS : self->is_sparing) {
        next = (governor){.rows = self->rows, .is_sparing = is_slow};
    }
    *self = next;
}

void governor_note(governor *self, double cost_s, uint32_t window_rows) {
    if (self->frames < SETTLING_FRAMES) {
        self->frames++;
        return;
    }
    if (cost_s > TOO_SLOW_S) {
        self->cost_s = self->verdicts > 0 ? fmin(self->cost_s, cost_s) : cost_s;
        self->verdicts = self->verdicts > 0 ? self->verdicts + 1 : 1;
    } else if (cost_s < SPARE_S) {
        self->cost_s = self->verdicts < 0 ? fmax(self->cost_s, cost_s) : cost_s;
        self->verdicts = self->verdicts < 0 ? self->verdicts - 1 : -1;
    } else {
        self->verdicts = 0;
    }
    if (self->verdicts >= SLOW_VERDICTS || self->verdicts <= -SPARE_VERDICTS) {
        aim(self, window_rows);
    }
}
