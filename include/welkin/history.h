// The seasons, and the weather of the last days.
#ifndef WELKIN_HISTORY_H
#define WELKIN_HISTORY_H

#include <welkin/world.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef enum wlk_season_name {
    WLK_SEASON_SPRING = 1,
    WLK_SEASON_SUMMER = 2,
    WLK_SEASON_AUTUMN = 3,
    WLK_SEASON_WINTER = 4,
} wlk_season_name;

// The curves run smoothly from 0 to 1, for a host's foliage. In the tropics they stay at 0.
typedef struct wlk_season {
    uint32_t size;
    wlk_season_name name; // for the place's hemisphere
    float progress;       // through this season
    float blossom;
    float autumn_color;
    float leaf_fall; // the share of the leaves that are down: 1 in winter, and 0 once new ones are out
} wlk_season;

WLK_API wlk_status wlk_world_season(const wlk_world *world, wlk_season *season);

// The regional weather of one day, from midnight to midnight in standard time.
typedef struct wlk_day {
    uint32_t size;
    float hours; // that the world ran through; with none, the means and extremes are NaN
    wlk_time start;
    float mean_c, lowest_c, highest_c;
    float humidity;         // the mean, 0 to 1
    float precipitation_mm; // as water
    float snowfall_mm;      // the part of it that fell as snow
} wlk_day;

// Day 0 is today so far. Fails if `days_ago` is over history.days. Setting the calendar back drops the days after it.
WLK_API wlk_status wlk_world_day(const wlk_world *world, uint32_t days_ago, wlk_day *day);

typedef struct wlk_period {
    uint32_t size;
    float hours;
    float mean_c, lowest_c, highest_c;
    float humidity;
    float precipitation_mm, snowfall_mm;
    // The ETCCDI's indices: days with at least 1 mm, with the lowest below 0 C, and with the highest below 0 C.
    uint32_t wet_days, frost_days, icing_days;
} wlk_period;

// Sums up the last `days` days, of which today is one.
WLK_API wlk_status wlk_world_period(const wlk_world *world, uint32_t days, wlk_period *period);

#ifdef __cplusplus
}
#endif
#endif
