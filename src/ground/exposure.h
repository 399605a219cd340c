// The forcing of open, level ground at the place's elevation.
#ifndef WLK_GROUND_EXPOSURE_H
#define WLK_GROUND_EXPOSURE_H

#include "ground/forcing.h"
#include "weather/source.h"

// Radiation that was not measured is estimated. `sun_rise` is the sine of the sun's elevation.
WLK_API column_forcing wlk_exposure(const wlk_regional *regional, double elevation_m, float sun_rise);

// The share of the sunlight on level ground that does not come straight from the sun.
float wlk_diffuse_share(float shortwave_w_m2, float sun_rise);

#endif
