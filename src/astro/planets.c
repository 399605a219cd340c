// The five bright planets, on slowly changing ellipses, with the largest pulls between Jupiter and Saturn. The elements
// are from Schlyter's "How to compute planetary positions". Light's travel time, which moves none by 0.02 degrees, is
// left out.
#include "astro/calendar.h"
#include "astro/orbits.h"
#include "base/sized.h"

#include <welkin/almanac.h>

#define KEPLER_STEPS 4
#define EPOCH_DAYS_BEFORE_J2000 1.5
#define MAGNITUDES_PER_LOG 2.1714724095162588 // 5 / ln 10

// Saturn's north pole in J2000, and how much its rings add when they are seen from there.
#define RING_POLE_RIGHT_ASCENSION_DEG 40.589
#define RING_POLE_DECLINATION_DEG 83.537
#define OPEN_RINGS_MAG (-1.825)

typedef struct element {
    double at_epoch, per_day;
} element;

// Against the ecliptic and equinox of the date.
typedef struct orbit {
    element node_deg, inclination_deg, perihelion_deg, eccentricity, anomaly_deg;
    double axis_au;
} orbit;

// clang-format off
static const orbit ORBITS[] = {
    [WLK_PLANET_MERCURY] = {{48.3313, 3.24587e-5}, {7.0047, 5.00e-8}, {29.1241, 1.01444e-5}, {0.205635, 5.59e-10},
                     {168.6562, 4.0923344368}, 0.387098},
    [WLK_PLANET_VENUS]   = {{76.6799, 2.46590e-5}, {3.3946, 2.75e-8}, {54.8910, 1.38374e-5}, {0.006773, -1.302e-9},
                     {48.0052, 1.6021302244}, 0.723330},
    [WLK_PLANET_MARS]    = {{49.5574, 2.11081e-5}, {1.8497, -1.78e-8}, {286.5016, 2.92961e-5}, {0.093405, 2.516e-9},
                     {18.6021, 0.5240207766}, 1.523688},
    [WLK_PLANET_JUPITER] = {{100.4542, 2.76854e-5}, {1.3030, -1.557e-7}, {273.8777, 1.64505e-5}, {0.048498, 4.469e-9},
                     {19.8950, 0.0830853001}, 5.20256},
    [WLK_PLANET_SATURN]  = {{113.6634, 2.38980e-5}, {2.4886, -1.081e-7}, {339.3939, 2.97661e-5}, {0.055546, -9.499e-9},
                     {316.9670, 0.0334442282}, 9.55475},
};
// clang-format on

// Each adds to a longitude the sine of a sum of multiples of the two mean anomalies.
static const struct {
    wlk_planet planet;
    int jupiters, saturns;
    double phase_deg, amplitude_deg;
} PULLS[] = {
    {WLK_PLANET_JUPITER, 2, -5, -67.6, -0.332}, {WLK_PLANET_JUPITER, 2, -2, 21, -0.056},
    {WLK_PLANET_JUPITER, 3, -5, 21, 0.042},     {WLK_PLANET_JUPITER, 1, -2, 0, -0.036},
    {WLK_PLANET_JUPITER, 1, -1, 90, 0.022},     {WLK_PLANET_JUPITER, 2, -3, 52, 0.023},
    {WLK_PLANET_JUPITER, 1, -5, -69, -0.016},   {WLK_PLANET_SATURN, 2, -5, -67.6, 0.812},
    {WLK_PLANET_SATURN, 2, -4, 88, -0.229},     {WLK_PLANET_SATURN, 1, -2, -3, 0.119},
    {WLK_PLANET_SATURN, 2, -6, -69, 0.046},     {WLK_PLANET_SATURN, 1, -3, 32, 0.014},
};

// At 1 AU from the sun and the eye: polynomials in the phase angle in degrees (Mallama and Hilton 2018).
static const double MAGNITUDES[][7] = {
    [WLK_PLANET_MERCURY] = {-0.613, 6.3280e-2, -1.6336e-3, 3.3644e-5, -3.4265e-7, 1.6893e-9, -3.0334e-12},
    [WLK_PLANET_VENUS] = {-4.384, -1.044e-3, 3.687e-4, -2.814e-6, 8.938e-9},
    [WLK_PLANET_MARS] = {-1.601, 2.267e-2, -1.302e-4},
    [WLK_PLANET_JUPITER] = {-9.395, -3.7e-4, 6.16e-4},
    [WLK_PLANET_SATURN] = {-8.914, 2.6e-2},
};

static double value_of(element drifting, double days) {
    return drifting.at_epoch + drifting.per_day * days;
}

