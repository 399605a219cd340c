#include "scene.h"

#include <math.h>
#include <string.h>

typedef struct box {
    float corner[3], size[3], albedo[3];
} box;

static const box BOXES[SCENE_BOXES] = {
    {{-15, 0, -3}, {6, 17, 6}, {0.45f, 0.06f, 0.04f}},    // a red tower
    {{-15.5f, 17, -3.5f}, {7, 1, 7}, {0.5f, 0.5f, 0.5f}}, // its roof
    {{-9, 0, -2}, {17, 4, 4}, {0.5f, 0.48f, 0.42f}},      // a wall
    {{8, 0, -4}, {9, 7, 9}, {0.55f, 0.4f, 0.1f}},         // a yellow hall
    {{1, 0, 10}, {2, 2, 2}, {0.05f, 0.12f, 0.4f}},        // a blue crate
};

static const scene_face LAWN = {.corner = {-4000, 0, -4000},
                                .edge_u = {0, 0, 8000},
                                .edge_v = {8000, 0, 0},
                                .normal = {0, 1, 0},
                                .albedo = {0.07f, 0.1f, 0.035f}};

static scene_face face_of(const box *solid, int axis, int side) {
    const int u = (axis + 1) % 3;
    const int v = (axis + 2) % 3;
    scene_face face = {0};
    memcpy(face.corner, solid->corner, sizeof solid->corner);
    memcpy(face.albedo, solid->albedo, sizeof solid->albedo);
    face.corner[axis] += (float)side * solid->size[axis];
    face.edge_u[u] = solid->size[u];
    face.edge_v[v] = solid->size[v];
    face.normal[axis] = side ? 1.0f : -1.0f;
    return face;
}

void scene_build(scene_face faces[SCENE_FACES]) {
    for (int i = 0; i < SCENE_BOX_FACES; i++) {
        faces[i] = face_of(&BOXES[i / 6], i % 3, i % 6 / 3);
    }
    faces[SCENE_BOX_FACES] = LAWN;
}

void scene_look(double seconds, float eye[3], float view[16]) {
    const float distance_m = 36;
    const float height_m = 3;
    const float pitch = 0.2f;                  // radians above the horizon
    const double turn = -0.3 + 0.05 * seconds; // radians east of due south of the boxes
    const float right[3] = {(float)cos(turn), 0, (float)-sin(turn)};
    const float up[3] = {-right[2] * sinf(pitch), cosf(pitch), right[0] * sinf(pitch)};
    const float back[3] = {-right[2] * cosf(pitch), -sinf(pitch), right[0] * cosf(pitch)};
    const float *const rows[3] = {right, up, back};
    eye[0] = -right[2] * distance_m;
    eye[1] = height_m;
    eye[2] = right[0] * distance_m;
    memset(view, 0, 16 * sizeof *view);
    for (int row = 0; row < 3; row++) {
        for (int column = 0; column < 3; column++) {
            view[4 * column + row] = rows[row][column];
            view[12 + row] -= rows[row][column] * eye[column];
        }
    }
    view[15] = 1;
}

void scene_clip_from_world(const float projection[16], const float view[16], float shift_x, float shift_y,
                           float clip_from_world[16]) {
    for (int column = 0; column < 16; column += 4) {
        float *clip = &clip_from_world[column];
        for (int row = 0; row < 4; row++) {
            clip[row] = 0;
            for (int i = 0; i < 4; i++) {
                clip[row] += projection[4 * i + row] * view[column + i];
            }
        }
        clip[0] += shift_x * clip[3];
        clip[1] += shift_y * clip[3];
    }
}
