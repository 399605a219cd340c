#include "files.h"

#include <unistd.h>

#define PATH SCRATCH "table.csv"

static const char *const REQUIRED[] = {"name", "lat_deg"};

static wlk_status read_table(const char *path, const wlk_allocator *allocator, wlk_table **table) {
    return wlk_table_read(path, REQUIRED, COUNT_OF(REQUIRED), allocator, table);
}

static void assert_two_places(const char *path) {
    wlk_table *table = NULL;
    uint32_t name = 0;
    uint32_t latitude = 0;
    double value = 0;
    assert_ok(read_table(path, NULL, &table));
    assert_int_equal(wlk_table_row_count(table), 2);
    assert_ok(wlk_table_column(table, "name", &name));
    assert_ok(wlk_table_column(table, "lat_deg", &latitude));
    assert_string_equal(wlk_table_text(table, 0, name), "Z\xC3\xBCrich");
    assert_ok(wlk_table_number(table, 1, latitude, &value));
    assert_near(value, -0.25, 0);
    wlk_table_destroy(table);
}

TEST(a_table_reads_the_same_however_it_was_saved) {
    const char *const texts[] = {
        "name,lat_deg\nZ\xC3\xBCrich,47.4\nQuito,-0.25",
        "\xEF\xBB\xBFLAT_DEG;Name;\r\n47,4;Z\xC3\xBCrich;\r\n;;\r\n-0,25;Quito;\r\n",
        "\"Places, 2026\r\rname\tLat deg\rZ\xFCrich\t47.4\r\rQuito\t\xA0-0.25\r",
        "sep=,\n\"name\", \"lat_deg\"\n\"Z\xC3\xBCrich\", \"47,4\"\nname,lat_deg\n# more\nQuito,\"-0,25\"\n",
        "# name,lat_deg\nZ\xC3\xBCrich,47.4\nQuito,-2.5e-1\n",
    };
    for (size_t i = 0; i < COUNT_OF(texts); i++) {
        assert_two_places(write_text(PATH, texts[i]));
    }
}

TEST(utf16_is_read_in_either_order_with_or_without_its_mark) {
    const uint16_t text[] = u"\xFEFFname,lat_deg\r\nZ\xFCrich,47.4\r\n\xD83C\xDF0B,\x2212"
                            u"0.25";
    for (size_t form = 0; form < 4; form++) {
        unsigned char bytes[sizeof text];
        for (size_t i = 0; i < sizeof bytes; i++) {
            bytes[i] = (unsigned char)(text[i / 2] >> ((i + form) % 2 * 8));
        }
        const size_t skipped = form & 2;
        assert_two_places(write_bytes(PATH, bytes + skipped, sizeof bytes - 2 - skipped));
    }
}

TEST(quotes_keep_separators_and_line_ends) {
    wlk_table *table = NULL;
    assert_ok(read_table(write_text(PATH, "name,lat_deg\n\"a, \"\"b\"\"\nc\",1\nshort\n"), NULL, &table));
    assert_string_equal(wlk_table_text(table, 0, 0), "a, \"b\"\nc");
    assert_int_equal(wlk_table_line(table, 1), 4);
    assert_string_equal(wlk_table_text(table, 1, 1), "");
    wlk_table_destroy(table);
}

TEST(what_is_missing_or_ambiguous_is_named) {
    wlk_table *table = NULL;
    double value = 0;
    assert_refused(read_table(write_text(PATH, ""), NULL, &table), WLK_BAD_FORMAT, "empty");
    assert_refused(read_table(write_text(PATH, "name;lat\n"), NULL, &table), WLK_BAD_FORMAT, "\"lat_deg\"");
    assert_refused(read_table(write_text(PATH, "name,lat_deg,NAME\n"), NULL, &table), WLK_BAD_FORMAT, "has 2");
    assert_refused(read_table(write_text(PATH, "name,lat_deg\nQuito,-0,25\n"), NULL, &table), WLK_BAD_FORMAT, "line 2");
    assert_ok(read_table(write_text(PATH, "name;lat_deg\na;1.5\nb;1,234\nc;12N\n"), NULL, &table));
    assert_refused(wlk_table_number(table, 1, 1, &value), WLK_BAD_FORMAT, "line 3: lat_deg is \"1,234\"");
    assert_refused(wlk_table_number(table, 2, 1, &value), WLK_BAD_FORMAT, "12N");
    wlk_table_destroy(table);
}

static wlk_status read_number(const char *cell, const char *other, double *value) {
    char text[128];
    wlk_table *table = NULL;
    (void)snprintf(text, sizeof text, "name;lat_deg\n%s;%s\n", other, cell);
    assert_ok(read_table(write_text(PATH, text), NULL, &table));
    const wlk_status status = wlk_table_number(table, 0, 1, value);
    wlk_table_destroy(table);
    return status;
}

