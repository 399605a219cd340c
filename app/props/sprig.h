// The parts that plants are made of: tubes of bark, and leaves.
#ifndef APP_PROPS_SPRIG_H
#define APP_PROPS_SPRIG_H

#include "props/geometry.h"
#include "props/vector.h"

// A plant as it grows, in metres from the middle of its foot. After a failure nothing more is added.
typedef struct sprout {
    geometry shape;
    geometry shade; // a few large leaves, which stand for all of them in the sky's maps
    vector reach;   // half its width, its height, and half its depth
    vector color;
    float coarseness; // from 1: how much larger, and fewer, its smallest parts are
    uint32_t dice, leaf_count;
    wlk_status status;
} sprout;

typedef struct joint {
    vector at;
    float radius_m;
} joint;

typedef struct leaf {
    vector stalk, to_tip, to_side;
    vector color;
    float fate; // as the last of a vertex's `change`
} leaf;

// With one side it is a sliver.
void sprig_tube(sprout *plant, joint from, joint to, int sides);

// A triangle that is widest at its stalk.
void sprig_leaf(sprout *plant, const leaf *blade);

// A triangle with the normals that are given. It is part of the shade as it is.
void sprig_patch(sprout *plant, const vector corners[3], const vector normals[3], vector color);

// A unit vector at right angles to another, so many radians round it.
vector sprig_aside(vector way, float angle);

#endif
