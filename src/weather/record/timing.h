// Where a time falls among a record's rows.
#ifndef WLK_WEATHER_RECORD_TIMING_H
#define WLK_WEATHER_RECORD_TIMING_H

#include "weather/record/rows.h"

// Times here are those of the record, unless they are called the calendar's. An index counts rows from the first, and
// goes on past the ends: round a typical year, or to rows a step apart that repeat a dated record's end.
uint32_t wlk_rows_row(const wlk_rows *rows, int32_t index);
wlk_time wlk_rows_time(const wlk_rows *rows, int32_t index);

typedef struct wlk_spot {
    wlk_time time;
    int32_t index;   // of the latest row that is not after it
    float share;     // of the way to the next
    bool is_outside; // of a dated record, whose end it then stands for
} wlk_spot;

// What plays at a time of the calendar. Where a typical year gains or loses a leap day, one stretch of it fades into
// another, so that the weather does not jump.
typedef struct wlk_playhead {
    wlk_spot spot;
    float fade; // the share of `fading`, which is not set if this is 0
    wlk_spot fading;
} wlk_playhead;

// How far the record's clock is ahead of UTC.
wlk_time wlk_rows_offset(const wlk_rows *rows, const wlk_place *place);

wlk_playhead wlk_rows_playhead(const wlk_rows *rows, wlk_time calendar, wlk_time offset);

// The calendar's time of the next row; INT64_MAX if there is none.
wlk_time wlk_rows_next(const wlk_rows *rows, wlk_time calendar, wlk_time offset);

// Precipitation or radiation, such that its sum over time is the record's. NaN in a gap.
float wlk_rows_flux(const wlk_rows *rows, wlk_record_column column, wlk_spot spot);

#endif
