// The public queries for the moon, the stars and refraction.
#include "astro/eclipses.h"
#include "base/number.h"
#include "base/sized.h"

// Where the formula for refraction peaks. Nothing lower is seen from the ground, so it is held there.
#define LOWEST_REFRACTED_DEG (-1.9006)

wlk_status wlk_moon_at(wlk_time time, double latitude_deg, double longitude_deg, wlk_moon *moon) {
    const wlk_status status = wlk_observer_check(time, latitude_deg, longitude_deg);
    if (status != WLK_OK) {
        return status;
    }
    const wlk_observer observer = wlk_observer_at(time, latitude_deg, longitude_deg);
    const wlk_bodies bodies = wlk_bodies_of(&observer);
    const wlk_moon seen = wlk_moon_described(&bodies);
    return WLK_WRITE_SIZED(wlk_moon, moon, &seen);
}

wlk_status wlk_sun_obscuration_at(wlk_time time, double latitude_deg, double longitude_deg, double *obscuration) {
    if (!obscuration) {
        return wlk_fail_null("obscuration");
    }
    const wlk_status status = wlk_observer_check(time, latitude_deg, longitude_deg);
    if (status == WLK_OK) {
        const wlk_observer observer = wlk_observer_at(time, latitude_deg, longitude_deg);
        const wlk_bodies bodies = wlk_bodies_of(&observer);
        *obscuration = wlk_sun_covered(&bodies);
    }
    return status;
}

wlk_status wlk_star_at(double right_ascension_deg, double declination_deg, wlk_time time, double latitude_deg,
                       double longitude_deg, wlk_star *star) {
    if (!(fabs(right_ascension_deg) <= 360.0)) {
        return wlk_fail(WLK_INVALID, "the right ascension cannot be %s: give 0 to 360 degrees, or -180 to 180",
                        wlk_format_number(right_ascension_deg).text);
    }
    if (!(fabs(declination_deg) <= 90.0)) {
        return wlk_fail(WLK_INVALID, "the declination cannot be %s: give -90 to 90 degrees",
                        wlk_format_number(declination_deg).text);
    }
    const wlk_status status = wlk_observer_check(time, latitude_deg, longitude_deg);
    if (status != WLK_OK) {
        return status;
    }
    const wlk_observer observer = wlk_observer_at(time, latitude_deg, longitude_deg);
    const wlk_axes equator = wlk_j2000_equator(&observer);
    const wlk_xyz catalogued = wlk_xyz_toward(wlk_radians(right_ascension_deg), wlk_radians(declination_deg));
    const wlk_bearing bearing = wlk_bearing_of(wlk_axes_out(&equator, catalogued));
    const wlk_star seen = {WLK_BEARING_FIELDS(bearing), .magnitude = (double)NAN};
    return WLK_WRITE_SIZED(wlk_star, star, &seen);
}

wlk_status wlk_sidereal_time_at(wlk_time time, double longitude_deg, double *degrees) {
    if (!degrees) {
        return wlk_fail_null("degrees");
    }
    const wlk_status status = wlk_observer_check(time, 0.0, longitude_deg);
    if (status == WLK_OK) {
        *degrees = wlk_wrap(wlk_degrees(wlk_observer_at(time, 0.0, longitude_deg).sidereal), 360.0);
    }
    return status;
}

// Saemundsson's formula, for 1010 hPa and 10 C. It dips a hair below zero at the zenith.
double wlk_refraction_deg(double elevation_deg) {
    if (isnan(elevation_deg)) {
        return elevation_deg;
    }
    const double held_deg = wlk_clamp(elevation_deg, LOWEST_REFRACTED_DEG, 90.0);
    return wlk_max(1.02 / 60.0 * wlk_tan(wlk_radians(90.0 - held_deg - 10.3 / (held_deg + 5.11))), 0.0);
}
