// A scene's props, laid out on the ground and ready for any device.
#ifndef APP_PROPS_LAYOUT_H
#define APP_PROPS_LAYOUT_H

#include "props/geometry.h"
#include "props/movers.h"
#include "props/textures.h"
#include "props/uniforms.h"
#include <welkin/render.h>

typedef struct layout {
    wlk_point origin; // among the props, so that floats hold their positions
    // In this order: what is solid, plants, caps of snow, the plants' shades, and the transparent boxes.
    geometry shapes;
    uint32_t solids_end, plants_end, caps_end, shades_end;
    float lowest[3], highest[3]; // the corners of a box about the opaque ones
    float wooded[2][3];          // and of one about the plants, which are in that box only near the rest
    textures base_colors;
    lamp lamps[MOST_LAMPS];
    uint32_t lamp_count;
    wlk_lamp glows[MOST_LAMPS]; // the same, as Welkin takes them
    mover movers[MOST_MOVERS];
    uint32_t mover_count;
    float still_box[2][3]; // those two corners, without the movers
} layout;

// `self` starts as zeros. Release it after a failure too. The world gains a blocker for each mesh and box.
wlk_status layout_build(layout *self, const wlk_scene *scene, wlk_world *world);

// Puts the movers where they are at a time, riding the waves, and widens the box to hold them.
wlk_status layout_follow_movers(layout *self, const wlk_world *world, double time_s, float matrices[MOST_MOVERS][16]);

void layout_release(layout *self);

#endif
