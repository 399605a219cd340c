// Weather part of the way from one kind to another.
#ifndef WLK_WEATHER_BLEND_H
#define WLK_WEATHER_BLEND_H

#include "weather/snow_share.h"

#include <welkin/weather.h>

#define WLK_LONGEST_TRANSITION_S 1e9

// Both must be complete, and so is the result, which may be either of them. A share of 0 or 1 gives that end exactly.
void wlk_weather_blend(const wlk_weather *from, const wlk_weather *to, float share, wlk_weather *result);

#endif
