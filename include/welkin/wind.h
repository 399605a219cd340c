// The wind at a point, and its gusts.
#ifndef WELKIN_WIND_H
#define WELKIN_WIND_H

#include <welkin/world.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef struct wlk_wind {
    uint32_t size;
    float velocity_ms[3]; // east, up and south: with gusts and eddies, and near the focus round terrain and blockers
    float mean_ms[3];     // that of wlk_air_at()
    float gust;           // 0 between gusts, and 1 at the heart of the strongest
} wlk_wind;

// Fails if the position is not finite.
WLK_API wlk_status wlk_wind_at(const wlk_world *world, wlk_point position, wlk_wind *wind);

// A band of stronger wind that lies across the mean wind and travels with it. Its start is a WLK_EVENT_GUST,
// if it adds 0.1 m/s or more.
typedef struct wlk_gust {
    uint32_t size;
    float heading_deg; // toward which it moves
    wlk_point center;  // now, on the ground
    float speed_ms;    // at which it travels
    float width_m;     // from its front to its back
    float length_m;    // from end to end
    float added_ms;    // to the wind at 10 m, at its heart and the height of its life
    float age_s, life_s;
} wlk_gust;

#define WLK_GUSTS 16

// One of the gusts about the focus, or about the origin if there is none.
WLK_API wlk_status wlk_gust_get(const wlk_world *world, uint32_t index, wlk_gust *gust);

#ifdef __cplusplus
}
#endif
#endif
