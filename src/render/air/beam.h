// The sun's beam through the air, on the CPU.
#ifndef WLK_RENDER_AIR_BEAM_H
#define WLK_RENDER_AIR_BEAM_H

#include "render/blocks.h"

// Lux normal to the beam at a height above sea level, through clear air and with the planet's shadow: air_sunlight()
// of air.glsl.
vec3 wlk_air_sunlight(const struct world_block *world, float height_m);

// The share of it that passes the fog layer: air_fog_sunlight().
float wlk_air_fog_sunlight(const struct world_block *world, float height_m);

#endif
