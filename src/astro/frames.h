// From a body's place on the ecliptic to its place in an observer's sky.
#ifndef WLK_ASTRO_FRAMES_H
#define WLK_ASTRO_FRAMES_H

#include <welkin/astro.h>

// Seen from the Earth's centre, against the mean equinox of the date. Angles are in radians.
typedef struct wlk_ecliptic {
    double longitude, latitude;
    double distance_au;
} wlk_ecliptic;

// From an observer at sea level to a body, in astronomical units.
typedef struct wlk_horizontal {
    double east, north, up;
} wlk_horizontal;

// Julian centuries of Terrestrial Time since J2000, the argument of every orbit.
double wlk_centuries_since_j2000(wlk_time time);

// Applies nutation, the Earth's rotation and parallax. The observer's latitude and longitude are in radians.
wlk_horizontal wlk_seen_from(wlk_ecliptic body, wlk_time time, double latitude, double longitude);

#endif
