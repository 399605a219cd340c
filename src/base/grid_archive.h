// A grid's fields in a save. They go cell by cell, so that the layout in memory may change, and zeros cost little.
#ifndef WLK_BASE_GRID_ARCHIVE_H
#define WLK_BASE_GRID_ARCHIVE_H

#include "base/archive.h"
#include "base/cell.h"

// A rectangle of words.
typedef struct word_patch {
    float *first;
    int columns, rows, row_step;
} word_patch;

void wlk_archive_patch(wlk_archive *archive, word_patch patch, float least, float most);
void wlk_archive_cells(wlk_archive *archive, grid_shape shape, float *field, float least, float most);

// A field of cells, and what its words may be.
typedef struct limited_field {
    int start;
    float least, most;
} limited_field;

void wlk_archive_fields(wlk_archive *archive, grid_shape shape, float *words, const limited_field *fields,
                        size_t count);

// Planes of tiles, with their borders.
void wlk_archive_planes(wlk_archive *archive, grid_shape shape, float *field, int planes, float least, float most);

#endif
