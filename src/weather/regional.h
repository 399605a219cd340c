// The regional weather: the chosen preset, with the pins applied.
#ifndef WLK_WEATHER_REGIONAL_H
#define WLK_WEATHER_REGIONAL_H

#include "base/system.h"

#include <welkin/weather.h>

extern const wlk_system wlk_regional_system;

// Always current, and in the same place for the life of the world.
WLK_API const wlk_weather *wlk_weather_of(const wlk_world *world);

#endif
