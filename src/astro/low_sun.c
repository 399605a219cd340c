#include "astro/low_sun.h"

#include "astro/calendar.h"
#include "base/maths.h"

#define OBLIQUITY_COSINE 0.917482
#define OBLIQUITY_SINE 0.397777

static double turn(double degrees) {
    return wlk_radians(degrees - 360.0 * floor(degrees / 360.0));
}

// Mean longitude and the equation of the centre place the sun on the ecliptic, and sidereal time turns it overhead.
wlk_point wlk_sun_toward(wlk_time time, double latitude_deg, double longitude_deg) {
    const double days = (double)(time - WLK_J2000) / (double)WLK_DAY;
    const double anomaly = turn(357.529 + 0.98560028 * days);
    const double longitude = turn(280.459 + 0.98564736 * days + (1.915 + 0.040 * wlk_cos(anomaly)) * wlk_sin(anomaly));
    const double sidereal = turn(280.46062 + 360.98564736629 * days + longitude_deg);
    const double along = wlk_sin(longitude);
    const double to_equinox = wlk_cos(longitude);
    const double turned[2] = {wlk_cos(sidereal), wlk_sin(sidereal)};
    const double to_meridian = turned[0] * to_equinox + turned[1] * OBLIQUITY_COSINE * along;
    const double latitude[2] = {wlk_cos(wlk_radians(latitude_deg)), wlk_sin(wlk_radians(latitude_deg))};
    return (wlk_point){turned[0] * OBLIQUITY_COSINE * along - turned[1] * to_equinox,
                       latitude[0] * to_meridian + latitude[1] * OBLIQUITY_SINE * along,
                       latitude[1] * to_meridian - latitude[0] * OBLIQUITY_SINE * along};
}

double wlk_sun_rise(wlk_time time, double latitude_deg, double longitude_deg) {
    return wlk_sun_toward(time, latitude_deg, longitude_deg).y;
}

// What is held at its value in 2000 drifts: the axis and the ellipse evenly, and the Earth's spin ever faster.
double wlk_sun_rise_error(wlk_time time) {
    const double centuries = fabs((double)(time - WLK_J2000)) * (1.0 / (WLK_DAYS_PER_CENTURY * (double)WLK_DAY));
    return wlk_radians(0.03 + (0.025 + 0.0012 * centuries) * centuries);
}
