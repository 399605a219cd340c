// What water does to the land: slowly while the world runs (the settings erosion.*), or all at once in a bake.
#ifndef WELKIN_EROSION_H
#define WELKIN_EROSION_H

#include <welkin/world.h>

#ifdef __cplusplus
extern "C" {
#endif

// Volumes of ground. What was lifted is the sum of the other three. What slides counts only if it leaves the land.
typedef struct wlk_erosion_budget {
    uint32_t size;
    uint32_t reserved;
    double lifted_m3;
    double laid_m3;
    double suspended_m3;
    double gone_m3; // over the edges
} wlk_erosion_budget;

// Of live erosion, over the same time as wlk_water_budget.
WLK_API wlk_status wlk_world_erosion_budget(const wlk_world *world, wlk_erosion_budget *budget);

// Ages of erosion, done to a private copy of a world's terrain. For the thread that advances the world.
typedef struct wlk_bake wlk_bake;

// The rain times the duration, at most 5,000 mm, says how far the land is worn, and how long the bake takes.
typedef struct wlk_bake_desc {
    uint32_t size;
    float rain_mm_h;   // 0 for 50. Heavier rain carries more away, and lighter leaves more in the valleys.
    double duration_s; // 0 for an hour
} wlk_bake_desc;

// Copies the terrain, and takes all the memory that the bake needs. `desc` may be null.
WLK_API wlk_status wlk_bake_create(wlk_world *world, const wlk_bake_desc *desc, wlk_bake **bake);

// Does one piece, and tells the share that is done. The last piece adds the change to the terrain as one edit, queues
// WLK_EVENT_BAKE_ENDS, and gives 1; later calls do nothing. Fails if the terrain has been replaced, or on a client.
WLK_API wlk_status wlk_bake_step(wlk_bake *bake, float *done);

// Of the work so far.
WLK_API wlk_status wlk_bake_budget(const wlk_bake *bake, wlk_erosion_budget *budget);

// Before the last piece this cancels it, and the world is as it was. Call it before the world goes. Null is ignored.
WLK_API void wlk_bake_destroy(wlk_bake *bake);

#ifdef __cplusplus
}
#endif
#endif
