// Triangles as one flat list of vertices, each of which carries its material.
#ifndef APP_PROPS_GEOMETRY_H
#define APP_PROPS_GEOMETRY_H

#include <welkin/scene.h>

#define MOST_TRIANGLES 2000000U // in a scene

#define NO_TEXTURE (-1.0f)
#define TILED (-2.0f) // u and v then count tiles

#define EVERGREEN (-2.0f)
#define FALLEN (-3.0f)

// The two triangles of a square.
extern const int QUAD_CORNERS[6][2];

enum {
    BOX_VERTICES = 36
};

typedef struct vertex {
    float position[3];
    float mover; // which of the uniforms' movers carries it; 0 stands still
    float normal[3];
    float texel[3];  // u, v, and the texture's layer, NO_TEXTURE or TILED
    float color[4];  // and opacity
    float finish[4]; // roughness, metallic, porosity and weathering
    float glow;      // cd/m2 for each unit of its colour
    float wear[3]; // how much, the height above the ground, and 1 where u and v are metres along a grain and across it
    // On a cap of snow: how it moves with each metre of depth, and the greatest depth; u and v are then the place whose
    // snow it has. On a leaf: the way to its stalk, and EVERGREEN, FALLEN, or minus the share that fall before it.
    float change[4];
} vertex;

typedef struct geometry {
    vertex *vertices;
    uint32_t count, capacity;
} geometry;

typedef struct placement {
    double offset[3];
    double heading_deg;
    double scale;
} placement;

// Adds `count` zeroed vertices, and points `added` at the first.
wlk_status geometry_extend(geometry *self, size_t count, vertex **added);

// Adds a copy of `part`: scaled, then turned, then moved.
wlk_status geometry_place(geometry *self, const geometry *part, const placement *where);

wlk_status geometry_add_box(geometry *self, const wlk_placed_box *box, const double center[3]);

// The cylinder or the cone that stands in a box.
wlk_status geometry_add_round(geometry *self, const wlk_placed_box *box, const double center[3]);

// Moves all of `part` to the end, and releases it. Nothing is moved if `status` tells of a failure.
wlk_status geometry_absorb(geometry *self, geometry *part, wlk_status status);

void geometry_release(geometry *self);

#endif
