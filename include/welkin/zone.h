// Zones: regions with weather of their own and a soft edge.
#ifndef WELKIN_ZONE_H
#define WELKIN_ZONE_H

#include <welkin/weather.h>

#ifdef __cplusplus
extern "C" {
#endif

#define WLK_MOST_ZONES 64 // in one world, with those that are still fading out

typedef enum wlk_zone_shape {
    WLK_ZONE_ELLIPSE = 1,
    WLK_ZONE_RECTANGLE = 2,
} wlk_zone_shape;

typedef struct wlk_zone {
    uint32_t size;
    wlk_zone_shape shape;
    char preset[WLK_SETTING_TEXT_BYTES];
    double center_m[2];       // east and south; a zone reaches from the ground to the sky
    double half_extents_m[2]; // before it is turned
    double heading_deg;       // turns it clockwise, seen from above
    double edge_m;            // its weather fades out over this much beyond its outline
    double transition_s;      // of motion time, over which it comes and goes
} wlk_zone;

// Never 0. An id that was removed is refused ever after.
typedef uint64_t wlk_zone_id;

// Where zones overlap, the one added later lies on top. Its preset is copied. `id` may be null.
WLK_API wlk_status wlk_zone_add(wlk_world *world, const wlk_zone *zone, wlk_zone_id *id);

// The outline moves at once, and the weather blends to a new preset over `transition_s`.
WLK_API wlk_status wlk_zone_change(wlk_world *world, wlk_zone_id id, const wlk_zone *zone);
WLK_API wlk_status wlk_zone_remove(wlk_world *world, wlk_zone_id id);

// The regional weather with the zones laid over it, and the dust that the wind raises from sand, at the place's
// elevation. A picture shows that of its focus.
WLK_API wlk_status wlk_weather_at(const wlk_world *world, double x, double z, wlk_weather *weather);

#ifdef __cplusplus
}
#endif
#endif
