// The chart of the paths: one buffer, in rows of four words. It has a level for each size of pixel.
//
// Row `level` holds the mask of that level's hash table, and the word at which it starts. A cell's bucket is the first
// word of its list, which ends where the next bucket's starts. A list holds the rows of the pieces that come within
// half a cell of the cell. With no paths there is one row, of zeros.
#ifndef WLK_RENDER_PATHS_LAYOUT_H
#define WLK_RENDER_PATHS_LAYOUT_H

#include "base/dialect.h"

#define CHART_LEVELS 6
#define CHART_CELL_M 8.0f           // at the first level; each has cells four times as wide as the last
#define CHART_ALONG_PERIOD_M 512.0f // every pattern along a path repeats after this

// A piece's label.
#define CHART_KIND_MASK 7U
#define CHART_FIRST 8U // of its route
#define CHART_LAST 16U
#define CHART_ROUTE_SHIFT 5

#ifndef GL_core_profile
// Three rows: a straight stretch of a path.
typedef struct path_piece {
    vec2 near_start; // less a multiple of NEAR_PERIOD_M
    vec2 way;        // of unit length
    vec2 start;
    float length_m, half_width_m;
    uint32_t mitres; // at each end, the tangent of half the turn: 16 bits each, signed, in units of CHART_MITRE / 32767
    float along_m;
    float rut_depth_m;
    uint32_t label;
} path_piece;
#endif

#define CHART_MITRE 3.0f // the largest

FN uint chart_hash(int x, int z) {
    return hash_bits(TO_UINT(x) + 0x9e3779b9U * TO_UINT(z));
}

#endif
