#ifndef WLK_GROUND_ROCKS_ROCKS_H
#define WLK_GROUND_ROCKS_ROCKS_H

#include "base/system.h"

extern const wlk_system wlk_rocks_system;

#endif
