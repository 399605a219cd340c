// Cuts the paths into the straight pieces of one level of the chart.
#ifndef WLK_RENDER_PATHS_PIECES_H
#define WLK_RENDER_PATHS_PIECES_H

#include "ground/paths/route.h"
#include "render/paths/layout.h"

// Is given each piece, with its exact course.
typedef void piece_visitor(void *context, const path_piece *piece, const leg *course);

void wlk_paths_cut(const route_list *routes, uint32_t level, piece_visitor *visit, void *context);

static inline double chart_cell_m(uint32_t level) {
    return (double)CHART_CELL_M * (double)(1U << 2 * level);
}

#endif
