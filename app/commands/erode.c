// welkin erode: bakes a terrain file into another.
#include "cli/console.h"
#include "cli/values.h"
#include "commands/command.h"
#include "setup/world.h"

#include <signal.h>
#include <welkin/erosion.h>
#include <welkin/terrain_file.h>

#define LIGHTEST_RAIN_MM_H 0.01
#define HEAVIEST_RAIN_MM_H 5000

static volatile sig_atomic_t is_interrupted;

// A file that is being written is finished, so that not even a temporary one is left.
static void interrupt(int number) {
    is_interrupted = 1;
    (void)signal(number, interrupt);
}

static wlk_status read_bake(const arguments *args, wlk_bake_desc *desc) {
    double rain_mm_h = 0;
    wlk_status status = value_number(args, OPTION_RAIN, LIGHTEST_RAIN_MM_H, HEAVIEST_RAIN_MM_H, &rain_mm_h);
    status = status == WLK_OK ? value_duration(args, OPTION_RAIN_FOR, &desc->duration_s) : status;
    desc->rain_mm_h = (float)rain_mm_h;
    if (status == WLK_OK && args->values[OPTION_RAIN_FOR] && desc->duration_s == 0) {
        return wlk_fail(WLK_INVALID, "--for: give more than 0s");
    }
    return status;
}

static wlk_status open_world(const arguments *args, const wlk_settings *settings, wlk_world **world) {
    wlk_world_desc desc = {.size = sizeof desc, .settings = settings};
    wlk_heightfield terrain = {.size = sizeof terrain};
    wlk_status status = value_whole(args, OPTION_THREADS, 1, MOST_THREADS, &desc.threads);
    status = status == WLK_OK ? wlk_terrain_read(args->operand, settings, NULL, &terrain) : status;
    status = status == WLK_OK ? wlk_world_create(&desc, world) : status;
    status = status == WLK_OK ? wlk_world_set_terrain(*world, &terrain) : status;
    wlk_terrain_release(NULL, &terrain);
    return status;
}

static wlk_status bake(wlk_world *world, const wlk_bake_desc *desc) {
    wlk_bake *baking = NULL;
    wlk_status status = wlk_bake_create(world, desc, &baking);
    (void)signal(SIGINT, interrupt);
    (void)signal(SIGTERM, interrupt);
    for (float done = 0; done < 1 && status == WLK_OK;) {
        console_progress("eroding", (double)done);
        status =
            is_interrupted ? wlk_fail(WLK_IO_ERROR, "interrupted; nothing was written") : wlk_bake_step(baking, &done);
    }
    console_progress_end();
    wlk_bake_destroy(baking);
    return status;
}

static wlk_status run(const arguments *args) {
    const char *path = args->values[OPTION_ERODED];
    wlk_bake_desc desc = {.size = sizeof desc};
    wlk_heightfield worn = {.size = sizeof worn};
    wlk_settings *settings = NULL;
    wlk_world *world = NULL;
    wlk_status status = read_bake(args, &desc);
    status = status == WLK_OK ? wlk_terrain_check_name(path) : status;
    status = status == WLK_OK ? value_output(OPTION_ERODED, path, NULL) : status;
    status = status == WLK_OK ? value_output(OPTION_SAVE, args->values[OPTION_SAVE], NULL) : status;
    status = status == WLK_OK ? wlk_settings_create(NULL, &settings) : status;
    status = status == WLK_OK ? world_setup_apply_sets(args, settings) : status;
    status = status == WLK_OK ? open_world(args, settings, &world) : status;
    status = status == WLK_OK ? bake(world, &desc) : status;
    status = status == WLK_OK ? wlk_world_terrain(world, &worn) : status;
    status = status == WLK_OK ? wlk_terrain_write_like(path, &worn, args->operand, settings, NULL) : status;
    status = status == WLK_OK ? world_setup_save(args, &(world_setup){.world = world}) : status;
    wlk_world_destroy(world);
    wlk_settings_destroy(settings);
    return status;
}

const command erode_command = {
    .name = "erode",
    .usage = "IN -o OUT",
    .summary = "Wears a terrain file with rain, into another in the same place",
    .required_operand = "IN",
    .groups = GROUP_ERODE | GROUP_SET,
    .examples =
        {
            "noise.png -o valleys.tif --set terrain.file_cell_m=10 --set terrain.file_max_m=900",
            "survey.tif -o finer.tif --for 10m --set terrain.resolution=1024",
            "island.asc -o worn.asc --for 2h --rain 20 --set water.level_m=0 --set seed=7",
        },
    .run = run,
};
