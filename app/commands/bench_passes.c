#include "commands/bench_passes.h"

#include "cli/console.h"
#include "cli/values.h"
#include "commands/bench_flight.h"
#include "commands/bench_report.h"
#include <math.h>

#define DEFAULT_FRAMES 300u
#define WARM_UP_FRAMES 60u
#define RECORDING_FRAMES 101u

// How long each stage may take on a slow device.
#define WARM_UP_S 3.0
#define TIMING_S 14.0
#define RECORDING_S 2.0

// A frame's times arrive a few frames after it; a device that has sent none for this many sends none.
#define LONGEST_SILENCE_FRAMES 16u

#define BYTES_PER_MB (1024.0 * 1024.0)

static wlk_status time_first_frame(flight *self, double *seconds) {
    void *pixels = wlk_allocate(NULL, 1, picture_bytes(&self->set.picture));
    const double start_s = host_seconds();
    const wlk_status status = pixels ? flight_frame(self, pixels) : WLK_OUT_OF_MEMORY;
    *seconds = host_costs_of(painter_host(self->set.painter)).creation_s + host_seconds() - start_s;
    wlk_release(NULL, pixels);
    return status;
}

static wlk_status warm_up(flight *self) {
    double end_s = host_seconds() + WARM_UP_S;
    wlk_status status = WLK_OK;
    for (uint32_t i = 0; i < WARM_UP_FRAMES && status == WLK_OK && host_seconds() < end_s; i++) {
        status = flight_frame(self, NULL);
        console_progress("Warming up", (i + 1.0) / WARM_UP_FRAMES);
    }
    return status;
}

// Timing the GPU costs the CPU too, so these are frames of their own.
static wlk_status time_recording(flight *self, uint32_t frames, tally_summary *summary) {
    double times_ms[RECORDING_FRAMES];
    uint32_t count = 0;
    double end_s = host_seconds() + RECORDING_S;
    wlk_status status = WLK_OK;
    do {
        status = flight_frame(self, NULL);
        times_ms[count++] = 1000 * host_costs_of(painter_host(self->set.painter)).recording_s;
    } while (count < frames && count < RECORDING_FRAMES && status == WLK_OK && host_seconds() < end_s);
    *summary = tally_summarise(times_ms, count);
    return status;
}

static wlk_status collect_times(const wlk_renderer *renderer, tally *gpu) {
    uint64_t counted = gpu->latest_frame;
    wlk_timing timing = {.size = sizeof timing};
    wlk_status status = WLK_OK;
    for (uint32_t i = 0; status == WLK_OK && wlk_renderer_timing(renderer, i, &timing) == WLK_OK; i++) {
        status = timing.frame == counted ? WLK_OK : tally_add(gpu, &timing);
    }
    return status;
}

static wlk_status time_passes(flight *self, double limit_s, tally *gpu) {
    const wlk_renderer *renderer = host_renderer(painter_host(self->set.painter));
    double start_s = host_seconds();
    uint32_t silent_frames = 0;
    self->set.picture.timed = true;
    wlk_status status = WLK_OK;
    for (double share = 0; status == WLK_OK && (share < 1 || gpu->frames == 0);) {
        uint32_t before = gpu->frames;
        status = flight_frame(self, NULL);
        if (status == WLK_OK) {
            status = collect_times(renderer, gpu);
        }
        silent_frames = gpu->frames > before ? 0 : silent_frames + 1;
        if (silent_frames > LONGEST_SILENCE_FRAMES) {
            status = wlk_fail(WLK_UNSUPPORTED, "this device has no timestamps, so its passes cannot be timed");
        }
        share = fmin(fmax((double)gpu->frames / gpu->capacity, (host_seconds() - start_s) / limit_s), 1);
        console_progress("Timing", share);
    }
    self->set.picture.timed = false;
    return status;
}

static wlk_status measure(flight *self, double limit_s, bench_report *report) {
    wlk_status status = time_first_frame(self, &report->first_frame_s);
    if (status == WLK_OK) {
        status = warm_up(self);
    }
    if (status == WLK_OK) {
        status = time_passes(self, limit_s, &report->gpu);
    }
    if (status == WLK_OK) {
        status = time_recording(self, report->gpu.frames / 3, &report->cpu_recording);
    }
    console_progress_end();
    host *device = painter_host(self->set.painter);
    report->device = host_device_name(device);
    report->gpu_memory_mb = (double)wlk_renderer_memory_bytes(host_renderer(device)) / BYTES_PER_MB;
    report->width = self->set.picture.width;
    report->height = self->set.picture.height;
    return status;
}

wlk_status bench_passes(const arguments *args) {
    bench_report report = {.step = step_bench_of(args), .gpu = {.capacity = DEFAULT_FRAMES}};
    flight self = {0};
    wlk_status status = value_whole(args, OPTION_COUNT, 1, FLIGHT_MOST_FRAMES, &report.gpu.capacity);
    status = status ? status : flight_open(args, &self);
    if (status == WLK_OK && report.step) {
        self.advance_s = 1.0 / WLK_TICKS_PER_SECOND;
        status = step_bench_start(report.step, &self.set);
    }
    if (status == WLK_OK) {
        status = measure(&self, args->values[OPTION_COUNT] ? HUGE_VAL : TIMING_S, &report);
    }
    status = status ? status : studio_await_world(&self.set);
    if (status == WLK_OK && report.step) {
        status = step_bench_ms(report.step, self.set.setup.world, &report.gpu, &report.step_ms);
    }
    status = status ? status : world_setup_save(args, &self.set.setup);
    if (status == WLK_OK) {
        (args->values[OPTION_JSON] ? bench_report_json : bench_report_table)(&report);
    }
    tally_release(&report.gpu);
    studio_close(&self.set);
    return status;
}
