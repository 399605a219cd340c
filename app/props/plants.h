// Trees, spruces, bushes and fallen leaves, each grown to fill a box. Figures are chosen by eye.
#ifndef APP_PROPS_PLANTS_H
#define APP_PROPS_PLANTS_H

#include "props/geometry.h"

// Adds a plant to `shapes`, and to `shades` what stands for it in the sky's maps. Its place is its seed, and the
// farther `center` is from 0, the coarser it is.
wlk_status plants_add(geometry *shapes, geometry *shades, const wlk_placed_box *box, const double center[3]);

#endif