static double pull_deg(wlk_planet planet, double days) {
    const double jupiter_deg = value_of(ORBITS[WLK_PLANET_JUPITER].anomaly_deg, days);
    const double saturn_deg = value_of(ORBITS[WLK_PLANET_SATURN].anomaly_deg, days);
    double sum = 0.0;
    for (size_t i = 0; i < WLK_COUNT_OF(PULLS); i++) {
        if (PULLS[i].planet == planet) {
            const double angle_deg = PULLS[i].jupiters * jupiter_deg + PULLS[i].saturns * saturn_deg;
            sum += PULLS[i].amplitude_deg * wlk_sin(wlk_radians(angle_deg + PULLS[i].phase_deg));
        }
    }
    return sum;
}

// With x toward the perihelion. Newton's method solves Kepler's equation.
static wlk_xyz on_ellipse(const orbit *path, double days) {
    const double eccentricity = value_of(path->eccentricity, days);
    const double mean = wlk_radians(wlk_wrap(value_of(path->anomaly_deg, days), 360.0));
    double anomaly = mean;
    for (int i = 0; i < KEPLER_STEPS; i++) {
        anomaly -= (anomaly - eccentricity * wlk_sin(anomaly) - mean) / (1.0 - eccentricity * wlk_cos(anomaly));
    }
    const wlk_xyz at = {wlk_cos(anomaly) - eccentricity, sqrt(1.0 - eccentricity * eccentricity) * wlk_sin(anomaly), 0};
    return wlk_xyz_scaled(at, path->axis_au);
}

static wlk_xyz sun_to_planet(wlk_planet planet, const wlk_observer *observer) {
    const orbit *path = &ORBITS[planet];
    const double days = observer->centuries * WLK_DAYS_PER_CENTURY + EPOCH_DAYS_BEFORE_J2000;
    wlk_axes axes = observer->ecliptic;
    wlk_axes_turn(&axes.x, &axes.y, wlk_radians(value_of(path->node_deg, days)));
    wlk_axes_turn(&axes.y, &axes.z, wlk_radians(value_of(path->inclination_deg, days)));
    wlk_axes_turn(&axes.x, &axes.y, wlk_radians(value_of(path->perihelion_deg, days) + pull_deg(planet, days)));
    return wlk_axes_out(&axes, on_ellipse(path, days));
}

static double rings_mag(const wlk_observer *observer, wlk_xyz saturn) {
    const wlk_axes equator = wlk_j2000_equator(observer);
    const wlk_xyz pole =
        wlk_xyz_toward(wlk_radians(RING_POLE_RIGHT_ASCENSION_DEG), wlk_radians(RING_POLE_DECLINATION_DEG));
    return OPEN_RINGS_MAG * fabs(wlk_xyz_dot(wlk_axes_out(&equator, pole), wlk_xyz_unit(saturn)));
}

static double globe_mag(wlk_planet planet, wlk_xyz from_sun, wlk_xyz from_eye) {
    const double phase_deg = wlk_degrees(wlk_xyz_angle(from_sun, from_eye));
    return wlk_polynomial(MAGNITUDES[planet], WLK_COUNT_OF(MAGNITUDES[planet]), phase_deg) +
           MAGNITUDES_PER_LOG * wlk_log(wlk_xyz_length(from_sun) * wlk_xyz_length(from_eye));
}

wlk_status wlk_planet_at(wlk_planet planet, wlk_time time, double latitude_deg, double longitude_deg, wlk_star *star) {
    if (planet < WLK_PLANET_MERCURY || planet > WLK_PLANET_SATURN) {
        return wlk_fail(WLK_INVALID, "there is no planet %d: give WLK_PLANET_MERCURY to WLK_PLANET_SATURN",
                        (int)planet);
    }
    const wlk_status status = wlk_observer_check(time, latitude_deg, longitude_deg);
    if (status != WLK_OK) {
        return status;
    }
    const wlk_observer observer = wlk_observer_at(time, latitude_deg, longitude_deg);
    const wlk_xyz from_sun = sun_to_planet(planet, &observer);
    const wlk_xyz from_eye = wlk_xyz_plus(wlk_seen_from(&observer, wlk_sun_orbit(observer.centuries)), from_sun);
    const wlk_bearing bearing = wlk_bearing_of(from_eye);
    const wlk_star seen = {
        WLK_BEARING_FIELDS(bearing),
        .magnitude = globe_mag(planet, from_sun, from_eye) +
                     (planet == WLK_PLANET_SATURN ? rings_mag(&observer, from_eye) : 0.0),
    };
    return WLK_WRITE_SIZED(wlk_star, star, &seen);
}
