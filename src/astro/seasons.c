// The meteorological seasons: three whole months each, in the place's standard time.
#include "astro/seasons.h"

#include "astro/calendar.h"
#include "astro/clock.h"
#include "astro/events.h"
#include "astro/place.h"
#include "base/maths.h"
#include "base/sized.h"

#include <welkin/history.h>

enum {
    SEASONS = 4,
    SEASON_MONTHS = 3
};

static const char *const NAMES[SEASONS] = {"spring", "summer", "autumn", "winter"};

// Foliage is evergreen up to the first latitude, and fully seasonal from the second.
#define EVERGREEN_DEG 15.0
#define DECIDUOUS_DEG 35.0

// When a curve rises and falls, in seasons since the start of spring. Round figures for temperate broadleaf trees.
typedef struct curve {
    double rises[2], falls[2];
} curve;

static const curve BLOSSOM = {{0.2, 0.5}, {0.65, 1.0}};
static const curve IN_LEAF = {{0.35, 0.85}, {2.5, 3.0}};
static const curve AUTUMN_COLOR = {{2.15, 2.6}, {3.0, 3.3}}; // it fades only once the trees are bare

typedef struct quarter {
    wlk_time start, end; // the latter excluded
    int index;           // 0 for spring
} quarter;

static wlk_time start_of_month(int months_since_year_0) {
    return wlk_date_start((wlk_date){months_since_year_0 / 12, months_since_year_0 % 12 + 1, 1});
}

static quarter season_at(const wlk_world *world, wlk_time time) {
    const wlk_time offset = wlk_utc_offset_of(world);
    const wlk_date date = wlk_date_of(time + offset);
    const int first_month = 12 * date.year + date.month - 1 - date.month % SEASON_MONTHS;
    const int northern = (date.month / SEASON_MONTHS + SEASONS - 1) % SEASONS;
    return (quarter){
        start_of_month(first_month) - offset,
        start_of_month(first_month + SEASON_MONTHS) - offset,
        wlk_place_of(world).latitude_deg < 0.0 ? (northern + SEASONS / 2) % SEASONS : northern,
    };
}

// The state is the season of the latest slow step, kept only to save working it out.
static quarter *state_of(const wlk_world *world) {
    return wlk_system_state(world, &wlk_seasons_system);
}

static void elapse(wlk_world *world, const wlk_span *span) {
    quarter *known = state_of(world);
    if (span->from.calendar < known->start || span->from.calendar >= known->end) {
        *known = season_at(world, span->from.calendar);
    }
    if (span->to.calendar >= known->end) {
        wlk_event_push(world, WLK_EVENT_SEASON, known->end, NAMES[(known->index + 1) % SEASONS]);
    }
}

static wlk_status change(wlk_world *world, const char *name) {
    if (strcmp(name, "place") == 0) {
        *state_of(world) = (quarter){0};
    }
    return WLK_OK;
}

const wlk_system wlk_seasons_system = {
    .state_bytes = sizeof(quarter),
    .change = change,
    .elapse = elapse,
};

static double value_of(curve shape, double seasons) {
    return wlk_smoothstep(shape.rises[0], shape.rises[1], seasons) -
           wlk_smoothstep(shape.falls[0], shape.falls[1], seasons);
}

wlk_status wlk_world_season(const wlk_world *world, wlk_season *season) {
    if (!world) {
        return wlk_fail_null("world");
    }
    const wlk_time now = wlk_moment_of(world).calendar;
    const quarter present = season_at(world, now);
    const double progress = (double)(now - present.start) / (double)(present.end - present.start);
    const double seasons = present.index + progress;
    const double deciduous = wlk_smoothstep(EVERGREEN_DEG, DECIDUOUS_DEG, fabs(wlk_place_of(world).latitude_deg));
    const wlk_season told = {
        .size = sizeof told,
        .name = (wlk_season_name)(WLK_SEASON_SPRING + present.index),
        .progress = (float)progress,
        .blossom = (float)(deciduous * value_of(BLOSSOM, seasons)),
        .autumn_color = (float)(deciduous * value_of(AUTUMN_COLOR, seasons)),
        .leaf_fall = (float)(deciduous * (1.0 - value_of(IN_LEAF, seasons))),
    };
    return WLK_WRITE_SIZED(wlk_season, season, &told);
}
