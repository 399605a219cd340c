#include "setup/device.h"

#include "cli/values.h"
#include <math.h>
#include <welkin/save.h>
#include <welkin/simulate.h>

#define MOST_AWAITED_FRAMES 64
#define LONGEST_STRIDE_TICKS 16.0   // a copy takes up to 13 frames to come back, and is due in 8 s
#define LONGEST_WATER_STRIDE_S 16.0 // so that those frames' work fits in the journal

const char *const DEVICE_BACKENDS[DEVICE_BACKEND_COUNT] = {"vulkan", "opengl"};

wlk_status device_read(const arguments *args, device_choice *choice) {
    static const char *const executors[] = {[WLK_EXECUTOR_CPU] = "cpu", [WLK_EXECUTOR_GPU] = "gpu"};
    uint32_t backend = 0;
    uint32_t executor = WLK_EXECUTOR_CPU;
    wlk_status status = value_choice(args, OPTION_BACKEND, DEVICE_BACKENDS, DEVICE_BACKEND_COUNT, &backend);
    status = status ? status : value_choice(args, OPTION_SIM, executors, COUNT_OF(executors), &executor);
    *choice = (device_choice){DEVICE_BACKENDS[backend], executor == WLK_EXECUTOR_GPU};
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

wlk_status device_advance(wlk_world *world, host *gpu, double seconds) {
    double scale = 1;
    wlk_status status = wlk_settings_get_number(wlk_world_settings(world), "water.time_scale", &scale);
    const double fitting = floor(LONGEST_WATER_STRIDE_S * WLK_TICKS_PER_SECOND / fmax(scale, 1));
    const double stride_s = fmax(fmin(fitting, LONGEST_STRIDE_TICKS), 1) / WLK_TICKS_PER_SECOND;
    while (status == WLK_OK && gpu && seconds > stride_s) {
        status = wlk_world_advance(world, stride_s);
        status = status ? status : host_simulate(gpu);
        seconds -= stride_s;
    }
    return status ? status : wlk_world_advance(world, seconds);
}
