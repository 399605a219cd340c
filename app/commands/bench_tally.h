// Collects the times of a benchmark's frames, by pass and by group.
#ifndef APP_BENCH_TALLY_H
#define APP_BENCH_TALLY_H

#include <welkin/render.h>

#define TALLY_MOST_ROWS 128
#define TALLY_NAME_BYTES 64

// The time that one thing took in each frame: the sum where it ran more than once, and 0 where it did not run.
typedef struct tally_row {
    char name[TALLY_NAME_BYTES];
    char group[TALLY_NAME_BYTES];
    bool raster;
    uint64_t commands; // in all the frames
    double *frames_ms;
} tally_row;

typedef struct tally_rows {
    uint32_t count;
    tally_row rows[TALLY_MOST_ROWS]; // in the order in which they first ran
} tally_rows;

// Starts zeroed, but for `capacity`.
typedef struct tally {
    uint32_t capacity, frames;
    uint64_t latest_frame; // the renderer's number for it
    tally_rows passes, groups;
    tally_rows total; // of all passes; and of those that neither rasterise nor shade the land
} tally;

// Counts a pass into its frame. Frames come in order, and those past the capacity are left out.
wlk_status tally_add(tally *self, const wlk_timing *timing);
void tally_release(tally *self);

typedef struct tally_summary {
    double median_ms, mean_ms, p99_ms;
} tally_summary;

// Sorts the times, of which there is at least one.
tally_summary tally_summarise(double *times_ms, uint32_t count);

#endif
