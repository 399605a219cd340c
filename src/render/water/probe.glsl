// The sky, where no picture has it.
#ifndef WLK_RENDER_WATER_PROBE_GLSL
#define WLK_RENDER_WATER_PROBE_GLSL

#include "render/probe/probe_blocks.h"
#include "render/view.glsl"

uniform samplerCube sky_probe;

vec3 sky_along(vec3 direction, float roughness) {
    return view.pre_exposure / world.exposure * textureLod(sky_probe, direction, roughness * (PROBE_LEVELS - 1)).rgb;
}

#endif
