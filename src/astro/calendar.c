#include "astro/calendar.h"

#include "base/number.h"
#include "base/sized.h"

#include <math.h>
#include <stdio.h>

// Dates are reckoned in years that start in March, so that a leap day comes last, and from 400 years before the year 0,
// so that no count is negative.
#define YEARS_BEFORE_0 400
#define DAYS_IN_400_YEARS 146097
#define DAYS_TO_1970 (719468 + DAYS_IN_400_YEARS)

static int days_before_year(int year) {
    return year * 365 + year / 4 - year / 100 + year / 400;
}

// Every five months from March have 153 days.
static int days_before_month(int months_from_march) {
    return (153 * months_from_march + 2) / 5;
}

int wlk_days_in_month(int year, int month) {
    static const int days[] = {31, 28, 31, 30, 31, 30, 31, 31, 30, 31, 30, 31};
    const bool leap = year % 4 == 0 && (year % 100 != 0 || year % 400 == 0);
    return days[month - 1] + (month == 2 && leap ? 1 : 0);
}

wlk_time wlk_date_start(wlk_date day) {
    const int year = day.year + YEARS_BEFORE_0 - (day.month <= 2 ? 1 : 0);
    return (days_before_year(year) + days_before_month((day.month + 9) % 12) + day.day - 1 - DAYS_TO_1970) * WLK_DAY;
}

wlk_date wlk_date_of(wlk_time time) {
    const int days = (int)(wlk_time_floor(time, WLK_DAY) / WLK_DAY) + DAYS_TO_1970;
    int year = (int)((int64_t)days * 400 / DAYS_IN_400_YEARS) + 1; // never early
    while (days_before_year(year) > days) {
        year--;
    }
    const int day_of_year = days - days_before_year(year);
    const int months_from_march = (5 * day_of_year + 2) / 153;
    const int month = (months_from_march + 2) % 12 + 1;
    return (wlk_date){year - YEARS_BEFORE_0 + (month <= 2 ? 1 : 0), month,
                      day_of_year - days_before_month(months_from_march) + 1};
}

wlk_status wlk_time_check(wlk_time time) {
    if (time < WLK_FIRST_TIME || time > WLK_LAST_TIME) {
        return wlk_fail(WLK_INVALID, "the time %lld, in microseconds since 1970, is outside the years 1 to 9999",
                        (long long)time);
    }
    return WLK_OK;
}

wlk_status wlk_time_format(wlk_time time, char text[WLK_TIME_TEXT_BYTES]) {
    const wlk_status status = text ? wlk_time_check(time) : wlk_fail_null("text");
    if (status != WLK_OK) {
        return status;
    }
    const wlk_date day = wlk_date_of(time);
    const wlk_time clock = time - wlk_date_start(day);
    int length = snprintf(text, WLK_TIME_TEXT_BYTES, "%04d-%02d-%02dT%02d:%02d:%02d.%06d", day.year, day.month, day.day,
                          (int)(clock / WLK_HOUR), (int)(clock / WLK_MINUTE % 60), (int)(clock / WLK_SECOND % 60),
                          (int)(clock % WLK_SECOND));
    while (text[length - 1] == '0') {
        length--;
    }
    length -= text[length - 1] == '.' ? 1 : 0;
    memcpy(text + length, "Z", sizeof "Z");
    return WLK_OK;
}

// Reads on after a fault, so that only the end need check.
typedef struct reader {
    const char *next;
    bool malformed;
    const char *impossible; // the first field that was out of its range
} reader;

static bool at_digit(const reader *in) {
    return *in->next >= '0' && *in->next <= '9';
}

static bool accept(reader *in, const char *any_of) {
    const bool found = *in->next && strchr(any_of, *in->next);
    in->next += found ? 1 : 0;
    return found;
}

static void expect(reader *in, const char *any_of) {
    in->malformed |= !accept(in, any_of);
}

// Always returns a value from `low` to `high`.
static int read_field(reader *in, const char *name, int digits, int low, int high) {
    int value = 0;
    for (int i = 0; i < digits; i++) {
        if (!at_digit(in)) {
            in->malformed = true;
            return low;
        }
        value = value * 10 + (*in->next++ - '0');
    }
    if (value < low || value > high) {
        in->impossible = in->impossible ? in->impossible : name;
        return low;
    }
    return value;
}

