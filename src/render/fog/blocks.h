// The fog's uniform blocks, in C and GLSL.
#ifndef WLK_RENDER_FOG_BLOCKS_H
#define WLK_RENDER_FOG_BLOCKS_H

#include "render/block.h"
#include "weather/fog/shaft_types.h"

#define FOG_SLICES 32
#define FOG_SURFACE_DEPTH 0.05f // the optical depth of its edge, from which fog starts to have a surface
#define RAIN_SLICES 32
#define CURTAIN_HEIGHT_M 45000.0f // over which the noise of a shaft repeats
#define FOG_MOST_LAMPS 64
#define LAMP_GLOW_FADE 0.6f // the share of the optical depth by which a lamp's glow fades; round

// The members of fog_wisps, for points relative to a view's eye.
BLOCK(fog_noise) {
    vec4 large, middle, small;
}
AS(fog_noise);

// Local precipitation, for points relative to a view's eye.
BLOCK(showers) {
    vec4 grid_place; // see wlk_grid_place()
    vec4 clearing_place;
    steady_rain steady;
    vec2 fallen; // how far rain and snow have, in CURTAIN_HEIGHT_M
    float grid_next;
    float steady_frozen;
    uint count;
    float texel_angle; // across a texel of the volume
    float unused_1, unused_2;
    rain_shaft shafts[MOST_SHAFTS];
}
AS(showers);

// The lamps that glow in one view.
BLOCK(fog_lamps) {
    vec4 places[FOG_MOST_LAMPS]; // from the eye; w is the bulb's radius
    vec4 lights[FOG_MOST_LAMPS]; // candela times the pre-exposure; w is the cosine at which a spot starts to fade
    vec4 axes[FOG_MOST_LAMPS];   // w is the cosine at which it ends: below -1 for a lamp that shines all round
    vec4 media[FOG_MOST_LAMPS];  // per metre at the lamp: what scatters, and all that dims; z is the glow's reach
    uint count;
    float unused, unused_too, unused_also;
}
AS(fog_lamps);

#endif
