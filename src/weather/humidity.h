// Temperature, dew point and relative humidity: any two give the third.
#ifndef WLK_WEATHER_HUMIDITY_H
#define WLK_WEATHER_HUMIDITY_H

#include <welkin/weather.h>

float wlk_dew_point_c(float temperature_c, float humidity);
float wlk_temperature_c(float dew_point_c, float humidity);

#endif
