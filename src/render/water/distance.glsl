// For the passes that find a view's distances: the water's takes the place of its bed's.
#ifndef WLK_RENDER_WATER_DISTANCE_GLSL
#define WLK_RENDER_WATER_DISTANCE_GLSL

#include "render/blocks.h"

uniform sampler2D water_distance; // SKY_DISTANCE_M on land; one texel of zero, in a view that has no water

float before_water_m(ivec2 pixel, float distance_m) {
    float water_m = texelFetch(water_distance, min(pixel, textureSize(water_distance, 0) - 1), 0).x;
    return water_m != 0.0 ? min(water_m, distance_m) : distance_m;
}

bool shows_water(ivec2 pixel) {
    return before_water_m(pixel, SKY_DISTANCE_M) < SKY_DISTANCE_M;
}

#endif
