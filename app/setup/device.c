#include "setup/device.h"

#include "cli/choices.h"
#include "cli/values.h"
#include <math.h>
#include <welkin/save.h>
#include <welkin/simulate.h>
#include <welkin/terrain.h>

#define MOST_AWAITED_FRAMES 64

// A copy takes up to 14 frames to come back. It is due in 8 s, and those frames' work must fit in the journal.
#define MOST_TICKS_A_FRAME 16.0
#define LEAST_TICKS_A_FRAME 0.125
#define WATER_S_PER_CELL_M 3.0

wlk_status device_read(const arguments *args, device_choice *choice) {
    uint32_t backend = 0;
    uint32_t on_gpu = 0;
    wlk_status status = value_choice(args, OPTION_BACKEND, &backend);
    status = status ? status : value_choice(args, OPTION_SIM, &on_gpu);
    *choice = (device_choice){BACKEND_CHOICES[backend], on_gpu};
    return status;
}

wlk_status device_open_executor(wlk_world *world, const char *backend, host **result) {
    const wlk_status status = host_create(world, backend, result);
    return status ? status : wlk_renderer_set_executor(host_renderer(*result), WLK_EXECUTOR_GPU);
}

wlk_status device_await(wlk_world *world, host *gpu) {
    if (!gpu) {
        return WLK_OK;
    }
    wlk_status status = wlk_world_fetch(world);
    for (int frame = 0; status == WLK_PENDING && frame < MOST_AWAITED_FRAMES; frame++) {
        status = host_simulate(gpu);
        status = status ? status : wlk_world_fetch(world);
    }
    return status ? status : wlk_world_advance(world, 0);
}

// How many ticks' work a frame should take. It is under 1 where the water is fast and its cells are small.
static wlk_status find_ticks_a_frame(const wlk_world *world, double *ticks) {
    double scale = 0;
    wlk_heightfield terrain = {.size = sizeof terrain};
    wlk_status status = wlk_settings_get_number(wlk_world_settings(world), "water.pace", &scale);
    status = status ? status : wlk_world_terrain(world, &terrain);
    const double water_s = WATER_S_PER_CELL_M * fmin(terrain.cell_x_m, terrain.cell_z_m);
    const double fitting = terrain.width > 0 && scale > 0 ? water_s * WLK_TICKS_PER_SECOND / scale : HUGE_VAL;
    *ticks = fmax(fmin(fitting, MOST_TICKS_A_FRAME), LEAST_TICKS_A_FRAME);
    return status;
}

// A stride is whole ticks, and is within what one call may advance at any clock.scale.
static wlk_status advance_in_strides(wlk_world *world, double seconds) {
    static const double STRIDE_S = 300;
    wlk_status status = WLK_OK;
    do {
        status = wlk_world_advance(world, fmin(seconds, STRIDE_S));
        seconds -= STRIDE_S;
    } while (status == WLK_OK && seconds > 0);
    return status;
}

wlk_status device_advance(wlk_world *world, host *gpu, double seconds) {
    if (!gpu) {
        return advance_in_strides(world, seconds);
    }
    wlk_status status = WLK_OK;
    do {
        double ticks = 0;
        status = find_ticks_a_frame(world, &ticks);
        const double stride_s = fmin(fmax(floor(ticks), 1) / WLK_TICKS_PER_SECOND, seconds);
        status = status ? status : wlk_world_advance(world, stride_s);
        for (int frame = 0; frame * ticks < 1 && status == WLK_OK; frame++) {
            status = host_simulate(gpu);
        }
        seconds -= stride_s;
    } while (status == WLK_OK && seconds > 0);
    return status;
}
