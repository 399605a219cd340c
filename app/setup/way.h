// The smooth line through a track's points, by the distance along it.
#ifndef APP_SETUP_WAY_H
#define APP_SETUP_WAY_H

#include <welkin/scene.h>

enum {
    WAY_PIECES = 16 // of each leg, over which the distance is taken to be even
};

typedef struct way {
    const wlk_placed_track *track; // of at least two points
    double gone_m[WLK_MOST_TRACK_POINTS * WAY_PIECES];
    double length_m;
} way;

typedef struct way_place {
    double x, z;
    double east, south; // ahead, of unit length
} way_place;

void way_measure(way *self, const wlk_placed_track *track);

// It runs straight on beyond its ends.
way_place way_at(const way *self, double gone_m);

#endif
