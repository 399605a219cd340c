// EnergyPlus weather files: eight lines of header, and a row for each hour of a year (EnergyPlus 8.6, Auxiliary
// Programs, section 2.9.1).
#include "io/arguments.h"
#include "io/record/epw_precipitation.h"
#include "io/record/formats.h"
#include "io/table/csv.h"
#include "io/table/marks.h"
#include "io/table/times.h"

#include <math.h>

// The fields that are read, counted from 0.
enum {
    YEAR,
    MONTH,
    DAY_OF_MONTH,
    HOUR_OF_DAY,
    MINUTE_OF_HOUR,
    DRY_BULB = 6,
    DEW_POINT,
    HUMIDITY,
    PRESSURE,
    INFRARED = 12,
    GLOBAL_RADIATION,
    WIND_DIRECTION = 20,
    WIND_SPEED,
    TOTAL_COVER,
    OPAQUE_COVER,
    VISIBILITY,
    CEILING,
    OBSERVED,
    CODES,
    DEPTH = 33,
    DEPTH_HOURS,
    FIELD_COUNT,
};

enum {
    LEAP_YEAR = 2000, // the years in which a typical one is laid out
    COMMON_YEAR = 2001,
    MOST_CELLS = 64,
};

static const double UNLIMITED_VISIBILITY_KM = 777.7;
static const double UNLIMITED_CEILING_M = 77777;
static const double CIRRIFORM_CEILING_M = 88888;
static const float CIRRUS_BASE_M = 7500;
static const float FARTHEST_CODED_M = 9900; // an airport's "10 km or more"
static const float LEAST_VISIBILITY_M = 25;
static const double FARTHEST_MEAN_KM = 900; // a mean above it is in metres

// A value outside its range is missing: the codes for that, 99.9, 999 and so on, all lie above.
static const struct {
    int field;
    wlk_record_column column;
    double least, most, scale;
} QUANTITIES[] = {
    {DRY_BULB, WLK_RECORD_TEMPERATURE_C, -95, 70, 1},      {DEW_POINT, WLK_RECORD_DEW_POINT_C, -95, 70, 1},
    {HUMIDITY, WLK_RECORD_HUMIDITY, 0, 110, 0.01},         {PRESSURE, WLK_RECORD_PRESSURE_HPA, 31000, 110000, 0.01},
    {INFRARED, WLK_RECORD_LONGWAVE_W_M2, 1, 1000, 1},      {GLOBAL_RADIATION, WLK_RECORD_SHORTWAVE_W_M2, 0, 2000, 1},
    {WIND_DIRECTION, WLK_RECORD_WIND_FROM_DEG, 0, 360, 1}, {WIND_SPEED, WLK_RECORD_WIND_SPEED_MS, 0, 90, 1},
    {TOTAL_COVER, WLK_RECORD_CLOUD_COVER, 0, 10, 0.1},     {VISIBILITY, WLK_RECORD_VISIBILITY_M, 0, 99998, 1},
};

typedef struct cell_list {
    span cells[MOST_CELLS]; // empty past the last
    int count;              // up to the last that is not empty
    uint32_t line;
} cell_list;

// What the whole file shows, and a row cannot.
typedef struct layout {
    csv_cursor location;
    size_t rows;
    int rows_an_hour;
    bool has_leap_day;
    bool minutes_from_0; // a row of a sub-hourly file is named by its start
    bool is_dated;       // it runs for over a year
} layout;

// The separator after the word LOCATION; 0 if the line does not start so.
static char separator_after_location(span line) {
    line = span_after(line, wlk_io_starts_with(line, "\""));
    if (!wlk_io_starts_with(line, "LOCATION")) {
        return 0;
    }
    size_t at = strlen("LOCATION");
    while (at < line.length && (line.start[at] == '"' || line.start[at] == ' ')) {
        at++;
    }
    return (char)(at < line.length && strchr(CSV_SEPARATORS, line.start[at]) ? line.start[at] : 0);
}

static void take_cells(csv_cursor *row, cell_list *list) {
    list->line = row->line;
    list->count = 0;
    for (int i = 0; i < MOST_CELLS; i++) {
        span cell;
        list->cells[i] = wlk_io_csv_next_cell(row, &cell) ? wlk_io_csv_content(cell) : span_of("");
        list->count = list->cells[i].length > 0 ? i + 1 : list->count;
    }
}

