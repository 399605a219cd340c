// A world from the inside, for welkin-render: its allocator and executor, and its state and settings with their types.
#ifndef WLK_WORLD_WORLD_H
#define WLK_WORLD_WORLD_H

#include "astro/clock.h"
#include "astro/place.h"
#include "base/system.h"
#include "weather/regional.h"
#include "world/picture.h"

#endif
