// The normals of a record. Each row counts for the time around it, so any spacing will do.
#include "astro/calendar.h"
#include "astro/place.h"
#include "base/maths.h"
#include "base/sized.h"
#include "weather/climate/normals.h"

#define LONGEST_ROW_H 24.0 // a longer wait for the next row is a gap
#define WET_DAY_MM 1.0
#define STORMY 0.35f    // storminess from which precipitation counts as showers
#define MURKY_M 3000.0f // visibility under which dry weather is mist, fog or dust
#define SATURATED 0.99f
#define FOGGIEST_CLOUD 0.8f // the most of the cover that is put down to fog

// Round figures for what a record does not tell.
#define USUAL_RANGE_C 8.0f
#define USUAL_SPREAD_C 3.0f
#define USUAL_HUMIDITY 0.72f
#define USUAL_WIND_MS 3.5f
#define USUAL_WIND_FROM_DEG 250.0f
#define USUAL_WET_DAY_MM 6.0f
#define OVERCAST_WET_DAYS 22.0f // in a month with no break in the cloud

enum {
    FEWEST_ROWS_A_DAY = 4, // for a range
    FEWEST_DAYS = 5,       // for a spread, or a count of wet days
};

typedef struct mean {
    double sum, weight;
} mean;

static void add(mean *to, double value, double weight) {
    if (isfinite(value)) {
        to->sum += value * weight;
        to->weight += weight;
    }
}

static float mean_or(mean of, float otherwise) {
    return of.weight > 0.0 ? (float)wlk_clamp(of.sum / of.weight, -1e9, 1e9) : otherwise;
}

typedef struct month_sums {
    double hours;
    mean temperature_c, humidity, cover, rate_mm_h, stormy, fog, dust, wind_ms, from_east, from_north;
    mean range_c, day_c, day_c_squared, wet; // over days
} month_sums;

typedef struct day_sums {
    mean temperature_c, rate_mm_h;
    double hours;
    float lowest_c, highest_c;
    uint32_t temperatures;
} day_sums;

// NaN where there is none.
static float cell(const wlk_record *record, wlk_record_column column, uint32_t row) {
    const float *values = record->columns[column];
    return values && isfinite(values[row]) ? values[row] : NAN;
}

// Half the way to each neighbour. Beside a gap, or at an end, the other side counts twice.
static double hours_of(const wlk_record *record, uint32_t row) {
    const wlk_time *times = record->times;
    mean wait_h = {0};
    for (uint32_t later = row > 0 ? row : 1; later <= row + 1 && later < record->rows; later++) {
        const double hours = (double)(times[later] - times[later - 1]) / (double)WLK_HOUR;
        add(&wait_h, hours, hours <= LONGEST_ROW_H ? 1.0 : 0.0);
    }
    return wait_h.weight > 0.0 ? wait_h.sum / wait_h.weight : LONGEST_ROW_H;
}

static float humidity_of(const wlk_record *record, uint32_t row) {
    const float temperature_c = cell(record, WLK_RECORD_TEMPERATURE_C, row);
    const float dew_point_c = cell(record, WLK_RECORD_DEW_POINT_C, row);
    return isnan(temperature_c) || isnan(dew_point_c) ? cell(record, WLK_RECORD_HUMIDITY, row)
                                                      : wlk_humidity(temperature_c, dew_point_c);
}

static void add_murk(const wlk_record *record, uint32_t row, double hours, month_sums *month) {
    const float visibility_m = cell(record, WLK_RECORD_VISIBILITY_M, row);
    const bool murky = isnan(visibility_m) ? humidity_of(record, row) >= SATURATED : visibility_m < MURKY_M;
    const bool falling = cell(record, WLK_RECORD_PRECIPITATION_MM_H, row) > 0.0f;
    const bool dusty = cell(record, WLK_RECORD_DUST, row) > 0.5f;
    add(&month->fog, murky && !falling && !dusty, hours);
    add(&month->dust, murky && !falling && dusty, hours);
}

