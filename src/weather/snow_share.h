// Where rain turns to snow, in the kernel dialect.
#ifndef WLK_WEATHER_SNOW_SHARE_H
#define WLK_WEATHER_SNOW_SHARE_H

#include "base/dialect.h"

#define WLK_LAPSE_C_PER_M 0.0065f
#define ALL_SNOW_C (-1.0f)
#define ALL_RAIN_C 2.0f

FN float snow_share(float temperature_c) {
    LET share = saturated((ALL_RAIN_C - temperature_c) * 0.33333334f);
    return share;
}

#endif
