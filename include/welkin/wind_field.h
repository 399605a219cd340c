// The state of the fine wind field round the focus, which wlk_wind_at() reads.
#ifndef WELKIN_WIND_FIELD_H
#define WELKIN_WIND_FIELD_H

#include <welkin/world.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef enum wlk_wind_field_state {
    WLK_WIND_FIELD_ASLEEP = 1,  // it is off, or there is no focus, or nothing to flow round
    WLK_WIND_FIELD_PENDING = 2, // its first result is still to come, and queries give the coarse wind
    WLK_WIND_FIELD_READY = 3,
} wlk_wind_field_state;

// Unless the field is ready, all after `state` is 0.
typedef struct wlk_wind_field {
    uint32_t size;
    wlk_wind_field_state state;
    wlk_point center;  // on the ground
    float width_m;     // along x and along z
    float depth_m;     // above the ground
    double age_s;      // of what queries read, in motion time: up to 1/4 s, and some frames more under the GPU executor
    uint64_t checksum; // of that. It takes a pass over the field, and is the same on every executor.
} wlk_wind_field;

WLK_API wlk_status wlk_world_wind_field(const wlk_world *world, wlk_wind_field *field);

#ifdef __cplusplus
}
#endif
#endif
