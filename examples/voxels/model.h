// A body as one of Welkin's volumes, and the meshes of its chunks.
#ifndef EXAMPLES_VOXELS_MODEL_H
#define EXAMPLES_VOXELS_MODEL_H

#include <welkin/voxels.h>

#include "land.h"
#include "mesh.h"

// It must stay in place, since Welkin's callback points to it.
typedef struct model {
    const body *body;
    float voxel_m;
    wlk_voxels_id id;
    int32_t across[3]; // chunks
    int32_t chunk_count;
    mesh *chunks;
} model;

// Adds the volume, and meshes all of it.
void model_create(model *self, wlk_world *world, const body *shape, float detail);

// Meshes again what the snow has made stale, and returns how many chunks that was.
uint32_t model_follow_snow(model *self, wlk_world *world);

void model_destroy(model *self);

#endif
