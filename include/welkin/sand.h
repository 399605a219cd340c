// Sand that the wind carries over a terrain (the settings sand.*). The terrain follows it, a centimetre at a time.
#ifndef WELKIN_SAND_H
#define WELKIN_SAND_H

#include <welkin/world.h>

#ifdef __cplusplus
extern "C" {
#endif

// Since the terrain was made. Volumes include the pores. What came in, less what went out, is what was gained.
typedef struct wlk_sand_budget {
    uint32_t size;
    uint32_t moving_cells; // 0 while the sand rests, and takes no time or memory
    uint64_t steps;
    double in_m3, out_m3; // over the map's edges
    double gained_m3;
    double dropped_m2; // the drift over each metre of width that was left out, to keep the work bounded
} wlk_sand_budget;

// The volumes are as of a checkpoint up to 24 s ago, or of the end of a skip, on either executor.
WLK_API wlk_status wlk_world_sand_budget(const wlk_world *world, wlk_sand_budget *budget);

#ifdef __cplusplus
}
#endif
#endif
