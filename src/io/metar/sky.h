// Turns a report's cloud groups into layers.
#ifndef IO_METAR_SKY_H
#define IO_METAR_SKY_H

#include <welkin/metar.h>

// What the report's weather codes say of the clouds above.
typedef struct sky_hints {
    bool showers, thunder;
} sky_hints;

// Sets the layers, cover and base of a weather whose temperatures and precipitation are set.
void wlk_io_metar_sky(const wlk_metar *report, sky_hints hints, wlk_weather *weather);

#endif
