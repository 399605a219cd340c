#include "commands/bench_fidelity.h"

#include "cli/console.h"
#include "cli/json.h"
#include "cli/values.h"
#include "commands/bench_flight.h"
#include "picture/pixels.h"
#include <math.h>
#include <stdio.h>

#define DEFAULT_FRAMES 60u

static wlk_status check_pair(const char *path) {
    wlk_pixels pixels = WLK_PIXELS_SRGB8;
    wlk_status status = wlk_picture_pixels(path, &pixels);
    if (status == WLK_OK && pixels != WLK_PIXELS_SRGB8) {
        status = wlk_fail(WLK_INVALID, "the pictures are tone-mapped, so write a .png");
    }
    return value_blame(OPTION_PAIR, status ? status : wlk_picture_check(path));
}

// Fills `pair` with the last of the frames, and below it with a still of the same instant.
static wlk_status draw_pair(flight *self, uint32_t frames, uint8_t *pair) {
    wlk_status status = WLK_OK;
    for (uint32_t frame = 1; frame <= frames && status == WLK_OK; frame++) {
        status = flight_frame(self, frame == frames ? pair : NULL);
        console_progress("Flying", (double)frame / frames);
    }
    console_progress_end();
    picture_options reference = self->set.picture;
    reference.quality = WLK_QUALITY_REFERENCE;
    return status ? status
                  : painter_still(self->set.painter, &self->pose, &reference, pair + picture_bytes(&reference));
}

static void print(const arguments *args, double psnr_db) {
    if (!args->values[OPTION_JSON]) {
        printf("The frame's PSNR against the reference is %.2f dB.\n", psnr_db);
        return;
    }
    json out = {0};
    json_open(&out, NULL, '{');
    json_number(&out, "psnr_db", psnr_db);
    json_close(&out, '}');
}

static wlk_status compare(const arguments *args, flight *self, uint32_t frames) {
    const picture_options *options = &self->set.picture;
    uint8_t *pair = wlk_allocate(NULL, 2, picture_bytes(options));
    wlk_status status = pair ? draw_pair(self, frames, pair) : WLK_OUT_OF_MEMORY;
    if (status == WLK_OK && args->values[OPTION_PAIR]) {
        const wlk_picture both = {sizeof both, WLK_PIXELS_SRGB8, options->width, 2 * options->height, pair};
        status = wlk_picture_write(args->values[OPTION_PAIR], &both, NULL);
    }
    if (status == WLK_OK) {
        print(args, pixels_psnr_db(pair, pair + picture_bytes(options), (size_t)options->width * options->height));
    }
    wlk_release(NULL, pair);
    return status;
}

wlk_status bench_fidelity(const arguments *args) {
    uint32_t frames = DEFAULT_FRAMES;
    flight self = {0};
    wlk_status status = value_whole(args, OPTION_COUNT, 1, FLIGHT_MOST_FRAMES, &frames);
    if (status == WLK_OK && args->values[OPTION_LAYER]) {
        status = wlk_fail(WLK_INVALID, "--fidelity compares tone-mapped colour, and takes no --layer");
    }
    status = status || !args->values[OPTION_PAIR] ? status : check_pair(args->values[OPTION_PAIR]);
    status = status ? status : flight_open(args, &self);
    status = status ? status : compare(args, &self, frames);
    status = status ? status : studio_await_world(&self.set);
    status = status ? status : world_setup_save(args, &self.set.setup);
    studio_close(&self.set);
    return status;
}
