// A sun for hourly work: many times quicker than wlk_sun_at(), and within 0.02 degrees of it from 1950 to 2100.
#ifndef WLK_ASTRO_LOW_SUN_H
#define WLK_ASTRO_LOW_SUN_H

#include <welkin/astro.h>
#include <welkin/world.h>

// Toward the sun, without refraction: east, up and south.
wlk_point wlk_sun_toward(wlk_time time, double latitude_deg, double longitude_deg);

// The sine of the sun's elevation.
double wlk_sun_rise(wlk_time time, double latitude_deg, double longitude_deg);

// A bound on its error, in any year.
double wlk_sun_rise_error(wlk_time time);

#endif
