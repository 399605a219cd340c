// The chain gives the day's broad weather. Fog, dust and showers are drawn once a solar day, and laid over it.
#include "weather/climate/schedule.h"

#include "astro/calendar.h"
#include "base/maths.h"
#include "weather/blend.h"

// Hours of mean solar time.
#define DAWN_H 5.0f
#define WARMEST_H 15.0f
#define SHOWERS_FROM_H 13.0f
#define SHOWERS_TO_H 19.0f

#define CLOUD_DAMPING 0.65f // the share of a clear day's range that a closed deck takes away

// Round limits between presets.
#define DRIZZLE_MM_H 0.5f
#define HEAVY_RAIN_MM_H 4.0f
#define LIGHT_SNOW_MM_H 0.7f
#define BLIZZARD_MS 9.0f // of the broad wind, which precipitation then raises
#define THUNDER_MM 5.0f  // a shower's total
#define THUNDER_C 10.0f
#define HAIL_MM 12.0f
#define HAIL_CHANCE 0.08f
#define FOG_CHANCE 0.5f // that mist thickens

#define SHOWER_CORE 0.7f // the share of a shower that falls in its middle hour
#define HEAVIEST_MM_H 300.0f
#define WIND_SPREAD 0.33f
#define CALMEST 0.15f

// The anomaly of temperature has a part that swings back within days, and a smaller one that makes warm and cold
// months. The squares of their weights sum to 1.
#define PASSING_WEIGHT 0.95f
#define LASTING_WEIGHT 0.31f

enum {
    WINDOW_HOURS = 6, // to either side
    PASSING_HOURS = 36,
    PASSING_NODES = 3, // after which a swing is undone
    LASTING_HOURS = 288,
    PRESSURE_HOURS = 60,
    ICE_HOURS = 17,
    VEER_HOURS = 30,
    WIND_HOURS = 14,
    RATE_HOURS = 5,
};

_Static_assert((int)WINDOW_HOURS <= (int)WLK_PAGE_MARGIN_HOURS, "the window must lie within a page");

// The frozen schedule depends on these numbers.
typedef enum stream {
    PASSING,
    LASTING,
    PRESSURE,
    VEER,
    WIND,
    RATE,
    FOG,
    DUST,
    SHOWERS,
    ICE,
} stream;

// The chain takes the counters near 0, and each stream a range of its own far from them.
static uint64_t counter_of(stream of, int64_t index) {
    return (((uint64_t)of + 1) << 48) + (uint64_t)index;
}

// Four even draws of 0 to 1 from one hash.
typedef struct draws {
    float first, second, third, fourth;
} draws;

static float part_of(uint64_t bits, int index) {
    return ((float)(int32_t)((bits >> (16 * index)) & 0xffffU) + 0.5f) * 0x1p-16f;
}

static inline draws draw(const wlk_schedule *schedule, stream of, int64_t index) {
    const uint64_t bits = wlk_random_u64(schedule->chain.random, counter_of(of, index));
    return (draws){part_of(bits, 0), part_of(bits, 1), part_of(bits, 2), part_of(bits, 3)};
}

// Bell-shaped, with a variance of 1/3.
static inline float bell(const wlk_schedule *schedule, stream of, int64_t index) {
    const draws d = draw(schedule, of, index);
    return d.first + d.second + d.third + d.fourth - 2.0f;
}

// Smooth noise with a variance of 1, from nodes so many hours apart.
static inline float noise(const wlk_schedule *schedule, stream of, int64_t hour, int period_h) {
    const float to_unit = 2.01f; // easing between two nodes keeps 26/35 of their variance
    const int64_t node = wlk_period_of(hour, period_h);
    const float share = wlk_smoothstepf(0.0f, 1.0f, (float)(hour - node * period_h) / (float)period_h);
    return to_unit * wlk_lerpf(bell(schedule, of, node), bell(schedule, of, node + 1), share);
}

