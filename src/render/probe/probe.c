// The sky probe: a cube of the light round the focus, and its spherical harmonics.
#include "render/probe/probe.h"

static void prepare(void *state, const render_frame *frame) {
    (void)state;
    wlk_gpu_image(frame->scope, &(gpu_image_desc){"sky_probe", GPU_RGBA16F, PROBE_SIDE, PROBE_SIDE,
                                                  .levels = PROBE_LEVELS, .usage = GPU_STORAGE, .cube = true});
}

sky_harmonics wlk_probe_harmonics(void *state, const render_frame *frame) {
    (void)state;
    return wlk_probe_estimate(frame);
}

const render_pass wlk_probe_pass = {.state_bytes = sizeof(sky_harmonics), .prepare = prepare};