TEST(thousands_are_read_where_the_table_leaves_no_doubt) {
    static const struct {
        const char *cell, *other;
        double value; // 0 if it is refused
    } cases[] = {
        {"1,013.25", "", 1013.25},
        {"-1.013,25", "", -1013.25},
        {"12\xC2\xA0"
         "000,5",
         "", 12000.5},
        {"12'000", "", 12000},
        {"1,000,000", "", 1e6},
        {"12,000", "1,013.2", 12000},
        {"12.000", "1.013,2", 12000},
        {"12,500", "1.013,2", 12.5},
        {"12,500", "0,5", 12.5},
        {"12,000", "0.5", 0},
        {"4,500", "1,234,567", 4500},
        {"4.500", "1.234.567", 4500},
        {"1,01.2", "", 0},
        {"1.013.2", "", 0},
        {"1013,000.5", "", 0},
        {"12 00", "", 0},
        {"0 125", "", 0},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        double value = 0;
        assert_int_equal(read_number(cases[i].cell, cases[i].other, &value),
                         cases[i].value != 0 ? WLK_OK : WLK_BAD_FORMAT);
        assert_near(value, cases[i].value, 0);
    }
}

TEST(one_date_shows_the_order_of_its_column) {
    wlk_table *table = NULL;
    wlk_time times[2] = {0};
    assert_ok(read_table(write_text(PATH, "name,lat_deg\n3/4/2026 10:00,2026-01-01\n3/14/2026 1:00 +01:00,1/2/2026\n"),
                         NULL, &table));
    assert_refused(wlk_table_times(table, 1, times), WLK_BAD_FORMAT,
                   "table.csv: line 3: the time \"1/2/2026\" may have");
    assert_int_equal(times[0], 0);
    assert_ok(wlk_table_times(table, 0, times));
    assert_int_equal(times[0], utc("2026-03-04T10:00"));
    assert_int_equal(times[1], utc("2026-03-14"));
    wlk_table_destroy(table);
}

static void assert_too_large(const char *head, const char *piece, size_t count, const char *naming) {
    FILE *file = fopen(PATH, "wb");
    assert_non_null(file);
    (void)fputs(head, file);
    for (size_t i = 0; i < count; i++) {
        (void)fputs(piece, file);
    }
    assert_int_equal(fclose(file), 0);
    ledger book = {.allowed = 2}; // the text, and the table's own struct
    const wlk_allocator allocator = allocator_of(&book);
    wlk_table *table = NULL;
    assert_refused(wlk_table_read(PATH, NULL, 0, &allocator, &table), WLK_TOO_LARGE, naming);
}

TEST(a_table_past_a_limit_is_refused_before_its_cells_take_memory) {
    assert_too_large("a", ",a", 16384, "at most 16384");
    assert_too_large("a\n1\n", "1\n1\n1\n1\n", 1000250, "over 4000000 rows");
    wlk_table *table = NULL;
    wlk_record_file *record = NULL;
    wlk_metar_file *reports = NULL;
    assert_refused(wlk_record_file_read(PATH, 0, NULL, &record), WLK_TOO_LARGE, "over 4001000 lines");
    assert_int_equal(truncate(PATH, (256 << 20) + 1), 0);
    assert_refused(read_table(PATH, NULL, &table), WLK_TOO_LARGE, "256 MiB");
    assert_refused(wlk_record_file_read(PATH, 0, NULL, &record), WLK_TOO_LARGE, "256 MiB");
    assert_refused(wlk_metar_file_read(PATH, NULL, &reports), WLK_TOO_LARGE, "256 MiB");
    assert_int_equal(remove(PATH), 0);
}

static wlk_status try_table(const char *path, const wlk_allocator *allocator) {
    wlk_table *table = NULL;
    const wlk_status status = read_table(path, allocator, &table);
    for (uint32_t row = 0; row < wlk_table_row_count(table); row++) {
        assert_true(wlk_table_line(table, row) > row + 1);
        assert_true(strlen(wlk_table_text(table, row, 0)) + strlen(wlk_table_text(table, row, 1)) < 200);
    }
    wlk_table_destroy(table);
    return status;
}

TEST(a_damaged_table_is_read_or_refused) {
    (void)assert_survives_damage(try_table,
                                 write_text(PATH, "name,lat_deg\r\n\"a,\"\"b\"\"\",1.5\n\"\xFC\n\",\"2,5\"\n\nc,3\n"));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_table_reads_the_same_however_it_was_saved),
        cmocka_unit_test(utf16_is_read_in_either_order_with_or_without_its_mark),
        cmocka_unit_test(quotes_keep_separators_and_line_ends),
        cmocka_unit_test(what_is_missing_or_ambiguous_is_named),
        cmocka_unit_test(thousands_are_read_where_the_table_leaves_no_doubt),
        cmocka_unit_test(one_date_shows_the_order_of_its_column),
        cmocka_unit_test(a_table_past_a_limit_is_refused_before_its_cells_take_memory),
        cmocka_unit_test(a_damaged_table_is_read_or_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
