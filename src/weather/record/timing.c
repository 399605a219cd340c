#include "weather/record/timing.h"

#include "astro/calendar.h"
#include "base/maths.h"
#include "weather/record/columns.h"

#define LEAP_DAY_START (59 * WLK_DAY)

static int32_t last_index(const wlk_rows *rows) {
    return (int32_t)rows->count - 1;
}

uint32_t wlk_rows_row(const wlk_rows *rows, int32_t index) {
    if (index >= 0 && index <= last_index(rows)) {
        return (uint32_t)index;
    }
    if (rows->year_length > 0) {
        return (uint32_t)(index - wlk_time_floor(index, rows->count));
    }
    return index < 0 ? 0 : rows->count - 1;
}

wlk_time wlk_rows_time(const wlk_rows *rows, int32_t index) {
    const uint32_t row = wlk_rows_row(rows, index);
    const wlk_time beyond = (wlk_time)index - row;
    if (beyond == 0) {
        return rows->times[row];
    }
    return rows->times[row] + (rows->year_length > 0 ? beyond / rows->count * rows->year_length : beyond * rows->step);
}

// -1 before the first row. Rows are mostly even, so the first guess is mostly right.
static int32_t find_index(const wlk_rows *rows, wlk_time time) {
    if (time < rows->times[0]) {
        return -1;
    }
    const wlk_time steps = (time - rows->times[0]) / rows->step;
    int32_t high = steps < last_index(rows) ? (int32_t)steps : last_index(rows);
    int32_t low = rows->times[high] <= time ? high : 0;
    while (low < high) {
        const int32_t middle = high - (high - low) / 2;
        if (rows->times[middle] <= time) {
            low = middle;
        } else {
            high = middle - 1;
        }
    }
    return low;
}

static wlk_spot spot_at(const wlk_rows *rows, wlk_time time) {
    const wlk_time first = rows->times[0];
    const wlk_time last = rows->times[rows->count - 1];
    const bool is_dated = rows->year_length == 0;
    if (is_dated && (time < first || time > last)) {
        const bool in_first_step = (rows->flags & WLK_RECORD_STEP_MEANS) && time < first && time >= first - rows->step;
        return time < first ? (wlk_spot){time, -1, 0, !in_first_step} : (wlk_spot){time, last_index(rows), 0, true};
    }
    const int32_t index = find_index(rows, time);
    const wlk_time from = wlk_rows_time(rows, index);
    return (wlk_spot){time, index, (float)((double)(time - from) / (double)(wlk_rows_time(rows, index + 1) - from)),
                      false};
}

wlk_time wlk_rows_offset(const wlk_rows *rows, const wlk_place *place) {
    const wlk_written_time midnight = {.has_zone = !(rows->flags & WLK_RECORD_LOCAL_TIMES)};
    return -wlk_written_time_utc(midnight, (double)place->utc_offset_h);
}

static wlk_playhead playhead_in_year(const wlk_rows *rows, wlk_time clock) {
    const int year = wlk_date_of(clock).year;
    const wlk_time passed = clock - wlk_date_start((wlk_date){year, 1, 1});
    const wlk_time time = rows->year_start + passed;
    const bool has_leap_day = rows->year_length > 365 * WLK_DAY;
    if (passed < LEAP_DAY_START || has_leap_day == (wlk_days_in_month(year, 2) == 29)) {
        return (wlk_playhead){.spot = spot_at(rows, time)};
    }
    // A 29 February that the record lacks starts as 1 March and ends as 28 February. One that the calendar lacks gives
    // way to 1 March within a step.
    const wlk_time fading = has_leap_day && rows->step < WLK_DAY ? rows->step : WLK_DAY;
    wlk_playhead head = {.spot = spot_at(rows, time + (has_leap_day ? WLK_DAY : -WLK_DAY))};
    if (passed < LEAP_DAY_START + fading) {
        head.fade = (float)(1.0 - (double)(passed - LEAP_DAY_START) / (double)fading);
        head.fading = spot_at(rows, time);
    }
    return head;
}

wlk_playhead wlk_rows_playhead(const wlk_rows *rows, wlk_time calendar, wlk_time offset) {
    const wlk_time clock = calendar + offset;
    return rows->year_length > 0 ? playhead_in_year(rows, clock) : (wlk_playhead){.spot = spot_at(rows, clock)};
}

wlk_time wlk_rows_next(const wlk_rows *rows, wlk_time calendar, wlk_time offset) {
    const wlk_spot spot = wlk_rows_playhead(rows, calendar, offset).spot;
    if (rows->year_length == 0 && spot.index == last_index(rows)) {
        return INT64_MAX;
    }
    return calendar + (wlk_rows_time(rows, spot.index + 1) - spot.time);
}

// A mean stands at the middle of its step, and tapers to nothing at the middles of the next. Such tents are smooth
// together, and each has its step's own area.
static float flux_of_means(const wlk_rows *rows, wlk_record_column column, wlk_spot spot) {
    double sum = 0;
    double weights = 0;
    for (int32_t index = spot.index; index <= spot.index + 2; index++) {
        const wlk_time middle = wlk_rows_time(rows, index) - rows->step / 2;
        const double weight = 1.0 - fabs((double)(spot.time - middle)) / (double)rows->step;
        const float value = rows->columns[column][wlk_rows_row(rows, index)];
        if (weight > 0 && !isnan(value)) {
            sum += weight * (double)value;
            weights += weight;
        }
    }
    if (column == WLK_RECORD_PRECIPITATION_MM_H) {
        return (float)sum;
    }
    return weights >= 0.5 ? (float)(sum / weights) : NAN;
}

float wlk_rows_flux(const wlk_rows *rows, wlk_record_column column, wlk_spot spot) {
    const bool falls = column == WLK_RECORD_PRECIPITATION_MM_H;
    if (!rows->columns[column] || (spot.is_outside && !falls)) { // the sun goes on rising and setting
        return falls ? 0 : NAN;
    }
    if ((rows->flags & WLK_RECORD_STEP_MEANS) && !spot.is_outside) {
        return flux_of_means(rows, column, spot);
    }
    const float from = rows->columns[column][wlk_rows_row(rows, spot.index)];
    const float to = spot.share > 0 ? rows->columns[column][wlk_rows_row(rows, spot.index + 1)] : from;
    if (falls) {
        return wlk_lerpf(isnan(from) ? 0 : from, isnan(to) ? 0 : to, spot.share);
    }
    const wlk_time length = wlk_rows_time(rows, spot.index + 1) - wlk_rows_time(rows, spot.index);
    const bool is_gap = spot.share > 0 && length > rows->step && length > wlk_column_longest_bridge(column);
    return is_gap ? NAN : wlk_lerpf(from, to, spot.share);
}
