// Tables, CSV records, the decoding of text, and the telling of a file's kind.
#include "records.h"

enum {
    COLUMNS_TRIED = 4
};

static void try_cells(const wlk_table *table, const char *path) {
    uint32_t line = 0;
    for (uint32_t row = 0; row < wlk_table_row_count(table); row++) {
        REQUIRE(wlk_table_line(table, row) > line);
        line = wlk_table_line(table, row);
        for (uint32_t column = 0; column < COLUMNS_TRIED && *wlk_table_text(table, row, column); column++) {
            double number = 0;
            REQUIRE(!was_read(wlk_table_number(table, row, column, &number), path) || isfinite(number));
        }
    }
}

static void try_times(const wlk_table *table, const char *path) {
    const wlk_allocator allocator = fuzz_allocator();
    wlk_time *times = wlk_allocate(&allocator, wlk_table_row_count(table), sizeof *times);
    REQUIRE(times);
    (void)was_read(wlk_table_times(table, 0, times), path);
    for (uint32_t row = 0; row < wlk_table_row_count(table); row++) {
        char text[WLK_TIME_TEXT_BYTES];
        REQUIRE(wlk_time_format(times[row], text) == WLK_OK);
    }
    wlk_release(&allocator, times);
}

static void try_table(const char *path, uint32_t required) {
    static const char *const NAMES[] = {"utc", "lat_deg"};
    const wlk_allocator allocator = fuzz_allocator();
    wlk_table *table = NULL;
    if (was_read(wlk_table_read(path, NAMES, required, &allocator, &table), path)) {
        for (uint32_t i = 0; i < required; i++) {
            uint32_t column = 0;
            REQUIRE(wlk_table_column(table, NAMES[i], &column) == WLK_OK);
        }
        try_cells(table, path);
        try_times(table, path);
    }
    wlk_table_destroy(table);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t bytes) {
    const wlk_allocator allocator = fuzz_allocator();
    const char *path = fuzz_file("table.csv", data, bytes);
    wlk_file_kind kind = 0;
    REQUIRE(!was_read(wlk_file_identify(path, &allocator, &kind), path) || wlk_file_kind_name(kind));
    try_table(path, bytes % 2 ? 2 : 0);
    try_record(path, 0);
    return 0;
}
