// Makes the buffer that layout.h describes.
#ifndef WLK_RENDER_PATHS_CHART_H
#define WLK_RENDER_PATHS_CHART_H

#include "ground/paths/route.h"

// Null if there is no memory. The caller releases it.
uint32_t *wlk_paths_chart(const route_list *routes, const wlk_allocator *allocator, size_t *bytes);

#endif
