// What the files of the sky probe share.
#ifndef WLK_RENDER_PROBE_PROBE_H
#define WLK_RENDER_PROBE_PROBE_H

#include "render/pass.h"
#include "render/probe/probe_blocks.h"

// Radiance in cd/m2 as spherical harmonics in Welkin's axes, in wlk_light's order: red, green, blue and the epoch.
typedef struct sky_harmonics {
    float terms[PROBE_HARMONICS][4];
} sky_harmonics;

// Enough of a frame to tell whether its sky is another one than the last frame's.
typedef struct probe_scene {
    sky_harmonics estimate;
    wlk_point focus;
    struct world_block world;
    wlk_quality quality;
    uint64_t clouds_key;
    double clouds_age_s, bodies_trace;
} probe_scene;

// From tables of daylight and the mean of the clouds, for when the probe has nothing yet.
sky_harmonics wlk_probe_estimate(const render_frame *frame);

probe_scene wlk_probe_scene(const render_frame *frame);

bool wlk_probe_changed(const probe_scene *last, const probe_scene *now);

// Whether a fade from one to the other would show light that is plainly wrong.
bool wlk_probe_jumped(const probe_scene *last, const probe_scene *now);

// Queues the part of the probe that is due, if any, and says whether it did. Its rays are few and slow, so it costs
// least with a long pass straight after it that has the same label, and that needs no barrier of its own.
bool wlk_probe_trace_beside(const render_frame *frame, gpu_label label);

// The probe's harmonics, or else the estimate. The probe then runs for a while.
sky_harmonics wlk_probe_harmonics(void *state, const render_frame *frame);

#endif
