#include "commands/bench_report.h"

#include "cli/json.h"
#include <stdio.h>

static void print_line(const char *name, const char *group, tally_summary times) {
    printf("%-32s %-14s %11.4f %11.4f %11.4f\n", name, group, times.median_ms, times.mean_ms, times.p99_ms);
}

static void print_lines(const tally_rows *list, uint32_t frames) {
    for (const tally_row *row = list->rows; row < list->rows + list->count; row++) {
        print_line(row->name, row->group, tally_summarise(row->frames_ms, frames));
    }
    printf("\n");
}

void bench_report_table(const bench_report *report) {
    const tally *gpu = &report->gpu;
    printf("%s, %lux%lu, %lu frames, %.1f MB of GPU memory\n\n", report->device, (unsigned long)report->width,
           (unsigned long)report->height, (unsigned long)gpu->frames, report->gpu_memory_mb);
    printf("%-32s %-14s %11s %11s %11s\n", "pass", "group", "median ms", "mean ms", "p99 ms");
    print_lines(&gpu->passes, gpu->frames);
    print_lines(&gpu->groups, gpu->frames);
    print_lines(&gpu->total, gpu->frames);
    print_line("CPU, to record", "", report->cpu_recording);
    printf("\nThe first frame was done %.2f s after the renderer was asked for.\n", report->first_frame_s);
    if (report->step) {
        printf("One step of %s took %.4f ms.\n", report->step->subject, report->step_ms);
    }
}

static void close_with_times(json *out, tally_summary times) {
    json_number(out, "median_ms", times.median_ms);
    json_number(out, "mean_ms", times.mean_ms);
    json_number(out, "p99_ms", times.p99_ms);
    json_close(out, '}');
}

static void print_array(json *out, const char *key, const tally_rows *list, uint32_t frames) {
    json_open(out, key, '[');
    for (const tally_row *row = list->rows; row < list->rows + list->count; row++) {
        json_open_line(out, NULL, '{');
        json_text(out, "name", row->name);
        if (*row->group) {
            json_text(out, "group", row->group);
            json_flag(out, "raster", row->raster);
        }
        json_number(out, "commands", (double)row->commands / frames);
        close_with_times(out, tally_summarise(row->frames_ms, frames));
    }
    json_close(out, ']');
}

void bench_report_json(const bench_report *report) {
    const tally *gpu = &report->gpu;
    json out = {0};
    json_open(&out, NULL, '{');
    json_text(&out, "device", report->device);
    json_number(&out, "gpu_memory_mb", report->gpu_memory_mb);
    json_number(&out, "first_frame_s", report->first_frame_s);
    if (report->step) {
        json_number(&out, report->step->key, report->step_ms);
    }
    json_number(&out, "width", report->width);
    json_number(&out, "height", report->height);
    json_number(&out, "frames", gpu->frames);
    print_array(&out, "passes", &gpu->passes, gpu->frames);
    print_array(&out, "groups", &gpu->groups, gpu->frames);
    for (const tally_row *row = gpu->total.rows; row < gpu->total.rows + gpu->total.count; row++) {
        json_open_line(&out, row == gpu->total.rows ? "total" : "total_without_land", '{');
        close_with_times(&out, tally_summarise(row->frames_ms, gpu->frames));
    }
    json_open_line(&out, "cpu_recording", '{');
    close_with_times(&out, report->cpu_recording);
    json_close(&out, '}');
}
