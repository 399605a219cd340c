#include "io/table/csv.h"

static bool ends_cell(const csv_cursor *cursor, char c) {
    return c == '\0' || c == '\n' || c == cursor->separator;
}

static const char *skip_padding(const csv_cursor *cursor, const char *at) {
    while (is_space(*at) && !ends_cell(cursor, *at)) {
        at++;
    }
    return at;
}

// The end of a quoted cell; null if the quote is a stray one, which closes nowhere or in the middle of a cell.
static const char *skip_quoted(const csv_cursor *cursor, const char *opening) {
    const char *quote = strchr(opening + 1, '"');
    while (quote && quote[1] == '"') {
        quote = strchr(quote + 2, '"');
    }
    const char *end = quote ? skip_padding(cursor, quote + 1) : NULL;
    return end && ends_cell(cursor, *end) ? end : NULL;
}

bool wlk_io_csv_next_cell(csv_cursor *cursor, span *cell) {
    if (!cursor->in_row) {
        return false;
    }
    const char *start = skip_padding(cursor, cursor->at);
    const char *quoted_end = *start == '"' ? skip_quoted(cursor, start) : NULL;
    const char *end = start;
    for (; quoted_end ? end < quoted_end : !ends_cell(cursor, *end); end++) {
        cursor->line += *end == '\n';
    }
    *cell = wlk_io_trim((span){start, (size_t)(end - start)});
    cursor->in_row = *end == cursor->separator;
    cursor->line += *end == '\n';
    cursor->at = end + (*end != '\0');
    return true;
}

bool wlk_io_csv_next_row(csv_cursor *cursor) {
    for (span cell; wlk_io_csv_next_cell(cursor, &cell);) {
    }
    cursor->in_row = *cursor->at != '\0';
    return cursor->in_row;
}

static bool is_quoted(span cell) {
    return cell.length >= 2 && cell.start[0] == '"' && cell.start[cell.length - 1] == '"';
}

span wlk_io_csv_content(span cell) {
    return is_quoted(cell) ? wlk_io_trim((span){cell.start + 1, cell.length - 2}) : cell;
}

size_t wlk_io_csv_copy(span cell, char *text) {
    const span content = wlk_io_csv_content(cell);
    size_t length = 0;
    for (size_t i = 0; i < content.length; i++) {
        text[length++] = content.start[i];
        i += is_quoted(cell) && content.start[i] == '"';
    }
    text[length] = '\0';
    return length + 1;
}
