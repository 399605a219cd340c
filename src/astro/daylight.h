// How much light a clear sky gives, from noon to a moonless night.
#ifndef WLK_ASTRO_DAYLIGHT_H
#define WLK_ASTRO_DAYLIGHT_H

#include <welkin/base.h>

// Lux on level ground at sea level, from the sun at 1 AU and the sky together. The elevation is without refraction.
WLK_API float wlk_daylight_lux(float sun_elevation_deg);

// The sun's beam's share of that.
WLK_API float wlk_daylight_beam_share(float sun_elevation_deg);

#endif
