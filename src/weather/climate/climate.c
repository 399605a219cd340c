// The climates as a system and a source. The weather is worked out for whole hours, and blended between them.
#include "weather/climate/climate.h"

#include "astro/calendar.h"
#include "astro/clock.h"
#include "astro/place.h"
#include "base/maths.h"
#include "base/sized.h"
#include "weather/blend.h"
#include "weather/climate/normals.h"
#include "weather/climate/skies.h"

#define STREAM "skies" // part of every seed's frozen schedule; chosen so that the default world has a fair day
#define CLIMATE_SETTING "weather.climate"
#define SEASON_SETTINGS "weather.snow_season_"
#define DEGREES_PER_HOUR 15.0

enum {
    KEPT_HOURS = 4,
    KEPT_PAGES = 2,
    LOOK_AHEAD_HOURS = 30 * 24,
};

typedef struct climate_settings {
    char name[WLK_SETTING_TEXT_BYTES];
    char snow_start[WLK_SETTING_TEXT_BYTES], snow_end[WLK_SETTING_TEXT_BYTES];
} climate_settings;

static const wlk_setting SETTINGS[] = {
    {CLIMATE_SETTING, offsetof(climate_settings, name), WLK_SETTING_TEXT, "temperate",
     .help = "The climate: temperate, alpine, desert, tropical, tundra, or one that the host has defined"},
    {SEASON_SETTINGS "start", offsetof(climate_settings, snow_start), WLK_SETTING_TEXT, WLK_NO_SEASON,
     "The first day, as MM-DD, on which snow may fall unless it is forced; needs the last too",
     .check = wlk_snow_season_check_day},
    {SEASON_SETTINGS "end", offsetof(climate_settings, snow_end), WLK_SETTING_TEXT, WLK_NO_SEASON,
     "The last such day, which may be in the next year", .check = wlk_snow_season_check_day},
};

typedef struct whole_hour {
    bool filled;
    wlk_sky sky;
    int64_t hour;
    wlk_weather weather;
} whole_hour;

typedef struct climate_cache {
    wlk_chain_page pages[KEPT_PAGES];
    whole_hour hours[KEPT_HOURS];
} climate_cache;

// Only the catalogue is saved. The rest follows from it and the settings.
typedef struct climate_state {
    wlk_catalogue climates;
    wlk_station station; // of the chosen climate
    wlk_schedule schedule;
    wlk_skies skies;
    climate_cache cache;
} climate_state;

static climate_state *state_of(const wlk_world *world) {
    return wlk_system_state(world, &wlk_climate_system);
}

static const climate_settings *settings_of(const wlk_world *world) {
    return wlk_system_settings(world, &wlk_climate_system);
}

static const wlk_catalogue *catalogue_of(const wlk_world *world) {
    return world ? &state_of(world)->climates : NULL;
}

static bool has_position(const wlk_station *station) {
    return !isnan(station->latitude_deg);
}

// Normals with no position are never warmed: alpine weather is wanted as it is, also on a game's ground at 0 m.
static float warming_c(const wlk_station *station, double elevation_m) {
    if (isnan(station->elevation_m)) {
        return 0.0f;
    }
    const float lower_m = (float)(station->elevation_m - elevation_m);
    return WLK_LAPSE_C_PER_M * (has_position(station) ? lower_m : wlk_minf(lower_m, 0.0f));
}

static void renew_schedule(wlk_world *world) {
    climate_state *state = state_of(world);
    const climate_settings *settings = settings_of(world);
    const wlk_place place = wlk_place_of(world);
    wlk_schedule *schedule = &state->schedule;
    schedule->southern = place.latitude_deg < 0.0;
    schedule->chain.mirrored = schedule->southern != (state->station.latitude_deg < 0.0);
    schedule->chain.random = wlk_world_random(world, STREAM);
    schedule->solar_offset_h = (float)(place.longitude_deg / DEGREES_PER_HOUR);
    schedule->warming_c = warming_c(&state->station, place.elevation_m);
    schedule->utc_offset = (wlk_time)((double)place.utc_offset_h * (double)WLK_HOUR);
    schedule->snow_season = wlk_snow_season_between(settings->snow_start, settings->snow_end);
    memset(&state->cache, 0, sizeof state->cache);
}

static wlk_status choose_climate(wlk_world *world) {
    climate_state *state = state_of(world);
    const wlk_named_climate *chosen = wlk_catalogue_find(&wlk_climates, &state->climates, settings_of(world)->name);
    if (!chosen) {
        return WLK_NOT_FOUND;
    }
    state->station = chosen->climate.station;
    wlk_climate_year_make(&chosen->climate, &state->schedule.chain.year);
    wlk_place_suggest_station(world, WLK_STATION_OF_CLIMATE, has_position(&state->station) ? &state->station : NULL);
    renew_schedule(world);
    return WLK_OK;
}

static wlk_status create(wlk_world *world) {
    wlk_skies_look_up(world, &state_of(world)->skies);
    return choose_climate(world);
}

static void destroy(wlk_world *world) {
    wlk_release(&world->allocator, state_of(world)->climates.defined);
}

static wlk_status change(wlk_world *world, const char *name) {
    if (strcmp(name, CLIMATE_SETTING) == 0) {
        return choose_climate(world);
    }
    const bool presets = strcmp(name, "presets") == 0;
    if (presets) {
        wlk_skies_look_up(world, &state_of(world)->skies);
    }
    if (presets || strcmp(name, "seed") == 0 || strncmp(name, "place", strlen("place")) == 0 ||
        strncmp(name, SEASON_SETTINGS, strlen(SEASON_SETTINGS)) == 0) {
        renew_schedule(world);
    }
    return WLK_OK;
}

