// Chooses the rocks that a view draws or is shaded by, and the mesh of each.
#ifndef WLK_RENDER_ROCKS_CHOICE_H
#define WLK_RENDER_ROCKS_CHOICE_H

#include "render/rocks/cache.h"
#include "render/rocks/meshes.h"

enum {
    MOST_CHOSEN = 16384,
    UNSEEN_LEVEL = ROCK_LEVELS, // of a rock that only its shadow may bring into view
};

// Whence a view's distances are measured.
typedef struct rock_viewpoint {
    vec3 at;        // from the eye
    vec2 ahead;     // on the map: of unit length for a level perspective view, and zero for an orthographic one
    vec3 weights;   // of the squares along each axis
    float least_m;  // an orthographic view's distance in its middle
    float radius_m; // on the map, of what it can show
    float above_m;  // the ground
} rock_viewpoint;

typedef struct rock_choice {
    uint32_t count;
    uint32_t counts[ROCK_LEVELS + 1];
    uint8_t levels[MOST_CHOSEN];
    struct chosen_rock found[MOST_CHOSEN];
    struct chosen_rock sorted[MOST_CHOSEN]; // by level
} rock_choice;

rock_viewpoint wlk_rock_viewpoint(const render_view *view);

void wlk_choose_rocks(rock_cache *cache, const render_view *view, const rock_viewpoint *from, rock_choice *choice);

#endif
