// Gathers the bricks that are to be baked into few dispatches.
#include "render/volumes/cache.h"

#include <math.h>

static gpu_image *voxel_image(const render_frame *frame) {
    return wlk_gpu_image(frame->scope,
                         &(gpu_image_desc){"body_voxels", GPU_RG8, BODY_SIDE, BODY_SIDE, .depth = BODY_LAYERS});
}

void wlk_volumes_flush(volume_cache *cache, const render_frame *frame) {
    if (cache->queued_bricks == 0) {
        return;
    }
    voxel_image(frame);
    wlk_gpu_dispatch(
        frame->scope,
        &(gpu_dispatch){.label = {cache->label, "clouds"},
                        .pipeline = cache->bake,
                        .threads = {BRICK_SIDE, BRICK_SIDE, BRICK_SIDE * cache->queued_bricks},
                        .bindings = {{"body_bake_block", .data = &cache->queue, .bytes = sizeof cache->queue}}});
    cache->queued_bricks = cache->queued_towers = 0;
}

// A dispatch has one image of a game's voxels.
static void queue_source(volume_cache *cache, const render_frame *frame, const cloud_body *body) {
    if (body->voxels || cache->queued_towers == MOST_BAKED_TOWERS) {
        wlk_volumes_flush(cache, frame);
    }
    if (body->voxels) {
        const float *extent_m = body->voxels->extent_m;
        wlk_gpu_upload_image(voxel_image(frame), 0, body->voxels->texels);
        cache->queue.extent_m = (vec3){extent_m[0], extent_m[1], extent_m[2]};
        cache->queue.reach_m = BODY_REACH * fmaxf(extent_m[0], fmaxf(extent_m[1], extent_m[2]));
    } else {
        cache->queue.towers[cache->queued_towers++] = wlk_tower_of(body).shape;
    }
}

void wlk_volumes_queue(volume_cache *cache, const render_frame *frame, uint32_t body, uint32_t part) {
    if (cache->queued_bricks == MOST_BAKED_BRICKS) {
        wlk_volumes_flush(cache, frame);
    }
    if (cache->queued_bricks == 0 || cache->queue.bricks[cache->queued_bricks - 1].body != body) {
        queue_source(cache, frame, &cache->bodies[body]);
    }
    const bool from_voxels = cache->bodies[body].voxels != NULL;
    cache->queue.bricks[cache->queued_bricks++] =
        (baked_brick){body, from_voxels ? 0 : cache->queued_towers - 1, part, from_voxels};
}
