#include "model.h"

#include <stdlib.h>

#include "lighting.h"
#include "nets.h"

enum {
    BATCH_CHUNKS = 256 // a game would take one smaller batch in each frame
};

static float distance_in_voxels(void *user, float x, float y, float z) {
    const model *self = user;
    float tint = 0;
    return self->body->distance(self->body, along((xyz){0, 0, 0}, (xyz){x, y, z}, self->voxel_m), &tint) /
           self->voxel_m;
}

// Takes it from the chunk's voxels to the world, and finds its stone and how deep in a crevice it lies.
static void finish_vertex(const model *self, xyz chunk_corner, vertex *each) {
    const body *shape = self->body;
    const xyz own = along((xyz){0, 0, 0}, along(chunk_corner, each->position, 1), self->voxel_m);
    const float reach_m = 2 * self->voxel_m;
    const float room = shape->distance(shape, along(own, each->normal, reach_m), &each->tint) / reach_m;
    (void)shape->distance(shape, own, &each->tint);
    each->position = along(shape->corner, body_turned(shape, own), 1);
    each->normal = body_turned(shape, each->normal);
    each->open = land_openness(each->position, each->normal) * (0.3f + 0.7f * ease(0.1f, 0.9f, room + each->snow));
    each->made_of = shape == SCENE_BODIES ? MADE_OF_ROCK : MADE_OF_STONES;
}

static void mesh_chunk(model *self, const wlk_world *world, const int32_t first[3]) {
    static wlk_voxel_sample samples[NET_CORNERS * NET_CORNERS * NET_CORNERS];
    wlk_voxel_box read;
    for (int i = 0; i < 3; i++) {
        read.first[i] = first[i] - NET_BEFORE;
        read.end[i] = read.first[i] + NET_CORNERS - 1;
    }
    check(wlk_voxels_sample(world, self->id, &read, samples, sizeof samples / sizeof *samples));
    mesh *net = &self->chunks[(first[0] + self->across[0] * (first[1] + self->across[1] * first[2])) / CHUNK];
    nets_build(samples, net);
    for (uint32_t i = 0; i < net->vertex_count; i++) {
        finish_vertex(self, (xyz){(float)first[0], (float)first[1], (float)first[2]}, &net->vertices[i]);
    }
}

void model_create(model *self, wlk_world *world, const body *shape, float detail) {
    const float sizes[3] = {shape->size.x, shape->size.y, shape->size.z};
    const float chunks = greater(roundf(detail * sizes[0] / shape->voxel_m / CHUNK), 1);
    *self = (model){shape, sizes[0] / (CHUNK * chunks), .chunk_count = 1};
    wlk_voxels volume = {
        sizeof volume,
        .chunk_voxels = CHUNK,
        .is_ground = shape == SCENE_BODIES,
        .place = {{(double)shape->corner.x, FLOOR_M + (double)shape->corner.y, (double)shape->corner.z},
                  shape->heading_deg,
                  self->voxel_m},
        .field = {.distance = distance_in_voxels, .user = self},
    };
    for (int i = 0; i < 3; i++) {
        self->across[i] = (int32_t)ceilf(sizes[i] / self->voxel_m / CHUNK - 0.01f);
        self->chunk_count *= self->across[i];
        volume.voxels[i] = CHUNK * (uint32_t)self->across[i];
    }
    check(wlk_voxels_add(world, &volume, &self->id));

    self->chunks = calloc((size_t)self->chunk_count, sizeof *self->chunks);
    require(self->chunks, "there is no memory for the chunks");
    for (int32_t i = 0; i < self->chunk_count; i++) {
        const int32_t first[3] = {i % self->across[0] * CHUNK, i / self->across[0] % self->across[1] * CHUNK,
                                  i / (self->across[0] * self->across[1]) * CHUNK};
        const float half = 0.5f * CHUNK;
        const float distance =
            distance_in_voxels(self, (float)first[0] + half, (float)first[1] + half, (float)first[2] + half);
        if (fabsf(distance) < 1.5f * CHUNK) { // no snow lies yet, so the rest are empty
            mesh_chunk(self, world, first);
        }
    }
}

uint32_t model_follow_snow(model *self, wlk_world *world) {
    uint32_t total = 0;
    for (uint32_t count = 1; count > 0; total += count) {
        wlk_voxel_box stale[BATCH_CHUNKS];
        check(wlk_voxels_take_stale(world, self->id, stale, BATCH_CHUNKS, &count));
        for (uint32_t i = 0; i < count; i++) {
            mesh_chunk(self, world, stale[i].first);
        }
    }
    return total;
}

void model_destroy(model *self) {
    for (int32_t i = 0; i < self->chunk_count; i++) {
        mesh_release(&self->chunks[i]);
    }
    free(self->chunks);
}