// A table may well have a column or a title called location, but not with this many cells and a number last.
bool wlk_io_starts_epw(span line) {
    csv_cursor row = {line.start, separator_after_location(line), 1, true};
    cell_list list = {0};
    if (row.separator) {
        take_cells(&row, &list);
    }
    double number = 0;
    return list.count >= 8 && wlk_io_number(list.cells[list.count - 1], &number);
}

static csv_cursor find_location(span text) {
    uint32_t number = 1;
    span line = text;
    while (wlk_io_next_line(&text, &line) && !wlk_io_starts_epw(wlk_io_trim(line))) {
        number++;
    }
    line = wlk_io_trim(line);
    return (csv_cursor){line.start, separator_after_location(line), number, true};
}

// Counted from the end, since a name may hold the separator.
static wlk_status read_location(csv_cursor row, wlk_station *station) {
    const struct {
        const char *name;
        double *value;
        int least, most;
    } fields[] = {{"latitude", &station->latitude_deg, -90, 90},
                  {"longitude", &station->longitude_deg, -180, 180},
                  {"time zone", &station->utc_offset_h, -14, 14},
                  {"elevation", &station->elevation_m, -1000, 9000}};
    cell_list list;
    take_cells(&row, &list);
    for (int i = 0; i < (int)COUNT_OF(fields); i++) {
        const span cell = list.cells[list.count - (int)COUNT_OF(fields) + i];
        if (!wlk_io_number(cell, fields[i].value) || *fields[i].value < fields[i].least ||
            *fields[i].value > fields[i].most) {
            return wlk_fail(WLK_BAD_FORMAT,
                            "line %u: the %s is \"%.*s\", and not %d to %d; LOCATION ends with the "
                            "latitude, longitude, time zone and elevation",
                            list.line, fields[i].name, quoted_length(cell), cell.start, fields[i].least,
                            fields[i].most);
        }
    }
    return WLK_OK;
}

// -1 unless the cell holds a small whole number.
static int whole(span cell) {
    double number = 0;
    return wlk_io_number(cell, &number) && number >= 0 && number < 10000 && number == floor(number) ? (int)number : -1;
}

// Lines of the header, and remarks, have no month and day.
static bool next_data(csv_cursor *row, cell_list *list) {
    while (wlk_io_csv_next_row(row)) {
        take_cells(row, list);
        if (list->count > 0 && is_digit(*(list->cells[YEAR].length > 0 ? list->cells[YEAR].start : "0"))) {
            return true;
        }
    }
    return false;
}

static layout survey(span text) {
    layout plan = {.location = find_location(text), .rows_an_hour = 1};
    cell_list list;
    int last_hour = -1;
    int hours = 0;
    int minutes_seen = 0;
    bool seen[61] = {false};
    for (csv_cursor row = plan.location; next_data(&row, &list); plan.rows++) {
        const int hour =
            (whole(list.cells[MONTH]) * 32 + whole(list.cells[DAY_OF_MONTH])) * 25 + whole(list.cells[HOUR_OF_DAY]);
        const int minute = whole(list.cells[MINUTE_OF_HOUR]);
        plan.has_leap_day |= whole(list.cells[MONTH]) == 2 && whole(list.cells[DAY_OF_MONTH]) == 29;
        plan.minutes_from_0 |= plan.rows == 0 && minute == 0;
        hours += hour != last_hour;
        last_hour = hour;
        if (minute >= 0 && minute <= 60 && !seen[minute % 60]) {
            seen[minute % 60] = true;
            minutes_seen++;
        }
    }
    plan.rows_an_hour = plan.rows > (size_t)hours && minutes_seen > 1 ? minutes_seen : 1;
    plan.is_dated = hours > 366 * 24;
    return plan;
}

// Hour 1 ends at 01:00. An hourly file's minute is 0 or 60 by its maker's habit, and means nothing.
static wlk_status read_time(const cell_list *list, const layout *plan, wlk_time *time) {
    const int typical_year = plan->has_leap_day ? LEAP_YEAR : COMMON_YEAR;
    const int year = plan->is_dated ? whole(list->cells[YEAR]) : typical_year;
    const int hour = whole(list->cells[HOUR_OF_DAY]);
    int minute = plan->rows_an_hour > 1 ? whole(list->cells[MINUTE_OF_HOUR]) : 60;
    if (plan->rows_an_hour > 1 && minute >= 0 && (plan->minutes_from_0 || minute == 0)) {
        minute += plan->minutes_from_0 ? 60 / plan->rows_an_hour : 60;
    }
    if (hour < 1 || hour > 24 || minute < 0 || minute > 60 ||
        !wlk_io_date(year, whole(list->cells[MONTH]), whole(list->cells[DAY_OF_MONTH]), time)) {
        const span start = {list->cells[YEAR].start,
                            (size_t)(list->cells[MINUTE_OF_HOUR].start - list->cells[YEAR].start) +
                                list->cells[MINUTE_OF_HOUR].length};
        return wlk_fail(WLK_BAD_FORMAT, "line %u: \"%.*s\" is not a year, month, day, hour (1 to 24) and minute",
                        list->line, quoted_length(start), start.start);
    }
    *time += (hour - 1) * HOUR + minute * MINUTE;
    return WLK_OK;
}

