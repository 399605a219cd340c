// Gives the ground's shader its plants.
#include "render/growth/atlas.h"
#include "render/growth/seasons.h"

static void prepare(void *state, const render_frame *frame) {
    (void)state;
    if (frame->lost) {
        wlk_growth_atlas_upload(frame);
    }
    const struct growth_block block = wlk_growth_of(frame->world);
    wlk_gpu_block(frame->scope, "growth_block", &block, sizeof block);
}

const render_pass wlk_growth_pass = {.prepare = prepare};