static float anomaly(const wlk_schedule *schedule, int64_t hour) {
    const float swing = noise(schedule, PASSING, hour, PASSING_HOURS) -
                        noise(schedule, PASSING, hour - PASSING_NODES * PASSING_HOURS, PASSING_HOURS);
    return PASSING_WEIGHT * sqrtf(0.5f) * swing + LASTING_WEIGHT * noise(schedule, LASTING, hour, LASTING_HOURS);
}

// With a mean of 1.
static float exponential(float even) {
    return -wlk_logf(even);
}

// A solar day, and how far into it.
typedef struct solar_time {
    int64_t day;
    float hour;
} solar_time;

// In days that start at this hour.
static inline solar_time solar_time_at(const wlk_schedule *schedule, int64_t hour, float start_h) {
    const int64_t day = wlk_period_of(hour, 24);
    const float ahead_h = 48.0f + (float)(hour - day * 24) + schedule->solar_offset_h - start_h;
    const int days = (int)(ahead_h / 24.0f);
    return (solar_time){day + days - 2, ahead_h - 24.0f * (float)days};
}

// Its mean is 0.
static float daytime_at(const wlk_schedule *schedule, int64_t hour) {
    const float since_dawn_h = solar_time_at(schedule, hour, DAWN_H).hour;
    const float rising_h = WARMEST_H - DAWN_H;
    return 2.0f * (wlk_smoothstepf(0.0f, rising_h, since_dawn_h) - wlk_smoothstepf(rising_h, 24.0f, since_dawn_h)) -
           1.0f;
}

// The window reaches ahead too, so that the pressure falls before the rain.
static void survey_rungs(const uint8_t *rungs, float around[WLK_RUNG_COUNT]) {
    const int peak = WINDOW_HOURS + 1;
    uint64_t tally = 0; // a byte for each rung
    for (int i = -WINDOW_HOURS; i <= WINDOW_HOURS; i++) {
        tally += (uint64_t)(peak - (i < 0 ? -i : i)) << (8 * rungs[i]);
    }
    for (int rung = 0; rung < WLK_RUNG_COUNT; rung++) {
        around[rung] = (float)(int)((tally >> (8 * rung)) & 0xffU) * (1.0f / (float)(peak * peak));
    }
}

static float openness(const float shares[WLK_RUNG_COUNT]) {
    float cover = 0.0f;
    for (int rung = 0; rung < WLK_RUNG_COUNT; rung++) {
        cover += shares[rung] * wlk_rung_cover[rung];
    }
    return 1.0f - CLOUD_DAMPING * cover;
}

// The odds of two months, and how far the first have given way.
typedef struct turning_odds {
    const wlk_odds *from, *to;
    float turn;
} turning_odds;

static turning_odds odds_at(const wlk_schedule *schedule, wlk_year_phase phase) {
    const wlk_odds *odds = schedule->chain.year.odds;
    return (turning_odds){&odds[phase.from], &odds[phase.to], wlk_odds_turn(phase)};
}

// A day's episodes have the odds of one month or the other, which stay the same all day.
static const wlk_odds *odds_of_day(const wlk_schedule *schedule, turning_odds now, int64_t day, float even) {
    if (now.turn == 0.0f || now.turn == 1.0f) {
        return now.turn == 0.0f ? now.from : now.to;
    }
    const turning_odds then = odds_at(schedule, wlk_year_phase_at(day * 24, schedule->chain.mirrored));
    return even < then.turn ? then.to : then.from;
}

// How many hours inside today's episode an hour lies; negative outside it.
static float depth_h(wlk_episode_odds odds, draws day, float from_middle_h) {
    return day.first < odds.chance ? 0.5f * odds.length_h * (0.5f + day.second) - fabsf(from_middle_h) : -1.0f;
}

