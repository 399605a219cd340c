// Elementary functions that give the same bits on every compiler and processor, which the C library's do not.
//
// They are built from + - * /, sqrt and floor, all of which IEEE 754 defines exactly.
#ifndef WLK_BASE_MATHS_H
#define WLK_BASE_MATHS_H

#include <math.h>
#include <welkin/base.h>

#define WLK_PI 3.14159265358979323846
#define WLK_PI_F 3.14159265f

#define WLK_COUNT_OF(array) (sizeof(array) / sizeof((array)[0]))

// Angles are in radians. Beyond a million of them the error grows to that of the angle's own rounding.
WLK_API double wlk_sin(double angle);
WLK_API double wlk_cos(double angle);
WLK_API double wlk_tan(double angle);
WLK_API double wlk_atan2(double y, double x);

// An argument that rounding has pushed past -1 or 1 counts as that end.
WLK_API double wlk_asin(double sine);
WLK_API double wlk_acos(double cosine);

WLK_API double wlk_exp(double x);
WLK_API double wlk_log(double x);

// NaN for a negative base.
WLK_API double wlk_pow(double base, double exponent);

// terms[0] + terms[1] x + terms[2] x^2 + ...
static inline double wlk_polynomial(const double *terms, size_t count, double x) {
    double sum = 0.0;
    for (size_t i = count; i > 0; i--) {
        sum = sum * x + terms[i - 1];
    }
    return sum;
}

static inline double wlk_min(double a, double b) {
    return a < b ? a : b;
}

static inline double wlk_max(double a, double b) {
    return a > b ? a : b;
}

// NaN gives `low`.
static inline double wlk_clamp(double x, double low, double high) {
    return wlk_min(wlk_max(x, low), high);
}

static inline double wlk_lerp(double from, double to, double share) {
    return from + (to - from) * share;
}

static inline double wlk_smoothstep(double from, double to, double x) {
    const double t = wlk_clamp((x - from) / (to - from), 0.0, 1.0);
    return t * t * (3.0 - 2.0 * t);
}

static inline double wlk_floor(double x) {
    return floor(x);
}

// `x` brought into 0 to `period`, the latter excluded.
static inline double wlk_wrap(double x, double period) {
    const double rest = fmod(x, period); // exact
    const double wrapped = rest < 0.0 ? rest + period : rest;
    return wrapped >= period ? 0.0 : wrapped;
}

static inline double wlk_radians(double degrees) {
    return degrees * (WLK_PI / 180.0);
}

static inline double wlk_degrees(double radians) {
    return radians * (180.0 / WLK_PI);
}

// The same in single precision.

static inline float wlk_sinf(float angle) {
    return (float)wlk_sin((double)angle);
}

static inline float wlk_cosf(float angle) {
    return (float)wlk_cos((double)angle);
}

static inline float wlk_atan2f(float y, float x) {
    return (float)wlk_atan2((double)y, (double)x);
}

static inline float wlk_asinf(float sine) {
    return (float)wlk_asin((double)sine);
}

static inline float wlk_acosf(float cosine) {
    return (float)wlk_acos((double)cosine);
}

static inline float wlk_expf(float x) {
    return (float)wlk_exp((double)x);
}

static inline float wlk_logf(float x) {
    return (float)wlk_log((double)x);
}

static inline float wlk_powf(float base, float exponent) {
    return (float)wlk_pow((double)base, (double)exponent);
}

static inline float wlk_minf(float a, float b) {
    return a < b ? a : b;
}

static inline float wlk_maxf(float a, float b) {
    return a > b ? a : b;
}

static inline float wlk_clampf(float x, float low, float high) {
    return wlk_minf(wlk_maxf(x, low), high);
}

static inline float wlk_lerpf(float from, float to, float share) {
    return from + (to - from) * share;
}

static inline float wlk_smoothstepf(float from, float to, float x) {
    const float t = wlk_clampf((x - from) / (to - from), 0.0f, 1.0f);
    return t * t * (3.0f - 2.0f * t);
}

static inline float wlk_floorf(float x) {
    return floorf(x);
}

static inline float wlk_radiansf(float degrees) {
    return degrees * (WLK_PI_F / 180.0f);
}

static inline float wlk_degreesf(float radians) {
    return radians * (180.0f / WLK_PI_F);
}

#endif
