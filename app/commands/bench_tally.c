#include "commands/bench_tally.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

// Returns null, with a message, if there is no room for a new row.
static tally_row *find_row(tally_rows *list, const char *name, const char *group, uint32_t capacity) {
    tally_row wanted = {0};
    (void)snprintf(wanted.name, sizeof wanted.name, "%s", name);
    (void)snprintf(wanted.group, sizeof wanted.group, "%s", group);
    for (tally_row *row = list->rows; row < list->rows + list->count; row++) {
        if (strcmp(row->name, wanted.name) == 0 && strcmp(row->group, wanted.group) == 0) {
            return row;
        }
    }
    if (list->count == TALLY_MOST_ROWS) {
        (void)wlk_fail(WLK_TOO_LARGE, "the renderer has more than %d passes", TALLY_MOST_ROWS);
        return NULL;
    }
    wanted.frames_ms = wlk_allocate(NULL, capacity, sizeof *wanted.frames_ms);
    if (!wanted.frames_ms) {
        return NULL;
    }
    list->rows[list->count] = wanted;
    return &list->rows[list->count++];
}

static bool add_to(const tally *self, tally_rows *list, const char *name, const char *group, const wlk_timing *timing) {
    tally_row *row = find_row(list, name, group, self->capacity);
    if (row) {
        row->raster = row->raster || timing->raster;
        row->commands += timing->commands;
        row->frames_ms[self->frames - 1] += timing->gpu_ms;
    }
    return row != NULL;
}

static bool is_of_the_land(const char *group) {
    return strcmp(group, "terrain") == 0 || strcmp(group, "rocks") == 0;
}

wlk_status tally_add(tally *self, const wlk_timing *timing) {
    if (timing->frame != self->latest_frame) {
        if (self->frames == self->capacity) {
            return WLK_OK;
        }
        self->latest_frame = timing->frame;
        self->frames++;
    }
    bool added = add_to(self, &self->passes, timing->name, timing->group, timing) &&
                 add_to(self, &self->groups, timing->group, "", timing) &&
                 add_to(self, &self->total, "all passes", "", timing);
    if (added && !timing->raster && !is_of_the_land(timing->group)) {
        added = add_to(self, &self->total, "all but raster and land", "", timing);
    }
    return added ? WLK_OK : WLK_OUT_OF_MEMORY;
}

static void release_rows(tally_rows *list) {
    for (uint32_t i = 0; i < list->count; i++) {
        wlk_release(NULL, list->rows[i].frames_ms);
    }
}

void tally_release(tally *self) {
    release_rows(&self->passes);
    release_rows(&self->groups);
    release_rows(&self->total);
}

static int compare_times(const void *left, const void *right) {
    double a = *(const double *)left;
    double b = *(const double *)right;
    return (a > b) - (a < b);
}

tally_summary tally_summarise(double *times_ms, uint32_t count) {
    qsort(times_ms, count, sizeof *times_ms, compare_times);
    double sum_ms = 0;
    for (uint32_t i = 0; i < count; i++) {
        sum_ms += times_ms[i];
    }
    return (tally_summary){
        .median_ms = (times_ms[(count - 1) / 2] + times_ms[count / 2]) / 2,
        .mean_ms = sum_ms / count,
        .p99_ms = times_ms[(size_t)ceil(0.99 * count) - 1], // the nearest rank
    };
}
