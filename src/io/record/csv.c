// A table with a column of times, and any of a record's columns.
#include "io/table/csv.h"
#include "io/arguments.h"
#include "io/record/formats.h"
#include "io/table/table.h"
#include "io/table/times.h"

#include <math.h>
#include <welkin/text.h>

#define ABSENT UINT32_MAX

static const char MISSING_MARKS[] = "na n/a #n/a #nv nan null none missing - -- --- ? . \xe2\x80\x93 \xe2\x80\x94";
static const double LEAST_SEA_LEVEL_MEAN_HPA = 950; // a mean below it was measured on high ground
static const float LEAST_SEA_LEVEL_HPA = 800;       // that a world takes
static const float DAMPEST = 1.1F;                  // hygrometers read a little over saturation
static const float DARKEST_W_M2 = -30;              // and pyranometers a little under zero at night

// What a heading may name: a record's columns, and then these.
enum {
    TIME = WLK_RECORD_COLUMN_COUNT,
    DATE,
    PRESET,
    STATION_PRESSURE,
    HEADING_COUNT,
};

typedef struct sheet {
    const wlk_table *table;
    uint32_t columns[HEADING_COUNT]; // where each stands, or ABSENT
    date_order order;
    bool humidity_in_percent;
    uint32_t unknown_presets;
} sheet;

static const char *heading_name(int heading) {
    static const char *const others[] = {"time", "date", "preset", "station_pressure_hpa"};
    return heading < TIME ? wlk_record_column_name((wlk_record_column)heading) : others[heading - TIME];
}

static bool is_quantity(int heading) {
    return heading != TIME && heading != DATE && heading != HEADING_COUNT;
}

static int find_heading(span cell) {
    int heading = 0;
    while (heading < HEADING_COUNT && !wlk_io_is_named(cell, heading_name(heading))) {
        heading++;
    }
    return heading;
}

// Whether a line names the time, whatever its separator. `quantity` becomes the first that it names.
static bool scan_header(span line, const char **quantity) {
    line = span_after(line, wlk_io_starts_with(line, "#"));
    bool has_time = false;
    for (size_t start = 0, end = 0; end <= line.length; end++) {
        if (end == line.length || strchr(CSV_SEPARATORS, line.start[end])) {
            const int heading = find_heading(wlk_io_csv_content(wlk_io_trim((span){line.start + start, end - start})));
            has_time |= heading == TIME;
            if (!*quantity && is_quantity(heading)) {
                *quantity = heading_name(heading);
            }
            start = end + 1;
        }
    }
    return has_time;
}

bool wlk_io_is_record_header(span line) {
    const char *quantity = NULL;
    return scan_header(line, &quantity) && quantity;
}

bool wlk_io_resembles_record_header(span line) {
    const char *quantity = NULL;
    return scan_header(line, &quantity) || quantity;
}

static const char *likely_heading(const char *given) {
    for (int heading = 0; heading < HEADING_COUNT; heading++) {
        const char *name = heading_name(heading);
        if (strlen(given) > 3 && (wlk_name_distance(given, name) <= 2 || wlk_io_starts_with(span_of(name), given))) {
            return name;
        }
    }
    return NULL;
}

static void list_ignored(const char *given, char list[NOTE_BYTES]) {
    const size_t used = strlen(list);
    if (*given && used < NOTE_BYTES / 2) {
        const char *likely = likely_heading(given);
        (void)snprintf(list + used, NOTE_BYTES - used, "%s%.*s%s%s%s", used > 0 ? ", " : "",
                       quoted_length(span_of(given)), given, likely ? " (did you mean " : "", likely ? likely : "",
                       likely ? "?)" : "");
    }
}

static wlk_status find_columns(sheet *in, record_draft *draft) {
    char ignored[NOTE_BYTES] = "";
    bool has_quantity = false;
    memset(in->columns, 0xFF, sizeof in->columns);
    for (uint32_t column = 0; column < wlk_io_table_columns(in->table); column++) {
        const char *given = wlk_io_table_heading(in->table, column);
        int heading = find_heading(span_of(given));
        if (heading == STATION_PRESSURE) {
            draft->flags |= WLK_RECORD_STATION_PRESSURE;
            heading = WLK_RECORD_PRESSURE_HPA;
        }
        if (heading == HEADING_COUNT) {
            list_ignored(given, ignored);
        } else if (in->columns[heading] != ABSENT) {
            return wlk_fail(WLK_BAD_FORMAT, "the header has two columns for %s; keep one", heading_name(heading));
        } else {
            in->columns[heading] = column;
            has_quantity |= is_quantity(heading);
        }
    }
    if (!has_quantity) {
        return wlk_fail(WLK_BAD_FORMAT, "the header names no quantity of weather, such as temperature_c%s%s",
                        *ignored ? ", but only " : "", ignored);
    }
    if (*ignored) {
        wlk_io_draft_note(draft, "these columns are ignored: %s", ignored);
    }
    return WLK_OK;
}

static const char *cell_of(const sheet *in, uint32_t row, int heading) {
    return wlk_table_text(in->table, row, in->columns[heading]);
}

