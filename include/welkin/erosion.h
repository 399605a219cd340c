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
WLK_API wlk_status wlk_erosion_budget_get(const wlk_world *world, wlk_erosion_budget *budget);

#ifdef __cplusplus
}
#endif
#endif
