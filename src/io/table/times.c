// Each spelling is rewritten as ISO 8601, which the core then judges.
#include "io/table/times.h"

#include "io/arguments.h"
#include "io/table/table.h"

enum {
    MONTHS = 12,
    ISO_BYTES = 96,
};

// A run of digits, or a month's name.
typedef struct date_part {
    int value;
    int digits; // 0 for a name
} date_part;

typedef struct written_date {
    date_part parts[3];
    bool is_dotted;
    const char *rest;
} written_date;

bool wlk_io_date(int year, int month, int day, wlk_time *time) {
    char iso[ISO_BYTES];
    (void)snprintf(iso, sizeof iso, "%04d-%02d-%02d", year, month, day);
    return wlk_time_parse(iso, 0, time) == WLK_OK;
}

static date_part take_digits(const char **at, int most) {
    date_part part = {0};
    for (; part.digits < most && is_digit(**at); part.digits++) {
        part.value = 10 * part.value + (*(*at)++ - '0');
    }
    return part;
}

static span take_letters(const char **at) {
    span word = {*at, 0};
    for (; is_letter(**at); (*at)++) {
        word.length++;
    }
    return word;
}

static void skip(const char **at, const char *any_of) {
    *at += strspn(*at, any_of);
}

static bool take_part(const char **at, date_part *part) {
    static const char *const names[MONTHS] = {
        "jan january", "feb february", "mar march",          "apr april",   "may",          "jun june",
        "jul july",    "aug august",   "sep sept september", "oct october", "nov november", "dec december"};
    *part = take_digits(at, 4);
    const span word = part->digits > 0 ? (span){0} : take_letters(at);
    for (int month = 0; month < MONTHS && word.length > 0; month++) {
        part->value = wlk_io_is_one_of(word, names[month]) ? month + 1 : part->value;
    }
    return (part->digits > 0 && !is_digit(**at)) || (word.length > 0 && part->value > 0);
}

static size_t count_digits(const char *text) {
    return strspn(text, "0123456789");
}

static const char *skip_weekday(const char *text) {
    const char *at = text;
    const span word = take_letters(&at);
    skip(&at, " ,.");
    return wlk_io_is_one_of(word,
                            "mon tue wed thu fri sat sun monday tuesday wednesday thursday friday saturday sunday")
               ? at
               : text;
}

static bool split_date(const char *at, written_date *date) {
    *date = (written_date){0};
    at = is_letter(*at) ? skip_weekday(at) : at;
    const size_t digits = count_digits(at);
    const bool is_compact = digits == 8 || digits == 12 || digits == 14; // as in 202603141200
    for (int i = 0; i < 3; i++) {
        if (is_compact) {
            date->parts[i] = take_digits(&at, i == 0 ? 4 : 2);
            continue;
        }
        date->is_dotted |= i == 1 && *at == '.';
        skip(&at, i > 0 ? " ,./-" : "");
        if (!take_part(&at, &date->parts[i])) {
            return false;
        }
    }
    date->rest = at;
    return true;
}

static bool needs_order(const written_date *date) {
    const date_part *parts = date->parts;
    return !date->is_dotted && parts[0].digits > 0 && parts[0].digits < 4 && parts[1].digits > 0 &&
           parts[0].value != parts[1].value;
}

date_order wlk_io_date_order(const char *text) {
    written_date date;
    if (!split_date(text, &date) || !needs_order(&date)) {
        return ORDER_UNKNOWN;
    }
    if (date.parts[0].value > MONTHS) {
        return DAY_FIRST;
    }
    return date.parts[1].value > MONTHS ? MONTH_FIRST : ORDER_UNKNOWN;
}

static wlk_status refuse(const char *text, const char *cause) {
    return wlk_fail(WLK_BAD_FORMAT, "the time \"%.*s\" %s; write it as 2026-03-14 16:00", quoted_length(span_of(text)),
                    text, cause);
}

static wlk_status write_date(const char *text, const written_date *date, date_order order, char iso[ISO_BYTES]) {
    const date_part *parts = date->parts;
    const bool year_first = parts[0].digits == 4;
    if (!year_first && parts[2].digits != 4) {
        return refuse(text, "has no year of four digits");
    }
    if (needs_order(date) && order == ORDER_UNKNOWN) {
        return refuse(text, "may have its day or its month first, and no other row tells");
    }
    const bool month_first = parts[0].digits == 0 || (needs_order(date) && order == MONTH_FIRST);
    const int day = year_first ? 2 : (int)month_first;
    (void)snprintf(iso, ISO_BYTES, "%04d-%02d-%02d", parts[year_first ? 0 : 2].value, parts[month_first ? 0 : 1].value,
                   parts[day].value);
    return WLK_OK;
}

