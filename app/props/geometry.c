#include "props/geometry.h"

#include "picture/angle.h"
#include <math.h>
#include <string.h>

#define MOST_TRIANGLES 2000000U

wlk_status geometry_extend(geometry *self, size_t count, vertex **added) {
    const size_t needed = self->count + count;
    if (needed > 3 * MOST_TRIANGLES) {
        wlk_fail(WLK_TOO_LARGE, "the scene has more than %u triangles: place fewer or simpler meshes", MOST_TRIANGLES);
        return WLK_TOO_LARGE;
    }
    if (needed > self->capacity || !self->vertices) {
        const size_t capacity = needed + needed / 2;
        vertex *larger = wlk_allocate(NULL, capacity, sizeof *larger);
        if (!larger) {
            return WLK_OUT_OF_MEMORY;
        }
        if (self->vertices) {
            memcpy(larger, self->vertices, self->count * sizeof *larger);
        }
        wlk_release(NULL, self->vertices);
        self->vertices = larger;
        self->capacity = (uint32_t)capacity;
    }
    *added = self->vertices + self->count;
    self->count = (uint32_t)needed;
    return WLK_OK;
}

// Clockwise from above: north, which is -z, goes toward east.
static void turn(float v[3], float cosine, float sine) {
    const float x = v[0];
    v[0] = cosine * x - sine * v[2];
    v[2] = sine * x + cosine * v[2];
}

wlk_status geometry_place(geometry *self, const geometry *part, const placement *where) {
    const float cosine = (float)cos(where->heading_deg * DEGREE);
    const float sine = (float)sin(where->heading_deg * DEGREE);
    vertex *added = NULL;
    const wlk_status status = geometry_extend(self, part->count, &added);
    for (uint32_t i = 0; i < part->count && status == WLK_OK; i++) {
        added[i] = part->vertices[i];
        turn(added[i].position, cosine, sine);
        turn(added[i].normal, cosine, sine);
        for (int axis = 0; axis < 3; axis++) {
            added[i].position[axis] = (float)(where->offset[axis] + where->scale * (double)added[i].position[axis]);
        }
    }
    return status;
}

wlk_status geometry_add_box(geometry *self, const wlk_placed_box *box, const double center[3]) {
    static const double CORNERS[6][2] = {{-1, -1}, {1, -1}, {1, 1}, {-1, -1}, {1, 1}, {-1, 1}};
    const vertex material = {
        .texel = {0, 0, NO_TEXTURE},
        .color = {(float)box->color[0], (float)box->color[1], (float)box->color[2], (float)box->opacity},
        .finish = {(float)box->roughness, (float)box->metallic},
    };
    vertex vertices[BOX_VERTICES];
    for (int i = 0; i < BOX_VERTICES; i++) {
        const int face = i / 6;
        const double along[3] = {face % 2 ? 1 : -1, CORNERS[i % 6][0], CORNERS[i % 6][1]}; // the face's axis first
        vertices[i] = material;
        vertices[i].normal[face / 2] = (float)along[0];
        for (int j = 0; j < 3; j++) {
            const int axis = (face / 2 + j) % 3;
            vertices[i].position[axis] = (float)(along[j] * box->half_extents[axis]);
        }
    }
    const placement where = {{center[0], center[1], center[2]}, box->heading_deg, 1};
    return geometry_place(self, &(geometry){vertices, BOX_VERTICES, BOX_VERTICES}, &where);
}

void geometry_release(geometry *self) {
    wlk_release(NULL, self->vertices);
    *self = (geometry){0};
}
