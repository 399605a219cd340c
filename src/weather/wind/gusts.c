// Only the distance that the pattern has travelled is state. Each band's life follows from the seed and the tick.
#include "weather/wind/gusts.h"

#include "astro/clock.h"
#include "astro/events.h"
#include "base/maths.h"
#include "base/sized.h"
#include "weather/regional.h"
#include "weather/wind/focus.h"

#include <welkin/terrain.h>

// Round figures.
static const double TRAVEL_GAIN = 1.3; // gusts come down from where the wind is stronger than at 10 m
static const float NARROWEST_M = 60, WIDEST_M = 180;
static const float WEAKEST = 0.5f;
static const float GUST_SHARE = 0.9f;    // of the gustiness; eddies make up the rest
static const float EDDY_SHARE = 0.13f;   // the longest wave's amplitude, over gustiness times the mean wind
static const float LEAST_GUST_MS = 0.1f; // that makes an event
static const double FASTEST_MS = 1000;

enum {
    ROUND_TICKS = WLK_TICKS_PER_SECOND, // between looks at the weather
    BAND_APART_TICKS = 3 * ROUND_TICKS, // between one band's start and the next one's
    LIFE_TICKS = GUST_BANDS * BAND_APART_TICKS,
    EDDY_CYCLE_TICKS = 256 * WLK_TICKS_PER_SECOND,
};

// Whole turns in WIND_PERIOD_M, for wavelengths from 85 m down to 5 m, and turns in EDDY_CYCLE_TICKS. The amplitude
// falls as the cube root of the wavelength, after Kolmogorov, and lies at right angles to the wave.
static const struct {
    int turns[3], beats;
    vec3 amplitude;
} EDDIES[EDDY_WAVES] = {
    {{8, 0, 9}, 5, {0.7474f, 0.0000f, -0.6643f}},      {{-15, 7, 8}, -7, {0.4086f, -0.0000f, 0.7662f}},
    {{5, 20, -18}, 9, {0.5853f, 0.2358f, 0.4246f}},    {{37, -13, -11}, -13, {0.2626f, 0.5789f, 0.1993f}},
    {{-19, 25, 52}, 17, {0.4892f, -0.1764f, 0.2636f}}, {{-71, -47, -31}, -23, {-0.0021f, 0.2832f, -0.4245f}},
    {{89, 61, -83}, 29, {0.3301f, -0.2417f, 0.1763f}}, {{-37, 149, 131}, -37, {0.2237f, -0.1784f, 0.2661f}},
};

typedef struct gusts_state {
    int64_t since;         // the tick at which the next two were set
    double travelled_m[2]; // within the period
    double velocity_ms[2];
} gusts_state;

// A band in one of its lives.
typedef struct band {
    double x, z; // from the point that it was asked about, within half a period
    float width_m, strength;
    float age; // 0 to 1
} band;

static gusts_state *state_of(const wlk_world *world) {
    return wlk_system_state(world, &wlk_gusts_system);
}

static double within_half_period(double metres) {
    const double period_m = (double)WIND_PERIOD_M;
    return metres - period_m * floor(metres / period_m + 0.5);
}

// Where the pattern's own origin lies, from `origin`.
static wlk_point pattern_from(const wlk_world *world, wlk_point origin, int64_t tick, float tick_fraction) {
    const gusts_state *state = state_of(world);
    const double seconds = ((double)(tick - state->since) + (double)tick_fraction) / WLK_TICKS_PER_SECOND;
    return (wlk_point){within_half_period(state->travelled_m[0] + state->velocity_ms[0] * seconds - origin.x),
                       within_half_period(-origin.y),
                       within_half_period(state->travelled_m[1] + state->velocity_ms[1] * seconds - origin.z)};
}

