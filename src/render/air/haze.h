// Shares the visibility out between the boundary layer's haze and a layer of fog, precipitation or dust.
#ifndef WLK_RENDER_AIR_HAZE_H
#define WLK_RENDER_AIR_HAZE_H

#include "render/air/air_blocks.h"
#include "render/blocks.h"

// Its values move in small steps, so that slowly changing weather seldom calls for new tables.
struct haze_block wlk_air_haze(const struct world_block *world);

struct fog_block wlk_air_fog(const struct world_block *world);

#endif
