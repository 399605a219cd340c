#include "weather/lightning/strikes.h"

#include "astro/clock.h"
#include "astro/events.h"
#include "base/number.h"
#include "base/sized.h"
#include "weather/lightning/sources.h"
#include "weather/lightning/thunder.h"

#include <math.h>

#define FARTHEST_M 1e7
#define FARTHEST_CHANNEL_M 1e12
#define STRONGEST 100.0

enum {
    MOST_CALLED = 32, // the rest of the list is room for the weather's own
};

typedef struct lightning_settings {
    double rate;
} lightning_settings;

typedef struct lightning_state {
    uint64_t struck;
    uint32_t count;
    wlk_live_strike list[WLK_MOST_STRIKES];
} lightning_state;

static lightning_state *state_of(const wlk_world *world) {
    return wlk_system_state(world, &wlk_lightning_system);
}

wlk_strikes wlk_strikes_of(const wlk_world *world) {
    const lightning_state *state = state_of(world);
    return (wlk_strikes){state->list, state->count};
}

uint64_t wlk_world_strike_count(const wlk_world *world) {
    return world ? state_of(world)->struck : 0;
}

static void insert(lightning_state *state, const wlk_live_strike *strike) {
    if (state->count == WLK_MOST_STRIKES) {
        return;
    }
    uint32_t at = state->count++;
    for (; at > 0 && state->list[at - 1].tick > strike->tick; at--) {
        state->list[at] = state->list[at - 1];
    }
    state->list[at] = *strike;
}

static void forget_before(lightning_state *state, int64_t tick) {
    uint32_t old = 0;
    while (old < state->count && state->list[old].tick < tick) {
        old++;
    }
    state->count -= old;
    memmove(state->list, state->list + old, state->count * sizeof *state->list);
}

wlk_event *wlk_strike_announce(wlk_world *world, wlk_event_kind kind, const wlk_live_strike *strike, int64_t tick) {
    wlk_event *event = wlk_event_push(world, kind, wlk_clock_calendar_at(world, tick), NULL);
    event->tick = tick;
    event->strike_kind = strike->kind;
    event->strength = strike->strength;
    event->position = strike->foot;
    return event;
}

static bool follows_a_swell(const lightning_state *state, int64_t tick) {
    for (uint32_t i = 0; i < state->count; i++) {
        if (state->list[i].stands_out && tick - state->list[i].tick < WLK_SWELL_TICKS) {
            return true;
        }
    }
    return false;
}

// Strikes and thunder come in the order of their ticks, however those are grouped.
static void strike_from(wlk_world *world, int64_t first_tick) {
    lightning_state *state = state_of(world);
    const int64_t now = wlk_clocks_of(world).ticks;
    for (wlk_live_strike *strike = state->list; strike < state->list + state->count && strike->tick <= now; strike++) {
        if (!strike->has_struck) {
            wlk_thunder_hear(world, first_tick, strike->tick - 1);
            strike->has_struck = true;
            strike->stands_out = !follows_a_swell(state, strike->tick);
            state->struck++;
            wlk_strike_announce(world, WLK_EVENT_STRIKE, strike, strike->tick);
            wlk_thunder_start(world, strike);
        }
    }
    wlk_thunder_hear(world, first_tick, now);
}

static void tick(wlk_world *world, int64_t ticks) {
    lightning_state *state = state_of(world);
    const int64_t now = wlk_clocks_of(world).ticks;
    strike_from(world, now - ticks + 1);
    forget_before(state, now - WLK_STRIKE_KEPT_TICKS);
    const lightning_settings *settings = wlk_system_settings(world, &wlk_lightning_system);
    if (now % WLK_ROUND_TICKS == 0 && settings->rate > 0) {
        wlk_live_strike planned[WLK_ROUND_SLOTS];
        const uint32_t count = wlk_strikes_plan(world, settings->rate, planned);
        for (uint32_t i = 0; i < count; i++) {
            insert(state, &planned[i]);
        }
    }
}

static void elapse(wlk_world *world, const wlk_span *span) {
    if (span->skipping) {
        state_of(world)->count = 0;
    }
}

wlk_status wlk_strike_check(const wlk_strike *strike) {
    if (strike->kind != WLK_STRIKE_GROUND && strike->kind != WLK_STRIKE_CLOUD) {
        return wlk_fail(WLK_INVALID, "a strike's kind cannot be %d: give a wlk_strike_kind", (int)strike->kind);
    }
    if (!(fabs(strike->at_m[0]) <= FARTHEST_M && fabs(strike->at_m[1]) <= FARTHEST_M)) {
        return wlk_fail(WLK_INVALID, "a strike's at_m cannot be %s, %s: give a place within %s m",
                        wlk_format_number(strike->at_m[0]).text, wlk_format_number(strike->at_m[1]).text,
                        wlk_format_number(FARTHEST_M).text);
    }
    if (!(strike->strength >= 0 && strike->strength <= STRONGEST)) {
        return wlk_fail(WLK_INVALID, "a strike's strength cannot be %s: give 0 to %s",
                        wlk_format_number(strike->strength).text, wlk_format_number(STRONGEST).text);
    }
    return WLK_OK;
}

