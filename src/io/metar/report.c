// A report's parts: the station and time, the observation, then trends and remarks, which are not observations.
#include "io/metar/report.h"

#include "io/arguments.h"
#include "io/metar/groups.h"
#include "io/table/csv.h"

#include <math.h>

static const char DIGITS[] = "0123456789";
static const char MODIFIERS[] = "METAR SPECI AUTO COR CORR AMD RTD CCA CCB CCC RRA";
static const char TREND_STARTS[] = "NOSIG TEMPO BECMG INTER PROB30 PROB40 GRADU RAPID FCST";
// Military airfields follow a colour state with a forecast, and no other warning.
static const char COLOUR_STATES[] = "BLU BLU+ WHT GRN YLO YLO1 YLO2 AMB RED";

// A report in upper case, with a zero after each word and another after the last.
typedef struct word_list {
    char bytes[WLK_METAR_TEXT_BYTES + 1];
} word_list;

static const char *next_word(const char *word) {
    return *word ? word + strlen(word) + 1 : word;
}

// The "1" of "1 3/4SM", or the "10" of "10 SM".
static bool starts_distance(span word, span rest) {
    span next;
    return word.length <= 2 && is_digit(word.start[0]) && is_digit(word.start[word.length - 1]) &&
           wlk_io_next_word(&rest, &next) && next.length >= 2 &&
           wlk_io_is_one_of(span_after(next, next.length - 2), "SM KM") &&
           (next.length == 2 || memchr(next.start, '/', next.length));
}

// Archives give a report as a cell of CSV: the one with a day and time in it, as in " 142247Z".
static span find_cell(span line) {
    size_t start = 0;
    size_t digits = 0;
    for (size_t i = 0; i < line.length; i++) {
        if (digits == 6 && upper_case(line.start[i]) == 'Z' && i > 6 && line.start[i - 7] == ' ') {
            const char *end = start > 0 ? memchr(line.start + i, line.start[start - 1], line.length - i) : NULL;
            return (span){line.start + start, end ? (size_t)(end - line.start) - start : line.length - start};
        }
        digits = is_digit(line.start[i]) ? digits + 1 : 0;
        start = strchr(CSV_SEPARATORS, line.start[i]) ? i + 1 : start;
    }
    return line;
}

// Bulletins end a report with '=', and spreadsheets put it in quotes.
static span strip_marks(span line) {
    line = wlk_io_trim(line);
    while (line.length > 0 && strchr("=\"' ,;", line.start[line.length - 1])) {
        line.length--;
    }
    return line.length > 0 && strchr("\"'", line.start[0]) ? span_after(line, 1) : line;
}

static bool split_words(span line, word_list *words) {
    *words = (word_list){{0}};
    size_t used = 0;
    span rest = strip_marks(find_cell(line));
    for (span word; wlk_io_next_word(&rest, &word);) {
        if (used + word.length >= WLK_METAR_TEXT_BYTES) {
            return false;
        }
        for (size_t i = 0; i < word.length; i++) {
            words->bytes[used++] = upper_case(word.start[i]);
        }
        words->bytes[used++] = starts_distance(word, rest) ? ' ' : '\0';
    }
    return true;
}

static bool is_station(const char *word, size_t shortest) {
    size_t length = 0;
    while (is_letter(word[length]) || is_digit(word[length])) {
        length++;
    }
    return word[length] == '\0' && length >= shortest && length <= 4 && !wlk_io_is_one_of(span_of(word), MODIFIERS);
}

static const char *skip_modifiers(const char *word) {
    while (wlk_io_is_one_of(span_of(word), MODIFIERS)) {
        word = next_word(word);
    }
    return word;
}

// The station is the word before the time, since archives put a date of their own first. A report typed by hand
// may have no time, and then starts with its station.
static const char *find_station(const word_list *words) {
    wlk_metar unused;
    for (const char *word = words->bytes; *word; word = next_word(word)) {
        if (is_station(word, 3) && wlk_io_read_metar_time(skip_modifiers(next_word(word)), &unused)) {
            return word;
        }
    }
    const char *first = skip_modifiers(words->bytes);
    return is_station(first, 4) && is_letter(first[0]) ? first : NULL;
}

static bool ends_observation(const char *word) {
    span text = span_of(word);
    if (wlk_io_starts_with(text, "BLACK")) { // an airfield that is closed, before its colour
        text = span_after(text, strlen("BLACK"));
    }
    return wlk_io_is_one_of(text, TREND_STARTS) || wlk_io_is_one_of(text, COLOUR_STATES) ||
           wlk_io_starts_with(text, "RMK") || (wlk_io_starts_with(text, "FM") && is_digit(text.start[2]));
}

