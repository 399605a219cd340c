// A host's own grass, whose vertex shader includes welkin/wind.glsl.
#ifndef EXAMPLES_GRASS_MEADOW_H
#define EXAMPLES_GRASS_MEADOW_H

#include <welkin/shading.h>

typedef struct meadow {
    unsigned program, wind_buffer;
} meadow;

// The shader's other uniforms.
typedef struct meadow_look {
    float clip_from_world[16];
    float light[3], withered; // the colour of a white blade; 0 in spring and 1 in winter
    float center[2], wetness, snow_depth_m;
} meadow_look;

meadow meadow_create(void);
void meadow_draw(const meadow *grass, const wlk_wind_inputs *wind, const meadow_look *look);

#endif