static wlk_date read_date(reader *in) {
    wlk_date day;
    day.year = read_field(in, "year", 4, 1, 9999);
    expect(in, "-");
    day.month = read_field(in, "month", 2, 1, 12);
    expect(in, "-");
    day.day = read_field(in, "day in that month", 2, 1, wlk_days_in_month(day.year, day.month));
    return day;
}

// Digits finer than a microsecond are dropped.
static wlk_time read_fraction(reader *in) {
    in->malformed |= !at_digit(in);
    wlk_time fraction = 0;
    for (wlk_time place = WLK_SECOND / 10; at_digit(in); place /= 10) {
        fraction += place * (*in->next++ - '0');
    }
    return fraction;
}

// 24:00 is the day's end. A leap second, :60, counts as the next minute's first.
static wlk_time read_clock(reader *in) {
    wlk_time clock = WLK_HOUR * read_field(in, "hour", 2, 0, 24);
    expect(in, ":");
    clock += WLK_MINUTE * read_field(in, "minute", 2, 0, 59);
    if (accept(in, ":")) {
        clock += WLK_SECOND * read_field(in, "second", 2, 0, 60);
        clock += accept(in, ".,") ? read_fraction(in) : 0;
    }
    if (clock >= WLK_DAY + WLK_SECOND && !in->impossible) {
        in->impossible = "time of day";
    }
    return clock;
}

// "Z", "+05", "+0530" or "+05:30". False if there is none.
static bool read_zone(reader *in, wlk_time *offset) {
    const int sign = *in->next == '-' ? -1 : 1;
    if (!accept(in, "+-")) {
        return accept(in, "Zz");
    }
    wlk_time ahead = WLK_HOUR * read_field(in, "offset from UTC", 2, 0, (int)WLK_LARGEST_UTC_OFFSET_H);
    if (accept(in, ":") || at_digit(in)) {
        ahead += WLK_MINUTE * read_field(in, "offset from UTC", 2, 0, 59);
    }
    *offset = sign * ahead;
    return true;
}

static wlk_status check_years(const char *text, wlk_time time) {
    if (wlk_time_check(time) != WLK_OK) {
        return wlk_fail(WLK_INVALID, "the time \"%.100s\" is outside the years 1 to 9999 in UTC", text);
    }
    return WLK_OK;
}

wlk_status wlk_written_time_parse(const char *text, wlk_written_time *written) {
    reader in = {.next = text};
    wlk_time time = wlk_date_start(read_date(&in));
    time += accept(&in, "Tt ") ? read_clock(&in) : 0;
    wlk_time offset = 0;
    const bool has_zone = read_zone(&in, &offset);
    if (in.malformed || *in.next) {
        return wlk_fail(WLK_INVALID,
                        "\"%.100s\" is not a time: write 2026-07-14T16:00, with Z or an offset such as -07:00 unless "
                        "it is the place's standard time",
                        text);
    }
    if (in.impossible) {
        return wlk_fail(WLK_INVALID, "\"%.100s\" is not a time: there is no such %s", text, in.impossible);
    }
    *written = (wlk_written_time){time - offset, has_zone};
    return check_years(text, written->time);
}

wlk_time wlk_written_time_utc(wlk_written_time written, double utc_offset_h) {
    // To the second, since an offset such as 5:20 is inexact in hours.
    const wlk_time offset = WLK_SECOND * (wlk_time)round(utc_offset_h * 3600.0);
    return written.has_zone ? written.time : written.time - offset;
}

wlk_status wlk_time_parse(const char *text, double utc_offset_h, wlk_time *time) {
    if (!text || !time) {
        return wlk_fail_null(text ? "time" : "text");
    }
    if (!(fabs(utc_offset_h) <= WLK_LARGEST_UTC_OFFSET_H)) {
        return wlk_fail(WLK_INVALID, "the offset from UTC cannot be %s: give -14 to 14 hours",
                        wlk_format_number(utc_offset_h).text);
    }
    wlk_written_time written = {0};
    wlk_status status = wlk_written_time_parse(text, &written);
    const wlk_time utc = wlk_written_time_utc(written, utc_offset_h);
    status = status == WLK_OK ? check_years(text, utc) : status;
    if (status == WLK_OK) {
        *time = utc;
    }
    return status;
}