wlk_status wlk_strike_call(wlk_world *world, const wlk_strike *strike, int64_t tick) {
    lightning_state *state = state_of(world);
    if (state->count >= MOST_CALLED) {
        return wlk_fail(WLK_TOO_LARGE, "%d strikes are already under way: call this one later", MOST_CALLED);
    }
    const wlk_random called = wlk_random_branch(wlk_world_random(world, "called lightning"), (uint64_t)tick);
    wlk_live_strike placed = wlk_strike_place(world, strike, wlk_random_u64(called, state->count));
    placed.tick = tick;
    insert(state, &placed);
    if (tick == wlk_clocks_of(world).ticks) {
        strike_from(world, tick);
    }
    return WLK_OK;
}

// A called strike follows the ground and the clouds until its tick is over, so the order of a game's calls is free.
static void after_command(wlk_world *world) {
    lightning_state *state = state_of(world);
    for (wlk_live_strike *strike = state->list; strike < state->list + state->count; strike++) {
        if (strike->called && strike->tick >= wlk_clocks_of(world).ticks) {
            const wlk_strike asked = {.kind = strike->kind, .at_m = {strike->foot.x, strike->foot.z}};
            const wlk_live_strike placed = wlk_strike_place(world, &asked, strike->seed);
            strike->foot = placed.foot;
            strike->hub = placed.hub;
            strike->base_m = placed.base_m;
            memcpy(strike->arm_m, placed.arm_m, sizeof placed.arm_m);
        }
    }
}

static wlk_status call(wlk_world *world, const void *strike) {
    const wlk_status status = wlk_strike_check(strike);
    return status == WLK_OK ? wlk_strike_call(world, strike, wlk_clocks_of(world).ticks + 1) : status;
}

static void transfer_kind(wlk_archive *archive, wlk_strike_kind *kind) {
    bool grounded = *kind == WLK_STRIKE_GROUND;
    wlk_archive_bool(archive, &grounded);
    if (wlk_reading(archive)) {
        *kind = grounded ? WLK_STRIKE_GROUND : WLK_STRIKE_CLOUD;
    }
}

void wlk_strike_transfer(wlk_archive *archive, void *strike) {
    wlk_strike *given = strike;
    transfer_kind(archive, &given->kind);
    wlk_archive_double(archive, &given->at_m[0], -FARTHEST_M, FARTHEST_M);
    wlk_archive_double(archive, &given->at_m[1], -FARTHEST_M, FARTHEST_M);
    wlk_archive_double(archive, &given->strength, 0, STRONGEST);
}

static const wlk_command CALL = {"strike", sizeof(wlk_strike), wlk_strike_transfer, .apply = call};

wlk_status wlk_world_strike(wlk_world *world, const wlk_strike *strike) {
    wlk_strike given;
    const wlk_status status = WLK_READ_SIZED(wlk_strike, &given, strike);
    return status == WLK_OK ? wlk_command_run(world, &CALL, &given) : status;
}

static void transfer_point(wlk_archive *archive, wlk_point *point) {
    wlk_archive_double(archive, &point->x, -FARTHEST_CHANNEL_M, FARTHEST_CHANNEL_M);
    wlk_archive_double(archive, &point->y, -FARTHEST_M, FARTHEST_M);
    wlk_archive_double(archive, &point->z, -FARTHEST_CHANNEL_M, FARTHEST_CHANNEL_M);
}

static void transfer_live(wlk_archive *archive, wlk_live_strike *strike, int64_t earliest, int64_t now) {
    wlk_archive_i64(archive, &strike->tick, earliest, now + WLK_ROUND_TICKS);
    wlk_archive_u64(archive, &strike->seed);
    transfer_kind(archive, &strike->kind);
    wlk_archive_float(archive, &strike->strength, 0, (float)STRONGEST);
    transfer_point(archive, &strike->foot);
    transfer_point(archive, &strike->hub);
    wlk_archive_float(archive, &strike->base_m, (float)-FARTHEST_M, (float)FARTHEST_M);
    wlk_archive_float(archive, &strike->arm_m[0], (float)-FARTHEST_M, (float)FARTHEST_M);
    wlk_archive_float(archive, &strike->arm_m[1], (float)-FARTHEST_M, (float)FARTHEST_M);
    wlk_archive_bool(archive, &strike->called);
    wlk_archive_bool(archive, &strike->stands_out);
    if (wlk_reading(archive)) {
        strike->has_struck = strike->tick <= now;
    }
}

static void transfer(wlk_world *world, wlk_archive *archive) {
    lightning_state *state = state_of(world);
    const int64_t now = wlk_clocks_of(world).ticks;
    wlk_archive_u64(archive, &state->struck);
    wlk_archive_u32(archive, &state->count, WLK_MOST_STRIKES);
    for (uint32_t i = 0; i < state->count; i++) {
        transfer_live(archive, &state->list[i], i > 0 ? state->list[i - 1].tick : 0, now);
    }
}

static const wlk_setting SETTINGS[] = {
    {"lightning.rate", offsetof(lightning_settings, rate), WLK_SETTING_NUMBER, "1",
     "How much more often than in nature lightning strikes; 0 leaves only the strikes that a game calls", .max = 100},
};

const wlk_system wlk_lightning_system = {
    WLK_SYSTEM_SETTINGS(SETTINGS, lightning_settings),
    .state_bytes = sizeof(lightning_state),
    .after_command = after_command,
    .tick = tick,
    .tick_stride = WLK_ROUND_TICKS,
    .elapse = elapse,
    .tag = "BOLT",
    .version = 1,
    .transfer = transfer,
    .commands = (const wlk_command *const[]){&CALL, NULL},
};
