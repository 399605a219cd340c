// What the files of the sky probe share.
#ifndef WLK_RENDER_PROBE_PROBE_H
#define WLK_RENDER_PROBE_PROBE_H

#include "render/pass.h"
#include "render/probe/probe_blocks.h"

// Radiance in cd/m2 as spherical harmonics in Welkin's axes, in wlk_light's order. Each has red, green and blue.
typedef struct sky_harmonics {
    float terms[PROBE_HARMONICS][4];
} sky_harmonics;

// From tables of daylight and the mean of the clouds, for when the probe has nothing yet.
sky_harmonics wlk_probe_estimate(const render_frame *frame);

// The probe's harmonics, or else the estimate. The probe then runs for a while.
sky_harmonics wlk_probe_harmonics(void *state, const render_frame *frame);

#endif
