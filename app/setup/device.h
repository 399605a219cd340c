// Which graphics API a command line asks for, and whether the grid kernels run on it.
#ifndef APP_SETUP_DEVICE_H
#define APP_SETUP_DEVICE_H

#include "cli/options.h"
#include "host/host.h"

typedef struct device_choice {
    const char *backend;
    bool simulates;
} device_choice;

wlk_status device_read(const arguments *args, device_choice *choice);

// Opens a device, and gives it the world's grid kernels. Destroy the host after a failure too.
wlk_status device_open_executor(wlk_world *world, const char *backend, host **result);

// Records frames until saves and checksums can answer, and queries of the water are current. `gpu` may be null.
wlk_status device_await(wlk_world *world, host *gpu);

// Advances in strides that are short enough for the GPU to keep up with, and records frames after each.
wlk_status device_advance(wlk_world *world, host *gpu, double seconds);

#endif
