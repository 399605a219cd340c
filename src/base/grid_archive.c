#include "base/grid_archive.h"

#include "base/archive_limits.h"

static bool is_zero(const wlk_archive *archive, float word, float least, float most) {
    return floatBitsToUint(word) == 0 || floatBitsToUint(wlk_archived_float(archive, word, least, most)) == 0;
}

// In runs: a count of zeros, a count of other values, and those.
static void transfer_row(wlk_archive *archive, float *words, uint32_t count, float least, float most) {
    for (uint32_t at = 0; at < count && archive->status == WLK_OK;) {
        uint32_t zeros = 0;
        uint32_t others = 0;
        while (!wlk_reading(archive) && at + zeros < count && is_zero(archive, words[at + zeros], least, most)) {
            zeros++;
        }
        while (!wlk_reading(archive) && at + zeros + others < count &&
               !is_zero(archive, words[at + zeros + others], least, most)) {
            others++;
        }
        wlk_archive_u32(archive, &zeros, count - at);
        wlk_archive_u32(archive, &others, count - at - zeros);
        for (uint32_t i = at + zeros; i < at + zeros + others; i++) {
            wlk_archive_float(archive, &words[i], least, most);
        }
        at += zeros + others;
    }
}

void wlk_archive_patch(wlk_archive *archive, word_patch patch, float least, float most) {
    for (ptrdiff_t row = 0; row < patch.rows; row++) {
        transfer_row(archive, patch.first + row * patch.row_step, (uint32_t)patch.columns, least, most);
    }
}

void wlk_archive_cells(wlk_archive *archive, grid_shape shape, float *field, float least, float most) {
    wlk_archive_patch(archive,
                      (word_patch){field + column_index(shape, 0, 0), shape.columns, shape.rows, shape.row_step}, least,
                      most);
}

void wlk_archive_fields(wlk_archive *archive, grid_shape shape, float *words, const limited_field *fields,
                        size_t count) {
    for (const limited_field *field = fields; field < fields + count; field++) {
        wlk_archive_cells(archive, shape, words + field->start, field->least, field->most);
    }
}

void wlk_archive_planes(wlk_archive *archive, grid_shape shape, float *field, int planes, float least, float most) {
    const int words = tile_plane(shape, 0, 1);
    wlk_archive_patch(archive, (word_patch){field, words, planes, words}, least, most);
}
