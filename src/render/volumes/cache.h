// What the files of the bodies' cache share.
#ifndef WLK_RENDER_VOLUMES_CACHE_H
#define WLK_RENDER_VOLUMES_CACHE_H

#include "base/maths.h"
#include "render/volumes/volumes.h"

#define OVERDUE 4.0f // so much staler than is due, a volume does not wait for its turn

static inline body_slot *slot_of_body(volume_cache *cache, uint32_t body) {
    return &cache->slots[cache->block.list[body].brick];
}

// The count of fine volumes, if none has this id.
static inline uint32_t fine_slot_of(const volume_cache *cache, uint64_t id) {
    uint32_t slot = 0;
    while (slot < cache->fine_count && cache->fine[slot].id != id) {
        slot++;
    }
    return slot;
}

// From the focus.
static inline float body_distance_m(const drawn_body *body, const render_frame *frame) {
    const float above_m = wlk_maxf((float)frame->focus.y - body->position_m.y - body->lattice.most_m.y, 0);
    return sqrtf(body->position_m.x * body->position_m.x + body->position_m.z * body->position_m.z + above_m * above_m);
}

// Refreshes what cannot wait. `changes_m` are how far each body's shape has moved since the last frame.
void wlk_volumes_refresh_overdue(volume_cache *cache, const render_frame *frame, const float *changes_m);

// Bricks are gathered, and baked by the flush.
void wlk_volumes_queue(volume_cache *cache, const render_frame *frame, uint32_t body, uint32_t part);
void wlk_volumes_flush(volume_cache *cache, const render_frame *frame);

#endif
