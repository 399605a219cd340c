// A series of METAR reports, a line each, in any order.
#include "io/arguments.h"
#include "io/metar/report.h"
#include "io/record/formats.h"
#include "io/table/times.h"

#include <math.h>
#include <stdlib.h>

// Reports that follow each other and seem to lie further apart have been put in a month that lacks their day.
#define LONGEST_STEP (20 * DAY)

enum {
    MONTHS = 12,
    MONTHS_TRIED = 5, // every day of the month comes within two months
};

typedef struct entry {
    span line;
    uint32_t number;
    char station[8];
    int day;        // 0 if the report has no time
    wlk_time clock; // since midnight
    int month;      // since the year 0, if an archive gives it; else 0
    wlk_time time;
} entry;

typedef struct series {
    entry *entries;
    uint32_t count;
} series;

bool wlk_io_is_metar(span line) {
    wlk_metar report = {.size = sizeof report};
    return wlk_io_parse_metar(line, &report) == WLK_OK;
}

static int digits_at(const char *text, int count) {
    int value = 0;
    for (int i = 0; i < count; i++) {
        if (!is_digit(text[i])) {
            return -1;
        }
        value = 10 * value + (text[i] - '0');
    }
    return value;
}

// Archives put 2026-03-14, 2026/03/14 or 202603141200 near the start of the line, or alone on the line before.
static int stamped_month(span line, int day) {
    for (size_t i = 0; i <= 8 && i + 10 <= line.length; i++) {
        const char *at = line.start + i;
        const int gap = at[4] == '-' || at[4] == '/';
        const int year = digits_at(at, 4);
        const int month = digits_at(at + 4 + gap, 2);
        if ((i == 0 || !is_digit(at[-1])) && year >= 1900 && month >= 1 && month <= MONTHS &&
            digits_at(at + 6 + 2 * gap, 2) == day) {
            return year * MONTHS + month - 1;
        }
    }
    return 0;
}

// Only counts, until the series has its memory. Returns how many lines are not reports.
static uint32_t list_reports(span text, series *all) {
    uint32_t number = 0;
    uint32_t others = 0;
    span above = {0};
    all->count = 0;
    for (span line; wlk_io_next_line(&text, &line);) {
        wlk_metar report = {.size = sizeof report};
        line = wlk_io_trim(line);
        number++;
        if (line.length == 0 || wlk_io_parse_metar(line, &report) != WLK_OK) {
            others += line.length > 0;
            above = line;
            continue;
        }
        const int day = (int)report.day;
        const int month_above = stamped_month(above, day);
        entry found = {line,
                       number,
                       "",
                       day,
                       report.hour * HOUR + report.minute * MINUTE,
                       month_above > 0 ? month_above : stamped_month(line, day),
                       0};
        memcpy(found.station, report.station, sizeof found.station);
        if (all->entries) {
            all->entries[all->count] = found;
        }
        all->count++;
        others -= month_above > 0;
        above = (span){0};
    }
    return others;
}

static int compare_stations(const void *first, const void *second) {
    const entry *a = first;
    const entry *b = second;
    const int order = strcmp(a->station, b->station);
    return order != 0 ? order : (a->number > b->number) - (a->number < b->number);
}

// The station with the most reports, and of those the first in the file.
static series choose_station(series all, record_draft *draft) {
    qsort(all.entries, all.count, sizeof *all.entries, compare_stations);
    series best = {all.entries, 0};
    uint32_t stations = 0;
    for (uint32_t start = 0, end = 1; end <= all.count; end++) {
        if (end < all.count && strcmp(all.entries[end].station, all.entries[start].station) == 0) {
            continue;
        }
        const series run = {all.entries + start, end - start};
        if (run.count > best.count || (run.count == best.count && run.entries->number < best.entries->number)) {
            best = run;
        }
        stations++;
        start = end;
    }
    if (stations > 1) {
        wlk_io_draft_note(draft, "of %u stations, only %s is played, which has %u of the %u reports", stations,
                          best.entries->station, best.count, all.count);
    }
    return best;
}

static void drop_untimed(series *reports, record_draft *draft) {
    uint32_t kept = 0;
    for (uint32_t i = 0; i < reports->count; i++) {
        if (reports->entries[i].day != 0) {
            reports->entries[kept++] = reports->entries[i];
        }
    }
    kept += kept == 0; // one with no time holds for ever
    if (kept < reports->count) {
        wlk_io_draft_note(draft, "reports left out for having no time: %u", reports->count - kept);
    }
    reports->count = kept;
}

static bool time_in_month(const entry *report, int month, wlk_time *time) {
    const bool exists = wlk_io_date(month / MONTHS, month % MONTHS + 1, report->day, time);
    *time += exists ? report->clock : 0;
    return exists;
}