static void add_row(const wlk_record *record, uint32_t row, month_sums *month, day_sums *day) {
    const double hours = hours_of(record, row);
    const float temperature_c = cell(record, WLK_RECORD_TEMPERATURE_C, row);
    const double rate_mm_h = (double)cell(record, WLK_RECORD_PRECIPITATION_MM_H, row);
    const float wind_ms = cell(record, WLK_RECORD_WIND_SPEED_MS, row);
    const double from = wlk_radians((double)cell(record, WLK_RECORD_WIND_FROM_DEG, row));
    const double wind_weight = isnan(wind_ms) ? hours : hours * (double)wind_ms;
    month->hours += hours;
    add(&month->temperature_c, (double)temperature_c, hours);
    add(&month->humidity, (double)humidity_of(record, row), hours);
    add(&month->cover, (double)cell(record, WLK_RECORD_CLOUD_COVER, row), hours);
    add(&month->rate_mm_h, rate_mm_h, hours);
    add(&month->stormy, cell(record, WLK_RECORD_STORMINESS, row) >= STORMY, rate_mm_h > 0.0 ? rate_mm_h * hours : 0.0);
    add(&month->wind_ms, (double)wind_ms, hours);
    add(&month->from_east, wlk_sin(from), wind_weight);
    add(&month->from_north, wlk_cos(from), wind_weight);
    add_murk(record, row, hours, month);

    day->hours += hours;
    add(&day->rate_mm_h, rate_mm_h, hours);
    add(&day->temperature_c, (double)temperature_c, hours);
    if (!isnan(temperature_c)) {
        day->lowest_c = day->temperatures > 0 ? wlk_minf(day->lowest_c, temperature_c) : temperature_c;
        day->highest_c = day->temperatures > 0 ? wlk_maxf(day->highest_c, temperature_c) : temperature_c;
        day->temperatures++;
    }
}

// Less than half a day tells little about the whole.
static void add_day(const day_sums *day, month_sums *month) {
    if (day->temperature_c.weight >= 12.0) {
        const double mean_c = day->temperature_c.sum / day->temperature_c.weight;
        add(&month->day_c, mean_c, 1.0);
        add(&month->day_c_squared, mean_c * mean_c, 1.0);
        add(&month->range_c, (double)(day->highest_c - day->lowest_c), day->temperatures >= FEWEST_ROWS_A_DAY);
    }
    if (day->hours >= 12.0) {
        add(&month->wet, day->rate_mm_h.sum >= WET_DAY_MM, 1.0);
    }
}

// What turns the record's times into local ones.
static wlk_time offset_of(const wlk_record *record) {
    const wlk_station *station = &record->station;
    const double hours = isnan(station->utc_offset_h) ? station->longitude_deg / 15.0 : station->utc_offset_h;
    return (record->flags & WLK_RECORD_LOCAL_TIMES) || isnan(hours) ? 0 : (wlk_time)(hours * (double)WLK_HOUR);
}

static void sum_months(const wlk_record *record, month_sums months[WLK_MONTHS]) {
    const wlk_time offset = offset_of(record);
    for (uint32_t row = 0; row < record->rows;) {
        const wlk_time midnight = wlk_time_floor(record->times[row] + offset, WLK_DAY);
        month_sums *month = &months[wlk_date_of(midnight).month - 1];
        day_sums day = {0};
        for (; row < record->rows && record->times[row] + offset < midnight + WLK_DAY; row++) {
            add_row(record, row, month, &day);
        }
        add_day(&day, month);
    }
}

static float spread_c(const month_sums *sums) {
    const double days = sums->day_c.weight;
    if (days < FEWEST_DAYS) {
        return USUAL_SPREAD_C;
    }
    const double mean_c = sums->day_c.sum / days;
    return (float)wlk_min(sqrt(wlk_max(sums->day_c_squared.sum / days - mean_c * mean_c, 0.0)), 1e9);
}

// A record that gives precipitation in under half its rows is taken to give it only when some falls.
static void fit_precipitation(const month_sums *sums, float days, bool measured, wlk_climate_month *month) {
    if (!measured) {
        month->wet_days = OVERCAST_WET_DAYS * month->cloud_cover * month->cloud_cover;
        month->precipitation_mm = USUAL_WET_DAY_MM * month->wet_days;
    } else {
        const bool sparse = sums->rate_mm_h.weight < 0.5 * sums->hours;
        const mean rate_mm_h = {sums->rate_mm_h.sum, sparse ? sums->hours : sums->rate_mm_h.weight};
        month->precipitation_mm = 24.0f * days * mean_or(rate_mm_h, 0.0f);
        const float seen = (float)(rate_mm_h.weight / sums->hours);
        const float wet_days = sums->wet.weight >= FEWEST_DAYS ? days * mean_or(sums->wet, 0.0f) / seen
                                                               : month->precipitation_mm / USUAL_WET_DAY_MM;
        month->wet_days = wlk_minf(wet_days, days);
    }
    // Records seldom mark showers without thunder. Their share grows with warmth.
    const float by_warmth = 0.7f * wlk_smoothstepf(2.0f, 26.0f, month->temperature_c);
    month->showers = wlk_maxf(mean_or(sums->stormy, 0.0f), by_warmth);
}

