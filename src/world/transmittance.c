// Lines of sight: a segment is cut where zones change the weather, and the air and the clouds are summed along it.
#include "astro/clock.h"
#include "astro/constants.h"
#include "base/ranges.h"
#include "base/sized.h"
#include "weather/clouds/cirrus.h"
#include "weather/clouds/clouds.h"
#include "weather/clouds/cover.h"
#include "weather/clouds/depth.h"
#include "weather/regional.h"
#include "weather/volumes/survey.h"
#include "world/sight_point.h"
#include "world/stretches.h"

#include <inttypes.h>

static const double DARK_DEPTH = 16;    // leaves 1e-7 of the light, which counts as none
static const double STRAIGHT_M = 15000; // among clouds; a piece this long sags by 4 m

enum {
    MOST_PIECES = 16
};

// What a line meets under one weather.
typedef struct medium {
    const wlk_weather *weather;
    wlk_extinction air;
    cloud_sky sky;
    bool has_sky; // it is described only once a line reaches the clouds
} medium;

// What a batch shares.
typedef struct survey {
    const wlk_world *world;
    wlk_zones zones;
    medium regional;
} survey;

static void fill_medium(medium *self, const wlk_world *world, const wlk_weather *weather) {
    self->weather = weather;
    self->air = extinction_at_tick(world, weather);
    self->has_sky = false;
}

static double run_squared_m2(const wlk_segment *segment) {
    const double east_m = segment->to.x - segment->from.x;
    const double south_m = segment->to.z - segment->from.z;
    return east_m * east_m + south_m * south_m;
}

// How far below the line between its ends' heights a segment passes, over the curved Earth.
static double sag_m(const wlk_segment *segment, double share) {
    return share * (1 - share) * run_squared_m2(segment) / (2 * (double)EARTH_RADIUS_M);
}

static wlk_point point_on(const wlk_segment *segment, double share) {
    return point_in_sight((wlk_point){wlk_lerp(segment->from.x, segment->to.x, share),
                                      wlk_lerp(segment->from.y, segment->to.y, share) - sag_m(segment, share),
                                      wlk_lerp(segment->from.z, segment->to.z, share)});
}

static const cloud_sky *sky_of(const wlk_world *world, medium *self) {
    if (!self->has_sky) {
        const wlk_point origin = {0, (double)self->air.place_m, 0};
        self->sky = wlk_local_sky(world, self->weather, self->air.drift, origin);
        self->has_sky = true;
    }
    return &self->sky;
}

static int count_pieces(const wlk_segment *segment) {
    return 1 + (int)wlk_min(sqrt(run_squared_m2(segment)) / STRAIGHT_M, MOST_PIECES - 1);
}

static double depth_of_bodies(const wlk_world *world, const wlk_segment *segment, double enough) {
    const int pieces = wlk_body_survey(world)->count > 0 ? count_pieces(segment) : 0;
    double depth = 0;
    for (int piece = 0; piece < pieces && depth < enough; piece++) {
        depth += (double)wlk_bodies_depth(world, point_on(segment, (double)piece / pieces),
                                          point_on(segment, (double)(piece + 1) / pieces), (float)(enough - depth));
    }
    return depth;
}

static double depth_of_clouds(const wlk_world *world, const cloud_sky *sky, const wlk_segment *segment) {
    const cloud_tables *tables = wlk_clouds_tables(world);
    const int pieces = count_pieces(segment);
    double depth = 0;
    for (int piece = 0; piece < pieces; piece++) {
        const wlk_point from = point_on(segment, (double)piece / pieces);
        const wlk_point to = point_on(segment, (double)(piece + 1) / pieces);
        for (uint32_t i = 0; i < sky->count && depth < DARK_DEPTH; i++) {
            depth += (double)wlk_cloud_depth(tables, sky, i, from, to, (float)DARK_DEPTH);
        }
    }
    return depth;
}

static double depth_of_cirrus(const wlk_world *world, const medium *self, const wlk_segment *segment) {
    const wlk_point origin = {0, (double)self->air.place_m, 0};
    const cirrus_sky sky = wlk_cirrus_sky(wlk_clouds_tables(world), self->weather, self->air.drift, origin);
    const int pieces = count_pieces(segment);
    double depth = 0;
    for (int piece = 0; piece < pieces; piece++) {
        depth += (double)wlk_cirrus_depth(&sky, point_on(segment, (double)piece / pieces),
                                          point_on(segment, (double)(piece + 1) / pieces));
    }
    return depth;
}

