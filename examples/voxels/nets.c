#include "nets.h"

static const int STEPS[3] = {1, NET_CORNERS, NET_CORNERS *NET_CORNERS};

static bool is_inside(const wlk_voxel_sample *sample) {
    return sample->distance <= 0;
}

static xyz gradient_at(const wlk_voxel_sample *at) {
    return (xyz){at[STEPS[0]].distance - at[-STEPS[0]].distance, at[STEPS[1]].distance - at[-STEPS[1]].distance,
                 at[STEPS[2]].distance - at[-STEPS[2]].distance};
}

// The mean of where the surface crosses the voxel's edges. False if it crosses none.
static bool find_vertex(const wlk_voxel_sample *first, xyz place, vertex *found) {
    float crossings = 0;
    *found = (vertex){.snow = 0};
    for (int edge = 0; edge < 12; edge++) {
        const int axis = edge / 4;
        float at[3] = {0, 0, 0};
        at[(axis + 1) % 3] = (float)(edge & 1);
        at[(axis + 2) % 3] = (float)(edge >> 1 & 1);
        const wlk_voxel_sample *from =
            &first[(edge & 1) * STEPS[(axis + 1) % 3] + (edge >> 1 & 1) * STEPS[(axis + 2) % 3]];
        const wlk_voxel_sample *to = from + STEPS[axis];
        if (is_inside(from) != is_inside(to)) {
            const float share = at[axis] = from->distance / (from->distance - to->distance);
            found->position = along(found->position, (xyz){at[0], at[1], at[2]}, 1);
            found->normal = along(along(found->normal, gradient_at(from), 1 - share), gradient_at(to), share);
            found->snow += from->snow + share * (to->snow - from->snow);
            crossings++;
        }
    }
    if (crossings > 0) {
        *found = (vertex){along(place, found->position, 1 / crossings), unit(found->normal),
                          .snow = found->snow / crossings};
    }
    return crossings > 0;
}

// The chunk has the edges that start at its own corners.
static void join(const wlk_voxel_sample *corner, const uint32_t *voxel, mesh *net) {
    for (int axis = 0; axis < 3; axis++) {
        const int u = STEPS[(axis + 1 + !is_inside(corner)) % 3];
        const int v = STEPS[(axis + 2 - !is_inside(corner)) % 3];
        if (is_inside(corner) != is_inside(corner + STEPS[axis])) {
            mesh_add_quad(net, voxel[0], voxel[-u], voxel[-u - v], voxel[-v]);
        }
    }
}

void nets_build(const wlk_voxel_sample *samples, mesh *net) {
    static uint32_t indices[NET_CORNERS * NET_CORNERS * NET_CORNERS];
    net->vertex_count = net->index_count = 0;
    for (int z = -1; z < CHUNK; z++) {
        for (int y = -1; y < CHUNK; y++) {
            for (int x = -1; x < CHUNK; x++) {
                const int at = (x + NET_BEFORE) + (y + NET_BEFORE) * STEPS[1] + (z + NET_BEFORE) * STEPS[2];
                vertex found;
                if (find_vertex(&samples[at], (xyz){(float)x, (float)y, (float)z}, &found)) {
                    indices[at] = mesh_add_vertex(net, found);
                    if (x >= 0 && y >= 0 && z >= 0) {
                        join(&samples[at], &indices[at], net);
                    }
                }
            }
        }
    }
}