static void lay_fog(const wlk_schedule *schedule, turning_odds odds, int64_t hour, wlk_choice *choice) {
    const solar_time time = solar_time_at(schedule, hour, DAWN_H - 12.0f);
    const draws day = draw(schedule, FOG, time.day);
    const float inside_h = depth_h(odds_of_day(schedule, odds, time.day, day.fourth)->fog, day, time.hour - 12.0f);
    if (inside_h >= 0.0f) {
        choice->sky = inside_h >= 1.0f && day.third < FOG_CHANCE ? WLK_SKY_FOG : WLK_SKY_MIST;
    }
}

static void lay_dust(const wlk_schedule *schedule, turning_odds odds, int64_t hour, wlk_choice *choice) {
    const solar_time time = solar_time_at(schedule, hour, WARMEST_H - 12.0f);
    const draws day = draw(schedule, DUST, time.day);
    if (depth_h(odds_of_day(schedule, odds, time.day, day.fourth)->dust, day, time.hour - 12.0f) >= 0.0f) {
        choice->sky = WLK_SKY_DUST_STORM;
    }
}

// Showers favour low pressure, and so come for days in a row. The mean chance is kept.
static float swayed_chance(const wlk_schedule *schedule, float chance, int64_t hour) {
    const float high = wlk_clampf(noise(schedule, PRESSURE, hour, PRESSURE_HOURS), -1.0f, 1.0f);
    return chance - high * wlk_minf(chance, 1.0f - chance);
}

// A shower has a core of one hour, with one or two lighter hours on either side.
static void lay_shower(const wlk_schedule *schedule, turning_odds odds, int64_t hour, const uint8_t *rungs,
                       wlk_choice *choice) {
    const solar_time time = solar_time_at(schedule, hour, 0.0f);
    const draws day = draw(schedule, SHOWERS, 2 * time.day);
    const int to_core = (int)wlk_lerpf(SHOWERS_FROM_H, SHOWERS_TO_H, day.second) - (int)time.hour;
    const int flank = day.third < 0.5f ? 1 : 2;
    if (to_core < -flank || to_core > flank) {
        return;
    }
    const wlk_odds *today = odds_of_day(schedule, odds, time.day, day.fourth);
    if (day.first >= swayed_chance(schedule, today->shower_chance, hour + to_core) * wlk_rung_showers[rungs[to_core]]) {
        return;
    }
    const draws shower = draw(schedule, SHOWERS, 2 * time.day + 1);
    const float total_mm = today->shower_mm * exponential(shower.first);
    choice->precipitation_mm_h += total_mm * (to_core == 0 ? SHOWER_CORE : (1.0f - SHOWER_CORE) / (float)(2 * flank));
    if (to_core == 0 && total_mm >= THUNDER_MM && choice->temperature_c >= THUNDER_C) {
        choice->sky = total_mm >= HAIL_MM && shower.second < HAIL_CHANCE ? WLK_SKY_HAIL : WLK_SKY_THUNDERSTORM;
    } else if (choice->sky != WLK_SKY_RAIN) {
        choice->sky = WLK_SKY_CONVECTIVE;
    }
}

// The wet rung's rate. Each month's counts by its share of wet hours, since a month with few may have a great rate.
static float steady_rate_mm_h(const wlk_schedule *schedule, turning_odds odds, int64_t hour) {
    const float from_wet = odds.from->share[WLK_RUNG_WET] * (1.0f - odds.turn);
    const float to_wet = odds.to->share[WLK_RUNG_WET] * odds.turn;
    const float wet = from_wet + to_wet;
    const float mean_mm_h = wet > 0.0f ? (from_wet * odds.from->rate_mm_h + to_wet * odds.to->rate_mm_h) / wet : 0.0f;
    const int64_t node = wlk_period_of(hour, RATE_HOURS);
    const float before = exponential(draw(schedule, RATE, node).first);
    const float after = exponential(draw(schedule, RATE, node + 1).first);
    return mean_mm_h * wlk_lerpf(before, after, (float)(hour - node * RATE_HOURS) / RATE_HOURS);
}

