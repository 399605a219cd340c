// Tables, for readers that already hold the text. Messages leave the path to the caller.
#ifndef IO_TABLE_TABLE_H
#define IO_TABLE_TABLE_H

#include "io/text.h"

#include <welkin/table.h>

wlk_status wlk_io_table_parse(const char *path, const char *text, const char *const *required, uint32_t required_count,
                              const wlk_allocator *allocator, wlk_table **table);

const char *wlk_io_table_path(const wlk_table *table);
uint32_t wlk_io_table_columns(const wlk_table *table);
const char *wlk_io_table_heading(const wlk_table *table, uint32_t column);

// Reads `text`, which is that cell or a part of it.
wlk_status wlk_io_table_number(const wlk_table *table, uint32_t row, uint32_t column, span text, double *value);

// Whether a number such as 4,500 has a mark that no other in the table explains.
bool wlk_io_table_may_be_thousands(const wlk_table *table, span text);

// "Lat deg" and "LAT-DEG" are lat_deg.
bool wlk_io_is_named(span cell, const char *name);

#endif
