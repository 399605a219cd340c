// Inverse projections, after Snyder 1987, "Map Projections: A Working Manual", USGS Professional Paper 1395.
#include "io/terrain/projection.h"

#include <math.h>

// WGS 84.
static const double RADIUS_M = 6378137;
static const double E2 = 0.00669437999014; // the eccentricity, squared

enum {
    ITERATIONS = 8 // each gains two digits
};

// In radians; the longitude is counted from the projection's origin.
typedef struct angles {
    double latitude, longitude;
} angles;

// The radii of curvature across and along the meridian, in equatorial radii as all lengths below.
static double normal_radius(double latitude) {
    return 1 / sqrt(1 - E2 * sin(latitude) * sin(latitude));
}

static double meridian_radius(double latitude) {
    return (1 - E2) * pow(normal_radius(latitude), 3);
}

static double parallel_radius(double latitude) {
    return cos(latitude) * normal_radius(latitude);
}

static double meridian_arc(double latitude) {
    return (1 - E2 / 4 - 3 * E2 * E2 / 64) * latitude - (3 * E2 / 8 + 3 * E2 * E2 / 32) * sin(2 * latitude) +
           15 * E2 * E2 / 256 * sin(4 * latitude);
}

static double isometric_latitude(double latitude) {
    return asinh(tan(latitude)) - sqrt(E2) * atanh(sqrt(E2) * sin(latitude));
}

// The latitude on a sphere of equal area.
static double authalic_shift(double latitude) {
    return (E2 / 3 + 31 * E2 * E2 / 180) * sin(2 * latitude);
}

static double authalic_sine(double latitude) {
    return sin(latitude - authalic_shift(latitude));
}

static double from_authalic_sine(double sine) {
    return asin(sine) + authalic_shift(asin(sine));
}

static const double AUTHALIC_RADIUS = 6371007.181 / 6378137;

static angles from_transverse_mercator(const projection *crs, double x, double y) {
    const double arc = meridian_arc(crs->latitude_deg * DEGREE) + y / crs->scale;
    double foot = arc;
    for (int i = 0; i < ITERATIONS; i++) {
        foot += arc - meridian_arc(foot);
    }
    // From the foot of the perpendicular, the sphere that fits there leads to the point.
    const double across = x / (crs->scale * normal_radius(foot));
    const double drop = foot - asin(sin(foot) / cosh(across));
    return (angles){foot - drop * normal_radius(foot) / meridian_radius(foot), atan2(sinh(across), cos(foot))};
}

static angles from_mercator(const projection *crs, double x, double y) {
    return (angles){atan(sinh(y / crs->scale)), x / crs->scale};
}

// The angle round the apex of a cone that opens by `cone`, as a longitude.
static double cone_longitude(double cone, double x, double toward_apex) {
    return atan2(copysign(1, cone) * x, copysign(1, cone) * toward_apex) / cone;
}

static angles from_lambert_conic(const projection *crs, double x, double y) {
    const double first = crs->parallels_deg[0] * DEGREE;
    const double second = crs->parallels_deg[1] * DEGREE;
    const double cone = first == second ? sin(first)
                                        : log(parallel_radius(first) / parallel_radius(second)) /
                                              (isometric_latitude(second) - isometric_latitude(first));
    const double equator = crs->scale * parallel_radius(first) * exp(cone * isometric_latitude(first)) / cone;
    const double toward_apex = equator * exp(-cone * isometric_latitude(crs->latitude_deg * DEGREE)) - y;
    const double isometric = log(fabs(equator) / hypot(x, toward_apex)) / cone;
    double latitude = 0;
    for (int i = 0; i < ITERATIONS; i++) {
        latitude = atan(sinh(isometric + sqrt(E2) * atanh(sqrt(E2) * sin(latitude))));
    }
    return (angles){latitude, cone_longitude(cone, x, toward_apex)};
}

static angles from_albers_conic(const projection *crs, double x, double y) {
    const double first = crs->parallels_deg[0] * DEGREE;
    const double second = crs->parallels_deg[1] * DEGREE;
    const double area = 2 * AUTHALIC_RADIUS * AUTHALIC_RADIUS;
    const double first_squared = pow(parallel_radius(first), 2);
    const double cone = first == second ? sin(first)
                                        : (first_squared - pow(parallel_radius(second), 2)) /
                                              (area * (authalic_sine(second) - authalic_sine(first)));
    const double equator = first_squared + cone * area * authalic_sine(first);
    const double toward_apex = sqrt(equator - cone * area * authalic_sine(crs->latitude_deg * DEGREE)) / cone - y;
    const double sine = (equator - pow(cone * hypot(x, toward_apex), 2)) / (cone * area);
    return (angles){from_authalic_sine(sine), cone_longitude(cone, x, toward_apex)};
}

static angles from_lambert_azimuthal(const projection *crs, double x, double y) {
    const double origin = crs->latitude_deg * DEGREE;
    const double sine = authalic_sine(origin);
    const double cosine = sqrt(1 - sine * sine);
    const double stretch = cosine > 0 ? parallel_radius(origin) / (AUTHALIC_RADIUS * cosine) : 1;
    const double bearing = atan2(x / stretch, y * stretch);
    const double arc = 2 * asin(hypot(x / stretch, y * stretch) / (2 * AUTHALIC_RADIUS));
    return (angles){from_authalic_sine(cos(arc) * sine + sin(arc) * cosine * cos(bearing)),
                    atan2(sin(arc) * sin(bearing), cosine * cos(arc) - sine * sin(arc) * cos(bearing))};
}

static angles (*const INVERSES[])(const projection *crs, double x, double y) = {
    [TRANSVERSE_MERCATOR] = from_transverse_mercator,
    [MERCATOR] = from_mercator,
    [LAMBERT_CONIC] = from_lambert_conic,
    [ALBERS_CONIC] = from_albers_conic,
    [LAMBERT_AZIMUTHAL] = from_lambert_azimuthal,
};

static map_point locate_projected(const projection *crs, double x, double y) {
    const angles found = INVERSES[crs->method](crs, (x * crs->unit_m - crs->false_east_m) / RADIUS_M,
                                               (y * crs->unit_m - crs->false_north_m) / RADIUS_M);
    map_point point = {found.latitude / DEGREE, crs->longitude_deg + found.longitude / DEGREE, crs->unit_m,
                       crs->unit_m};
    if (crs->method == MERCATOR) { // the only one of them that is far from true to scale
        point.east_m_per_unit *= parallel_radius(found.latitude) / crs->scale;
        point.north_m_per_unit *= cos(found.latitude) * meridian_radius(found.latitude) / crs->scale;
    }
    return point;
}

map_point wlk_io_locate(const projection *crs, double x, double y) {
    map_point point = {NAN, NAN, crs->unit_m, crs->unit_m};
    if (crs->method == GEOGRAPHIC) {
        const double degree_m = fabs(y) <= 90 ? RADIUS_M * DEGREE : (double)NAN;
        point = (map_point){y, x, degree_m * parallel_radius(y * DEGREE), degree_m * meridian_radius(y * DEGREE)};
    } else if (crs->method != UNKNOWN_PROJECTION) {
        point = locate_projected(crs, x, y);
    }
    point.longitude_deg = remainder(point.longitude_deg, 360);
    if (!(fabs(point.latitude_deg) <= 90) || isnan(point.longitude_deg)) {
        point.latitude_deg = point.longitude_deg = NAN;
    }
    return point;
}