static float prevailing_deg(const month_sums *sums) {
    if (!(sums->from_east.weight > 0.0)) {
        return USUAL_WIND_FROM_DEG;
    }
    return (float)wlk_wrap(wlk_degrees(wlk_atan2(sums->from_east.sum, sums->from_north.sum)), 360.0);
}

static wlk_climate_month fit_month(const month_sums *sums, float days, bool has_precipitation) {
    const float humidity = mean_or(sums->humidity, USUAL_HUMIDITY);
    const float cover = mean_or(sums->cover, 0.85f * humidity); // a round rule: damp places are cloudy
    wlk_climate_month month = {
        .temperature_c = mean_or(sums->temperature_c, 0.0f),
        .daily_range_c = mean_or(sums->range_c, USUAL_RANGE_C),
        .spread_c = spread_c(sums),
        .humidity = humidity,
        .cloud_cover = cover,
        .fog = wlk_minf(mean_or(sums->fog, 0.0f), FOGGIEST_CLOUD * cover),
        .dust = mean_or(sums->dust, 0.0f),
        .wind_speed_ms = mean_or(sums->wind_ms, USUAL_WIND_MS),
        .wind_from_deg = prevailing_deg(sums),
    };
    fit_precipitation(sums, days, has_precipitation, &month);
    wlk_normals_limit(&month);
    return month;
}

static wlk_status check_record(const wlk_record *record) {
    if (record->rows > 0 && !record->times) {
        return wlk_fail(WLK_INVALID, "the record has %u rows, and its times are null", (unsigned)record->rows);
    }
    if (record->rows > WLK_MOST_RECORD_ROWS) {
        return wlk_fail(WLK_TOO_LARGE, "the record has %u rows: give at most %u", (unsigned)record->rows,
                        WLK_MOST_RECORD_ROWS);
    }
    wlk_status status = wlk_station_check(&record->station);
    for (uint32_t row = 0; row < record->rows && status == WLK_OK; row++) {
        status = wlk_time_check(record->times[row]);
        if (status == WLK_OK && row > 0 && record->times[row] <= record->times[row - 1]) {
            return wlk_fail(WLK_INVALID, "the record's times[%u] is not after the one before", (unsigned)row);
        }
    }
    return status;
}

static wlk_status fit(const wlk_record *record, wlk_climate *climate) {
    static const char *const NAMES[WLK_MONTHS] = {"January",   "February", "March",    "April",
                                                  "May",       "June",     "July",     "August",
                                                  "September", "October",  "November", "December"};
    month_sums sums[WLK_MONTHS] = {0};
    sum_months(record, sums);
    bool has_precipitation = false;
    for (int i = 0; i < WLK_MONTHS; i++) {
        if (!(sums[i].temperature_c.weight > 0.0)) {
            return wlk_fail(WLK_INVALID, "the record has no temperature in %s: a climate needs every month", NAMES[i]);
        }
        has_precipitation = has_precipitation || sums[i].rate_mm_h.weight > 0.0;
    }
    *climate = (wlk_climate){.size = sizeof *climate, .station = record->station};
    for (int i = 0; i < WLK_MONTHS; i++) {
        climate->months[i] = fit_month(&sums[i], wlk_normals_days(i), has_precipitation);
    }
    return WLK_OK;
}

wlk_status wlk_climate_fit(const wlk_record *record, wlk_climate *climate) {
    wlk_record given;
    wlk_climate fitted;
    wlk_status status = WLK_READ_SIZED(wlk_record, &given, record);
    status = status == WLK_OK ? check_record(&given) : status;
    status = status == WLK_OK ? fit(&given, &fitted) : status;
    return status == WLK_OK ? WLK_WRITE_SIZED(wlk_climate, climate, &fitted) : status;
}
