#include "io/table/table.h"

#include "io/arguments.h"
#include "io/table/csv.h"
#include "io/table/marks.h"

#define LARGEST_FILE (256 * MEBIBYTE)

enum {
    MOST_ROWS = 4000000,
    MOST_COLUMNS = 16384, // as many as a spreadsheet has
};

typedef struct table_row {
    uint32_t first_cell, line;
} table_row;

struct wlk_table {
    wlk_allocator allocator;
    char *text;      // the path, then each cell, with a zero after each
    uint32_t *cells; // where they start in `text`
    table_row *rows; // the header, the rows below it, and one that marks the end
    uint32_t row_count, cell_count;
    size_t text_bytes;
    number_marks marks;
};

bool wlk_io_is_named(span cell, const char *name) {
    size_t i = 0;
    while (i < cell.length && name[i] &&
           (upper_case(cell.start[i]) == upper_case(name[i]) || (name[i] == '_' && strchr(" -", cell.start[i])))) {
        i++;
    }
    return i == cell.length && !name[i];
}

static uint32_t count_named(csv_cursor row, const char *name) {
    uint32_t count = 0;
    for (span cell; wlk_io_csv_next_cell(&row, &cell);) {
        const span content = wlk_io_csv_content(cell);
        count += wlk_io_is_named(content, name) ||
                 (wlk_io_starts_with(content, "#") && wlk_io_is_named(wlk_io_trim(span_after(content, 1)), name));
    }
    return count;
}

// How many cells a row has, up to the last that is not empty.
static uint32_t count_cells(csv_cursor row) {
    uint32_t count = 0;
    span cell;
    for (uint32_t column = 1; wlk_io_csv_next_cell(&row, &cell); column++) {
        count = wlk_io_csv_content(cell).length > 0 ? column : count;
    }
    return count;
}

typedef struct name_list {
    const char *const *names;
    uint32_t count;
} name_list;

// A row that may be the header.
typedef struct candidate {
    csv_cursor row;
    uint32_t found, cells;
} candidate;

static candidate best_row(const char *text, char separator, name_list required) {
    candidate best = {0};
    for (csv_cursor row = {text, separator, 1, false}; wlk_io_csv_next_row(&row);) {
        candidate tried = {row, 0, count_cells(row)};
        for (uint32_t i = 0; i < required.count; i++) {
            tried.found += count_named(row, required.names[i]) > 0;
        }
        if (tried.cells > 0 && (best.cells == 0 || tried.found > best.found)) {
            best = tried;
        }
        if (best.cells > 0 && best.found == required.count) {
            break;
        }
    }
    return best;
}

// The separator is the one that brings out the most required names, and then the most columns.
static wlk_status find_header(const char *text, name_list required, csv_cursor *header) {
    candidate best = {0};
    for (const char *separator = CSV_SEPARATORS; *separator; separator++) {
        const candidate tried = best_row(text, *separator, required);
        if (tried.found > best.found || (tried.found == best.found && tried.cells > best.cells)) {
            best = tried;
        }
    }
    if (best.cells == 0) {
        return wlk_fail(WLK_BAD_FORMAT, "is empty; a table starts with a row of column names");
    }
    for (uint32_t i = 0; i < required.count; i++) {
        const uint32_t count = count_named(best.row, required.names[i]);
        if (count != 1) {
            return wlk_fail(WLK_BAD_FORMAT, "line %u: the header needs one column \"%s\", and has %u", best.row.line,
                            required.names[i], count);
        }
    }
    *header = best.row;
    return WLK_OK;
}

// Files that were joined repeat their header.
static bool is_data(csv_cursor row, name_list required) {
    return *row.at != '#' && count_cells(row) > 0 && !(required.count > 0 && count_named(row, required.names[0]) > 0);
}

// Only counts, until the table has its memory.
static void add_row(wlk_table *table, csv_cursor row) {
    if (table->rows) {
        table->rows[table->row_count] = (table_row){table->cell_count, row.line};
    }
    table->row_count++;
    span cell;
    for (uint32_t left = count_cells(row); left > 0 && wlk_io_csv_next_cell(&row, &cell); left--) {
        wlk_io_marks_note(&table->marks, wlk_io_csv_content(cell));
        if (table->rows) {
            table->cells[table->cell_count] = (uint32_t)table->text_bytes;
        }
        table->text_bytes += table->rows ? wlk_io_csv_copy(cell, table->text + table->text_bytes) : cell.length + 1;
        table->cell_count++;
    }
}

static wlk_status add_rows(wlk_table *table, const char *path, csv_cursor row, name_list required) {
    const uint32_t columns = count_cells(row);
    if (columns > MOST_COLUMNS) {
        return wlk_fail(WLK_TOO_LARGE, "line %u has %u columns, and a table has at most %d", row.line, columns,
                        MOST_COLUMNS);
    }
    table->row_count = table->cell_count = 0;
    table->text_bytes = strlen(path) + 1;
    add_row(table, row);
    while (wlk_io_csv_next_row(&row)) {
        if (!is_data(row, required)) {
            continue;
        }
        if (table->row_count > MOST_ROWS) {
            return wlk_fail(WLK_TOO_LARGE, "has over %d rows, the limit for a table", MOST_ROWS);
        }
        if (count_cells(row) > columns) {
            return wlk_fail(WLK_BAD_FORMAT,
                            "line %u has %u cells under a header of %u; put quotes round a value that "
                            "holds the separator",
                            row.line, count_cells(row), columns);
        }
        add_row(table, row);
    }
    return WLK_OK;
}

