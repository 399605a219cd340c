// A record while it is being read: rows in the file's order, and what the user should be told.
#ifndef IO_RECORD_DRAFT_H
#define IO_RECORD_DRAFT_H

#include "io/text.h"

#include <welkin/record.h>

#define MINUTE (60 * WLK_SECOND)
#define HOUR (60 * MINUTE)
#define DAY (24 * HOUR)

enum {
    MOST_NOTES = 12,
    NOTE_BYTES = 256,
};

typedef struct draft_row {
    wlk_time time;
    uint32_t line;
    uint32_t missing; // a bit for each column that the file has, and this row leaves out
    float values[WLK_RECORD_COLUMN_COUNT];
} draft_row;

typedef struct note_list {
    char lines[MOST_NOTES][NOTE_BYTES];
    uint32_t count;
} note_list;

typedef struct record_draft {
    const wlk_allocator *allocator;
    uint32_t flags;
    wlk_station station;
    draft_row *rows;
    uint32_t count;
    note_list *notes;
} record_draft;

// Call it once. Fails if there are no rows, or too many.
wlk_status wlk_io_draft_reserve(record_draft *draft, size_t rows);

// The next of the rows reserved, with no values yet.
draft_row *wlk_io_draft_add(record_draft *draft, uint32_t line);

// Sets a value that the file should give; NaN counts as missing.
void wlk_io_draft_give(draft_row *row, wlk_record_column column, double value);

void wlk_io_draft_note(record_draft *draft, const char *format, ...) WLK_PRINTF(2, 3);

// Sorts the rows by time, and drops repeats. Two that differ at one time are refused, unless the later line corrects.
wlk_status wlk_io_draft_order(record_draft *draft, bool later_corrects);

// The weather as a row. A record has one layer of cloud, so the one that matters most stands for all.
void wlk_io_weather_columns(const wlk_weather *weather, float values[WLK_RECORD_COLUMN_COUNT]);

// NaN for a column with no values.
double wlk_io_draft_mean(const record_draft *draft, wlk_record_column column);

#endif
