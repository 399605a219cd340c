#ifndef WLK_GROUND_ROCKS_ROCKS_H
#define WLK_GROUND_ROCKS_ROCKS_H

#include "ground/rocks/scatter.h"

extern const wlk_system wlk_rocks_system;

WLK_API rock_rules wlk_rock_rules(const wlk_world *world);

#endif
