#include "weather/record/rows.h"

#include "astro/calendar.h"
#include "astro/place.h"
#include "base/number.h"
#include "weather/record/columns.h"
#include "weather/record/gaps.h"

#include <string.h>

#define KNOWN_FLAGS                                                                                                    \
    (WLK_RECORD_TYPICAL_YEAR | WLK_RECORD_LOCAL_TIMES | WLK_RECORD_STATION_PRESSURE | WLK_RECORD_STEP_MEANS)
#define ALL_COLUMNS ((1U << WLK_RECORD_COLUMN_COUNT) - 1)
#define LEAST_SEA_LEVEL_HPA 800.0f

void wlk_rows_release(wlk_rows *rows, const wlk_allocator *allocator) {
    wlk_release(allocator, rows->times);
    for (int column = 0; column < WLK_RECORD_COLUMN_COUNT; column++) {
        wlk_release(allocator, rows->columns[column]);
    }
    *rows = (wlk_rows){0};
}

// `columns` has a bit for each.
static wlk_status allocate(wlk_rows *rows, uint32_t columns, const wlk_allocator *allocator) {
    rows->times = wlk_allocate(allocator, rows->count, sizeof *rows->times);
    bool complete = rows->times != NULL;
    for (int column = 0; column < WLK_RECORD_COLUMN_COUNT && complete; column++) {
        if (columns >> column & 1U) {
            rows->columns[column] = wlk_allocate(allocator, rows->count, sizeof(float));
            complete = rows->columns[column] != NULL;
        }
    }
    return complete ? WLK_OK : WLK_OUT_OF_MEMORY;
}

static wlk_status check_times(wlk_rows *rows) {
    rows->step = INT64_MAX;
    for (uint32_t row = 0; row < rows->count; row++) {
        if (wlk_time_check(rows->times[row]) != WLK_OK) {
            return wlk_fail(WLK_INVALID, "in row %u of the record, %s", (unsigned)row, wlk_error_message());
        }
        const wlk_time step = row > 0 ? rows->times[row] - rows->times[row - 1] : INT64_MAX;
        if (step <= 0) {
            return wlk_fail(WLK_INVALID, "the record's time in row %u is not later than the one before", (unsigned)row);
        }
        rows->step = step < rows->step ? step : rows->step;
    }
    rows->step = rows->count > 1 ? rows->step : WLK_HOUR;
    return WLK_OK;
}

static wlk_status check_year(wlk_rows *rows) {
    const int year = wlk_date_of(rows->times[0]).year;
    const wlk_time last = rows->times[rows->count - 1];
    rows->year_start = wlk_date_start((wlk_date){year, 1, 1});
    rows->year_length = wlk_date_start((wlk_date){year + 1, 1, 1}) - rows->year_start;
    if (last > rows->year_start + rows->year_length || last - rows->times[0] == rows->year_length) {
        return wlk_fail(WLK_INVALID, "the record is a typical year, but its time in row %u lies in the year after %d",
                        (unsigned)rows->count - 1, year);
    }
    return WLK_OK;
}

static wlk_status check_pressure(wlk_rows *rows) {
    double sum_hpa = 0;
    uint32_t count = 0;
    for (uint32_t row = 0; row < rows->count; row++) {
        const float pressure_hpa = wlk_rows_value(rows, WLK_RECORD_PRESSURE_HPA, row);
        if (pressure_hpa < LEAST_SEA_LEVEL_HPA && !(rows->flags & WLK_RECORD_STATION_PRESSURE)) {
            return wlk_fail(WLK_INVALID,
                            "the record's pressure_hpa cannot be %s in row %u at sea level: flag it as "
                            "the station's",
                            wlk_format_float(pressure_hpa).text, (unsigned)row);
        }
        sum_hpa += isnan(pressure_hpa) ? 0 : (double)pressure_hpa;
        count += isnan(pressure_hpa) ? 0 : 1;
    }
    rows->mean_pressure_hpa = count > 0 ? sum_hpa / count : (double)NAN;
    return WLK_OK;
}

// Also works out what follows from the rows, but for the hash.
static wlk_status check(wlk_rows *rows) {
    wlk_status status = check_times(rows);
    if (status == WLK_OK && (rows->flags & WLK_RECORD_TYPICAL_YEAR)) {
        status = check_year(rows);
    }
    for (wlk_record_column column = 0; column < WLK_RECORD_COLUMN_COUNT && status == WLK_OK; column++) {
        status = wlk_column_check(column, rows->columns[column], rows->count);
    }
    return status == WLK_OK ? check_pressure(rows) : status;
}

