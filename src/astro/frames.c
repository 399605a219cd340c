// Formulas from Meeus, Astronomical Algorithms, 2nd edition: chapters 11, 12 and 22. UTC stands in for UT1.
#include "astro/frames.h"

#include "astro/calendar.h"
#include "base/maths.h"

#define J2000 (10957 * WLK_DAY + 12 * WLK_HOUR)
#define DAYS_PER_CENTURY 36525.0
#define ARCSECOND (WLK_PI / 648000.0)
#define EQUATORIAL_RADIUS_AU (6378137.0 / 149597870700.0)
#define ECCENTRICITY_SQUARED 0.00669438 // of the WGS 84 ellipsoid

// Terrestrial Time less UT1, as measured every ten years.
static const double DELTA_T_S[] = {-2.7, 10.4, 21.2, 24.0, 24.3, 29.1, 33.2, 40.2, 50.5, 56.9, 63.8, 66.1, 69.4};
#define DELTA_T_FIRST_YEAR 1900.0
#define TIDAL_BRAKING_S 32.0 // a century squared (Morrison and Stephenson 2004)

static double delta_t_s(double year) {
    const size_t last_span = WLK_COUNT_OF(DELTA_T_S) - 2;
    const double decades = (year - DELTA_T_FIRST_YEAR) / 10.0;
    const double within = wlk_clamp(decades, 0.0, (double)(last_span + 1));
    const size_t span = (size_t)wlk_min(within, (double)last_span);
    const double centuries_beyond = (decades - within) / 10.0;
    return wlk_lerp(DELTA_T_S[span], DELTA_T_S[span + 1], within - (double)span) +
           TIDAL_BRAKING_S * centuries_beyond * centuries_beyond;
}

static double days_since_j2000(wlk_time time) {
    return (double)(time - J2000) / (double)WLK_DAY;
}

double wlk_centuries_since_j2000(wlk_time time) {
    const double days = days_since_j2000(time);
    const double year = 2000.0 + 100.0 * days / DAYS_PER_CENTURY;
    return (days + delta_t_s(year) / 86400.0) / DAYS_PER_CENTURY;
}

typedef struct earth_axis {
    double equinox_shift; // the nutation in longitude
    double obliquity;     // nutation included
} earth_axis;

// The four largest terms of nutation, good to half an arcsecond.
static const struct {
    double phase_deg, deg_per_century;
    double longitude_arcsec, obliquity_arcsec;
} NUTATION[] = {
    {125.04452, -1934.136261, -17.20, 9.20},        // the moon's node
    {2 * 280.4665, 2 * 36000.7698, -1.32, 0.57},    // twice the sun's longitude
    {2 * 218.3165, 2 * 481267.8813, -0.23, 0.10},   // twice the moon's
    {2 * 125.04452, 2 * -1934.136261, 0.21, -0.09}, // twice the node
};

static earth_axis axis_at(double centuries) {
    static const double mean_obliquity_arcsec[] = {84381.448, -46.8150, -0.00059, 0.001813};
    double shift = 0.0;
    double obliquity = wlk_polynomial(mean_obliquity_arcsec, WLK_COUNT_OF(mean_obliquity_arcsec), centuries);
    for (size_t i = 0; i < WLK_COUNT_OF(NUTATION); i++) {
        const double angle = wlk_radians(NUTATION[i].phase_deg + NUTATION[i].deg_per_century * centuries);
        shift += NUTATION[i].longitude_arcsec * wlk_sin(angle);
        obliquity += NUTATION[i].obliquity_arcsec * wlk_cos(angle);
    }
    return (earth_axis){shift * ARCSECOND, obliquity * ARCSECOND};
}

// The true equinox's hour angle at Greenwich.
static double sidereal_angle(wlk_time time, earth_axis axis) {
    static const double mean_deg[] = {280.46061837, 360.98564736629 * DAYS_PER_CENTURY, 0.000387933, -1.0 / 38710000.0};
    const double mean = wlk_polynomial(mean_deg, WLK_COUNT_OF(mean_deg), days_since_j2000(time) / DAYS_PER_CENTURY);
    return wlk_radians(wlk_wrap(mean, 360.0)) + axis.equinox_shift * wlk_cos(axis.obliquity);
}

// Turns the point (a, b) from the first axis toward the second.
static void rotate(double *a, double *b, double angle) {
    const double cosine = wlk_cos(angle);
    const double sine = wlk_sin(angle);
    const double turned_a = *a * cosine - *b * sine;
    *b = *a * sine + *b * cosine;
    *a = turned_a;
}

wlk_horizontal wlk_seen_from(wlk_ecliptic body, wlk_time time, double latitude, double longitude) {
    const earth_axis axis = axis_at(wlk_centuries_since_j2000(time));
    double x = body.distance_au;
    double y = 0.0;
    double z = 0.0;
    rotate(&x, &z, body.latitude);
    rotate(&x, &y, body.longitude + axis.equinox_shift);       // x is now toward the true equinox,
    rotate(&y, &z, axis.obliquity);                            // z toward the pole,
    rotate(&x, &y, -(sidereal_angle(time, axis) + longitude)); // and x in the observer's meridian

    const double sine = wlk_sin(latitude);
    const double normal_au = EQUATORIAL_RADIUS_AU / sqrt(1.0 - ECCENTRICITY_SQUARED * sine * sine);
    x -= normal_au * wlk_cos(latitude);
    z -= normal_au * (1.0 - ECCENTRICITY_SQUARED) * sine;
    rotate(&x, &z, -latitude);
    return (wlk_horizontal){.east = y, .north = z, .up = x};
}
