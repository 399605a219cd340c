// The moon, the planets, the stars and the day's times. These need no world, but for the last two.
//
// Latitude is north and longitude east, in degrees. Positions are seen from sea level, without refraction.
#ifndef WELKIN_ALMANAC_H
#define WELKIN_ALMANAC_H

#include <welkin/world.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef struct wlk_moon {
    uint32_t size;
    float direction[3];   // a unit vector toward its centre
    double azimuth_deg;   // clockwise from north
    double elevation_deg; // above the horizon
    double distance_km;   // from the observer
    double radius_deg;
    double illuminated_fraction;                            // as seen from the Earth's centre
    double phase;                                           // 0 new, 0.25 first quarter, 0.5 full, 0.75 last quarter
    double libration_longitude_deg, libration_latitude_deg; // the point of the moon at the middle of the disc
    double limb_tilt_deg; // where the middle of the lit limb points, anticlockwise from straight up
    double pole_tilt_deg; // likewise for its north pole
    double umbra;         // the share of the disc in the Earth's full shadow
} wlk_moon;

// Within 0.03 degrees from 1950 to 2100.
WLK_API wlk_status wlk_moon_at(wlk_time time, double latitude_deg, double longitude_deg, wlk_moon *moon);

// The share of the sun's disc that the moon covers, whether or not it is up.
WLK_API wlk_status wlk_sun_obscuration_at(wlk_time time, double latitude_deg, double longitude_deg,
                                          double *obscuration);

typedef enum wlk_planet {
    WLK_PLANET_MERCURY = 1,
    WLK_PLANET_VENUS = 2,
    WLK_PLANET_MARS = 3,
    WLK_PLANET_JUPITER = 4,
    WLK_PLANET_SATURN = 5,
} wlk_planet;

// A point of light in the sky.
typedef struct wlk_star {
    uint32_t size;
    float direction[3];
    double azimuth_deg, elevation_deg;
    double magnitude; // visual; NaN from wlk_star_at()
} wlk_star;

// Within 0.1 degrees from 1950 to 2100.
WLK_API wlk_status wlk_planet_at(wlk_planet planet, wlk_time time, double latitude_deg, double longitude_deg,
                                 wlk_star *star);

// Precesses a J2000 position to the date.
WLK_API wlk_status wlk_star_at(double right_ascension_deg, double declination_deg, wlk_time time, double latitude_deg,
                               double longitude_deg, wlk_star *star);

// Local apparent sidereal time, 0 to 360 degrees.
WLK_API wlk_status wlk_sidereal_time_at(wlk_time time, double longitude_deg, double *degrees);

// By how much standard air at sea level lifts a body at this true elevation. It never grows with the elevation.
WLK_API double wlk_refraction_deg(double elevation_deg);

typedef enum wlk_crossing {
    WLK_CROSSING_SUN = 1,          // the upper limb, refracted: its centre is 50 arcminutes down
    WLK_CROSSING_CIVIL = 2,        // the sun 6 degrees down
    WLK_CROSSING_NAUTICAL = 3,     // 12
    WLK_CROSSING_ASTRONOMICAL = 4, // 18
    WLK_CROSSING_MOON = 5,         // the upper limb, refracted
} wlk_crossing;

#define WLK_RISES 1U
#define WLK_SETS 2U
#define WLK_ALWAYS_UP 4U
#define WLK_ALWAYS_DOWN 8U

typedef struct wlk_rise_and_set {
    uint32_t size;
    uint32_t flags;     // which of the times hold, or why neither does
    wlk_time rise, set; // for twilight, its start at dawn and its end at dusk
} wlk_rise_and_set;

// Within the local mean solar day that holds `time`: its first rising and its last setting, in either order.
WLK_API wlk_status wlk_rise_and_set_on(wlk_crossing crossing, wlk_time time, double latitude_deg, double longitude_deg,
                                       wlk_rise_and_set *times);

// The moon at the world's place and time, or where the settings sky.moon_* have put it.
WLK_API wlk_status wlk_world_moon(const wlk_world *world, wlk_moon *moon);

// Whether the world's sun is up.
WLK_API wlk_status wlk_world_is_day(const wlk_world *world, bool *is_day);

#ifdef __cplusplus
}
#endif
#endif
