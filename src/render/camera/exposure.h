// The light meter. It reads the light that falls on the scene, so a picture's exposure does not depend on its content.
#ifndef WLK_RENDER_CAMERA_EXPOSURE_H
#define WLK_RENDER_CAMERA_EXPOSURE_H

#include "render/blocks.h"

// The factor from cd/m2 to the tone map's input, at a height above sea level. Reads all of `world` but its exposure.
float wlk_camera_exposure(const struct world_block *world, float height_m);

// The share of all the light on level ground that the fog layer lets down to that height.
float wlk_camera_fog_transmission(const struct world_block *world, float height_m);

#endif
