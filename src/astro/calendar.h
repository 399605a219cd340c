// The Gregorian calendar, carried back before its adoption as ISO 8601 does.
#ifndef WLK_ASTRO_CALENDAR_H
#define WLK_ASTRO_CALENDAR_H

#include <welkin/astro.h>

#define WLK_MINUTE (60 * WLK_SECOND)
#define WLK_HOUR (60 * WLK_MINUTE)
#define WLK_DAY (24 * WLK_HOUR)

#define WLK_FIRST_TIME (-719162 * WLK_DAY)    // 0001-01-01T00:00Z
#define WLK_LAST_TIME (2932897 * WLK_DAY - 1) // the end of 9999

#define WLK_J2000 (10957 * WLK_DAY + 12 * WLK_HOUR)
#define WLK_DAYS_PER_CENTURY 36525.0 // a Julian one

#define WLK_LARGEST_UTC_OFFSET_H 14.0

// Fails outside the years 1 to 9999.
wlk_status wlk_time_check(wlk_time time);

typedef struct wlk_date {
    int year, month, day; // each from 1
} wlk_date;

// These also serve a little beyond the valid years, for local times.
int wlk_days_in_month(int year, int month);
wlk_time wlk_date_start(wlk_date day);
wlk_date wlk_date_of(wlk_time time);

// The latest multiple of `period` that is not after `time`.
static inline wlk_time wlk_time_floor(wlk_time time, wlk_time period) {
    const wlk_time rest = time % period;
    return time - (rest < 0 ? rest + period : rest);
}

// A time as it was written.
typedef struct wlk_written_time {
    wlk_time time; // UTC if it has a zone; else what a local clock shows
    bool has_zone;
} wlk_written_time;

wlk_status wlk_written_time_parse(const char *text, wlk_written_time *written);
wlk_time wlk_written_time_utc(wlk_written_time written, double utc_offset_h);

#endif
