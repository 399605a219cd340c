// What simulate and forecast share: a world, rows at even times, and perhaps a meteogram.
#ifndef APP_ROWS_REPORT_H
#define APP_ROWS_REPORT_H

#include "plot/meteogram.h"
#include "rows/columns.h"
#include "setup/world.h"

typedef struct report {
    world_setup setup;
    wlk_time start, end, every;
    column_choice columns;
    meteogram *plot; // or null
    wlk_water_budget first_budget;
    bool has_header;
    int output_error; // the errno that ended the rows, or 0
} report;

// `parts` are those of a reading that the command can give. Close the report after a failure too.
wlk_status report_open(const arguments *args, uint32_t parts, report *self);
void report_close(report *self);

// Returns whether more rows can be printed.
bool report_print(report *self, const reading *row);

// Whether a run is of any more use: rows are being read, or a file is still to be written.
bool report_is_wanted(const arguments *args, const report *self);

// Writes the meteogram, the save and the exports. A closed pipe fails it only after those.
wlk_status report_finish(const arguments *args, const report *self);

#endif
