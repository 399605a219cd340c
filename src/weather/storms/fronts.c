#include "weather/storms/fronts.h"

#include "astro/calendar.h"
#include "astro/clock.h"
#include "base/maths.h"
#include "base/ranges.h"
#include "base/sized.h"
#include "base/things.h"
#include "weather/storms/bounds.h"
#include "weather/storms/grid.h"

#define FARTHEST_M 1e7
#define FASTEST_MS 100.0
#define NARROWEST_M 500.0
#define WIDEST_M 1e5
#define FADE_US (20 * WLK_SECOND) // of the sky clock, in and out
#define NEVER INT64_MAX

// Where it is follows from the sky clock, so it moves on through a skip and while the grid rests.
typedef struct live_front {
    wlk_front_id id;
    wlk_front given;
    int64_t added_us, removed_us;
    bool settled;
} live_front;

typedef struct fronts_state {
    live_front live[WLK_MOST_FRONTS];
    uint32_t count;
    wlk_front_id last_id;
} fronts_state;

#define LIMIT(member, least, most)                                                                                     \
    { offsetof(front_line, member), least, most }

static const float_limit LINE_LIMITS[] = {
    LIMIT(east, -1, 1),
    LIMIT(south, -1, 1),
    LIMIT(passed_m, (float)-FARTHEST_M, (float)FARTHEST_M),
    LIMIT(speed_ms, 0, (float)FASTEST_MS),
    LIMIT(width_m, (float)NARROWEST_M, (float)WIDEST_M),
    LIMIT(cold, 0, 1),
    LIMIT(warm, 0, 1),
};

static fronts_state *state_of(const wlk_world *world) {
    return wlk_system_state(world, &wlk_fronts_system);
}

static float strength_at(const live_front *front, int64_t sky_us) {
    const int64_t until_us = sky_us < front->removed_us ? sky_us : front->removed_us;
    const double faded_in = front->settled ? 1.0 : wlk_smoothstep(0, FADE_US, (double)(until_us - front->added_us));
    return (float)(front->given.strength * faded_in * (1.0 - wlk_smoothstep(0, FADE_US, (double)(sky_us - until_us))));
}

static front_line line_at(const live_front *front, int64_t sky_us) {
    const wlk_front *given = &front->given;
    const double east = wlk_sin(wlk_radians(given->heading_deg));
    const double south = -wlk_cos(wlk_radians(given->heading_deg));
    const double moved_m = given->speed_ms * (double)(sky_us - front->added_us) / (double)WLK_SECOND;
    front_line line = {
        .east = (float)east,
        .south = (float)south,
        .passed_m = (float)(given->through_m[0] * east + given->through_m[1] * south + moved_m),
        .speed_ms = (float)given->speed_ms,
        .width_m = (float)given->width_m,
    };
    *(given->kind == WLK_FRONT_COLD ? &line.cold : &line.warm) = strength_at(front, sky_us);
    wlk_limits_apply(FLOAT_LIMITS(LINE_LIMITS), &line);
    return line;
}

// From the place to the grid's farthest corner, along the heading.
static float grid_reach_m(const front_line *line) {
    return GRID_REACH_M * (magnitude(line->east) + magnitude(line->south));
}

static bool has_ended(const live_front *front, int64_t sky_us) {
    const front_line line = line_at(front, sky_us);
    return sky_us - FADE_US >= front->removed_us ||
           line.passed_m - FRONT_REACH_BEHIND * line.width_m > grid_reach_m(&line);
}

uint32_t wlk_front_lines(const wlk_world *world, int64_t sky_us, front_line lines[WLK_MOST_FRONTS]) {
    const fronts_state *state = state_of(world);
    uint32_t count = 0;
    for (const live_front *front = state->live; front < state->live + state->count; front++) {
        const front_line line = line_at(front, sky_us);
        if (!has_ended(front, sky_us) && line.passed_m + FRONT_REACH_AHEAD * line.width_m > -grid_reach_m(&line)) {
            lines[count++] = line;
        }
    }
    return count;
}

void wlk_front_line_transfer(wlk_archive *archive, front_line *line) {
    wlk_limits_transfer(archive, FLOAT_LIMITS(LINE_LIMITS), line);
}

void wlk_fronts_settle(wlk_world *world) {
    fronts_state *state = state_of(world);
    for (uint32_t i = 0; i < state->count; i++) {
        state->live[i].settled = true;
    }
}