static void transfer(wlk_world *world, wlk_archive *archive) {
    wlk_catalogue_transfer(&wlk_climates, &state_of(world)->climates, &world->allocator, archive);
    if (wlk_reading(archive) && archive->status == WLK_OK) {
        wlk_archive_keep(archive, create(world));
    }
}

static void transfer_definition(wlk_archive *archive, void *arguments) {
    wlk_named_climate *defined = arguments;
    wlk_archive_text(archive, defined->name, sizeof defined->name);
    wlk_climates.transfer(archive, defined);
}

static wlk_status define(wlk_world *world, const void *arguments) {
    const wlk_named_climate *defined = arguments;
    wlk_status status = wlk_normals_check(&defined->climate);
    if (status == WLK_OK) {
        status = wlk_catalogue_put(&wlk_climates, &state_of(world)->climates, &world->allocator, defined);
    }
    return status == WLK_OK && strcmp(defined->name, settings_of(world)->name) == 0 ? choose_climate(world) : status;
}

static const wlk_command DEFINE = {"climate", sizeof(wlk_named_climate), transfer_definition, .apply = define};
static const wlk_command *const COMMANDS[] = {&DEFINE, NULL};

const wlk_system wlk_climate_system = {
    WLK_SYSTEM_SETTINGS(SETTINGS, climate_settings),
    .state_bytes = sizeof(climate_state),
    .create = create,
    .destroy = destroy,
    .change = change,
    .tag = "CLIM",
    .version = 1,
    .transfer = transfer,
    .commands = COMMANDS,
};

static const whole_hour *weather_at(climate_state *state, int64_t hour) {
    whole_hour *kept = &state->cache.hours[(uint64_t)hour % KEPT_HOURS];
    if (!kept->filled || kept->hour != hour) {
        wlk_chain_page *page = &state->cache.pages[(uint64_t)hour / WLK_PAGE_HOURS % KEPT_PAGES];
        wlk_choice choice;
        wlk_schedule_choose(&state->schedule, page, hour, &choice);
        wlk_skies_weather(&state->skies, &state->schedule, &choice, &kept->weather);
        kept->filled = true;
        kept->sky = choice.sky;
        kept->hour = hour;
    }
    return kept;
}

// The hour whose weather is being blended toward. On the hour that is the hour itself, so name and weather agree.
static int64_t hour_ahead(wlk_time time) {
    return wlk_period_of(time - 1, WLK_HOUR) + 1;
}

static void ask(wlk_world *world, wlk_moment moment, wlk_regional *answer) {
    climate_state *state = state_of(world);
    const int64_t hour = hour_ahead(moment.calendar);
    const whole_hour *from = weather_at(state, hour - 1);
    const whole_hour *to = weather_at(state, hour);
    const float share = (float)((double)(moment.calendar - (hour - 1) * WLK_HOUR) / (double)WLK_HOUR);
    wlk_weather_blend(&from->weather, &to->weather, share, &answer->weather);
    answer->preset = wlk_sky_name(to->sky);
    answer->progress = from->sky == to->sky ? 1.0f : share;
    answer->shortwave_w_m2 = NAN;
    answer->longwave_w_m2 = NAN;
}

static double next_change_s(const wlk_world *world, wlk_moment now) {
    const wlk_schedule *schedule = &state_of(world)->schedule;
    const double scale = wlk_calendar_scale(world);
    const int64_t first = hour_ahead(now.calendar);
    wlk_chain_page page = {0};
    wlk_choice present;
    wlk_schedule_choose(schedule, &page, first, &present);
    for (int64_t hour = first; hour < first + LOOK_AHEAD_HOURS && scale > 0.0; hour++) {
        wlk_choice next;
        wlk_schedule_choose(schedule, &page, hour + 1, &next);
        if (next.sky != present.sky) {
            return (double)(hour * WLK_HOUR - now.calendar) / (double)WLK_SECOND / scale;
        }
    }
    return (double)INFINITY;
}

const wlk_weather_source wlk_climate_source = {ask, next_change_s};

bool wlk_snow_is_in_season(const wlk_world *world, wlk_time time) {
    const wlk_schedule *schedule = &state_of(world)->schedule;
    return wlk_snow_season_holds(schedule->snow_season, time + schedule->utc_offset);
}

wlk_status wlk_climate_define(wlk_world *world, const char *name, const wlk_climate *climate) {
    wlk_named_climate defined = {0};
    wlk_status status = wlk_catalogue_take_name(&wlk_climates, name, defined.name);
    status = status == WLK_OK ? WLK_READ_SIZED(wlk_climate, &defined.climate, climate) : status;
    return status == WLK_OK ? wlk_command_run(world, &DEFINE, &defined) : status;
}

wlk_status wlk_climate_get(const wlk_world *world, const char *name, wlk_climate *climate) {
    if (!name) {
        return wlk_fail_null("name");
    }
    const wlk_named_climate *found = wlk_catalogue_find(&wlk_climates, catalogue_of(world), name);
    return found ? WLK_WRITE_SIZED(wlk_climate, climate, &found->climate) : WLK_NOT_FOUND;
}

const char *wlk_climate_name(const wlk_world *world, uint32_t index) {
    return wlk_catalogue_name(&wlk_climates, catalogue_of(world), index);
}
