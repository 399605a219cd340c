#include "props/sheet.h"

#include <math.h>

static vertex vertex_of(const sheet *part, const paint *coat, double u, double v) {
    const double NEAR = 1e-3;
    double at[3];
    double ends[4][3];
    part->point(u, v, at);
    u = fmin(fmax(u, 2 * NEAR), 1 - 2 * NEAR);
    const double inner_v = fmin(fmax(v, 2 * NEAR), 1 - 2 * NEAR);
    for (int i = 0; i < 4; i++) {
        const double step = i % 2 ? NEAR : -NEAR;
        part->point(i < 2 ? u + step : u, i < 2 ? inner_v : inner_v + step, ends[i]);
    }
    vertex made = {.texel = {(float)(u * part->tiles[0] + 0.25), (float)(v * part->tiles[1]),
                             part->tiles[1] > 0 ? TILED : NO_TEXTURE},
                   .color[3] = 1,
                   .finish = {(float)coat->roughness, 0, 0.2f, 1}};
    double normal[3];
    for (int axis = 0; axis < 3; axis++) {
        const int next = (axis + 1) % 3;
        const int last = (axis + 2) % 3;
        normal[axis] = (ends[1][next] - ends[0][next]) * (ends[3][last] - ends[2][last]) -
                       (ends[1][last] - ends[0][last]) * (ends[3][next] - ends[2][next]);
    }
    const double length = fmax(hypot(hypot(normal[0], normal[1]), normal[2]), 1e-30);
    for (int axis = 0; axis < 3; axis++) {
        made.position[axis] = (float)at[axis];
        made.normal[axis] = (float)(normal[axis] / length);
        made.color[axis] = (float)coat->color[axis];
    }
    return made;
}

wlk_status sheet_add(geometry *shapes, const sheet *part, const paint *own) {
    const int count = 6 * part->columns * part->rows;
    vertex *added = NULL;
    const wlk_status status = geometry_extend(shapes, 2 * (size_t)count, &added);
    for (int i = 0; i < count && status == WLK_OK; i++) {
        const int column = i / 6 % part->columns + QUAD_CORNERS[i % 6][0];
        const int row = i / 6 / part->columns + QUAD_CORNERS[i % 6][1];
        added[i] = vertex_of(part, part->paint ? part->paint : own, (double)column / part->columns,
                             part->from_v + (part->to_v - part->from_v) * row / part->rows);
        added[count + i] = added[i];
        added[count + i].position[0] *= -1;
        added[count + i].normal[0] *= -1;
    }
    return status;
}
