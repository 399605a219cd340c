// The calendar and the sun. These need no world.
#ifndef WELKIN_ASTRO_H
#define WELKIN_ASTRO_H

#include <welkin/base.h>

#ifdef __cplusplus
extern "C" {
#endif

// Microseconds since 1970-01-01T00:00Z, with no leap seconds. Years 1 to 9999 are valid.
typedef int64_t wlk_time;

#define WLK_SECOND ((wlk_time)1000000)
#define WLK_TIME_TEXT_BYTES 32

// Reads ISO 8601: "2026-07-14", "2026-07-14T16:00", with optional seconds, and "Z" or an offset.
// A time with neither is taken to be `utc_offset_h` ahead of UTC.
WLK_API wlk_status wlk_time_parse(const char *text, double utc_offset_h, wlk_time *time);

// Writes "2026-07-14T22:00:00Z", with a fraction of a second only if there is one.
WLK_API wlk_status wlk_time_format(wlk_time time, char text[WLK_TIME_TEXT_BYTES]);

// The sun's centre as seen from the ground, without refraction.
typedef struct wlk_sun {
    uint32_t size;
    float direction[3];   // a unit vector toward the sun
    double azimuth_deg;   // clockwise from north
    double elevation_deg; // above the horizon
    double distance_au;
} wlk_sun;

// Within 0.01 degrees from 1950 to 2100. Latitude is north and longitude east, in degrees.
WLK_API wlk_status wlk_sun_at(wlk_time time, double latitude_deg, double longitude_deg, wlk_sun *sun);

#ifdef __cplusplus
}
#endif
#endif