static wlk_sky snowy_sky(const wlk_choice *choice) {
    if (choice->snow_fraction == 1.0f && choice->windiness * choice->normal.wind_speed_ms >= BLIZZARD_MS) {
        return WLK_SKY_BLIZZARD;
    }
    return choice->precipitation_mm_h < LIGHT_SNOW_MM_H ? WLK_SKY_LIGHT_SNOW : WLK_SKY_SNOW;
}

static float snow_fraction(const wlk_schedule *schedule, int64_t hour, float temperature_c) {
    const float snow = snow_share(temperature_c);
    const wlk_time local_time = hour * WLK_HOUR + schedule->utc_offset;
    return snow > 0.0f && wlk_snow_season_holds(schedule->snow_season, local_time) ? snow : 0.0f;
}

static void name_precipitation(wlk_choice *choice) {
    const float rate_mm_h = choice->precipitation_mm_h;
    if (choice->snow_fraction >= 0.5f) {
        choice->sky = snowy_sky(choice);
    } else if (choice->sky == WLK_SKY_RAIN && rate_mm_h < DRIZZLE_MM_H) {
        choice->sky = WLK_SKY_DRIZZLE;
    } else if (choice->sky == WLK_SKY_RAIN && rate_mm_h >= HEAVY_RAIN_MM_H) {
        choice->sky = WLK_SKY_HEAVY_RAIN;
    }
}

static void choose_air(const wlk_schedule *schedule, int64_t hour, wlk_choice *choice) {
    const wlk_normal_air *normal = &choice->normal;
    choice->daytime = daytime_at(schedule, hour);
    choice->daily_c =
        0.5f * normal->daily_range_c * choice->daytime * openness(choice->around) / openness(choice->usual);
    choice->temperature_c =
        normal->temperature_c + schedule->warming_c + choice->daily_c + normal->spread_c * anomaly(schedule, hour);
    choice->snow_fraction = snow_fraction(schedule, hour, choice->temperature_c);
    choice->windiness = wlk_maxf(1.0f + WIND_SPREAD * noise(schedule, WIND, hour, WIND_HOURS), CALMEST);
    choice->veer = noise(schedule, VEER, hour, VEER_HOURS);
    choice->high_pressure = noise(schedule, PRESSURE, hour, PRESSURE_HOURS);
    choice->ice = noise(schedule, ICE, hour, ICE_HOURS);
}

void wlk_schedule_choose(const wlk_schedule *schedule, wlk_chain_page *page, int64_t hour, wlk_choice *choice) {
    const uint8_t *rungs = wlk_chain_rungs(&schedule->chain, page, hour);
    const wlk_year_phase phase = wlk_year_phase_at(hour, schedule->chain.mirrored);
    const turning_odds odds = odds_at(schedule, phase);
    *choice = (wlk_choice){.sky = (wlk_sky)rungs[0], .normal = wlk_normal_air_at(&schedule->chain.year, phase)};
    for (int rung = 0; rung < WLK_RUNG_COUNT; rung++) {
        choice->usual[rung] = wlk_lerpf(odds.from->share[rung], odds.to->share[rung], odds.turn);
    }
    survey_rungs(rungs, choice->around);
    choose_air(schedule, hour, choice);

    if (rungs[0] == WLK_RUNG_WET) {
        choice->precipitation_mm_h = steady_rate_mm_h(schedule, odds, hour);
    } else {
        lay_fog(schedule, odds, hour, choice);
        lay_dust(schedule, odds, hour, choice);
    }
    lay_shower(schedule, odds, hour, rungs, choice);
    choice->precipitation_mm_h = wlk_minf(choice->precipitation_mm_h, HEAVIEST_MM_H);
    if (choice->precipitation_mm_h > 0.0f) {
        name_precipitation(choice);
    } else if (choice->sky == WLK_SKY_RAIN) {
        choice->sky = WLK_SKY_OVERCAST; // left over from a wet month, in one with nothing to fall
    }
}