// "6:05", "06:05:30.5", "0605", "6 PM" or nothing. False if it is none of them.
static bool write_clock(const char **at, char *iso, size_t room) {
    const size_t digits = count_digits(*at);
    const bool is_compact = digits == 4 || digits == 6;
    date_part fields[3] = {take_digits(at, 2)};
    for (int i = 1; i < 3 && digits > 0 && (is_compact ? is_digit(**at) : **at == ':'); i++) {
        *at += !is_compact;
        fields[i] = take_digits(at, 2);
        if (fields[i].digits != 2) {
            return false;
        }
    }
    const char *fraction = *at;
    *at += fields[2].digits > 0 && (**at == '.' || **at == ',') ? 1 + count_digits(*at + 1) : 0;
    const int fraction_length = *at - fraction < 10 ? (int)(*at - fraction) : 10;
    skip(at, " ");
    const char *after_half = *at;
    const span half = take_letters(&after_half);
    if (wlk_io_is_one_of(half, "am pm") && fields[0].digits > 0 && fields[0].value <= 12) {
        fields[0].value = fields[0].value % 12 + (wlk_io_equals(half, "pm") ? 12 : 0);
        *at = after_half;
    }
    (void)snprintf(iso, room, "T%02d:%02d:%02d%.*s", fields[0].value, fields[1].value, fields[2].value, fraction_length,
                   fraction);
    return true;
}

// "Z", "UTC", "+01:00", "GMT+1" or nothing.
static bool write_zone(const char *at, char *iso, size_t room) {
    skip(&at, " ");
    const span name = take_letters(&at);
    skip(&at, " ");
    if (*at != '+' && *at != '-') {
        (void)snprintf(iso, room, "%s", name.length > 0 ? "Z" : "");
    } else {
        const char sign = *at++;
        const date_part hours = take_digits(&at, 2);
        skip(&at, ":");
        const date_part minutes = take_digits(&at, 2);
        (void)snprintf(iso, room, "%c%02d:%02d", sign, hours.digits > 0 && minutes.digits != 1 ? hours.value : 99,
                       minutes.value);
    }
    return *at == '\0' && (name.length == 0 || wlk_io_is_one_of(name, "z utc gmt"));
}

wlk_status wlk_io_read_time(const char *text, date_order order, wlk_time *time, bool *has_zone) {
    written_date date;
    if (!split_date(text, &date)) {
        return refuse(text, "does not start with a date");
    }
    char iso[ISO_BYTES];
    TRY(write_date(text, &date, order, iso));
    const char *at = date.rest;
    if (*at == '-') {
        return refuse(text, "has a dash after its date, which may start a time of day or an offset");
    }
    skip(&at, " ,Tt_");
    if (!write_clock(&at, iso + strlen(iso), sizeof iso - strlen(iso))) {
        return refuse(text, "has no time of day that can be read");
    }
    const size_t clock_end = strlen(iso);
    if (!write_zone(at, iso + clock_end, sizeof iso - clock_end)) {
        return refuse(text, "ends in something other than Z, UTC or an offset such as +01:00");
    }
    *has_zone = iso[clock_end] != '\0';
    return wlk_time_parse(iso, 0, time) == WLK_OK ? WLK_OK : refuse(text, "does not exist");
}

static wlk_status read_column(const wlk_table *table, uint32_t column, date_order order, wlk_time *times) {
    for (uint32_t row = 0; row < wlk_table_row_count(table); row++) {
        wlk_time unused = 0;
        bool has_zone = false;
        if (wlk_io_read_time(wlk_table_text(table, row, column), order, times ? &times[row] : &unused, &has_zone) !=
            WLK_OK) {
            return wlk_fail(WLK_BAD_FORMAT, "%s: line %u: %s", wlk_io_table_path(table), wlk_table_line(table, row),
                            wlk_error_message());
        }
    }
    return WLK_OK;
}

wlk_status wlk_table_times(const wlk_table *table, uint32_t column, wlk_time *times) {
    if (!table || !times) {
        return fail_arguments(__func__);
    }
    date_order order = ORDER_UNKNOWN;
    for (uint32_t row = 0; row < wlk_table_row_count(table) && order == ORDER_UNKNOWN; row++) {
        order = wlk_io_date_order(wlk_table_text(table, row, column));
    }
    TRY(read_column(table, column, order, NULL)); // so that a failure changes nothing
    return read_column(table, column, order, times);
}
