// What lights the air: the beam, the body that does not cast it, a town and an eclipse's rim.
#ifndef WLK_RENDER_AIR_LIGHTS_H
#define WLK_RENDER_AIR_LIGHTS_H

#include "render/pass.h"

// Fills those parts of frame->block from the luminaries, or from the key light.
WLK_API void wlk_air_describe_lights(render_frame *frame);

// Lux in linear Rec. 709, from one of the block's spectra.
vec3 wlk_air_lux(vec4 spectrum);

// The spectrum of so much of the aurora's light.
vec4 wlk_air_aurora_light(float lux);

#endif
