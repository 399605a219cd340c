#include "props/geometry.h"

#include "picture/angle.h"
#include <math.h>
#include <string.h>

#define BEAM_HALF_M 0.3 // a face narrower than twice this has a grain

const int QUAD_CORNERS[6][2] = {{0, 0}, {1, 0}, {1, 1}, {0, 0}, {1, 1}, {0, 1}};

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
        turn(added[i].change, cosine, sine);
        for (int axis = 0; axis < 3; axis++) {
            added[i].position[axis] = (float)(where->offset[axis] + where->scale * (double)added[i].position[axis]);
        }
    }
    return status;
}

// A face of a box: the axis that it is normal to, on which side, and its level axis and its other one.
typedef struct box_face {
    int axis, side, level, other;
} box_face;

static void box_corner(const wlk_placed_box *box, const box_face *face, const double corner[2], double at[3]) {
    at[face->axis] = face->side;
    at[face->level] = corner[0];
    at[face->other] = corner[1];
    at[0] *= box->half_extents[0] * (at[1] > 0 ? box->top[0] : 1);
    at[2] *= box->half_extents[2] * (at[1] > 0 ? box->top[1] : 1);
    at[1] *= box->half_extents[1];
}

// Lifts the north, which is -z.
static void pitch(float v[3], double pitch_deg) {
    const float cosine = (float)cos(pitch_deg * DEGREE);
    const float sine = (float)sin(pitch_deg * DEGREE);
    const float y = v[1];
    v[1] = cosine * y - sine * v[2];
    v[2] = sine * y + cosine * v[2];
}

static void lay_grain(vertex *made, const wlk_placed_box *box, const box_face *face) {
    const bool is_level = box->half_extents[face->level] > box->half_extents[face->other];
    const int across = is_level ? face->other : face->level;
    made->texel[0] = made->position[is_level ? face->level : face->other];
    made->texel[1] = made->position[across] + (float)fmod(box->center[0] + box->center[1] + box->center[2], 1);
    made->wear[2] = box->half_extents[across] < BEAM_HALF_M ? 1 : 0;
}

static vertex box_vertex(const wlk_placed_box *box, const box_face *face, const double corner[2]) {
    const double luminance = 0.2126 * box->color[0] + 0.7152 * box->color[1] + 0.0722 * box->color[2];
    vertex made = {
        .texel = {0, 0, NO_TEXTURE},
        .color = {(float)box->color[0], (float)box->color[1], (float)box->color[2], (float)box->opacity},
        .finish = {(float)box->roughness, (float)box->metallic, (float)box->porosity, (float)box->weathering},
        .glow = luminance > 0 ? (float)(box->luminance_cd_m2 / luminance) : 0,
    };
    double at[3];
    box_corner(box, face, corner, at);
    const double drawn_in = face->axis == 1 ? 0 : box->half_extents[face->axis] * (1 - box->top[face->axis / 2]);
    const double lean = atan2(drawn_in, 2 * box->half_extents[1]);
    made.normal[1] = (float)sin(lean);
    made.normal[face->axis] = (float)(face->side * cos(lean));
    for (int axis = 0; axis < 3; axis++) {
        made.position[axis] = (float)at[axis];
    }
    if (box->tile_m[0] > 0 && box->tile_m[1] > 0) {
        made.texel[0] = (float)(at[face->level] / box->tile_m[0]);
        made.texel[1] = (float)(at[face->other] / cos(lean) / box->tile_m[1]);
        made.texel[2] = TILED;
    } else {
        lay_grain(&made, box, face);
    }
    pitch(made.position, box->pitch_deg);
    pitch(made.normal, box->pitch_deg);
    made.wear[0] = (float)box->wear;
    made.wear[1] = (float)box->center[1] + made.position[1];
    return made;
}

wlk_status geometry_add_box(geometry *self, const wlk_placed_box *box, const double center[3]) {
    static const box_face FACES[6] = {{0, -1, 2, 1}, {0, 1, 2, 1},  {1, -1, 0, 2},
                                      {1, 1, 0, 2},  {2, -1, 0, 1}, {2, 1, 0, 1}};
    vertex vertices[BOX_VERTICES];
    for (int i = 0; i < BOX_VERTICES; i++) {
        const int *corner = QUAD_CORNERS[i % 6];
        vertices[i] = box_vertex(box, &FACES[i / 6], (double[]){2 * corner[0] - 1, 2 * corner[1] - 1});
    }
    const placement where = {{center[0], center[1], center[2]}, box->heading_deg, 1};
    return geometry_place(self, &(geometry){vertices, BOX_VERTICES, BOX_VERTICES}, &where);
}

// It is the corner of a box whose south face touches it there, which gives it its lean, its tiles and its grain.
static vertex round_vertex(const wlk_placed_box *box, double angle, int level) {
    const double *half = box->half_extents;
    const bool is_side = level == 1 || level == 2;
    const double end = level < 2 ? -1 : 1;
    wlk_placed_box upright = *box;
    upright.pitch_deg = 0;
    vertex made = box_vertex(&upright, &(box_face){2, 1, 0, 1}, (double[]){angle - PI, end});
    made.position[0] = (float)(is_side * sin(angle) * half[0] * (end > 0 ? box->top[0] : 1));
    made.position[2] = (float)(is_side * cos(angle) * half[2] * (end > 0 ? box->top[1] : 1));
    made.normal[0] = made.normal[2] * (float)(sin(angle) * half[2] / half[0]);
    made.normal[2] *= (float)cos(angle);
    return made;
}

wlk_status geometry_add_round(geometry *self, const wlk_placed_box *box, const double center[3]) {
    enum {
        SIDES = 16,
        COUNT = 6 * SIDES * 3, // its foot, its side and its top
    };
    vertex vertices[COUNT];
    for (int i = 0; i < COUNT; i++) {
        const int band = i / 6 / SIDES;
        const int *corner = QUAD_CORNERS[i % 6];
        vertex *made = &vertices[i];
        *made = round_vertex(box, 2 * PI * (i / 6 % SIDES + corner[0]) / SIDES, band + corner[1]);
        if (band != 1) {
            memcpy(made->normal, (float[]){0, (float)(band - 1), 0}, sizeof made->normal);
            memcpy(made->texel, (float[]){made->position[0], made->position[2], NO_TEXTURE}, sizeof made->texel);
        }
        pitch(made->position, box->pitch_deg);
        pitch(made->normal, box->pitch_deg);
        made->wear[1] = (float)box->center[1] + made->position[1];
    }
    const placement where = {{center[0], center[1], center[2]}, box->heading_deg, 1};
    return geometry_place(self, &(geometry){vertices, COUNT, COUNT}, &where);
}

wlk_status geometry_absorb(geometry *self, geometry *part, wlk_status status) {
    status = status ? status : geometry_place(self, part, &(placement){.scale = 1});
    geometry_release(part);
    return status;
}

void geometry_release(geometry *self) {
    wlk_release(NULL, self->vertices);
    *self = (geometry){0};
}