static wlk_time distance(wlk_time a, wlk_time b) {
    return a > b ? a - b : b - a;
}

// Puts a report in the month round `month` that brings it nearest to `near`, but further than `beyond`. Returns that.
static int place_near(entry *report, int month, wlk_time near, wlk_time beyond) {
    if (report->month > 0 && time_in_month(report, report->month, &report->time)) {
        return report->month;
    }
    int best = month;
    wlk_time least = INT64_MAX;
    report->time = near;
    for (int tried = month - MONTHS_TRIED / 2; tried <= month + MONTHS_TRIED / 2; tried++) {
        wlk_time time = 0;
        if (time_in_month(report, tried, &time) && distance(time, near) > beyond && distance(time, near) < least) {
            least = distance(time, near);
            report->time = time;
            best = tried;
        }
    }
    return best;
}

// Each report goes nearest to the one before it. Returns whether every step is short.
static bool place_all(series reports, int month, wlk_time near, wlk_time beyond) {
    bool is_unbroken = true;
    month = place_near(reports.entries, month, near, beyond);
    for (entry *report = reports.entries + 1; report < reports.entries + reports.count; report++) {
        month = place_near(report, month, report[-1].time, -1);
        is_unbroken &= distance(report->time, report[-1].time) < LONGEST_STEP;
    }
    return is_unbroken;
}

static wlk_status place_in_time(series reports, wlk_time near) {
    char text[WLK_TIME_TEXT_BYTES];
    TRY(wlk_time_format(near, text));
    const int month = digits_at(text, 4) * MONTHS + digits_at(text + 5, 2) - 1;
    wlk_time beyond = -1;
    for (int tried = 0; tried < MONTHS_TRIED - 1; tried++) {
        if (place_all(reports, month, near, beyond)) {
            return WLK_OK;
        }
        beyond = distance(reports.entries->time, near);
    }
    (void)place_all(reports, month, near, -1);
    return WLK_OK;
}

static wlk_status add_row(const entry *found, record_draft *draft) {
    wlk_metar report = {.size = sizeof report};
    wlk_weather weather = {.size = sizeof weather};
    TRY(wlk_io_parse_metar(found->line, &report));
    TRY(wlk_metar_weather(&report, &weather));
    draft_row *row = wlk_io_draft_add(draft, found->number);
    row->time = found->time;
    wlk_io_weather_columns(&weather, row->values);

    // The neighbours know better than the usual values do.
    const bool has_no_direction = (report.flags & WLK_METAR_WIND_VARIABLE) || report.wind_speed_ms == 0;
    const double reported[WLK_RECORD_COLUMN_COUNT] = {
        [WLK_RECORD_TEMPERATURE_C] = report.temperature_c,
        [WLK_RECORD_DEW_POINT_C] = report.dew_point_c,
        [WLK_RECORD_PRESSURE_HPA] = report.pressure_hpa,
        [WLK_RECORD_WIND_SPEED_MS] = report.wind_speed_ms,
        [WLK_RECORD_WIND_FROM_DEG] = has_no_direction ? 0 : report.wind_from_deg,
        [WLK_RECORD_VISIBILITY_M] = report.weather_count > 0 ? 0 : report.visibility_m,
    };
    for (wlk_record_column column = 0; column < WLK_RECORD_COLUMN_COUNT; column++) {
        float least = 0;
        float most = 0;
        TRY(wlk_record_column_range(column, &least, &most));
        if (isnan(reported[column]) || row->values[column] < least || row->values[column] > most) {
            wlk_io_draft_give(row, column, NAN);
        }
    }
    if (has_no_direction) {
        row->values[WLK_RECORD_WIND_FROM_DEG] = NAN;
    }
    return WLK_OK;
}

static wlk_status read_series(series all, wlk_time near, record_draft *draft) {
    series reports = choose_station(all, draft);
    drop_untimed(&reports, draft);
    TRY(place_in_time(reports, near));
    TRY(wlk_io_draft_reserve(draft, reports.count));
    for (uint32_t i = 0; i < reports.count; i++) {
        TRY(add_row(&reports.entries[i], draft));
    }
    return wlk_io_draft_order(draft, true);
}

wlk_status wlk_io_read_metar_series(span text, wlk_time near, record_draft *draft) {
    series all = {0};
    const uint32_t others = list_reports(text, &all);
    all.entries = wlk_allocate(draft->allocator, all.count, sizeof *all.entries);
    if (!all.entries) {
        return WLK_OUT_OF_MEMORY;
    }
    (void)list_reports(text, &all);
    if (others > 0) {
        wlk_io_draft_note(draft, "lines left out for not being reports: %u", others);
    }
    const wlk_status status = read_series(all, near, draft);
    wlk_release(draft->allocator, all.entries);
    return status;
}
