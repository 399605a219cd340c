// Smooths a field that lies on a grid.
#ifndef WLK_RENDER_GROUND_BLUR_H
#define WLK_RENDER_GROUND_BLUR_H

#include "base/kernel.h"
#include "ground/grid.h"

// Two passes of a box. `to` may be `from`. Returns the radius that was used, which is a whole number of cells.
float wlk_blur(wlk_executor *executor, const height_grid *grid, const float *from, float *to, float *scratch,
               float radius_m);

#endif
