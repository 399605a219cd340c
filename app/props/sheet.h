// Curved, painted surfaces, from a function for their points.
#ifndef APP_PROPS_SHEET_H
#define APP_PROPS_SHEET_H

#include "props/geometry.h"

typedef struct paint {
    double color[3], roughness;
} paint;

// A surface over the unit square, or over a band of it.
typedef struct sheet {
    void (*point)(double u, double v, double at[3]);
    int columns, rows;
    double from_v, to_v;
    const paint *paint; // null for the contact's own
    double tiles[2];    // along u and v, over the whole square; zeros for none
} sheet;

// Adds it, and its mirror image in x.
wlk_status sheet_add(geometry *shapes, const sheet *part, const paint *own);

#endif