static wlk_status check_front(const wlk_front *front) {
    if (front->kind != WLK_FRONT_COLD && front->kind != WLK_FRONT_WARM) {
        return wlk_fail(WLK_INVALID, "the front's kind cannot be %d: give WLK_FRONT_COLD or WLK_FRONT_WARM",
                        (int)front->kind);
    }
    const wlk_ranged fields[] = {
        {"through_m[0]", front->through_m[0], -FARTHEST_M, FARTHEST_M},
        {"through_m[1]", front->through_m[1], -FARTHEST_M, FARTHEST_M},
        {"heading_deg", front->heading_deg, -360.0, 360.0},
        {"speed_ms", front->speed_ms, 0.0, FASTEST_MS},
        {"strength", front->strength, 0.0, 1.0},
        {"width_m", front->width_m, NARROWEST_M, WIDEST_M},
    };
    return wlk_check_ranges("the front's ", fields, WLK_COUNT_OF(fields));
}

// Those that have ended make room only now, since nothing else tells them from none.
static wlk_status add(wlk_world *world, const void *arguments) {
    const wlk_status status = check_front(arguments);
    if (status != WLK_OK) {
        return status;
    }
    fronts_state *state = state_of(world);
    const int64_t sky_us = wlk_clocks_of(world).sky_us;
    uint32_t kept = 0;
    for (uint32_t i = 0; i < state->count; i++) {
        if (!has_ended(&state->live[i], sky_us)) {
            state->live[kept++] = state->live[i];
        }
    }
    if (kept == WLK_MOST_FRONTS) {
        return wlk_fail(WLK_TOO_LARGE, "a world holds at most %d fronts, with those that are still fading out",
                        WLK_MOST_FRONTS);
    }
    state->live[kept] = (live_front){++state->last_id, *(const wlk_front *)arguments, sky_us, NEVER, false};
    state->count = kept + 1;
    wlk_systems_announce(world, "fronts");
    return WLK_OK;
}

static wlk_status fade_out(wlk_world *world, const void *arguments) {
    const wlk_front_id id = *(const wlk_front_id *)arguments;
    fronts_state *state = state_of(world);
    const int64_t sky_us = wlk_clocks_of(world).sky_us;
    for (live_front *front = state->live; front < state->live + state->count; front++) {
        if (front->id == id && front->removed_us == NEVER && !has_ended(front, sky_us)) {
            front->removed_us = sky_us;
            return WLK_OK;
        }
    }
    return wlk_fail(WLK_NOT_FOUND, "front %llu %s", (unsigned long long)id,
                    id > 0 && id <= state->last_id ? "has ended or been removed" : "was never added");
}

static void transfer_front(wlk_archive *archive, void *arguments) {
    wlk_front *front = arguments;
    uint32_t kind = (uint32_t)front->kind;
    wlk_archive_u32(archive, &kind, WLK_FRONT_WARM);
    if (wlk_reading(archive)) {
        front->size = sizeof *front;
        front->kind = (wlk_front_kind)kind;
    }
    wlk_archive_doubles(archive, front->through_m, 2);
    wlk_archive_doubles(archive, &front->heading_deg, 1);
    wlk_archive_doubles(archive, &front->speed_ms, 1);
    wlk_archive_doubles(archive, &front->strength, 1);
    wlk_archive_doubles(archive, &front->width_m, 1);
}

static void transfer(wlk_world *world, wlk_archive *archive) {
    fronts_state *state = state_of(world);
    if (archive->mode == WLK_ARCHIVE_HASH && state->last_id == 0) {
        return;
    }
    wlk_archive_u64(archive, &state->last_id);
    wlk_archive_u32(archive, &state->count, WLK_MOST_FRONTS);
    for (live_front *front = state->live; front < state->live + state->count; front++) {
        wlk_archive_u64(archive, &front->id);
        transfer_front(archive, &front->given);
        wlk_archive_i64(archive, &front->added_us, 0, INT64_MAX / 2);
        wlk_archive_i64(archive, &front->removed_us, 0, NEVER);
        wlk_archive_bool(archive, &front->settled);
        if (wlk_reading(archive) && archive->status == WLK_OK) {
            wlk_archive_keep(archive, check_front(&front->given));
        }
    }
}

static const wlk_command ADD = {"front_add", sizeof(wlk_front), transfer_front, .apply = add};
static const wlk_command REMOVE = {"front_remove", sizeof(wlk_front_id), wlk_transfer_id, .apply = fade_out};
static const wlk_command *const COMMANDS[] = {&ADD, &REMOVE, NULL};

const wlk_system wlk_fronts_system = {
    .state_bytes = sizeof(fronts_state),
    .tag = "FRNT",
    .version = 1,
    .transfer = transfer,
    .commands = COMMANDS,
};

wlk_status wlk_front_add(wlk_world *world, const wlk_front *front, wlk_front_id *id) {
    wlk_front given;
    wlk_status status = WLK_READ_SIZED(wlk_front, &given, front);
    status = status == WLK_OK ? wlk_command_run(world, &ADD, &given) : status;
    if (status == WLK_OK && id) {
        *id = state_of(world)->last_id;
    }
    return status;
}

wlk_status wlk_front_remove(wlk_world *world, wlk_front_id id) {
    return wlk_command_run(world, &REMOVE, &id);
}