static wlk_status parse(const char *path, const char *text, name_list required, wlk_table *table) {
    csv_cursor header = {0};
    TRY(find_header(text, required, &header));
    if (*header.at == '#') { // as numpy writes it
        header.at++;
    }
    TRY(add_rows(table, path, header, required));
    table->text = wlk_allocate(&table->allocator, table->text_bytes, 1);
    table->cells = wlk_allocate(&table->allocator, table->cell_count, sizeof *table->cells);
    table->rows = wlk_allocate(&table->allocator, table->row_count + 1, sizeof *table->rows);
    if (!table->text || !table->cells || !table->rows) {
        return WLK_OUT_OF_MEMORY;
    }
    memcpy(table->text, path, strlen(path) + 1);
    TRY(add_rows(table, path, header, required));
    table->rows[table->row_count].first_cell = table->cell_count;
    return WLK_OK;
}

wlk_status wlk_io_table_parse(const char *path, const char *text, const char *const *required, uint32_t required_count,
                              const wlk_allocator *allocator, wlk_table **table) {
    wlk_table *made = wlk_allocate(allocator, 1, sizeof *made);
    if (!made) {
        return WLK_OUT_OF_MEMORY;
    }
    made->allocator = allocator_or_default(allocator);
    const wlk_status status = parse(path, text, (name_list){required, required_count}, made);
    if (status != WLK_OK) {
        wlk_table_destroy(made);
        return status;
    }
    *table = made;
    return WLK_OK;
}

wlk_status wlk_table_read(const char *path, const char *const *required, uint32_t required_count,
                          const wlk_allocator *allocator, wlk_table **table) {
    bool has_names = required || required_count == 0;
    for (uint32_t i = 0; has_names && i < required_count; i++) {
        has_names = required[i] != NULL;
    }
    if (!path || !table || !has_names) {
        return fail_arguments(__func__);
    }
    buffer text;
    TRY(name_file(wlk_io_load_text(path, LARGEST_FILE, allocator, &text), path));
    const wlk_status status = wlk_io_table_parse(path, text.bytes, required, required_count, allocator, table);
    wlk_release(allocator, text.bytes);
    return name_file(status, path);
}

void wlk_table_destroy(wlk_table *table) {
    if (table) {
        const wlk_allocator allocator = table->allocator;
        wlk_release(&allocator, table->text);
        wlk_release(&allocator, table->cells);
        wlk_release(&allocator, table->rows);
        wlk_release(&allocator, table);
    }
}

static const char *cell_text(const wlk_table *table, const table_row *row, uint32_t column) {
    return column < row[1].first_cell - row->first_cell ? table->text + table->cells[row->first_cell + column] : "";
}

uint32_t wlk_table_row_count(const wlk_table *table) {
    return table ? table->row_count - 1 : 0;
}

wlk_status wlk_table_column(const wlk_table *table, const char *name, uint32_t *column) {
    if (!table || !name || !column) {
        return fail_arguments(__func__);
    }
    for (uint32_t i = 0; i < table->rows[1].first_cell; i++) {
        if (wlk_io_is_named(span_of(cell_text(table, table->rows, i)), name)) {
            *column = i;
            return WLK_OK;
        }
    }
    return wlk_fail(WLK_NOT_FOUND, "%s: there is no column \"%s\"", table->text, name);
}

uint32_t wlk_table_line(const wlk_table *table, uint32_t row) {
    return row < wlk_table_row_count(table) ? table->rows[row + 1].line : 0;
}

const char *wlk_table_text(const wlk_table *table, uint32_t row, uint32_t column) {
    return row < wlk_table_row_count(table) ? cell_text(table, &table->rows[row + 1], column) : "";
}

const char *wlk_io_table_path(const wlk_table *table) {
    return table->text;
}

uint32_t wlk_io_table_columns(const wlk_table *table) {
    return table->rows[1].first_cell;
}

const char *wlk_io_table_heading(const wlk_table *table, uint32_t column) {
    return cell_text(table, table->rows, column);
}

bool wlk_io_table_may_be_thousands(const wlk_table *table, span text) {
    return wlk_io_marks_in_doubt(&table->marks, text);
}

wlk_status wlk_io_table_number(const wlk_table *table, uint32_t row, uint32_t column, span text, double *value) {
    double number = 0;
    if (!wlk_io_marks_read(&table->marks, text, &number)) {
        return wlk_fail(WLK_BAD_FORMAT, "line %u: %s is \"%.*s\"; write a plain number, such as 1234.5",
                        wlk_table_line(table, row), wlk_io_table_heading(table, column), quoted_length(text),
                        text.start);
    }
    *value = number;
    return WLK_OK;
}

wlk_status wlk_table_number(const wlk_table *table, uint32_t row, uint32_t column, double *value) {
    if (!table || !value) {
        return fail_arguments(__func__);
    }
    const span text = span_of(wlk_table_text(table, row, column));
    return name_file(wlk_io_table_number(table, row, column, text, value), table->text);
}
