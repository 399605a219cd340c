// What a click does to the world: pours water, calls lightning, drops a pebble or places a cloud.
#ifndef APP_VIEWER_TOOLS_H
#define APP_VIEWER_TOOLS_H

#include "viewer/pilot.h"
#include <welkin/water.h>
#include <welkin/waves.h>

#define MOST_PEBBLES 16U

typedef struct pebble {
    wlk_contact_id id; // 0 for none
    wlk_point at;      // where it meets the water
    double radius_m, age_s;
} pebble;

// Start it as zeros, with each world.
typedef struct toolbox {
    wlk_water_source_id tap; // 0 while nothing is poured
    wlk_water_source poured;
    double poured_s;
    bool is_paused;
    pebble pebbles[MOST_PEBBLES];
    uint32_t clouds; // placed so far
} toolbox;

// A cloud goes into the scene as well.
wlk_status tools_click(toolbox *self, viewer_tool tool, const ray *aimed, wlk_world *world, wlk_scene *scene);

// Call it before each advance. `held` is where the pointer aims while the button stays down, and else null.
wlk_status tools_advance(toolbox *self, const ray *held, wlk_world *world, double seconds);

// Stops the water until the next advance, lest it run for ever in a save.
void tools_pause(toolbox *self, wlk_world *world);

#endif
