// CSV tables, as spreadsheets really write them. Part of welkin-io.
#ifndef WELKIN_TABLE_H
#define WELKIN_TABLE_H

#include <welkin/astro.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef struct wlk_table wlk_table;

// Reads a table whose header is the first row to name all `required_count` columns of `required`; rows above it and
// blank rows are skipped. If there is no such row, the message names a column that is missing.
WLK_API wlk_status wlk_table_read(const char *path, const char *const *required, uint32_t required_count,
                                  const wlk_allocator *allocator, wlk_table **table);
WLK_API void wlk_table_destroy(wlk_table *table);

// How many rows lie below the header.
WLK_API uint32_t wlk_table_row_count(const wlk_table *table);

// Finds a column, ignoring letter case. Fails with WLK_NOT_FOUND.
WLK_API wlk_status wlk_table_column(const wlk_table *table, const char *name, uint32_t *column);

// The line of the file on which a row starts, from 1, for messages; 0 past the last row.
WLK_API uint32_t wlk_table_line(const wlk_table *table, uint32_t row);

// A cell in UTF-8, without its quotes or the spaces round it; empty where there is none. It lasts as long as the table.
WLK_API const char *wlk_table_text(const wlk_table *table, uint32_t row, uint32_t column);

// A cell as a number, with a decimal point or comma. Fails, naming the file, line and column, if it is not one.
WLK_API wlk_status wlk_table_number(const wlk_table *table, uint32_t row, uint32_t column, double *value);

// A column as times, one for each row, in any usual spelling; UTC unless they give an offset. A date such as 03/04/2026
// takes the order that another row shows. Fails, naming the file and line, if one is no time or is ambiguous.
WLK_API wlk_status wlk_table_times(const wlk_table *table, uint32_t column, wlk_time *times);

#ifdef __cplusplus
}
#endif
#endif