static band band_of(wlk_random random, int index, wlk_point pattern, int64_t tick, float tick_fraction) {
    const int64_t lived = tick + LIFE_TICKS - (int64_t)index * BAND_APART_TICKS;
    const uint64_t bits = wlk_random_u64(random, (uint64_t)(lived / LIFE_TICKS * GUST_BANDS + index));
    float draws[4];
    for (int i = 0; i < 4; i++) {
        draws[i] = (float)(bits >> (16 * i) & 0xffffU) * 0x1p-16f;
    }
    return (band){within_half_period(pattern.x + (double)(WIND_PERIOD_M * draws[0])),
                  within_half_period(pattern.z + (double)(WIND_PERIOD_M * draws[1])),
                  wlk_lerpf(NARROWEST_M, WIDEST_M, draws[2]), wlk_lerpf(WEAKEST, 1, draws[3]),
                  ((float)(lived % LIFE_TICKS) + tick_fraction) / (float)LIFE_TICKS};
}

wind_sway wlk_sway_about(const wlk_world *world, wlk_point origin, vec2 wind_ms, float gustiness, float tick_fraction) {
    const int64_t tick = wlk_clocks_of(world).ticks;
    const wlk_point pattern = pattern_from(world, origin, tick, tick_fraction);
    const wlk_random random = wlk_world_random(world, "gusts");
    const float speed_ms = sqrtf(wind_ms.x * wind_ms.x + wind_ms.y * wind_ms.y);
    const double *velocity_ms = state_of(world)->velocity_ms;
    wind_sway sway = {
        .heading = speed_ms > 1e-6f ? (vec2){wind_ms.x / speed_ms, wind_ms.y / speed_ms} : (vec2){1, 0},
        .gust_ms = GUST_SHARE * gustiness * speed_ms,
        .travel_ms = (float)sqrt(velocity_ms[0] * velocity_ms[0] + velocity_ms[1] * velocity_ms[1]),
    };
    for (int i = 0; i < GUST_BANDS; i++) {
        const band now = band_of(random, i, pattern, tick, tick_fraction);
        const float grown = eased(6 * now.age) * eased(4 * (1 - now.age));
        sway.bands[i] = (vec4){(float)now.x, (float)now.z, 2 / now.width_m, now.strength * grown};
    }
    const double cycle = ((double)(tick % EDDY_CYCLE_TICKS) + (double)tick_fraction) / EDDY_CYCLE_TICKS;
    const float eddy_ms = EDDY_SHARE * gustiness * speed_ms;
    for (int i = 0; i < EDDY_WAVES; i++) {
        const int *turns = EDDIES[i].turns;
        const vec3 amplitude = EDDIES[i].amplitude;
        const double phase =
            EDDIES[i].beats * cycle + (double)wlk_random_unit(random, UINT64_MAX - 1 - (uint64_t)i) -
            (turns[0] * pattern.x + turns[1] * pattern.y + turns[2] * pattern.z) / (double)WIND_PERIOD_M;
        sway.waves[i] = (vec4){(float)turns[0] / WIND_PERIOD_M, (float)turns[1] / WIND_PERIOD_M,
                               (float)turns[2] / WIND_PERIOD_M, (float)(phase - floor(phase))};
        sway.amplitudes[i] = (vec4){eddy_ms * amplitude.x, eddy_ms * amplitude.y, eddy_ms * amplitude.z, 0};
    }
    return sway;
}

static wlk_gust gust_of(const wlk_world *world, const wlk_weather *weather, int index, float tick_fraction) {
    const wlk_point origin = wlk_focus_of(world) ? *wlk_focus_of(world) : (wlk_point){0};
    const int64_t tick = wlk_clocks_of(world).ticks;
    const band now = band_of(wlk_world_random(world, "gusts"), index, pattern_from(world, origin, tick, tick_fraction),
                             tick, tick_fraction);
    const float life_s = (float)LIFE_TICKS / WLK_TICKS_PER_SECOND;
    wlk_gust gust = {
        .size = sizeof gust,
        .heading_deg = (float)wlk_wrap((double)weather->wind_from_deg + 180, 360),
        .center = {origin.x + now.x, 0, origin.z + now.z},
        .speed_ms = (float)TRAVEL_GAIN * weather->wind_speed_ms,
        .width_m = now.width_m,
        .length_m = GUST_LENGTH_M,
        .added_ms =
            GUST_SHARE * weather->gustiness * weather->wind_speed_ms * (now.strength - MEAN_GUST) / (1 - MEAN_GUST),
        .age_s = now.age * life_s,
        .life_s = life_s,
    };
    (void)wlk_ground_height_at(world, gust.center.x, gust.center.z, &gust.center.y); // the place is finite
    return gust;
}

