// What takes the visibility away, and where it lies. Queries and pictures both follow it. Clouds are not counted.
#ifndef WLK_WEATHER_FOG_EXTINCTION_H
#define WLK_WEATHER_FOG_EXTINCTION_H

#include "base/system.h"
#include "weather/clouds/describe.h"
#include "weather/fog/showers.h"
#include "weather/fog/wisps.h"

#include <welkin/weather.h>

#define KOSCHMIEDER 3.912f  // the optical depth that leaves 2% of contrast
#define LONGEST_SIGHT_M 1e9 // on each axis; so that no difference overflows, and the noises can be indexed

// Extinctions per metre at the place, at eye height. They add up to KOSCHMIEDER over the visibility.
typedef struct wlk_extinction_shares {
    float clean, haze, fog, dust, rain, snow;
} wlk_extinction_shares;

typedef struct wlk_extinction {
    wlk_extinction_shares shares;
    fog_model model;
    float place_m;
    cloud_drift drift;
    wlk_showers showers;
} wlk_extinction;

extern const wlk_system wlk_fog_system;

// For the `refresh` hook of whatever lies on the ground: wind that is faster than a threshold raises an extinction of
// `strength` times its speed squared times the excess.
typedef struct wlk_dust_source {
    float threshold_ms, strength;
} wlk_dust_source;

void wlk_dust_source_set(wlk_world *world, wlk_dust_source source);

// Lowers the visibility of some place's weather until it holds the dust that its wind raises. Dust that it has already
// counts toward that, so a second call changes nothing. For queries and pictures.
void wlk_dust_lay(const wlk_world *world, wlk_weather *weather);

WLK_API wlk_extinction_shares wlk_extinction_shares_of(const wlk_weather *weather, float place_m);

// The model for the weather at some point, as if that weather held everywhere. What the storms have taken over of the
// precipitation is left out of its shares and its layers, and is in its showers.
WLK_API wlk_extinction wlk_extinction_of(const wlk_world *world, const wlk_weather *given);

// The noise, for places relative to this one.
WLK_API fog_wisps wlk_fog_wisps(cloud_drift drift, double x_m, double z_m);

// Per metre, at 550 nm. A point's y is its height above sea level.
WLK_API float wlk_extinction_at(const wlk_extinction *extinction, wlk_point point);

// Along a straight line, which sags toward the curved Earth between its ends.
WLK_API float wlk_optical_depth(const wlk_extinction *extinction, wlk_point from, wlk_point to);

// The optical depths of clean air and of haze, straight above a height.
typedef struct wlk_clear_depths {
    float clean, haze;
} wlk_clear_depths;

wlk_clear_depths wlk_clear_air_above(const wlk_extinction *extinction, double height_m);

// The mean optical depth of fog, dust and precipitation straight above a height.
WLK_API float wlk_fog_depth_above(const fog_model *model, float height_m);

// The shares that they pass of all the light on a level surface, and of a beam whose elevation has the sine `rise`.
WLK_API float wlk_fog_diffuse_transmission(const fog_model *model, float height_m);
WLK_API float wlk_fog_beam_transmission(const fog_model *model, float height_m, float rise);

#endif