// The date may have a column of its own.
static void join_time(const sheet *in, uint32_t row, char text[NOTE_BYTES]) {
    const char *time = cell_of(in, row, TIME);
    const char *date = strcspn(time, ":") <= 2 || strlen(time) <= 4 ? cell_of(in, row, DATE) : "";
    (void)snprintf(text, NOTE_BYTES, "%.64s%s%.64s", date, *date ? " " : "", time);
}

// What only the whole file shows.
static void survey(sheet *in) {
    for (uint32_t row = 0; row < wlk_table_row_count(in->table); row++) {
        char time[NOTE_BYTES];
        if (in->order == ORDER_UNKNOWN) {
            join_time(in, row, time);
            in->order = wlk_io_date_order(time);
        }
    }
    uint32_t shares = 0;
    uint32_t percentages = 0;
    for (uint32_t row = 0; row < wlk_table_row_count(in->table); row++) {
        double humidity = 0;
        if (wlk_io_number(span_of(cell_of(in, row, WLK_RECORD_HUMIDITY)), &humidity) && humidity > 0) {
            shares += (float)humidity <= DAMPEST;
            percentages += (float)humidity > DAMPEST;
        }
    }
    in->humidity_in_percent = percentages > 10 * shares;
}

static bool is_length(wlk_record_column column) {
    return column == WLK_RECORD_VISIBILITY_M || column == WLK_RECORD_CLOUD_BASE_M || column == WLK_RECORD_CLOUD_DEPTH_M;
}

static wlk_status read_number(const sheet *in, uint32_t row, wlk_record_column column, double *value) {
    span text = span_of(cell_of(in, row, (int)column));
    *value = NAN;
    if (text.length == 0 || wlk_io_is_one_of(text, MISSING_MARKS)) {
        return WLK_OK;
    }
    const bool has_sign = text.start[text.length - 1] == '%';
    text = wlk_io_trim((span){text.start, text.length - has_sign});
    TRY(wlk_io_table_number(in->table, row, in->columns[column], text, value));
    if (is_length(column) && wlk_io_table_may_be_thousands(in->table, text)) {
        return wlk_fail(WLK_BAD_FORMAT,
                        "line %u: %s is \"%.*s\", which may have decimals or thousands; write whole "
                        "metres with no mark",
                        wlk_table_line(in->table, row), wlk_record_column_name(column), quoted_length(text),
                        text.start);
    }
    if (*value == -999 || *value == -9999 || *value == -999.9 || *value == -9999.9) { // loggers' marks
        *value = NAN;
    }
    *value /= has_sign || (column == WLK_RECORD_HUMIDITY && in->humidity_in_percent) ? 100 : 1;
    return WLK_OK;
}

static wlk_status read_value(const sheet *in, uint32_t row, wlk_record_column column, draft_row *out) {
    double value = 0;
    float least = 0;
    float most = 0;
    TRY(read_number(in, row, column, &value));
    TRY(wlk_record_column_range(column, &least, &most));
    const float lowest_read = is_length(column) ? 0 : least; // a visibility of 0 is the thickest fog
    const float lowest = column == WLK_RECORD_SHORTWAVE_W_M2 ? DARKEST_W_M2 : lowest_read;
    const float highest = column == WLK_RECORD_HUMIDITY ? DAMPEST : most;
    if (value < (double)lowest || value > (double)highest) {
        const span text = span_of(cell_of(in, row, (int)column));
        return wlk_fail(WLK_BAD_FORMAT, "line %u: %s cannot be %.*s; give %.0f to %.0f, or nothing if it is missing",
                        out->line, wlk_record_column_name(column), quoted_length(text), text.start, (double)least,
                        (double)most);
    }
    wlk_io_draft_give(out, column, isnan(value) ? value : fmin(fmax(value, (double)least), (double)most));
    return WLK_OK;
}

static bool find_preset(const char *given, wlk_weather *weather) {
    const char *name = NULL;
    for (uint32_t i = 0; (name = wlk_preset_name(NULL, i)) != NULL; i++) {
        if (wlk_io_is_named(span_of(given), name)) {
            return wlk_preset_get(NULL, name, weather) == WLK_OK;
        }
    }
    return false;
}

// A preset gives what the file has no column for, unless that follows better from a column that it has.
static void apply_preset(sheet *in, uint32_t row, draft_row *out) {
    wlk_weather preset = {.size = sizeof preset};
    if (!find_preset(cell_of(in, row, PRESET), &preset)) {
        in->unknown_presets += *cell_of(in, row, PRESET) != '\0';
        return;
    }
    float values[WLK_RECORD_COLUMN_COUNT];
    wlk_io_weather_columns(&preset, values);
    values[WLK_RECORD_HUMIDITY] = in->columns[WLK_RECORD_DEW_POINT_C] == ABSENT ? preset.humidity : NAN;
    values[WLK_RECORD_DEW_POINT_C] = NAN;
    if (in->columns[WLK_RECORD_TEMPERATURE_C] != ABSENT) {
        values[WLK_RECORD_SNOW_FRACTION] = NAN;
    }
    for (int column = 0; column < WLK_RECORD_COLUMN_COUNT; column++) {
        out->values[column] = in->columns[column] == ABSENT ? values[column] : out->values[column];
    }
}

