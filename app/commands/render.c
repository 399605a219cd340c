// welkin render: a still, or a sequence of numbered pictures.
#include "cli/console.h"
#include "cli/pattern.h"
#include "cli/values.h"
#include "commands/command.h"
#include "setup/studio.h"
#include <math.h>

#define DEFAULT_FPS 30
#define MOST_FRAMES 1e9

// A lone real-time picture is the last of this many frames, by when its history has filled.
#define REALTIME_LEAD_FRAMES 32u

// The frames to write. A still is a sequence of one.
typedef struct sequence {
    pattern name;
    double fps;
    uint32_t first, last;
    uint32_t lead; // how many real-time frames make each picture; 0 if it is settled
    uint32_t at;   // the frame being drawn
} sequence;

static wlk_status read_frames(const arguments *args, sequence *frames) {
    double duration_s = 0;
    wlk_status status = value_duration(args, OPTION_FOR, &duration_s);
    if (status == WLK_OK) {
        status = value_number(args, OPTION_FPS, 0.001, 1000, &frames->fps);
    }
    if (status != WLK_OK) {
        return status;
    }
    double last = fmax(round(duration_s * frames->fps), 1) - 1;
    if (last >= MOST_FRAMES) {
        return wlk_fail(WLK_TOO_LARGE, "--for %s makes over %.0f frames; shorten it, or lower --fps",
                        args->values[OPTION_FOR], MOST_FRAMES);
    }
    const value_part ends[] = {{"the first frame", 0, last, true}, {"the last frame", 0, last, true}};
    double range[] = {0, last};
    status = value_numbers(args, OPTION_FRAMES, ':', ends, COUNT_OF(ends), range);
    if (status != WLK_OK) {
        return status;
    }
    if (range[0] > range[1]) {
        return wlk_fail(WLK_INVALID, "--frames %s: write the earlier frame first", args->values[OPTION_FRAMES]);
    }
    frames->first = (uint32_t)range[0];
    frames->last = (uint32_t)range[1];
    if (args->values[OPTION_REALTIME]) {
        frames->lead = args->values[OPTION_FOR] ? 1 : REALTIME_LEAD_FRAMES;
    }
    return WLK_OK;
}

static wlk_status read_output(const arguments *args, sequence *frames, wlk_pixels *pixels) {
    const char *text = args->values[OPTION_OUTPUT];
    wlk_status status = value_blame(OPTION_OUTPUT, pattern_parse(text, &frames->name));
    if (status != WLK_OK) {
        return status;
    }
    if (args->values[OPTION_FOR] && !frames->name.number_length) {
        return wlk_fail(WLK_INVALID, "-o %s: a sequence needs a number in its name, as in f%%04d.png", text);
    }
    char path[PATTERN_PATH_BYTES];
    pattern_path(&frames->name, frames->first, path);
    status = wlk_picture_pixels(path, pixels);
    return status == WLK_OK ? wlk_picture_check(path) : status;
}

static void show_progress(void *user, double share_of_frame) {
    const sequence *frames = user;
    console_progress("Drawing", (frames->at - frames->first + share_of_frame) / (frames->last - frames->first + 1));
}

static wlk_status draw(const studio *set, sequence *frames, void *pixels) {
    picture_pose pose;
    wlk_status status = camera_path_pose(set->path, frames->at / frames->fps, &pose);
    if (status == WLK_OK && !frames->lead) {
        return painter_still(set->painter, &pose, &set->picture, pixels);
    }
    for (uint32_t i = 1; i <= frames->lead && status == WLK_OK; i++) {
        status = painter_frame(set->painter, &pose, &set->picture, i == frames->lead ? pixels : NULL);
        show_progress(frames, (double)i / frames->lead);
    }
    return status;
}

static wlk_status write_frame(const studio *set, sequence *frames, void *pixels) {
    wlk_status status = draw(set, frames, pixels);
    if (status != WLK_OK) {
        return status;
    }
    char path[PATTERN_PATH_BYTES];
    pattern_path(&frames->name, frames->at, path);
    wlk_picture picture = {sizeof picture, set->picture.pixels, set->picture.width, set->picture.height, pixels};
    return wlk_picture_write(path, &picture, NULL);
}

static wlk_status step_to_frame(studio *set, const sequence *frames) {
    picture_pose pose;
    wlk_status status = camera_path_pose(set->path, frames->at / frames->fps, &pose);
    status = status ? status : studio_focus(set, &pose);
    return status ? status : studio_advance(set, 1 / frames->fps);
}

static wlk_status write_frames(studio *set, sequence *frames) {
    void *pixels = wlk_allocate(NULL, 1, picture_bytes(&set->picture));
    wlk_status status = pixels ? WLK_OK : value_blame(OPTION_SIZE, WLK_OUT_OF_MEMORY);
    painter_watch(set->painter, show_progress, frames);
    for (frames->at = 0; frames->at <= frames->last && status == WLK_OK; frames->at++) {
        if (frames->at > 0) {
            status = step_to_frame(set, frames);
        }
        if (status == WLK_OK && !frames->lead) { // for a frame that is not drawn too, lest the queue run over
            status = studio_await_kernels(set);
        }
        if (status == WLK_OK && frames->at >= frames->first) {
            status = write_frame(set, frames, pixels);
        }
    }
    console_progress_end();
    wlk_release(NULL, pixels);
    return status;
}

static wlk_status run(const arguments *args) {
    sequence frames = {.fps = DEFAULT_FPS};
    picture_options defaults = {.width = 1280, .height = 720};
    studio set = {0};
    wlk_status status = read_frames(args, &frames);
    if (status == WLK_OK) {
        status = read_output(args, &frames, &defaults.pixels);
    }
    if (status == WLK_OK) {
        status = studio_open(args, &defaults, &set);
    }
    if (status == WLK_OK) {
        status = write_frames(&set, &frames);
    }
    if (status == WLK_OK && set.device.simulates) {
        status = device_await(set.setup.world, painter_host(set.painter));
    }
    if (status == WLK_OK) {
        status = world_setup_save(args, &set.setup);
    }
    studio_close(&set);
    return status;
}

const command render_command = {
    .name = "render",
    .usage = "[SCENE] -o FILE",
    .summary = "Writes a picture, or numbered pictures",
    .groups = GROUP_WORLD | GROUP_SET | GROUP_CAMERA | GROUP_BACKEND | GROUP_SIM | GROUP_RENDER,
    .examples =
        {
            "--terrain mountains --weather fair --eye 0,300,0 --look 45,3 -o mountains.png",
            "--terrain dem.tif --weather \"KSUN 142247Z 31009KT 10SM SCT060 26/08 A3012\" -o idaho.png",
            "--at 60,25 --time 2026-06-21T21:00 --panorama --size 2048x1024 -o sky.exr",
            "scenes/flight.yaml --for 20s --fps 30 -o f%04d.png",
        },
    .run = run,
};
