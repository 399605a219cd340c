// How much a zone counts at a point and a moment.
#include "weather/zones.h"

#include "base/maths.h"
#include "weather/blend.h"

enum {
    ELLIPSE_ITERATIONS = 4
};

static float eased_in(int64_t start_us, int64_t length_us, int64_t lived_us) {
    if (lived_us - start_us >= length_us) {
        return 1.0f;
    }
    return lived_us <= start_us ? 0.0f : (float)wlk_smoothstep(0.0, (double)length_us, (double)(lived_us - start_us));
}

static double length_of(double x, double y) {
    return sqrt(x * x + y * y);
}

// From a point of the first quadrant. Near a guess, the ellipse is taken for its circle of curvature, and that circle's
// nearest point is the next guess. Scaling the point by the axes would be cheaper, but makes a thin ellipse's edge
// uneven.
static double distance_to_ellipse(double a, double b, double x, double y) {
    const double scaled = length_of(x / a, y / b);
    if (scaled <= 1.0) {
        return 0.0;
    }
    if (a == b) {
        return (scaled - 1.0) * a;
    }
    double cosine = sqrt(0.5);
    double sine = cosine;
    for (int i = 0; i < ELLIPSE_ITERATIONS; i++) {
        const double centre_x = (a * a - b * b) / a * cosine * cosine * cosine;
        const double centre_y = (b * b - a * a) / b * sine * sine * sine;
        const double share =
            length_of(a * cosine - centre_x, b * sine - centre_y) / length_of(x - centre_x, y - centre_y);
        cosine = wlk_clamp(wlk_lerp(centre_x, x, share) / a, 0.0, 1.0);
        sine = wlk_clamp(wlk_lerp(centre_y, y, share) / b, 0.0, 1.0);
        const double length = length_of(cosine, sine);
        cosine /= length;
        sine /= length;
    }
    return length_of(x - a * cosine, y - b * sine);
}

static float reach_at(const wlk_live_zone *zone, double x, double z) {
    const wlk_zone *given = &zone->given;
    const double east = x - given->center_m[0];
    const double south = z - given->center_m[1];
    const double along = fabs(east * zone->cosine + south * zone->sine);
    const double across = fabs(south * zone->cosine - east * zone->sine);
    const double past_end = wlk_max(along - given->half_extents_m[0], 0.0);
    const double past_side = wlk_max(across - given->half_extents_m[1], 0.0);
    if (past_end > given->edge_m || past_side > given->edge_m) {
        return 0.0f;
    }
    const double outside_m =
        given->shape == WLK_ZONE_RECTANGLE
            ? length_of(past_end, past_side)
            : distance_to_ellipse(given->half_extents_m[0], given->half_extents_m[1], along, across);
    if (outside_m <= 0.0) {
        return 1.0f;
    }
    return outside_m < given->edge_m ? (float)wlk_smoothstep(given->edge_m, 0.0, outside_m) : 0.0f;
}

float wlk_zone_strength(const wlk_live_zone *zone, int64_t lived_us) {
    const float wanted = zone->removed ? 0.0f : 1.0f;
    const float share = eased_in(zone->fade_start_us, zone->fade_us, lived_us);
    return share == 1.0f ? wanted : wlk_lerpf(zone->faded_from, wanted, share);
}

float wlk_zone_weight(const wlk_live_zone *zone, double x, double z, int64_t lived_us) {
    const float reach = reach_at(zone, x, z);
    return reach > 0.0f ? reach * wlk_zone_strength(zone, lived_us) : 0.0f;
}

void wlk_zone_weather(const wlk_live_zone *zone, int64_t lived_us, wlk_weather *weather) {
    wlk_weather_blend(&zone->before, &zone->weather, eased_in(zone->blend_start_us, zone->blend_us, lived_us), weather);
}

void wlk_zones_lay(wlk_zones zones, double x, double z, int64_t lived_us, wlk_weather *weather) {
    for (uint32_t i = 0; i < zones.count; i++) {
        const float weight = wlk_zone_weight(&zones.live[i], x, z, lived_us);
        if (weight > 0.0f) {
            wlk_weather own;
            wlk_zone_weather(&zones.live[i], lived_us, &own);
            wlk_weather_blend(weather, &own, weight, weather);
        }
    }
}
