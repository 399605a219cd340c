#include "files.h"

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
    assert_int_equal(wlk_table_rows(table), 2);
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

static wlk_status try_table(const char *path, const wlk_allocator *allocator) {
    wlk_table *table = NULL;
    const wlk_status status = read_table(path, allocator, &table);
    for (uint32_t row = 0; row < wlk_table_rows(table); row++) {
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
        cmocka_unit_test(a_damaged_table_is_read_or_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