// NaN if the field is empty or out of range.
static wlk_status read_field(const cell_list *list, int field, double least, double most, double *value) {
    const span cell = list->cells[field];
    *value = NAN;
    if (cell.length > 0 && !wlk_io_is_one_of(cell, "nan na n/a") && !wlk_io_number(cell, value)) {
        return wlk_fail(WLK_BAD_FORMAT, "line %u: field %d is \"%.*s\", which is not a number", list->line, field + 1,
                        quoted_length(cell), cell.start);
    }
    *value = *value >= least && *value <= most ? *value : (double)NAN;
    return WLK_OK;
}

// With no ceiling, a cover that is mostly not opaque is cirrus, over the little that is. Cirrus that makes a ceiling is
// dense enough to be a layer as well.
static wlk_status read_clouds(const cell_list *list, draft_row *row) {
    double ceiling_m = 0;
    double tenths = 0;
    TRY(read_field(list, CEILING, 0, CIRRIFORM_CEILING_M, &ceiling_m));
    TRY(read_field(list, OPAQUE_COVER, 0, 10, &tenths));
    const float opaque = (float)(tenths / 10);
    const float total = row->values[WLK_RECORD_CLOUD_COVER];
    row->values[WLK_RECORD_CIRRUS_COVER] = 0;
    if (ceiling_m == UNLIMITED_CEILING_M && opaque < total / 2) {
        row->values[WLK_RECORD_CIRRUS_COVER] = fminf((total - opaque) / (1 - opaque), 1);
        row->values[WLK_RECORD_CLOUD_COVER] = opaque;
    } else if (ceiling_m == CIRRIFORM_CEILING_M) {
        row->values[WLK_RECORD_CIRRUS_COVER] = total;
        row->values[WLK_RECORD_CLOUD_BASE_M] = CIRRUS_BASE_M;
    } else if (ceiling_m != UNLIMITED_CEILING_M) {
        wlk_io_draft_give(row, WLK_RECORD_CLOUD_BASE_M, ceiling_m <= 20000 ? ceiling_m : (double)NAN);
    }
    return WLK_OK;
}

// A spreadsheet takes the codes for a number, and drops their leading zeros; or keeps them behind an apostrophe.
static void read_codes(const cell_list *list, char codes[EPW_CODE_DIGITS]) {
    span cell = list->cells[CODES];
    cell = span_after(cell, wlk_io_starts_with(cell, "'"));
    size_t digits = 0;
    while (digits < cell.length && is_digit(cell.start[digits])) {
        digits++;
    }
    if (whole(list->cells[OBSERVED]) == 0 && digits + 3 >= EPW_CODE_DIGITS && digits <= EPW_CODE_DIGITS) {
        memset(codes, '0', EPW_CODE_DIGITS);
        memcpy(codes + EPW_CODE_DIGITS - digits, cell.start, digits);
    }
}

static wlk_status read_fall(const cell_list *list, draft_row *row, epw_fall *fall) {
    double depth_mm = 0;
    double hours = 0;
    TRY(read_field(list, DEPTH, 0, 900, &depth_mm));
    TRY(read_field(list, DEPTH_HOURS, 0, 98, &hours));
    *fall = (epw_fall){(float)depth_mm, (float)hours, ""};
    read_codes(list, fall->codes);
    if (isnan(depth_mm)) {
        wlk_io_draft_give(row, WLK_RECORD_PRECIPITATION_MM_H, NAN);
    }
    return WLK_OK;
}

