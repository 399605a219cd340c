// welkin render: a still, numbered pictures or a video.
#include "cli/values.h"
#include "commands/command.h"
#include "film/shoot.h"
#include "film/video.h"
#include <math.h>

#define DEFAULT_FPS 30
#define MOST_FRAMES 1e7
#define MOST_DAYS 366 // of motion time, every tick of which is stepped

// A lone real-time picture is the last of this many frames, by when its history has filled.
#define REALTIME_LEAD_FRAMES 32u

static wlk_status read_frames(const arguments *args, sequence *frames) {
    double duration_s = 0;
    wlk_status status = value_duration(args, OPTION_FOR, &duration_s);
    if (status == WLK_OK) {
        status = value_number(args, OPTION_FPS, 0.001, 1000, &frames->fps);
    }
    if (status == WLK_OK) {
        frames->shutter = args->values[OPTION_FOR] ? (double)NAN : 0;
        status = value_number(args, OPTION_SHUTTER, 0, 1, &frames->shutter);
    }
    if (status != WLK_OK) {
        return status;
    }
    double last = fmax(round(duration_s * frames->fps), 1) - 1;
    if (last >= MOST_FRAMES) {
        return wlk_fail(WLK_TOO_LARGE, "--for %s makes over %.0f frames; shorten it, or lower --fps",
                        args->values[OPTION_FOR], MOST_FRAMES);
    }
    if (duration_s > MOST_DAYS * 86400.0) {
        return wlk_fail(WLK_TOO_LARGE, "--for %s is over %d days; shorten it, and raise clock.scale",
                        args->values[OPTION_FOR], MOST_DAYS);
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

static wlk_status check_video(const arguments *args, const sequence *frames) {
    const char *path = frames->name.text;
    if (!args->values[OPTION_FOR]) {
        return wlk_fail(WLK_INVALID, "-o %s: a video needs a length, such as --for 10s", path);
    }
    if (frames->name.number_length) {
        return wlk_fail(WLK_INVALID, "-o %s: a video is one file, and takes no frame's number in its name", path);
    }
    return video_check(path, frames->fps);
}

static wlk_status read_output(const arguments *args, sequence *frames, wlk_pixels *pixels) {
    const char *text = args->values[OPTION_OUTPUT];
    wlk_status status = value_blame(OPTION_OUTPUT, pattern_parse(text, &frames->name));
    if (status != WLK_OK) {
        return status;
    }
    if (video_is_named(text)) {
        *pixels = WLK_PIXELS_SRGB8;
        return check_video(args, frames);
    }
    char path[PATTERN_PATH_BYTES];
    pattern_path(&frames->name, frames->first, path);
    status = wlk_picture_pixels(path, pixels);
    if (status != WLK_OK) {
        return wlk_fail(status, "%s, or for a video in .mp4, .mov, .mkv, .webm or .gif", wlk_error_message());
    }
    if (args->values[OPTION_FOR] && !frames->name.number_length) {
        return wlk_fail(WLK_INVALID,
                        "-o %s: a sequence needs a number in its name, as in f%%04d.png, or is a video, as day.mp4 is",
                        text);
    }
    return wlk_picture_check(path);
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
        status = shoot_sequence(&set, &frames);
    }
    status = status ? status : studio_await_world(&set);
    if (status == WLK_OK) {
        status = world_setup_save(args, &set.setup);
    }
    studio_close(&set);
    return status;
}

const command render_command = {
    .name = "render",
    .usage = "[SCENE] -o FILE",
    .summary = "Writes a picture, numbered pictures or a video",
    .groups = GROUP_WORLD | GROUP_SET | GROUP_CAMERA | GROUP_BACKEND | GROUP_SIM | GROUP_RENDER,
    .examples =
        {
            "--terrain mountains --weather fair --eye 0,300,0 --look 45,3 -o mountains.png",
            "--terrain dem.tif --weather \"KSUN 142247Z 31009KT 10SM SCT060 26/08 A3012\" -o idaho.png",
            "--at 60,25 --time 2026-06-21T21:00 --panorama --size 2048x1024 -o sky.exr",
            "scenes/flight.yaml --for 20s --fps 30 -o f%04d.png",
            "scenes/time_lapse.yaml --for 20s --size 1920x1080 -o day.mp4",
        },
    .run = run,
};