// The list always has room, since it is part of the report.
static void ignore(const char *word, wlk_metar *report) {
    const size_t used = strlen(report->ignored);
    (void)snprintf(report->ignored + used, sizeof report->ignored - used, "%s%s", used > 0 ? " " : "", word);
}

// How far the wind's direction varies, as in 020V150. It is understood, and not kept.
static bool is_wind_sector(const char *word) {
    return strlen(word) == 7 && strspn(word, DIGITS) == 3 && word[3] == 'V' && strspn(word + 4, DIGITS) == 3;
}

// Returns the first word after the observation.
static const char *read_observation(const char *word, metar_reading *reading) {
    wlk_metar *report = &reading->report;
    for (; *word && !ends_observation(word); word = next_word(word)) {
        if (wlk_io_is_one_of(span_of(word), MODIFIERS) || is_wind_sector(word) ||
            (report->day == 0 && wlk_io_read_metar_time(word, report)) || wlk_io_read_metar_word(word, reading)) {
            continue;
        }
        ignore(word, report);
        reading->in_plain_language |= !isnan(report->temperature_c) && is_letter(word[0]) && is_letter(word[1]);
    }
    return word;
}

static void read_remarks(const char *word, metar_reading *reading) {
    for (; *word; word = next_word(word)) {
        if (wlk_io_read_metar_remark(word, &reading->report)) {
            reading->has_observation = true;
        } else {
            ignore(word, &reading->report);
        }
    }
}

// With no time to mark it as a report, a line needs more than what a title might hold by chance.
static bool is_convincing(const metar_reading *reading) {
    const wlk_metar *report = &reading->report;
    return reading->has_observation &&
           (report->day != 0 || report->cloud_count > 0 || (report->flags & WLK_METAR_VISIBILITY_AT_LEAST) ||
            !isnan(report->wind_speed_ms) || !isnan(report->temperature_c) || !isnan(report->pressure_hpa));
}

wlk_status wlk_io_parse_metar(span line, wlk_metar *report) {
    word_list words;
    if (!split_words(line, &words)) {
        return wlk_fail(WLK_BAD_FORMAT, "the report is over %d characters; give one report a line",
                        WLK_METAR_TEXT_BYTES - 1);
    }
    const char *station = find_station(&words);
    if (!station) {
        return wlk_fail(WLK_BAD_FORMAT,
                        "\"%.*s\" is not a METAR, which starts with a station and a time, as in "
                        "\"KSUN 142247Z\"",
                        quoted_length(line), line.start);
    }
    metar_reading reading = {.report = {.size = report->size,
                                        .wind_from_deg = NAN,
                                        .wind_speed_ms = NAN,
                                        .gust_ms = NAN,
                                        .visibility_m = NAN,
                                        .temperature_c = NAN,
                                        .dew_point_c = NAN,
                                        .pressure_hpa = NAN}};
    memcpy(reading.report.station, station, strlen(station) + 1);
    read_remarks(read_observation(next_word(station), &reading), &reading);
    if (!is_convincing(&reading)) {
        return wlk_fail(WLK_BAD_FORMAT, "the report \"%.*s\" holds no observation, such as wind, cloud or temperature",
                        quoted_length(line), line.start);
    }
    *report = reading.report;
    return WLK_OK;
}

wlk_status wlk_metar_parse(const char *text, wlk_metar *report) {
    return text && IS_SIZED(report) ? wlk_io_parse_metar(span_of(text), report) : fail_arguments(__func__);
}

bool wlk_metar_looks_like(const char *text) {
    if (!text || wlk_io_has_extension(text, "csv tsv epw txt dat log metar")) { // as in "Oslo 2026 winter.csv"
        return false;
    }
    word_list words;
    (void)split_words(span_of(text), &words); // its start is enough
    if (wlk_io_is_one_of(span_of(words.bytes), "METAR SPECI") && *next_word(words.bytes)) {
        return true;
    }
    const char *station = find_station(&words);
    if (!station) {
        return false;
    }
    const char *second = skip_modifiers(next_word(station));
    const bool is_file_name = strchr(second, '.') != NULL;
    return !is_file_name && (strpbrk(second, DIGITS) || wlk_io_is_one_of(span_of(second), "CAVOK NIL CALM"));
}
