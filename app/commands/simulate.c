// welkin simulate: runs the world with no GPU, and prints CSV.
#include "cli/console.h"
#include "cli/values.h"
#include "commands/command.h"
#include "rows/export.h"
#include "rows/pace.h"
#include "rows/report.h"
#include "setup/device.h"

#define FARTHEST_PROBE_M 4e7

static wlk_time earlier(wlk_time a, wlk_time b) {
    return a < b ? a : b;
}

static wlk_status settle_for(wlk_world *world, uint32_t parts) {
    if (parts & CLOUDY_PARTS) {
        return wlk_world_settle(world);
    }
    return parts & PART_AIR ? wlk_world_settle_shared(world) : WLK_OK;
}

// A row waits for the GPU, so that it is the CPU's.
static wlk_status stop_at(pace *walk, wlk_time time, uint32_t parts, bool is_row) {
    wlk_status status = pace_reach(walk, time);
    status = status == WLK_OK && walk->skips ? settle_for(walk->world, parts) : status;
    status = world_check_whole(status, walk->world);
    status = status == WLK_OK && walk->gpu ? host_simulate(walk->gpu) : status;
    return status == WLK_OK && is_row ? device_await(walk->world, walk->gpu) : status;
}

// The rows and the meteogram each have their own interval, and the world stops for whichever is next.
static wlk_status run_through(const arguments *args, const double probe[3], report *rows, pace *walk) {
    wlk_time next_row = rows->start;
    wlk_time next_sample = rows->plot ? rows->start : INT64_MAX;
    wlk_status status = WLK_OK;
    for (wlk_time now = INT64_MIN; now < rows->end && status == WLK_OK && report_is_wanted(args, rows);) {
        now = earlier(earlier(next_row, next_sample), rows->end);
        uint32_t parts =
            (now == next_row ? rows->columns.parts : 0) | (now == next_sample ? PART_REGIONAL | PART_GROUND : 0);
        const uint32_t exported = now == rows->end ? export_parts(args) : 0;
        reading taken;
        status = stop_at(walk, now, parts | exported, now == next_row);
        status = status == WLK_OK ? reading_take(walk->world, probe, parts, &taken) : status;
        taken.outlook.time = now;
        if (status == WLK_OK && now == next_row) {
            next_row = report_print(rows, &taken) ? now + rows->every : INT64_MAX;
        }
        if (status == WLK_OK && now == next_sample) {
            meteogram_add(rows->plot, &taken.weather, taken.surface.snow_depth_m);
            next_sample += meteogram_interval(rows->plot);
        }
    }
    console_progress_end();
    return status;
}

static wlk_status simulate(const arguments *args, const double probe[3], report *rows, host *gpu) {
    pace walk = {
        .world = rows->setup.world,
        .gpu = gpu,
        .tracks = rows->setup.tracks,
        .start = rows->start,
        .end = rows->end,
        .skips = args->values[OPTION_SKIP] != NULL,
        .has_timeline = args->values[OPTION_LOAD] || wlk_scene_count(rows->setup.scene, WLK_SCENE_TIMELINE) > 0,
        .shows_progress = !console_shows_output(), // where the rows themselves show it
    };
    wlk_status status = export_check(args, walk.world);
    status = status == WLK_OK ? pace_check(&walk, rows->every) : status;
    if (status == WLK_OK && !walk.skips) { // stepping needs storms, whatever is printed
        status =
            settle_for(walk.world, rows->columns.parts | export_parts(args) | (walk.end > walk.start ? PART_AIR : 0));
    }
    status = status == WLK_OK ? run_through(args, probe, rows, &walk) : status;
    status = status == WLK_OK ? device_await(walk.world, gpu) : status;
    return status == WLK_OK ? report_finish(args, rows) : status;
}

static wlk_status run(const arguments *args) {
    static const value_part parts[] = {
        {"the distance east", -FARTHEST_PROBE_M, FARTHEST_PROBE_M, false},
        {"the height above the ground", 0, FARTHEST_PROBE_M, false},
        {"the distance south", -FARTHEST_PROBE_M, FARTHEST_PROBE_M, false},
    };
    double probe[] = {0, 2, 0};
    report rows = {0};
    device_choice device = {0};
    host *gpu = NULL;
    wlk_status status = value_numbers(args, OPTION_PROBE, ',', parts, COUNT_OF(parts), probe);
    status = status == WLK_OK ? device_read(args, &device) : status;
    status = status == WLK_OK ? report_open(args, ALL_PARTS, &rows) : status;
    if (status == WLK_OK && device.simulates) {
        status = device_open_executor(rows.setup.world, device.backend, &gpu);
    }
    status = status == WLK_OK ? simulate(args, probe, &rows, gpu) : status;
    host_destroy(gpu);
    report_close(&rows);
    return status;
}

const command simulate_command = {
    .name = "simulate",
    .usage = "[SCENE] --for D",
    .summary = "Runs the world with no GPU, and prints CSV",
    .groups = GROUP_WORLD | GROUP_SET | GROUP_BACKEND | GROUP_SIM | GROUP_ROWS | GROUP_SIMULATE,
    .examples =
        {
            "--climate alpine --time 2026-01-10 --for 7d --skip --plot week.svg",
            "--weather duluth.epw --time 2026-10-01 --for 240d --skip --columns time,snow_depth_m",
            "--biome grassy_plains --for 10m --every 10s --save game.wlk",
            "--load game.wlk --for 1h --every 5m --columns all",
        },
    .run = run,
};
