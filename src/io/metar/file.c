// A file of reports keeps its text, and parses a line when asked: a report's struct is ten times the size of its line.
#include "io/arguments.h"
#include "io/metar/report.h"

#define LARGEST_FILE (256 * MEBIBYTE)

struct wlk_metar_file {
    wlk_allocator allocator;
    buffer text;
    uint32_t *starts; // of the lines that are not empty
    uint32_t count;
};

// Counts the lines, and notes their starts once there is room for them.
static void index_lines(wlk_metar_file *file) {
    span rest = {file->text.bytes, file->text.length};
    file->count = 0;
    for (span line; wlk_io_next_line(&rest, &line);) {
        const bool is_empty = wlk_io_trim(line).length == 0;
        if (!is_empty && file->starts) {
            file->starts[file->count] = (uint32_t)(line.start - file->text.bytes);
        }
        file->count += !is_empty;
    }
}

static wlk_status load(const char *path, wlk_metar_file *file) {
    TRY(wlk_io_load_text(path, LARGEST_FILE, &file->allocator, &file->text));
    index_lines(file);
    file->starts = wlk_allocate(&file->allocator, file->count, sizeof *file->starts);
    if (!file->starts) {
        return WLK_OUT_OF_MEMORY;
    }
    index_lines(file);
    return WLK_OK;
}

wlk_status wlk_metar_file_read(const char *path, const wlk_allocator *allocator, wlk_metar_file **file) {
    if (!path || !file) {
        return fail_arguments(__func__);
    }
    wlk_metar_file *made = wlk_allocate(allocator, 1, sizeof *made);
    if (!made) {
        return WLK_OUT_OF_MEMORY;
    }
    made->allocator = allocator_or_default(allocator);
    const wlk_status status = load(path, made);
    if (status != WLK_OK) {
        wlk_metar_file_destroy(made);
        return name_file(status, path);
    }
    *file = made;
    return WLK_OK;
}

void wlk_metar_file_destroy(wlk_metar_file *file) {
    if (file) {
        const wlk_allocator allocator = file->allocator;
        wlk_release(&allocator, file->starts);
        wlk_release(&allocator, file->text.bytes);
        wlk_release(&allocator, file);
    }
}

uint32_t wlk_metar_file_count(const wlk_metar_file *file) {
    return file ? file->count : 0;
}

wlk_status wlk_metar_file_report(const wlk_metar_file *file, uint32_t index, wlk_metar *report) {
    if (!file || !IS_SIZED(report)) {
        return fail_arguments(__func__);
    }
    if (index >= file->count) {
        return wlk_fail(WLK_NOT_FOUND, "there is no report %u among %u", index, file->count);
    }
    const char *start = file->text.bytes + file->starts[index];
    return wlk_io_parse_metar(wlk_io_trim((span){start, strcspn(start, "\n")}), report);
}
