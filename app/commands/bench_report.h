// Prints a benchmark's result, and in doing so sorts its times.
#ifndef APP_BENCH_REPORT_H
#define APP_BENCH_REPORT_H

#include "commands/bench_steps.h"

typedef struct bench_report {
    const char *device;
    uint32_t width, height;
    double gpu_memory_mb;
    double first_frame_s;   // from the start of the renderer's creation
    const step_bench *step; // null unless one was asked for
    double step_ms;
    tally gpu;
    tally_summary cpu_recording;
} bench_report;

void bench_report_table(const bench_report *report);
void bench_report_json(const bench_report *report);

#endif
