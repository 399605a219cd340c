// Keeps the chart of the paths on the GPU, for the ground's shader.
#include "ground/paths/paths.h"
#include "render/pass.h"
#include "render/paths/chart.h"

typedef struct paths_pass {
    uint64_t revision;
} paths_pass;

static void upload(const render_frame *frame, const void *words, size_t bytes) {
    wlk_gpu_upload_buffer(wlk_gpu_buffer(frame->scope, "ground_paths", bytes), words, bytes);
}

static void prepare(void *state, const render_frame *frame) {
    static const uint32_t NO_PATHS[4] = {0};
    paths_pass *pass = state;
    const uint64_t revision = wlk_paths_revision(frame->world);
    const route_list *routes = &wlk_paths_of(frame->world)->routes;
    if (!frame->lost && revision == pass->revision) {
        return;
    }
    pass->revision = revision;
    if (routes->count == 0) {
        upload(frame, NO_PATHS, sizeof NO_PATHS);
        return;
    }
    size_t bytes = 0;
    uint32_t *words = wlk_paths_chart(routes, frame->allocator, &bytes);
    if (words) {
        upload(frame, words, bytes);
    } else {
        wlk_gpu_abandon(frame->device, WLK_OUT_OF_MEMORY);
    }
    wlk_release(frame->allocator, words);
}

const render_pass wlk_paths_pass = {.state_bytes = sizeof(paths_pass), .prepare = prepare};
