#include "commands/bench_kernels.h"

#include "cli/json.h"
#include "host/host.h"
#include "setup/world.h"
#include <math.h>
#include <stdio.h>
#include <string.h>
#include <welkin/kernels.h>

#define TIMING_S 0.05 // for each kernel and variant

typedef struct kernel_speed {
    wlk_kernel_info kernel;
    const char *variant;
    uint32_t threads;
    double million_cell_steps_s;
} kernel_speed;

// As many cells as the wind field has. The other grids are flat, and wider.
static wlk_trial_desc usual_trial(uint32_t index, const kernel_speed *speed) {
    const uint32_t size = sizeof(wlk_trial_desc);
    if (strncmp(speed->kernel.name, "breeze_", strlen("breeze_")) == 0) {
        return (wlk_trial_desc){size, index, speed->variant, .columns = 64, .rows = 64, .layers = 16};
    }
    return (wlk_trial_desc){size, index, speed->variant, .columns = 512, .rows = 128, .layers = 1};
}

// The fastest run counts, since other programs can only slow one down.
static wlk_status time_kernel(wlk_world *world, uint32_t index, kernel_speed *speed) {
    const wlk_trial_desc desc = usual_trial(index, speed);
    wlk_trial *trial = NULL;
    wlk_status status = wlk_trial_create(world, &desc, &trial);
    double fastest_s = HUGE_VAL;
    double runs = 0;
    for (const double end_s = host_seconds() + TIMING_S; status == WLK_OK && (runs < 3 || host_seconds() < end_s);) {
        const double start_s = host_seconds();
        status = wlk_trial_run(trial);
        fastest_s = fmin(fastest_s, host_seconds() - start_s);
        runs++;
    }
    wlk_trial_result result = {.size = sizeof result};
    status = status ? status : wlk_trial_get(trial, &result);
    wlk_trial_destroy(trial);
    if (status == WLK_OK) {
        speed->threads = result.threads;
        speed->million_cell_steps_s = 1e-6 * (double)result.cell_steps / runs / fastest_s;
    }
    return status;
}

static void print_speed(json *out, const kernel_speed *speed) {
    if (!out) {
        printf("%-24s %-8s %-8s %7lu %22.1f\n", speed->kernel.name, speed->kernel.stencil ? "yes" : "no",
               speed->variant, (unsigned long)speed->threads, speed->million_cell_steps_s);
        return;
    }
    json_open_line(out, NULL, '{');
    json_text(out, "name", speed->kernel.name);
    json_flag(out, "stencil", speed->kernel.stencil);
    json_text(out, "variant", speed->variant);
    json_number(out, "threads", speed->threads);
    json_number(out, "million_cell_steps_s", speed->million_cell_steps_s);
    json_close(out, '}');
}

static wlk_status print_speeds(wlk_world *world, json *out) {
    kernel_speed speed = {.kernel.size = sizeof speed.kernel};
    for (uint32_t index = 0; wlk_kernel_info_get(index, &speed.kernel) == WLK_OK; index++) {
        for (uint32_t variant = 0; wlk_kernel_variant(variant); variant++) {
            speed.variant = wlk_kernel_variant(variant);
            const wlk_status status = time_kernel(world, index, &speed);
            if (status != WLK_OK) {
                return status;
            }
            print_speed(out, &speed);
        }
    }
    return WLK_OK;
}

wlk_status bench_kernels(const arguments *args) {
    world_setup setup;
    wlk_status status = world_setup_create(args, 0, &setup);
    if (status == WLK_OK && args->values[OPTION_JSON]) {
        json out = {0};
        json_open(&out, NULL, '{');
        json_open(&out, "kernels", '[');
        status = print_speeds(setup.world, &out);
        json_close(&out, ']');
        json_close(&out, '}');
    } else if (status == WLK_OK) {
        printf("%-24s %-8s %-8s %7s %22s\n", "kernel", "stencil", "variant", "threads", "million cell-steps/s");
        status = print_speeds(setup.world, NULL);
    }
    status = status ? status : world_setup_save(args, &setup);
    world_setup_destroy(&setup);
    return status;
}
