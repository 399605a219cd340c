// The bodies of cloud as the renderer holds them: a cache of their shapes and their light.
#ifndef WLK_RENDER_VOLUMES_VOLUMES_H
#define WLK_RENDER_VOLUMES_VOLUMES_H

#include "render/pass.h"
#include "render/volumes/blocks.h"
#include "weather/volumes/tower.h"

// What a brick of the atlases holds.
typedef struct body_slot {
    uint64_t id; // 0 while it is free
    cloud_body last;
    float stale_m;     // about how far the shape has moved since it was baked
    float stale_light; // 1 when it is due
} body_slot;

typedef struct fine_slot {
    uint64_t id; // 0 while it is free
    float weight;
    uint32_t next_part;
    float owed_parts;
} fine_slot;

enum {
    MOST_FINE_VOLUMES = 4
};

typedef struct volume_cache {
    gpu_pipeline *bake, *light, *march;
    uint32_t count;
    cloud_body bodies[MOST_CLOUD_BODIES]; // nearest first
    body_slot slots[MOST_CLOUD_BODIES];
    fine_slot fine[MOST_FINE_VOLUMES];
    uint32_t sheets, fine_count; // in the atlases
    vec3 sun;                    // in the last frame
    float stir;                  // the most that any body's light has gone stale since then
    double time_s;
    uint32_t turn;
    const char *label; // under which the present refresh is timed
    struct bodies_block block;
    // The bricks that wait for the next dispatch.
    struct body_bake_block queue;
    uint32_t queued_towers, queued_bricks;
} volume_cache;

void wlk_volumes_create(volume_cache *cache, gpu_scope *scope);

// Finds the frame's bodies.
void wlk_volumes_describe(volume_cache *cache, render_frame *frame);

// Refreshes what cannot wait, and gives the frame's scope the block `bodies` and the atlases.
void wlk_volumes_prepare(volume_cache *cache, const render_frame *frame);

// Refreshes a frame's share of the rest. It is timed under `label`.
void wlk_volumes_refresh_share(volume_cache *cache, const render_frame *frame, const char *label);

// The lowest floor and the highest top. There must be a body.
vec2 wlk_volumes_heights_m(const volume_cache *cache);

// The farthest that a body has moved since the last frame, against a drift.
float wlk_volumes_shift_m(const volume_cache *cache, vec2 drift_m);

#endif
