// METAR reports, alone and in files; and the small parsers of numbers, times and durations.
#include "records.h"

#include "base/number.h"

#include <stdlib.h>
#include <welkin/text.h>

static void try_number(const char *text, size_t bytes) {
    double number = 0;
    const size_t taken = wlk_number_scan(text, bytes, &number);
    REQUIRE(taken <= bytes && isfinite(number));
    if (taken > 0) {
        const wlk_number_text written = wlk_format_number(number);
        double again = 0;
        REQUIRE(wlk_number_scan(written.text, strlen(written.text), &again) == strlen(written.text) && again == number);
    }
}

static void try_times(const char *text) {
    double seconds = 0;
    REQUIRE(wlk_duration_parse(text, &seconds) != WLK_OK || (seconds >= 0 && isfinite(seconds)));
    wlk_time time = 0;
    if (wlk_time_parse(text, 5.5, &time) == WLK_OK) {
        char written[WLK_TIME_TEXT_BYTES];
        wlk_time again = 0;
        REQUIRE(wlk_time_format(time, written) == WLK_OK);
        REQUIRE(wlk_time_parse(written, 0, &again) == WLK_OK && again == time);
    }
}

static void check_report(wlk_status status, const wlk_metar *report) {
    if (status != WLK_OK) {
        REQUIRE(status == WLK_BAD_FORMAT);
        require_one_line(wlk_error_message());
        return;
    }
    wlk_weather weather = {.size = sizeof weather};
    REQUIRE(memchr(report->station, 0, sizeof report->station) && memchr(report->ignored, 0, sizeof report->ignored));
    REQUIRE(wlk_metar_weather(report, &weather) == WLK_OK);
    require_usable(&weather);
}

static void try_file(const char *path) {
    const wlk_allocator allocator = fuzz_allocator();
    wlk_metar_file *file = NULL;
    (void)was_read(wlk_metar_file_read(path, &allocator, &file), path);
    for (uint32_t i = 0; i < wlk_metar_file_count(file); i++) {
        wlk_metar report = {.size = sizeof report};
        check_report(wlk_metar_file_report(file, i, &report), &report);
    }
    wlk_metar_file_destroy(file);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t bytes) {
    static const char *const NEAR[] = {"2026-02-27", "0001-01-01", "9999-12-31T23:59"};
    try_number((const char *)data, bytes);

    char *text = calloc(bytes + 1, 1);
    REQUIRE(text);
    memcpy(text, data, bytes);
    try_times(text);
    wlk_metar report = {.size = sizeof report};
    (void)wlk_metar_looks_like(text);
    check_report(wlk_metar_parse(text, &report), &report);
    free(text);

    const char *path = fuzz_file("reports.txt", data, bytes);
    wlk_time near = 0;
    REQUIRE(wlk_time_parse(NEAR[bytes % 3], 0, &near) == WLK_OK);
    try_file(path);
    try_record(path, near);
    return 0;
}
