// Seeded records, saved in every way that people and spreadsheets save them, give the values that went in.
#include "records.h"

enum {
    CASES = 150,
    ROWS = 3,
    TEXT_BYTES = 4096,
};

typedef enum encoding {
    UTF8,
    UTF8_MARKED,
    UTF16_LITTLE,
    UTF16_BIG,
    LATIN1,
    ENCODINGS,
} encoding;

typedef struct saved_file {
    uint64_t seed;
    char text[TEXT_BYTES]; // in Latin-1
    size_t length;
    bool in_row;
} saved_file;

// The same each time that a file asks.
static int choice(const saved_file *file, const char *what, int count) {
    return (int)sample(what, file->seed, 0, count);
}

static void put(saved_file *file, const char *text) {
    const int letter_case = choice(file, "case", 3);
    for (; *text; text++) {
        assert_true(file->length < TEXT_BYTES);
        const char other = letter_case == 1 ? 'a' : 'A';
        const bool turns = letter_case > 0 && *text >= other && *text < other + 26;
        file->text[file->length++] = (char)(turns ? *text ^ ' ' : *text);
    }
}

static void end_row(saved_file *file) {
    static const char *const ends[] = {"\n", "\r\n", "\r"};
    for (int i = choice(file, "blank rows", 2); i >= 0; i--) {
        put(file, ends[choice(file, "ends", COUNT_OF(ends))]);
    }
    file->in_row = false;
}

static void put_cell(saved_file *file, const char *text) {
    static const char *const separators[] = {",", ";", "\t", "|", ", "};
    const char *separator = separators[choice(file, "separator", COUNT_OF(separators))];
    const char *quote = choice(file, "quotes", 3) == 0 || strchr(text, *separator) ? "\"" : "";
    put(file, file->in_row ? separator : "");
    put(file, quote);
    put(file, text);
    put(file, quote);
    file->in_row = true;
}

static void put_number(saved_file *file, double value) {
    char text[32];
    (void)snprintf(text, sizeof text, "%g", value);
    char *point = strchr(text, '.');
    if (point && choice(file, "decimal comma", 2)) {
        *point = ',';
    }
    put_cell(file, text);
}

static void put_time(saved_file *file, int day, int hour) {
    char forms[8][64];
    const size_t room = sizeof *forms;
    (void)snprintf(forms[0], room, "2026-03-%dT%02d:30", day, hour);
    (void)snprintf(forms[1], room, "2026/3/%d %d:30:00", day, hour);
    (void)snprintf(forms[2], room, "%d.03.2026 %02d:30", day, hour);
    (void)snprintf(forms[3], room, "%d/3/2026 %d:30", day, hour);
    (void)snprintf(forms[4], room, "3/%d/2026 %d:30 %s", day, (hour + 11) % 12 + 1, hour < 12 ? "AM" : "PM");
    (void)snprintf(forms[5], room, "202603%d%02d30", day, hour);
    (void)snprintf(forms[6], room, "%d-Mar-2026 %d:30", day, hour);
    (void)snprintf(forms[7], room, "Saturday, March %d, 2026 %d:30", day, hour);
    put_cell(file, forms[choice(file, "dates", COUNT_OF(forms))]);
}

static const char *save(const saved_file *file) {
    static const char *const marks[ENCODINGS] = {"", "\xEF\xBB\xBF", "\xFF\xFE", "\xFE\xFF", ""};
    const encoding chosen = (encoding)choice(file, "encoding", ENCODINGS);
    unsigned char bytes[2 * TEXT_BYTES + 3] = {0};
    size_t length = strlen(marks[chosen]);
    memcpy(bytes, marks[chosen], length);
    for (size_t i = 0; i < file->length; i++) {
        const unsigned char code = (unsigned char)file->text[i];
        if (chosen == UTF16_LITTLE || chosen == UTF16_BIG) {
            bytes[length + (chosen == UTF16_BIG)] = code;
            length += 2;
        } else if (chosen == LATIN1 || code < 0x80) {
            bytes[length++] = code;
        } else {
            bytes[length++] = (unsigned char)(0xC0 | code >> 6);
            bytes[length++] = (unsigned char)(0x80 | (code & 0x3F));
        }
    }
    return write_bytes(RECORD_PATH, bytes, length);
}

static int hour_of(const saved_file *file, int row) {
    return 1 + choice(file, "hour", 20) + row;
}

