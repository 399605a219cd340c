#include "io/arguments.h"
#include "io/record/formats.h"

#include <math.h>
#include <welkin/record_file.h>

#define LARGEST_FILE (256 * MEBIBYTE)
#define MOST_LINES (WLK_MOST_RECORD_ROWS + 1000) // with room for titles and a header

struct wlk_record_file {
    wlk_allocator allocator;
    wlk_record record;
    wlk_time *times;
    float *columns[WLK_RECORD_COLUMN_COUNT];
    uint32_t missing[WLK_RECORD_COLUMN_COUNT];
    note_list notes;
};

static bool has_line(span text, bool (*test)(span line)) {
    for (span line; wlk_io_next_line(&text, &line);) {
        if (test(wlk_io_trim(line))) {
            return true;
        }
    }
    return false;
}

// Far quicker than to learn which lines are rows.
static wlk_status check_length(span text) {
    uint32_t lines = 0;
    for (span line; wlk_io_next_line(&text, &line);) {
        lines += wlk_io_trim(line).length > 0;
        if (lines > MOST_LINES) {
            return wlk_fail(WLK_TOO_LARGE, "has over %u lines, and a record holds at most %u rows", MOST_LINES,
                            WLK_MOST_RECORD_ROWS);
        }
    }
    return WLK_OK;
}

static wlk_status read_format(span text, wlk_time near, record_draft *draft) {
    TRY(check_length(text));
    span rest = text;
    for (span line; wlk_io_next_line(&rest, &line);) {
        if (wlk_io_starts_epw(wlk_io_trim(line))) {
            return wlk_io_read_epw(text, draft);
        }
        if (wlk_io_is_record_header(wlk_io_trim(line))) {
            return wlk_io_read_record_csv(text, draft);
        }
    }
    if (has_line(text, wlk_io_is_metar)) {
        return wlk_io_read_metar_series(text, near, draft);
    }
    if (has_line(text, wlk_io_resembles_record_header)) {
        return wlk_io_read_record_csv(text, draft);
    }
    return wlk_fail(WLK_BAD_FORMAT, "is not a weather record: give an EPW file, METAR reports, or CSV with a header "
                                    "such as time,temperature_c");
}

// A gap is a step of at least twice the usual one, which is the one that most have (Boyer and Moore's vote). If there
// is none, the rows are irregular by design.
static void note_absent_rows(record_draft *draft) {
    wlk_time usual = 0;
    uint32_t lead = 0;
    for (uint32_t i = 1; i < draft->count; i++) {
        const wlk_time step = draft->rows[i].time - draft->rows[i - 1].time;
        usual = lead == 0 ? step : usual;
        lead = step == usual ? lead + 1 : lead - 1;
    }
    uint32_t regular = 0;
    uint32_t gaps = 0;
    wlk_time longest = 0;
    uint32_t line = 0;
    for (uint32_t i = 1; i < draft->count; i++) {
        const wlk_time step = draft->rows[i].time - draft->rows[i - 1].time;
        regular += step == usual;
        gaps += step >= 2 * usual;
        line = step > longest ? draft->rows[i].line : line;
        longest = step > longest ? step : longest;
    }
    if (gaps > 0 && 2 * regular >= draft->count) {
        wlk_io_draft_note(draft,
                          "gaps between rows, which are bridged: %u; the longest, of %.0f minutes, ends at line %u",
                          gaps, (double)longest / MINUTE, line);
    }
}

static wlk_status publish_column(const record_draft *draft, wlk_record_column column, wlk_record_file *file) {
    for (uint32_t i = 0; i < draft->count; i++) {
        file->missing[column] += draft->rows[i].missing >> column & 1U;
    }
    if (isnan(wlk_io_draft_mean(draft, column))) {
        return WLK_OK;
    }
    float *values = wlk_allocate(draft->allocator, draft->count, sizeof *values);
    if (!values) {
        return WLK_OUT_OF_MEMORY;
    }
    for (uint32_t i = 0; i < draft->count; i++) {
        values[i] = draft->rows[i].values[column];
    }
    file->record.columns[column] = file->columns[column] = values;
    return WLK_OK;
}

static wlk_status publish(record_draft *draft, wlk_record_file *file) {
    file->times = wlk_allocate(draft->allocator, draft->count, sizeof *file->times);
    if (!file->times) {
        return WLK_OUT_OF_MEMORY;
    }
    for (uint32_t i = 0; i < draft->count; i++) {
        file->times[i] = draft->rows[i].time;
    }
    file->record = (wlk_record){.size = sizeof(wlk_record),
                                .flags = draft->flags,
                                .rows = draft->count,
                                .station = draft->station,
                                .times = file->times};
    bool has_values = false;
    uint32_t missing = 0;
    for (wlk_record_column column = 0; column < WLK_RECORD_COLUMN_COUNT; column++) {
        TRY(publish_column(draft, column, file));
        has_values |= file->columns[column] != NULL;
        missing += file->missing[column];
    }
    if (missing > 0) {
        wlk_io_draft_note(draft, "missing values, which are bridged or follow from the rest: %u", missing);
    }
    note_absent_rows(draft);
    return has_values ? WLK_OK : wlk_fail(WLK_BAD_FORMAT, "has no weather: every value is missing");
}

static wlk_status load(const char *path, wlk_time near, wlk_record_file *file) {
    buffer text;
    TRY(wlk_io_load_text(path, LARGEST_FILE, &file->allocator, &text));
    record_draft draft = {.allocator = &file->allocator, .station = {NAN, NAN, NAN, NAN}, .notes = &file->notes};
    wlk_status status = read_format((span){text.bytes, text.length}, near, &draft);
    wlk_release(&file->allocator, text.bytes);
    if (status == WLK_OK) {
        status = publish(&draft, file);
    }
    wlk_release(&file->allocator, draft.rows);
    return status;
}

wlk_status wlk_record_file_read(const char *path, wlk_time near, const wlk_allocator *allocator,
                                wlk_record_file **file) {
    if (!path || !file) {
        return fail_arguments(__func__);
    }
    wlk_record_file *made = wlk_allocate(allocator, 1, sizeof *made);
    if (!made) {
        return WLK_OUT_OF_MEMORY;
    }
    made->allocator = allocator_or_default(allocator);
    const wlk_status status = load(path, near, made);
    if (status != WLK_OK) {
        wlk_record_file_destroy(made);
        return name_file(status, path);
    }
    *file = made;
    return WLK_OK;
}

void wlk_record_file_destroy(wlk_record_file *file) {
    if (file) {
        const wlk_allocator allocator = file->allocator;
        for (int column = 0; column < WLK_RECORD_COLUMN_COUNT; column++) {
            wlk_release(&allocator, file->columns[column]);
        }
        wlk_release(&allocator, file->times);
        wlk_release(&allocator, file);
    }
}

const wlk_record *wlk_record_file_record(const wlk_record_file *file) {
    return file ? &file->record : NULL;
}

uint32_t wlk_record_file_missing(const wlk_record_file *file, wlk_record_column column) {
    return file && (size_t)column < COUNT_OF(file->missing) ? file->missing[column] : 0;
}

const char *wlk_record_file_note(const wlk_record_file *file, uint32_t index) {
    return file && index < file->notes.count ? file->notes.lines[index] : NULL;
}
