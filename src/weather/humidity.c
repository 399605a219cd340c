#include "weather/humidity.h"

#include "base/maths.h"

// The Magnus formula over water, with the constants of Alduchov and Eskridge (1996).
#define MAGNUS_A 17.625
#define MAGNUS_B_C 243.04

#define DRIEST 1e-4f // air with no vapour at all has no dew point

// The logarithm of the saturation vapour pressure over its value at 0 degrees.
static double log_saturation(float temperature_c) {
    return MAGNUS_A * (double)temperature_c / (MAGNUS_B_C + (double)temperature_c);
}

static float temperature_at(double log_of_saturation) {
    return (float)(MAGNUS_B_C * log_of_saturation / (MAGNUS_A - log_of_saturation));
}

static double log_humidity(float humidity) {
    return wlk_log((double)wlk_clampf(humidity, DRIEST, 1.0f));
}

float wlk_humidity(float temperature_c, float dew_point_c) {
    return (float)wlk_clamp(wlk_exp(log_saturation(dew_point_c) - log_saturation(temperature_c)), 0.0, 1.0);
}

float wlk_dew_point_c(float temperature_c, float humidity) {
    return wlk_minf(temperature_at(log_saturation(temperature_c) + log_humidity(humidity)), temperature_c);
}

float wlk_temperature_c(float dew_point_c, float humidity) {
    return wlk_maxf(temperature_at(log_saturation(dew_point_c) - log_humidity(humidity)), dew_point_c);
}

// Haze swells as it takes up water, and its extinction grows as a power of 1 - humidity (Kasten 1969). The constants
// are chosen for clean continental air: 53 km at 55% and 11 km at 95%.
#define DRY_VISIBILITY_M 95000.0f
#define SWELLING_EXPONENT 0.72f
#define DAMPEST 0.96f // beyond it haze turns to mist, which is weather of its own

float wlk_haze_visibility_m(float humidity) {
    return DRY_VISIBILITY_M * wlk_powf(1.0f - wlk_clampf(humidity, 0.0f, DAMPEST), SWELLING_EXPONENT);
}