// Each time is written as the change in the step, which is one byte for rows that are evenly spaced.
static void transfer_times(wlk_rows *rows, wlk_archive *archive) {
    const wlk_time longest = WLK_LAST_TIME - WLK_FIRST_TIME;
    wlk_time step = 0;
    wlk_archive_i64(archive, &rows->times[0], WLK_FIRST_TIME, WLK_LAST_TIME);
    for (uint32_t row = 1; row < rows->count && archive->status == WLK_OK; row++) {
        const wlk_time before = rows->times[row - 1];
        wlk_time change = wlk_reading(archive) ? 0 : rows->times[row] - before - step;
        wlk_archive_i64(archive, &change, -longest, WLK_LAST_TIME - before - step);
        step += change;
        if (wlk_reading(archive)) {
            rows->times[row] = before + step;
            wlk_archive_keep(archive, step > 0 ? WLK_OK : wlk_fail(WLK_BAD_FORMAT, "its record's times go back"));
        }
    }
}

static void transfer_in_full(wlk_rows *rows, const wlk_allocator *allocator, wlk_archive *archive) {
    uint32_t columns = 0;
    for (int column = 0; column < WLK_RECORD_COLUMN_COUNT; column++) {
        columns |= rows->columns[column] ? 1U << column : 0;
    }
    wlk_archive_u32(archive, &rows->flags, KNOWN_FLAGS);
    wlk_archive_u32(archive, &columns, ALL_COLUMNS);
    wlk_station_transfer(archive, &rows->station);
    size_t row_bytes = 1;
    for (int column = 0; column < WLK_RECORD_COLUMN_COUNT; column++) {
        row_bytes += (columns >> column & 1U) * sizeof(float);
    }
    if (wlk_reading(archive) && wlk_archive_holds(archive, rows->count, row_bytes)) {
        wlk_archive_keep(archive, allocate(rows, columns, allocator));
    }
    if (archive->status == WLK_OK) {
        transfer_times(rows, archive);
    }
    for (int column = 0; column < WLK_RECORD_COLUMN_COUNT; column++) {
        wlk_archive_floats(archive, rows->columns[column], rows->columns[column] ? rows->count : 0);
    }
}

static wlk_status seal(wlk_rows *rows) {
    const wlk_status status = check(rows);
    if (status == WLK_OK) {
        wlk_archive hasher = {.mode = WLK_ARCHIVE_HASH};
        transfer_in_full(rows, NULL, &hasher);
        rows->hash = hasher.hash;
    }
    return status;
}

void wlk_rows_transfer(wlk_rows *rows, const wlk_allocator *allocator, wlk_archive *archive) {
    wlk_archive_u32(archive, &rows->count, WLK_MOST_RECORD_ROWS);
    if (rows->count == 0) {
        return;
    }
    if (archive->mode == WLK_ARCHIVE_HASH) {
        wlk_archive_u64(archive, &rows->hash);
        return;
    }
    transfer_in_full(rows, allocator, archive);
    if (wlk_reading(archive) && archive->status == WLK_OK) {
        wlk_archive_keep(archive, seal(rows) == WLK_OK ? WLK_OK : WLK_BAD_FORMAT);
    }
}

static wlk_status check_shape(const wlk_record *record) {
    if (record->rows == 0 || !record->times) {
        return wlk_fail(WLK_INVALID, "the record needs at least one row, and its times");
    }
    if (record->rows > WLK_MOST_RECORD_ROWS) {
        return wlk_fail(WLK_TOO_LARGE, "the record has %u rows: give at most %u", (unsigned)record->rows,
                        WLK_MOST_RECORD_ROWS);
    }
    if (record->flags & ~KNOWN_FLAGS) {
        return wlk_fail(WLK_INVALID, "the record's flags cannot be %u: combine WLK_RECORD_*", (unsigned)record->flags);
    }
    return wlk_station_check(&record->station);
}

static wlk_status copy(wlk_rows *rows, const wlk_record *record, const wlk_allocator *allocator) {
    uint32_t columns = 0;
    for (int column = 0; column < WLK_RECORD_COLUMN_COUNT; column++) {
        columns |= record->columns[column] ? 1U << column : 0;
    }
    const wlk_status status = allocate(rows, columns, allocator);
    if (status != WLK_OK) {
        return status;
    }
    memcpy(rows->times, record->times, rows->count * sizeof *rows->times);
    for (int column = 0; column < WLK_RECORD_COLUMN_COUNT; column++) {
        if (record->columns[column] && rows->columns[column]) {
            memcpy(rows->columns[column], record->columns[column], rows->count * sizeof(float));
        }
    }
    return check(rows);
}

wlk_status wlk_rows_copy(wlk_rows *rows, const wlk_record *record, const wlk_allocator *allocator) {
    *rows = (wlk_rows){.count = record->rows, .flags = record->flags, .station = record->station};
    wlk_status status = check_shape(record);
    status = status == WLK_OK ? copy(rows, record, allocator) : status;
    if (status == WLK_OK) {
        wlk_bridge_gaps(rows);
        status = seal(rows);
    }
    if (status != WLK_OK) {
        wlk_rows_release(rows, allocator);
    }
    return status;
}