static wlk_status read_time(const sheet *in, uint32_t row, record_draft *draft, draft_row *out) {
    char text[NOTE_BYTES];
    bool has_zone = false;
    join_time(in, row, text);
    if (wlk_io_read_time(text, in->order, &out->time, &has_zone) != WLK_OK) {
        return wlk_fail(WLK_BAD_FORMAT, "line %u: %s", out->line, wlk_error_message());
    }
    draft->flags |= out == draft->rows && !has_zone ? WLK_RECORD_LOCAL_TIMES : 0;
    if (has_zone == ((draft->flags & WLK_RECORD_LOCAL_TIMES) != 0)) {
        return wlk_fail(WLK_BAD_FORMAT,
                        "line %u: the time has %s zone, unlike that of line %u; give Z or an offset "
                        "in every row or in none",
                        out->line, has_zone ? "a" : "no", draft->rows[0].line);
    }
    return WLK_OK;
}

// As loggers write under the names: "UTC, °C, W/m2".
static bool holds_units(const sheet *in, uint32_t row) {
    for (int heading = 0; heading < HEADING_COUNT; heading++) {
        const char *text = cell_of(in, row, heading);
        double number = 0;
        if (wlk_io_number(span_of(text), &number) || (heading >= TIME && strpbrk(text, "0123456789"))) {
            return false;
        }
    }
    return true;
}

static wlk_status read_row(sheet *in, uint32_t row, record_draft *draft) {
    draft_row *out = wlk_io_draft_add(draft, wlk_table_line(in->table, row));
    TRY(read_time(in, row, draft, out));
    for (wlk_record_column column = 0; column < WLK_RECORD_COLUMN_COUNT; column++) {
        if (in->columns[column] != ABSENT) {
            TRY(read_value(in, row, column, out));
        }
    }
    if (in->columns[PRESET] != ABSENT) {
        apply_preset(in, row, out);
    }
    return WLK_OK;
}

static void note_guesses(const sheet *in, record_draft *draft) {
    if (in->humidity_in_percent) {
        wlk_io_draft_note(draft, "humidity is over 1, so it is read as a percentage");
    }
    if (in->unknown_presets > 0) {
        wlk_io_draft_note(draft, "rows whose preset is not built in, and is ignored: %u", in->unknown_presets);
    }
    if (!(draft->flags & WLK_RECORD_STATION_PRESSURE) &&
        wlk_io_draft_mean(draft, WLK_RECORD_PRESSURE_HPA) < LEAST_SEA_LEVEL_MEAN_HPA) {
        draft->flags |= WLK_RECORD_STATION_PRESSURE;
        wlk_io_draft_note(draft, "pressure_hpa is too low for sea level, so it is read as the station's");
    }
}

static wlk_status check_sea_level(const record_draft *draft) {
    for (const draft_row *row = draft->rows; row < draft->rows + draft->count; row++) {
        if (row->values[WLK_RECORD_PRESSURE_HPA] < LEAST_SEA_LEVEL_HPA) {
            return wlk_fail(WLK_BAD_FORMAT,
                            "line %u: pressure_hpa cannot be %g at sea level; correct it, or name the column "
                            "station_pressure_hpa",
                            row->line, (double)row->values[WLK_RECORD_PRESSURE_HPA]);
        }
    }
    return WLK_OK;
}

static wlk_status read_table(const wlk_table *table, record_draft *draft) {
    sheet in = {.table = table};
    TRY(find_columns(&in, draft));
    survey(&in);
    const uint32_t rows = wlk_table_row_count(table);
    const uint32_t first = rows > 1 && holds_units(&in, 0);
    TRY(wlk_io_draft_reserve(draft, rows - first));
    for (uint32_t row = first; row < rows; row++) {
        TRY(read_row(&in, row, draft));
    }
    if (first > 0) {
        wlk_io_draft_note(draft, "line %u holds no values, and is ignored: a column's name gives its unit",
                          wlk_table_line(table, 0));
    }
    note_guesses(&in, draft);
    if (!(draft->flags & WLK_RECORD_STATION_PRESSURE)) {
        TRY(check_sea_level(draft));
    }
    return wlk_io_draft_order(draft, false);
}

// A title may have a cell that says "time" too, so the table is told of a quantity that the true header names.
static const char *first_quantity(span text) {
    for (span line; wlk_io_next_line(&text, &line);) {
        const char *quantity = NULL;
        if (scan_header(wlk_io_trim(line), &quantity) && quantity) {
            return quantity;
        }
    }
    return NULL;
}

wlk_status wlk_io_read_record_csv(span text, record_draft *draft) {
    const char *const required[] = {heading_name(TIME), first_quantity(text)};
    wlk_table *table = NULL;
    TRY(wlk_io_table_parse("", text.start, required, required[1] ? 2 : 1, draft->allocator, &table));
    const wlk_status status = read_table(table, draft);
    wlk_table_destroy(table);
    return status;
}
