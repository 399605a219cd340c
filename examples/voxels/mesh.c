#include "mesh.h"

#include <stdlib.h>
#include <string.h>

#include "run.h"

static void *with_room(void *items, uint32_t *room, uint32_t count, size_t item_bytes) {
    if (count <= *room) {
        return items;
    }
    *room = 2 * count;
    void *grown = realloc(items, *room * item_bytes);
    require(grown, "there is no memory for a mesh");
    return grown;
}

uint32_t mesh_add_vertex(mesh *self, vertex added) {
    self->vertices = with_room(self->vertices, &self->vertex_room, self->vertex_count + 1, sizeof added);
    self->vertices[self->vertex_count] = added;
    return self->vertex_count++;
}

void mesh_add_quad(mesh *self, uint32_t a, uint32_t b, uint32_t c, uint32_t d) {
    const uint32_t corners[6] = {a, b, c, a, c, d};
    self->indices = with_room(self->indices, &self->index_room, self->index_count + 6, sizeof a);
    memcpy(self->indices + self->index_count, corners, sizeof corners);
    self->index_count += 6;
}

void mesh_append(mesh *self, const mesh *other) {
    self->indices =
        with_room(self->indices, &self->index_room, self->index_count + other->index_count, sizeof(uint32_t));
    for (uint32_t i = 0; i < other->index_count; i++) {
        self->indices[self->index_count++] = self->vertex_count + other->indices[i];
    }
    for (uint32_t i = 0; i < other->vertex_count; i++) {
        mesh_add_vertex(self, other->vertices[i]);
    }
}

void mesh_release(mesh *self) {
    free(self->vertices);
    free(self->indices);
    *self = (mesh){0};
}
