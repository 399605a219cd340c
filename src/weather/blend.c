#include "weather/blend.h"

#include "base/maths.h"
#include "weather/quantities.h"

// The short way round.
static float blend_direction(float from_deg, float to_deg, float share) {
    const float turn = to_deg - from_deg;
    const float direction = from_deg + share * (turn - 360.0f * floorf(turn / 360.0f + 0.5f));
    return direction - 360.0f * floorf(direction / 360.0f);
}

// A layer that comes or goes keeps its shape.
static wlk_cloud_layer blend_layer(wlk_cloud_layer from, wlk_cloud_layer to, float share) {
    const float cover = wlk_lerpf(from.cover, to.cover, share);
    from = from.cover > 0.0f ? from : to;
    to = to.cover > 0.0f ? to : from;
    return (wlk_cloud_layer){cover, wlk_lerpf(from.base_m, to.base_m, share),
                             wlk_lerpf(from.depth_m, to.depth_m, share), wlk_lerpf(from.kind, to.kind, share)};
}

// Likewise.
static float blend_cirrus_height(const wlk_weather *from, const wlk_weather *to, float share) {
    return wlk_lerpf((from->cirrus_cover > 0.0f ? from : to)->cirrus_height_m,
                     (to->cirrus_cover > 0.0f ? to : from)->cirrus_height_m, share);
}

// The phase follows the blended temperature. What is blended is how far each end departs from that rule.
static float blend_snow(const wlk_weather *from, const wlk_weather *to, float share, float temperature_c) {
    const float departure = wlk_lerpf(from->snow_fraction - snow_share(from->temperature_c),
                                      to->snow_fraction - snow_share(to->temperature_c), share);
    return wlk_clampf(snow_share(temperature_c) + departure, wlk_minf(from->snow_fraction, to->snow_fraction),
                      wlk_maxf(from->snow_fraction, to->snow_fraction));
}

// Fog closes in at an even pace to the eye when the logarithm of the visibility does; a high root is much the same.
static float blend_visibility(float from_m, float to_m, float share) {
    const float root = wlk_lerpf(sqrtf(sqrtf(sqrtf(from_m))), sqrtf(sqrtf(sqrtf(to_m))), share);
    const float fourth = root * root * root * root;
    return wlk_clampf(fourth * fourth, wlk_minf(from_m, to_m), wlk_maxf(from_m, to_m));
}

void wlk_weather_blend(const wlk_weather *from, const wlk_weather *to, float share, wlk_weather *result) {
    if (share <= 0.0f || share >= 1.0f) {
        *result = share <= 0.0f ? *from : *to;
        return;
    }
    wlk_weather mixed = {0};
#define BLEND(name, ...) mixed.name = wlk_lerpf(from->name, to->name, share);
    WLK_GIVEN_QUANTITIES(BLEND)
    mixed.wind_from_deg = blend_direction(from->wind_from_deg, to->wind_from_deg, share);
    mixed.snow_fraction = blend_snow(from, to, share, mixed.temperature_c);
    mixed.visibility_m = blend_visibility(from->visibility_m, to->visibility_m, share);
    for (int i = 0; i < WLK_CLOUD_LAYERS; i++) {
        mixed.layers[i] = blend_layer(from->layers[i], to->layers[i], share);
    }
    mixed.cirrus_cover = wlk_lerpf(from->cirrus_cover, to->cirrus_cover, share);
    mixed.cirrus_height_m = blend_cirrus_height(from, to, share);
    wlk_weather_complete(&mixed);
    *result = mixed;
}
