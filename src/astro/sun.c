// The Earth's orbit is the largest terms of VSOP87 (Bretagnon and Francou 1988): the ellipse, its slow changes, and the
// pulls of the moon, Venus, Mars, Jupiter and Saturn. The sun's latitude, under 1.2 arcseconds, is taken as zero.
#include "astro/calendar.h"
#include "astro/frames.h"
#include "base/maths.h"
#include "base/number.h"
#include "base/sized.h"

#define ABERRATION_AT_1_AU wlk_radians(20.4898 / 3600.0)

// amplitude x 1e-8 x t^power x cos(phase + frequency x t), with t in millennia since J2000.
typedef struct term {
    int power;
    double amplitude, phase, frequency;
} term;

static const term EARTH_LONGITUDE[] = {
    {0, 175347046, 0, 0},
    {0, 3341656, 4.6692568, 6283.07585},
    {0, 34894, 4.6261, 12566.1517},
    {0, 3497, 2.7441, 5753.3849},
    {0, 3418, 2.8289, 3.5231},
    {0, 3136, 3.6277, 77713.7715},
    {0, 2676, 4.4181, 7860.4194},
    {0, 2343, 6.1352, 3930.2097},
    {0, 1324, 0.7425, 11506.7698},
    {0, 1273, 2.0371, 529.691},
    {0, 1199, 1.1096, 1577.3435},
    {0, 990, 5.233, 5884.927},
    {0, 902, 2.045, 26.298},
    {0, 857, 3.508, 398.149},
    {0, 780, 1.179, 5223.694},
    {0, 753, 2.533, 5507.553},
    {0, 505, 4.583, 18849.228},
    {0, 492, 4.205, 775.523},
    {0, 357, 2.92, 0.067},
    {0, 317, 5.849, 11790.629},
    {0, 284, 1.899, 796.298},
    {0, 271, 0.315, 10977.079},
    {1, 628331966747, 0, 0},
    {1, 206059, 2.678235, 6283.07585},
    {1, 4303, 2.6351, 12566.1517},
    {1, 425, 1.59, 3.523},
    {2, 52919, 0, 0},
    {2, 8720, 1.0721, 6283.0758},
    {2, 309, 0.867, 12566.152},
    {3, 289, 5.844, 6283.076},
};

static const term EARTH_DISTANCE_AU[] = {
    {0, 100013989, 0, 0},
    {0, 1670700, 3.0984635, 6283.07585},
    {0, 13956, 3.05525, 12566.1517},
    {0, 3084, 5.1985, 77713.7715},
    {0, 1628, 1.1739, 5753.3849},
    {0, 1576, 2.8469, 7860.4194},
    {1, 103019, 1.10749, 6283.07585},
    {2, 4359, 5.7846, 6283.0758},
};

static double sum_of(const term *terms, size_t count, double millennia) {
    double by_power[4] = {0};
    for (const term *t = terms; t < terms + count; t++) {
        by_power[t->power] += t->amplitude * wlk_cos(t->phase + t->frequency * millennia);
    }
    return 1e-8 * wlk_polynomial(by_power, WLK_COUNT_OF(by_power), millennia);
}

static wlk_ecliptic apparent_sun(wlk_time time) {
    const double millennia = wlk_centuries_since_j2000(time) / 10.0;
    const double distance_au = sum_of(EARTH_DISTANCE_AU, WLK_COUNT_OF(EARTH_DISTANCE_AU), millennia);
    const double longitude = sum_of(EARTH_LONGITUDE, WLK_COUNT_OF(EARTH_LONGITUDE), millennia) + WLK_PI;
    return (wlk_ecliptic){.longitude = longitude - ABERRATION_AT_1_AU / distance_au, .distance_au = distance_au};
}

static wlk_status check_place(double latitude_deg, double longitude_deg) {
    if (!(fabs(latitude_deg) <= 90.0)) {
        return wlk_fail(WLK_INVALID, "the latitude cannot be %s: give -90 to 90 degrees",
                        wlk_format_number(latitude_deg).text);
    }
    if (!(fabs(longitude_deg) <= 360.0)) {
        return wlk_fail(WLK_INVALID, "the longitude cannot be %s: give -180 to 180 degrees, or 0 to 360",
                        wlk_format_number(longitude_deg).text);
    }
    return WLK_OK;
}

wlk_status wlk_sun_at(wlk_time time, double latitude_deg, double longitude_deg, wlk_sun *sun) {
    wlk_status status = wlk_time_check(time);
    status = status == WLK_OK ? check_place(latitude_deg, longitude_deg) : status;
    if (status != WLK_OK) {
        return status;
    }
    const wlk_horizontal to =
        wlk_seen_from(apparent_sun(time), time, wlk_radians(latitude_deg), wlk_radians(longitude_deg));
    const double level = sqrt(to.east * to.east + to.north * to.north);
    const double distance = sqrt(level * level + to.up * to.up);
    const wlk_sun seen = {
        .direction = {(float)(to.east / distance), (float)(to.up / distance), (float)(-to.north / distance)},
        .azimuth_deg = wlk_wrap(wlk_degrees(wlk_atan2(to.east, to.north)), 360.0),
        .elevation_deg = wlk_degrees(wlk_atan2(to.up, level)),
        .distance_au = distance,
    };
    return WLK_WRITE_SIZED(wlk_sun, sun, &seen);
}