static wlk_status read_row(const cell_list *list, const layout *plan, draft_row *row, epw_fall *fall) {
    if (list->count <= WIND_SPEED || list->count > FIELD_COUNT) {
        return wlk_fail(WLK_BAD_FORMAT, "line %u has %d fields, and a row of an EPW file has %d", list->line,
                        list->count, FIELD_COUNT);
    }
    const span pressure = list->cells[PRESSURE]; // the one field that always has thousands
    if (wlk_io_marks_in_doubt(&(number_marks){0}, pressure)) {
        return wlk_fail(WLK_BAD_FORMAT,
                        "line %u: the pressure is \"%.*s\"; write pascals, and no marks between thousands", list->line,
                        quoted_length(pressure), pressure.start);
    }
    TRY(read_time(list, plan, &row->time));
    for (size_t i = 0; i < COUNT_OF(QUANTITIES); i++) {
        double value = 0;
        TRY(read_field(list, QUANTITIES[i].field, QUANTITIES[i].least, QUANTITIES[i].most, &value));
        wlk_io_draft_give(row, QUANTITIES[i].column, value == 9999 ? (double)NAN : value * QUANTITIES[i].scale);
    }
    float *values = row->values;
    values[WLK_RECORD_HUMIDITY] = values[WLK_RECORD_HUMIDITY] > 1 ? 1 : values[WLK_RECORD_HUMIDITY];
    if (values[WLK_RECORD_WIND_SPEED_MS] == 0) { // a calm is written as north
        values[WLK_RECORD_WIND_FROM_DEG] = NAN;
    }
    TRY(read_clouds(list, row));
    return read_fall(list, row, fall);
}

// The format asks for kilometres, but files made from airports' reports have metres, and stop at 10 km.
static void convert_visibility(record_draft *draft) {
    const bool in_metres = wlk_io_draft_mean(draft, WLK_RECORD_VISIBILITY_M) > FARTHEST_MEAN_KM;
    for (draft_row *row = draft->rows; row < draft->rows + draft->count; row++) {
        float *visibility = &row->values[WLK_RECORD_VISIBILITY_M];
        const float humidity = row->values[WLK_RECORD_HUMIDITY];
        const float haze_m = wlk_haze_visibility_m(isnan(humidity) ? 0.7F : humidity);
        if (*visibility == (float)UNLIMITED_VISIBILITY_KM) {
            *visibility = haze_m;
        } else if (!in_metres && *visibility > (float)UNLIMITED_VISIBILITY_KM) {
            wlk_io_draft_give(row, WLK_RECORD_VISIBILITY_M, NAN);
        } else if (in_metres && *visibility >= FARTHEST_CODED_M && *visibility <= 10000) {
            *visibility = fmaxf(*visibility, haze_m);
        } else if (!isnan(*visibility)) {
            *visibility = fmaxf(*visibility * (in_metres ? 1.0F : 1000.0F), LEAST_VISIBILITY_M);
        }
    }
    if (in_metres) {
        wlk_io_draft_note(draft, "its visibility is too large for kilometres, so it is read as metres");
    }
}

static wlk_status read_rows(const layout *plan, epw_fall *falls, record_draft *draft) {
    cell_list list;
    for (csv_cursor row = plan->location; next_data(&row, &list); falls++) {
        TRY(read_row(&list, plan, wlk_io_draft_add(draft, list.line), falls));
    }
    return WLK_OK;
}

wlk_status wlk_io_read_epw(span text, record_draft *draft) {
    const layout plan = survey(text);
    TRY(read_location(plan.location, &draft->station));
    TRY(wlk_io_draft_reserve(draft, plan.rows));
    draft->flags = WLK_RECORD_LOCAL_TIMES | WLK_RECORD_STATION_PRESSURE | WLK_RECORD_STEP_MEANS |
                   (plan.is_dated ? 0 : WLK_RECORD_TYPICAL_YEAR);
    epw_fall *falls = wlk_allocate(draft->allocator, plan.rows, sizeof *falls);
    const wlk_status status = falls ? read_rows(&plan, falls, draft) : WLK_OUT_OF_MEMORY;
    if (status == WLK_OK) {
        wlk_io_epw_precipitation(falls, plan.rows_an_hour, draft);
    }
    wlk_release(draft->allocator, falls);
    TRY(status);
    convert_visibility(draft);
    TRY(wlk_io_draft_order(draft, false));
    const wlk_time length = draft->rows[draft->count - 1].time - draft->rows[0].time + HOUR / plan.rows_an_hour;
    if (length < 365 * DAY) {
        wlk_io_draft_note(draft, "it covers only %.0f hours of the year, and the rest is bridged",
                          (double)length / HOUR);
    }
    return WLK_OK;
}
