// Tells a table's decimal marks from those between its thousands.
#ifndef IO_TABLE_MARKS_H
#define IO_TABLE_MARKS_H

#include "io/text.h"

// What the numbers of a table have shown so far. Starts zeroed.
typedef struct number_marks {
    bool has_points;                   // some number has a point
    bool decimal_point, decimal_comma; // some number has one that cannot be a mark between thousands
    bool group_point, group_comma;     // and one that cannot be a decimal mark
} number_marks;

void wlk_io_marks_note(number_marks *marks, span cell);

// Whether a number such as 4,500 has a mark that no other has shown to be of either kind.
bool wlk_io_marks_in_doubt(const number_marks *marks, span cell);

// False if the cell is no number, or its mark is at odds with the others.
bool wlk_io_marks_read(const number_marks *marks, span cell, double *value);

#endif
