#include "ground/rocks/hull.h"

#include <math.h>

static const float LEAST_GAP = 2e-3f; // well above rounding, so that no face is a sliver
static const float COPLANAR = 1e-6f;

static uint16_t farthest_along(const rock_shape *shape, vec3 direction) {
    int best = 0;
    float most = vec3_dot(shape->samples[0], direction);
    for (int i = 1; i < ROCK_SAMPLES; i++) {
        const float along = vec3_dot(shape->samples[i], direction);
        if (along > most) {
            most = along;
            best = i;
        }
    }
    return (uint16_t)best;
}

static void add_face(rock_hull *hull, const rock_shape *shape, uint16_t a, uint16_t b, uint16_t c) {
    const vec3 *at = shape->samples;
    const vec3 area = vec3_cross(vec3_less(at[b], at[a]), vec3_less(at[c], at[a]));
    const vec3 normal = vec3_times(area, 1 / sqrtf(vec3_dot(area, area) + 1e-20f));
    const uint16_t farthest = farthest_along(shape, normal);
    const float distance = vec3_dot(normal, at[a]);
    if (hull->face_count < MOST_HULL_FACES) {
        hull->faces[hull->face_count++] =
            (hull_face){{a, b, c}, farthest, normal, distance, vec3_dot(normal, at[farthest]) - distance};
    }
}

// The two sides of one triangle.
static void start(rock_hull *hull, const rock_shape *shape) {
    static const vec3 BEARINGS[3] = {{1, 0, 0}, {-0.5f, 0, 0.866f}, {-0.5f, 0, -0.866f}};
    for (int i = 0; i < 3; i++) {
        hull->corners[hull->corner_count++] = farthest_along(shape, BEARINGS[i]);
    }
    add_face(hull, shape, hull->corners[0], hull->corners[1], hull->corners[2]);
    add_face(hull, shape, hull->corners[0], hull->corners[2], hull->corners[1]);
}

static bool has_edge(const hull_face *faces, uint32_t count, uint16_t from, uint16_t to) {
    for (uint32_t i = 0; i < 3 * count; i++) {
        if (faces[i / 3].corners[i % 3] == from && faces[i / 3].corners[(i + 1) % 3] == to) {
            return true;
        }
    }
    return false;
}

// The faces that see the corner give way to a fan from their rim.
static void add_corner(rock_hull *hull, const rock_shape *shape, uint16_t corner) {
    hull_face seeing[MOST_HULL_FACES];
    uint32_t count = 0;
    for (uint32_t i = hull->face_count; i-- > 0;) {
        if (vec3_dot(hull->faces[i].normal, shape->samples[corner]) > hull->faces[i].distance + COPLANAR) {
            seeing[count++] = hull->faces[i];
            hull->faces[i] = hull->faces[--hull->face_count];
        }
    }
    for (uint32_t face = 0; face < count; face++) {
        for (int edge = 0; edge < 3; edge++) {
            const uint16_t one = seeing[face].corners[edge];
            const uint16_t next = seeing[face].corners[(edge + 1) % 3];
            if (!has_edge(seeing, count, next, one)) {
                add_face(hull, shape, one, next, corner);
            }
        }
    }
    hull->corners[hull->corner_count++] = corner;
}

void wlk_hull_grow(rock_hull *hull, const rock_shape *shape, uint32_t corners) {
    if (hull->corner_count == 0) {
        start(hull, shape);
    }
    while (hull->corner_count < corners && hull->corner_count < MOST_HULL_CORNERS) {
        const hull_face *worst = hull->faces;
        for (uint32_t i = 1; i < hull->face_count; i++) {
            worst = hull->faces[i].gap > worst->gap ? &hull->faces[i] : worst;
        }
        if (worst->gap < LEAST_GAP) {
            return;
        }
        add_corner(hull, shape, worst->farthest);
    }
}
