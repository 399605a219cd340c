// What a view of any kind can see of the land, in the terms that choose its mesh. All is relative to the eye.
#ifndef WLK_RENDER_GROUND_SIGHT_H
#define WLK_RENDER_GROUND_SIGHT_H

#include "render/pass.h"

// The land is drawn in two spans: up to the host's far plane, with depth, and beyond it, without.
enum {
    SPAN_WITHIN,
    SPAN_BEYOND,
    SPANS,
    SPAN_PLANES = 6,
};

typedef struct sight_span {
    bool exists;
    vec4 depth_row;           // gives a point's z in clip space
    vec4 planes[SPAN_PLANES]; // each positive on the inside
} sight_span;

typedef struct land_sight {
    sight_span spans[SPANS];
    vec2 finest;        // on the map, where the mesh should be finest
    vec2 viewer;        // and whence the rays come
    float lift_m;       // above `finest`, of a perspective eye that needs the same detail
    float pixel_angle;  // of that eye
    vec2 focus;         // the mesh is fine there too, as for an eye that stands
    float focus_lift_m; // so high above it
} land_sight;

land_sight wlk_land_sight(const render_view *view);

#endif
