// A scene's contacts: where each is at a time, for the world and for the picture.
#ifndef APP_PROPS_MOVERS_H
#define APP_PROPS_MOVERS_H

#include <welkin/scene.h>
#include <welkin/waves.h>

typedef struct mover {
    wlk_placed_contact given;
    wlk_contact_id ids[3]; // its body, and a boat's stem and screw; 0 until it has first been moved
} mover;

// The first move adds it to the world.
wlk_status mover_move(mover *self, wlk_world *world, double time_s);

// From its own metres to those from `origin`, column by column. A float rides the waves.
wlk_status mover_matrix(const mover *self, const wlk_world *world, double time_s, wlk_point origin, float matrix[16]);

#endif
