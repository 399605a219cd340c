// The colours of the plants through the year.
#ifndef WLK_RENDER_GROWTH_SEASONS_H
#define WLK_RENDER_GROWTH_SEASONS_H

#include "render/growth/layout.h"

#include <welkin/world.h>

// For the world's date, place and settings.
WLK_API struct growth_block wlk_growth_of(const wlk_world *world);

#endif
