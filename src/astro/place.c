#include "astro/place.h"

#include "astro/calendar.h"
#include "base/maths.h"
#include "base/sized.h"

#define DEFAULT_LATITUDE_DEG 45.0
#define DEFAULT_LONGITUDE_DEG 7.0
#define DEGREES_PER_HOUR 15.0

// NaN where unknown. Serves for the settings, and for the terrain's suggestion.
typedef struct site {
    double latitude_deg, longitude_deg, elevation_m, utc_offset_h;
} site;

static const wlk_setting SETTINGS[] = {
    {"place.latitude_deg", offsetof(site, latitude_deg), WLK_SETTING_NUMBER, WLK_AUTO,
     "North of the equator; auto is the terrain's centre, else 45", .unit = "deg", .min = -90, .max = 90},
    {"place.longitude_deg", offsetof(site, longitude_deg), WLK_SETTING_NUMBER, WLK_AUTO,
     "East of Greenwich; auto is the terrain's centre, else 7", .unit = "deg", .min = -180, .max = 180},
    {"place.elevation_m", offsetof(site, elevation_m), WLK_SETTING_NUMBER, WLK_AUTO,
     "The height at which regional weather holds; auto is the ground at the origin, else 0", .unit = "m", .min = -1000,
     .max = 9000},
    {"place.utc_offset_h", offsetof(site, utc_offset_h), WLK_SETTING_NUMBER, WLK_AUTO,
     "Standard time less UTC; auto is the longitude / 15, rounded", .unit = "h", .min = -WLK_LARGEST_UTC_OFFSET_H,
     .max = WLK_LARGEST_UTC_OFFSET_H},
};

static wlk_status create(wlk_world *world) {
    wlk_place_suggest(world, (double)NAN, (double)NAN, (double)NAN);
    return WLK_OK;
}

const wlk_system wlk_place_system = {
    WLK_SYSTEM_SETTINGS(SETTINGS, site),
    .state_bytes = sizeof(site),
    .create = create,
};

void wlk_place_suggest(wlk_world *world, double latitude_deg, double longitude_deg, double elevation_m) {
    site *suggested = wlk_system_state(world, &wlk_place_system);
    suggested->latitude_deg = latitude_deg;
    suggested->longitude_deg =
        fabs(longitude_deg) > 180.0 ? wlk_wrap(longitude_deg + 180.0, 360.0) - 180.0 : longitude_deg;
    suggested->elevation_m = elevation_m;
}

static double known_or(double value, double otherwise) {
    return isnan(value) ? otherwise : value;
}

wlk_place wlk_place_of(const wlk_world *world) {
    const site *set = wlk_system_settings(world, &wlk_place_system);
    const site *suggested = wlk_system_state(world, &wlk_place_system);
    const double longitude_deg =
        known_or(set->longitude_deg, known_or(suggested->longitude_deg, DEFAULT_LONGITUDE_DEG));
    return (wlk_place){
        .size = sizeof(wlk_place),
        .utc_offset_h = (float)known_or(set->utc_offset_h, round(longitude_deg / DEGREES_PER_HOUR) + 0.0), // not -0
        .latitude_deg = known_or(set->latitude_deg, known_or(suggested->latitude_deg, DEFAULT_LATITUDE_DEG)),
        .longitude_deg = longitude_deg,
        .elevation_m = known_or(set->elevation_m, known_or(suggested->elevation_m, 0.0)),
    };
}

wlk_status wlk_world_place(const wlk_world *world, wlk_place *place) {
    if (!world) {
        return wlk_fail_null("world");
    }
    const wlk_place resolved = wlk_place_of(world);
    return WLK_WRITE_SIZED(wlk_place, place, &resolved);
}
