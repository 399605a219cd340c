// Triangles in the host's memory.
#ifndef EXAMPLES_VOXELS_MESH_H
#define EXAMPLES_VOXELS_MESH_H

#include "noise.h"

enum {
    MADE_OF_ROCK,
    MADE_OF_STONES,
    MADE_OF_FAR_LAND,
    MADE_OF_BARK,
    MADE_OF_STRAW,
};

typedef struct vertex {
    xyz position, normal;
    float snow; // 1 on the slab
    float open; // the share of the sky's light that reaches it
    float tint; // from 0 to 1, and negative in a joint
    float made_of;
} vertex;

typedef struct mesh {
    vertex *vertices;
    uint32_t *indices;
    uint32_t vertex_count, vertex_room, index_count, index_room;
} mesh;

// Returns its index.
uint32_t mesh_add_vertex(mesh *self, vertex added);

// The corners go round it anticlockwise, as seen from outside.
void mesh_add_quad(mesh *self, uint32_t a, uint32_t b, uint32_t c, uint32_t d);

void mesh_append(mesh *self, const mesh *other);

void mesh_release(mesh *self);

#endif
