// Dates and times as people and spreadsheets spell them.
#ifndef IO_TABLE_TIMES_H
#define IO_TABLE_TIMES_H

#include <welkin/astro.h>

// Of a date such as 03/04/2026.
typedef enum date_order {
    ORDER_UNKNOWN,
    DAY_FIRST,
    MONTH_FIRST,
} date_order;

// Midnight at the start of a day; false if there is no such day.
bool wlk_io_date(int year, int month, int day, wlk_time *time);

// What this one date shows of a file's order.
date_order wlk_io_date_order(const char *text);

// `time` is UTC if the text has a zone, and else what a local clock shows.
wlk_status wlk_io_read_time(const char *text, date_order order, wlk_time *time, bool *has_zone);

#endif
