#include "rows/report.h"

#include "cli/console.h"
#include "cli/values.h"
#include "rows/export.h"
#include <errno.h>
#include <math.h>
#include <stdio.h>

#define DEFAULT_EVERY_S 3600.0
#define SHORTEST_EVERY_S 1e-6
#define CALENDAR_S (10000 * 366 * 86400.0) // more than the calendar holds, and less than a wlk_time does
#define MOST_ROWS 100000000
#define TITLE_BYTES 256

static wlk_time to_time(double seconds) {
    return (wlk_time)llround(fmin(seconds, CALENDAR_S) * (double)WLK_SECOND);
}

static const char *file_name(const char *path) {
    for (const char *at = path; *at; at++) {
        path = *at == '/' || *at == '\\' ? at + 1 : path;
    }
    return path;
}

// Names what chooses the weather.
static wlk_status write_title(const arguments *args, const world_setup *setup, char title[TITLE_BYTES]) {
    wlk_outlook outlook = {.size = sizeof outlook};
    wlk_status status = wlk_world_outlook(setup->world, &outlook);
    bool is_biome = outlook.source == WLK_SOURCE_BIOME;
    const char *record = wlk_scene_get(setup->scene, "weather.file");
    const char *fitted = wlk_scene_get(setup->scene, "weather.climate_file");
    char name[WLK_SETTING_TEXT_BYTES] = "";
    if (args->operand || record) {
        (void)snprintf(title, TITLE_BYTES, "%s", file_name(record ? record : args->operand));
    } else if (outlook.forced || outlook.source == WLK_SOURCE_RECORD) {
        (void)snprintf(title, TITLE_BYTES, "Weather: %s", outlook.forced ? outlook.preset : "a record");
    } else if (fitted && !is_biome) {
        (void)snprintf(title, TITLE_BYTES, "Climate of %s", file_name(fitted));
    } else if (status == WLK_OK) {
        status =
            wlk_settings_get(wlk_world_settings(setup->world), is_biome ? "weather.biome" : "weather.climate", name);
        (void)snprintf(title, TITLE_BYTES, "%s: %s", is_biome ? "Biome" : "Climate", name);
    }
    return status;
}

static wlk_status open_plot(const arguments *args, report *self) {
    char title[TITLE_BYTES];
    wlk_place place = {.size = sizeof place};
    wlk_status status = write_title(args, &self->setup, title);
    status = status == WLK_OK ? wlk_world_place(self->setup.world, &place) : status;
    return status == WLK_OK ? meteogram_create(title, &place, self->start, self->end, &self->plot) : status;
}

static wlk_status set_times(const arguments *args, double duration_s, report *self) {
    wlk_clocks clocks = {.size = sizeof clocks};
    wlk_status status = wlk_world_clocks(self->setup.world, &clocks);
    self->start = clocks.calendar;
    self->end = self->start + to_time(duration_s);
    char text[WLK_TIME_TEXT_BYTES];
    if (status == WLK_OK && wlk_time_format(self->end, text) != WLK_OK) {
        return wlk_fail(WLK_TOO_LARGE, "--for %s: the calendar ends with 9999", args->values[OPTION_DURATION]);
    }
    if (status == WLK_OK && (self->end - self->start) / self->every >= MOST_ROWS) {
        return wlk_fail(WLK_TOO_LARGE, "--for %s makes over %d rows; shorten it, or lengthen --every",
                        args->values[OPTION_DURATION], MOST_ROWS);
    }
    return status;
}

wlk_status report_open(const arguments *args, uint32_t parts, report *self) {
    *self = (report){0};
    double duration_s = 0;
    double every_s = DEFAULT_EVERY_S;
    wlk_status status = value_duration(args, OPTION_DURATION, &duration_s);
    status = status == WLK_OK ? value_duration(args, OPTION_EVERY, &every_s) : status;
    if (status == WLK_OK && every_s < SHORTEST_EVERY_S) {
        return wlk_fail(WLK_INVALID, "--every %s: give at least a microsecond", args->values[OPTION_EVERY]);
    }
    self->every = to_time(every_s);
    status = status == WLK_OK ? columns_choose(args, parts, &self->columns) : status;
    status = status == WLK_OK ? value_output(OPTION_PLOT, args->values[OPTION_PLOT], ".svg") : status;
    status = status == WLK_OK ? world_setup_create(args, duration_s, &self->setup) : status;
    status = status == WLK_OK ? set_times(args, duration_s, self) : status;
    return status == WLK_OK && args->values[OPTION_PLOT] ? value_blame(OPTION_PLOT, open_plot(args, self)) : status;
}

void report_close(report *self) {
    meteogram_destroy(self->plot);
    world_setup_destroy(&self->setup);
}

bool report_print(report *self, const reading *row) {
    if (self->output_error) {
        return false;
    }
    if (!self->has_header) {
        columns_print_header(&self->columns);
        self->has_header = true;
        self->first_budget = row->budget;
    }
    reading since_start = *row;
    since_start.budget.in_m3 -= self->first_budget.in_m3;
    since_start.budget.out_m3 -= self->first_budget.out_m3;
    columns_print_row(&self->columns, &since_start);
    if (ferror(stdout)) {
        self->output_error = errno ? errno : EIO;
        clearerr(stdout);
    }
    return !self->output_error;
}

bool report_is_wanted(const arguments *args, const report *self) {
    bool writes_a_file = self->plot || args->values[OPTION_SAVE] || args->values[OPTION_EXPORT];
    return !self->output_error || (self->output_error == EPIPE && writes_a_file);
}

wlk_status report_finish(const arguments *args, const report *self) {
    if (self->output_error && self->output_error != EPIPE) {
        return console_fail_output(self->output_error);
    }
    wlk_status status = self->plot ? meteogram_write(self->plot, args->values[OPTION_PLOT]) : WLK_OK;
    status = status == WLK_OK ? world_setup_save(args, &self->setup) : status;
    return status == WLK_OK ? export_write(args, self->setup.world) : status;
}