wlk_status wlk_gust_get(const wlk_world *world, uint32_t index, wlk_gust *gust) {
    if (!world) {
        return wlk_fail_null("world");
    }
    if (index >= WLK_GUSTS) {
        return wlk_fail(WLK_NOT_FOUND, "there is no gust %u: there are %d", (unsigned)index, WLK_GUSTS);
    }
    const wlk_gust found = gust_of(world, wlk_weather_of(world), (int)index, wlk_clocks_of(world).tick_fraction);
    return WLK_WRITE_SIZED(wlk_gust, gust, &found);
}

static void announce(wlk_world *world, const wlk_weather *weather, int index) {
    const wlk_gust gust = gust_of(world, weather, index, 0);
    if (gust.added_ms >= LEAST_GUST_MS) {
        wlk_event *event = wlk_event_push(world, WLK_EVENT_GUST, wlk_clocks_of(world).calendar, NULL);
        event->position = gust.center;
        event->strength = gust.added_ms;
        event->gust = (uint32_t)index;
        event->heading_deg = gust.heading_deg;
        event->speed_ms = gust.speed_ms;
        event->width_m = gust.width_m;
        event->life_s = gust.life_s;
    }
}

static void steer(wlk_world *world, wlk_regional *regional) {
    const int64_t tick = wlk_clocks_of(world).ticks;
    const wlk_point pattern = pattern_from(world, (wlk_point){0}, tick, 0);
    wlk_regional_at(world, wlk_moment_of(world), regional);
    const double from = wlk_radians((double)regional->weather.wind_from_deg);
    const double speed_ms = TRAVEL_GAIN * (double)regional->weather.wind_speed_ms;
    *state_of(world) =
        (gusts_state){tick, {pattern.x, pattern.z}, {-speed_ms * wlk_sin(from), speed_ms * wlk_cos(from)}};
}

static void jump(wlk_world *world) {
    wlk_regional regional;
    steer(world, &regional);
}

static void tick(wlk_world *world, int64_t ticks) {
    const int64_t now = wlk_clocks_of(world).ticks;
    if (ticks == 0 || now % ROUND_TICKS != 0) {
        return;
    }
    wlk_regional regional;
    steer(world, &regional);
    if (now % BAND_APART_TICKS == 0 && wlk_focus_of(world)) {
        announce(world, &regional.weather, (int)(now / BAND_APART_TICKS % GUST_BANDS));
    }
}

static void transfer(wlk_world *world, wlk_archive *archive) {
    gusts_state *state = state_of(world);
    wlk_archive_i64(archive, &state->since, 0, wlk_clocks_of(world).ticks);
    for (int i = 0; i < 2; i++) {
        wlk_archive_double(archive, &state->travelled_m[i], (double)-WIND_PERIOD_M, (double)WIND_PERIOD_M);
        wlk_archive_double(archive, &state->velocity_ms[i], -FASTEST_MS, FASTEST_MS);
    }
}

_Static_assert(WLK_GUSTS == GUST_BANDS, "every band is listed");

const wlk_system wlk_gusts_system = {
    .state_bytes = sizeof(gusts_state),
    .tick = tick,
    .tick_stride = ROUND_TICKS,
    .jump = jump,
    .tag = "GUST",
    .version = 1,
    .transfer = transfer,
};