static double depth_through(const wlk_world *world, medium *self, const wlk_segment *segment) {
    double depth = (double)wlk_optical_depth(&self->air, segment->from, segment->to);
    const double lowest_m = wlk_min(segment->from.y, segment->to.y) - sag_m(segment, 0.5) - (double)self->air.place_m;
    const double highest_m = wlk_max(segment->from.y, segment->to.y) - (double)self->air.place_m;
    if (wlk_cirrus_reaches(self->weather, lowest_m, highest_m)) {
        depth += depth_of_cirrus(world, self, segment);
    }
    if (depth >= DARK_DEPTH || !wlk_local_clouds_reach(world, self->weather, lowest_m, highest_m)) {
        return depth;
    }
    return depth + depth_of_clouds(world, sky_of(world, self), segment);
}

// Each stretch has the weather of its middle.
static double depth_through_zones(const survey *self, const wlk_segment *segment, const zone_crossings *crossings) {
    const int64_t lived_us = wlk_moment_of(self->world).lived_us;
    double depth = 0;
    double start = 0;
    while (start < 1 && depth < DARK_DEPTH) {
        const double end = wlk_stretch_end(crossings, start);
        const wlk_point middle = point_on(segment, 0.5 * (start + end));
        wlk_weather weather = *self->regional.weather;
        wlk_zones_lay(self->zones, middle.x, middle.z, lived_us, &weather);
        medium local;
        fill_medium(&local, self->world, &weather);
        depth += depth_through(self->world, &local, &(wlk_segment){point_on(segment, start), point_on(segment, end)});
        start = end;
    }
    return depth;
}

// From its lower end, so that both directions give the same bits.
static wlk_segment in_order(wlk_segment segment) {
    const wlk_point a = point_in_sight(segment.from);
    const wlk_point b = point_in_sight(segment.to);
    const double apart[] = {b.y - a.y, b.x - a.x, b.z - a.z};
    for (size_t i = 0; i < WLK_COUNT_OF(apart) && apart[i] <= 0; i++) {
        if (apart[i] < 0) {
            return (wlk_segment){b, a};
        }
    }
    return (wlk_segment){a, b};
}

static float transmittance_of(survey *self, wlk_segment given) {
    const wlk_segment segment = in_order(given);
    zone_crossings crossings;
    wlk_zones_cross(self->zones, &segment, &crossings);
    double depth = crossings.count ? depth_through_zones(self, &segment, &crossings)
                                   : depth_through(self->world, &self->regional, &segment);
    depth += depth_of_bodies(self->world, &segment, DARK_DEPTH - depth);
    return depth < DARK_DEPTH ? (float)wlk_exp(-wlk_max(depth, 0)) : 0;
}

static wlk_status check_segments(const wlk_segment *segments, uint32_t count) {
    for (uint32_t i = 0; i < count; i++) {
        const wlk_point a = segments[i].from;
        const wlk_point b = segments[i].to;
        if (!wlk_point_is_finite(a) || !wlk_point_is_finite(b)) {
            return wlk_fail(WLK_INVALID, "segment %" PRIu32 " runs from (%g, %g, %g) to (%g, %g, %g): give finite ends",
                            i, a.x, a.y, a.z, b.x, b.y, b.z);
        }
    }
    return WLK_OK;
}

wlk_status wlk_transmittances(const wlk_world *world, const wlk_segment *segments, uint32_t count,
                              float *transmittances) {
    if (!world) {
        return wlk_fail_null("world");
    }
    if (count > 0 && (!segments || !transmittances)) {
        return wlk_fail_null(segments ? "transmittances" : "segments");
    }
    const wlk_status status = check_segments(segments, count);
    if (status != WLK_OK) {
        return status;
    }
    survey shared;
    shared.world = world;
    shared.zones = wlk_zones_of(world);
    fill_medium(&shared.regional, world, wlk_weather_of(world));
    for (uint32_t i = 0; i < count; i++) {
        transmittances[i] = transmittance_of(&shared, segments[i]);
    }
    return WLK_OK;
}

wlk_status wlk_transmittance(const wlk_world *world, wlk_segment segment, float *transmittance) {
    return transmittance ? wlk_transmittances(world, &segment, 1, transmittance) : wlk_fail_null("transmittance");
}