// A whole number, or a half more, which every format holds exactly.
static double temperature_of(const saved_file *file, int row) {
    return floor(sample("temperature", file->seed * ROWS + (uint64_t)row, -60, 80)) / 2;
}

static void write_csv(saved_file *file) {
    put_cell(file, "Time");
    put_cell(file, "temperature_c");
    end_row(file);
    for (int row = ROWS - 1; row >= 0; row--) {
        put_time(file, 14, hour_of(file, row));
        put_number(file, temperature_of(file, row));
        end_row(file);
    }
}

static void write_epw(saved_file *file) {
    static const char *const names[] = {"Location", "Z\xFCrich", "ZH", "CHE", "made up", "066600"};
    static const double place[] = {47.5, 8.25, 1, 436};
    for (size_t i = 0; i < COUNT_OF(names); i++) {
        put_cell(file, names[i]);
    }
    for (size_t i = 0; i < COUNT_OF(place); i++) {
        put_number(file, place[i]);
    }
    end_row(file);
    for (int row = 0; row < ROWS; row++) {
        const double fields[35] = {1999,  3,  14,    hour_of(file, row), 60, 0, temperature_of(file, row),
                                   -40.5, 80, 95500, [21] = 3.5};
        for (size_t i = 0; i < COUNT_OF(fields); i++) {
            put_number(file, fields[i]);
        }
        end_row(file);
    }
}

static void write_reports(saved_file *file) {
    for (int row = 0; row < ROWS; row++) {
        const double temperature_c = temperature_of(file, row);
        char report[128];
        (void)snprintf(report, sizeof report, "LSZH 14%02d30Z 26008KT 9999 SCT030 Q1002 RMK T%d%03.0f",
                       hour_of(file, row), temperature_c < 0, 10 * fabs(temperature_c));
        if (choice(file, "stamps", 2)) {
            put_cell(file, "2026-03-14");
        }
        put_cell(file, report);
        end_row(file);
    }
}

static void assert_every_form_is_read(void (*write)(saved_file *file), const char *day_start, wlk_file_kind kind) {
    const char *effort = getenv("WELKIN_EFFORT");
    const uint64_t cases = CASES * (effort ? strtoull(effort, NULL, 10) : 1);
    for (uint64_t seed = 0; seed < cases; seed++) {
        saved_file file = {.seed = seed};
        if (choice(&file, "title", 2)) {
            put_cell(&file, "Weather at Z\xFCrich, March 2026");
            end_row(&file);
        }
        write(&file);
        wlk_record_file *read = read_near(save(&file), "2026-03-01");
        assert_kind(RECORD_PATH, kind);
        assert_int_equal(wlk_record_file_record(read)->rows, ROWS);
        for (int row = 0; row < ROWS; row++) {
            assert_int_equal(wlk_record_file_record(read)->times[row],
                             utc(day_start) + WLK_SECOND * 3600 * hour_of(&file, row));
            assert_near(value_of(read, WLK_RECORD_TEMPERATURE_C, (uint32_t)row), temperature_of(&file, row), 0);
        }
        wlk_record_file_destroy(read);
        if (seed < 20) {
            assert_survives_famine(try_record, RECORD_PATH);
        }
    }
}

TEST(a_table_gives_its_values_in_every_form) {
    assert_every_form_is_read(write_csv, "2026-03-14T00:30", WLK_FILE_RECORD);
}

TEST(so_does_an_epw_file) {
    assert_every_form_is_read(write_epw, "2001-03-14", WLK_FILE_RECORD);
}

TEST(so_does_a_series_of_reports) {
    assert_every_form_is_read(write_reports, "2026-03-14T00:30", WLK_FILE_METAR);
}

TEST(an_epw_file_with_marks_between_thousands_is_refused) {
    assert_bad_record("LOCATION;a;b;c;d;0;46,5;7;1;500\n1999;1;1;1;0;?;4;2;80;95.500;0;0;9.999;0;0;0;0;0;0;0;270;3,1\n",
                      "line 2: the pressure is \"95.500\"");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_table_gives_its_values_in_every_form),
        cmocka_unit_test(so_does_an_epw_file),
        cmocka_unit_test(so_does_a_series_of_reports),
        cmocka_unit_test(an_epw_file_with_marks_between_thousands_is_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
