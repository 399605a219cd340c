#include "weather/regional.h"

#include "astro/clock.h"
#include "astro/events.h"
#include "astro/place.h"
#include "base/maths.h"
#include "base/number.h"
#include "base/sized.h"
#include "weather/biomes.h"
#include "weather/blend.h"
#include "weather/climate/climate.h"
#include "weather/quantities.h"
#include "weather/record/record.h"

#define CUSTOM_PRESET "custom"
#define AUTO_SOURCE 0

typedef struct regional_settings {
    char preset[WLK_SETTING_TEXT_BYTES];
    int source; // AUTO_SOURCE, or a wlk_source
    double swap_s;
    wlk_pins pins;
} regional_settings;

// A blend from weather that has been frozen toward the target, which goes on changing.
typedef struct transition {
    double seconds; // 0 for none
    bool by_calendar;
    wlk_moment start;
    wlk_weather from;
} transition;

// What the latest event told.
typedef struct notice {
    wlk_moment moment;
    char preset[WLK_SETTING_TEXT_BYTES];
    bool ended;
} notice;

// How things stood before the command that is under way.
typedef struct before {
    wlk_moment moment;
    wlk_weather weather;
    bool abrupt; // the command means what it does to the weather
} before;

typedef struct regional_state {
    transition transition;
    notice notice;
    bool is_forced;
    wlk_weather forced;
    before before;
    wlk_regional of_span, now;
} regional_state;

#define PIN_SETTING(name, unit_text, least, most, help)                                                                \
    {"weather." #name,                                                                                                 \
     offsetof(regional_settings, pins.name),                                                                           \
     WLK_SETTING_NUMBER,                                                                                               \
     WLK_AUTO,                                                                                                         \
     help,                                                                                                             \
     .unit = (unit_text),                                                                                              \
     .min = (least),                                                                                                   \
     .max = (most)},

static const wlk_setting SETTINGS[] = {
    {"weather.preset", offsetof(regional_settings, preset), WLK_SETTING_TEXT, WLK_AUTO,
     .help = "Forces weather by name, such as clear, overcast, fog, rain or snow; auto leaves it to the source"},
    {"weather.source", offsetof(regional_settings, source), WLK_SETTING_CHOICE, WLK_AUTO,
     "What chooses the weather; auto is a record if there is one, else a biome if one is set, else the climate",
     .choices = "auto|climate|biome|record"},
    {"weather.swap_s", offsetof(regional_settings, swap_s), WLK_SETTING_NUMBER, "20",
     "The motion time that a running world takes to blend to another source, climate or record", .unit = "s",
     .max = WLK_LONGEST_TRANSITION_S},
    WLK_QUANTITIES(PIN_SETTING)};

static const wlk_weather_source *const SOURCES[] = {
    [WLK_SOURCE_CLIMATE] = &wlk_climate_source,
    [WLK_SOURCE_BIOME] = &wlk_biome_source,
    [WLK_SOURCE_RECORD] = &wlk_record_source,
};

static regional_state *state_of(const wlk_world *world) {
    return wlk_system_state(world, &wlk_regional_system);
}

static const regional_settings *settings_of(const wlk_world *world) {
    return wlk_system_settings(world, &wlk_regional_system);
}

// A record that is asked for and missing is passed over.
static wlk_source source_of(const wlk_world *world) {
    const int asked = settings_of(world)->source;
    if (asked != AUTO_SOURCE && asked != WLK_SOURCE_RECORD) {
        return (wlk_source)asked;
    }
    if (wlk_has_record(world)) {
        return WLK_SOURCE_RECORD;
    }
    return wlk_has_biome(world) ? WLK_SOURCE_BIOME : WLK_SOURCE_CLIMATE;
}

static float progress_of(const transition *blend, wlk_moment moment) {
    const int64_t passed_us =
        blend->by_calendar ? moment.calendar - blend->start.calendar : moment.lived_us - blend->start.lived_us;
    return blend->seconds > 0 ? (float)wlk_clamp((double)passed_us / (double)WLK_SECOND / blend->seconds, 0, 1) : 1;
}

static void ask_unpinned(wlk_world *world, wlk_moment moment, wlk_regional *answer) {
    const regional_state *state = state_of(world);
    if (state->is_forced) {
        *answer = (wlk_regional){state->forced, settings_of(world)->preset, 1, NAN, NAN};
    } else {
        SOURCES[source_of(world)]->ask(world, moment, answer);
        if (answer->weather.snow_fraction > 0 && !wlk_snow_is_in_season(world, moment.calendar)) {
            answer->weather.snow_fraction = 0;
        }
    }
    const float progress = progress_of(&state->transition, moment);
    if (progress < 1) {
        wlk_weather_blend(&state->transition.from, &answer->weather, wlk_smoothstepf(0, 1, progress), &answer->weather);
        answer->progress = wlk_minf(answer->progress, progress);
    }
}

void wlk_regional_at(wlk_world *world, wlk_moment moment, wlk_regional *regional) {
    ask_unpinned(world, moment, regional);
    wlk_weather_pin(&regional->weather, &settings_of(world)->pins);
}

// Within the limits that a save is held to.
static wlk_weather frozen_at(wlk_world *world, wlk_moment moment) {
    wlk_regional regional;
    ask_unpinned(world, moment, &regional);
    wlk_weather_limit(&regional.weather);
    return regional.weather;
}

// Queues the events that follow from the weather at a moment, unless a later one has been seen.
static void take_notice(wlk_world *world, wlk_moment moment, const wlk_regional *regional) {
    notice *last = &state_of(world)->notice;
    if (moment.lived_us < last->moment.lived_us) {
        return;
    }
    last->moment = moment;
    if (strcmp(last->preset, regional->preset) != 0) {
        if (!last->ended) {
            wlk_event_push(world, WLK_EVENT_WEATHER_ENDS, moment.calendar, last->preset);
        }
        wlk_event_push(world, WLK_EVENT_WEATHER_BEGINS, moment.calendar, regional->preset);
        *last = (notice){.moment = moment};
        strncat(last->preset, regional->preset, sizeof last->preset - 1);
    }
    if (!last->ended && regional->progress >= 1) {
        wlk_event_push(world, WLK_EVENT_WEATHER_ENDS, moment.calendar, last->preset);
        last->ended = true;
    }
}

// Until time has passed and no blend is under way, a world is being set up, and its weather is no news.
static void take_notice_now(wlk_world *world) {
    const wlk_moment moment = wlk_moment_of(world);
    regional_state *state = state_of(world);
    wlk_regional regional;
    ask_unpinned(world, moment, &regional);
    if (moment.lived_us == 0 && state->transition.seconds == 0) {
        state->notice = (notice){.moment = moment, .ended = true};
        strncat(state->notice.preset, regional.preset, sizeof state->notice.preset - 1);
    }
    take_notice(world, moment, &regional);
}

static wlk_status look_up_forced(wlk_world *world) {
    const char *name = settings_of(world)->preset;
    const bool is_forced = strcmp(name, WLK_AUTO) != 0;
    wlk_weather forced = {.size = sizeof forced};
    const wlk_status status = is_forced ? wlk_preset_get(world, name, &forced) : WLK_OK;
    if (status == WLK_OK) {
        state_of(world)->is_forced = is_forced;
        state_of(world)->forced = forced;
    }
    return status;
}

static wlk_status change(wlk_world *world, const char *name) {
    regional_state *state = state_of(world);
    const bool is_preset = strcmp(name, "weather.preset") == 0;
    const wlk_status status = is_preset || strcmp(name, "presets") == 0 ? look_up_forced(world) : WLK_OK;
    if (status == WLK_OK && is_preset) {
        state->transition = (transition){0};
    }
    // A host may move the place in every frame, and a blend that began anew each time would never end.
    state->before.abrupt |= is_preset || strncmp(name, "place", strlen("place")) == 0;
    return status;
}

static void before_command(wlk_world *world) {
    const wlk_moment moment = wlk_moment_of(world);
    state_of(world)->before = (before){moment, frozen_at(world, moment), false};
}

static bool same_weather(const wlk_weather *a, const wlk_weather *b) {
#define SAME(name, ...) a->name == b->name &&
    return WLK_GIVEN_QUANTITIES(SAME) a->cloud_cover == b->cloud_cover && a->cloud_base_m == b->cloud_base_m &&
           a->cirrus_cover == b->cirrus_cover;
}

// Whatever a command did to the source, a running world blends to the result.
static void after_command(wlk_world *world) {
    regional_state *state = state_of(world);
    const before *was = &state->before;
    const wlk_moment moment = wlk_moment_of(world);
    if (!was->abrupt && moment.lived_us > 0 && moment.lived_us == was->moment.lived_us &&
        moment.calendar == was->moment.calendar) {
        const wlk_weather weather = frozen_at(world, moment);
        if (!same_weather(&weather, &was->weather)) {
            state->transition = (transition){settings_of(world)->swap_s, false, moment, was->weather};
        }
    }
    if (world->depth == 1) {
        take_notice_now(world);
    }
}

// Under a slow calendar the slow steps are too far apart to notice what motion time brings.
static void tick(wlk_world *world, int64_t ticks) {
    (void)ticks;
    if (wlk_calendar_scale(world) < 1 && wlk_clocks_of(world).ticks % WLK_TICKS_PER_SECOND == 0) {
        take_notice_now(world);
    }
}

static void elapse(wlk_world *world, const wlk_span *span) {
    regional_state *state = state_of(world);
    const wlk_moment middle = {span->from.calendar + (span->to.calendar - span->from.calendar) / 2,
                               span->from.lived_us + (span->to.lived_us - span->from.lived_us) / 2};
    wlk_regional_at(world, middle, &state->of_span);
    take_notice(world, middle, &state->of_span);
    if (state->transition.seconds > 0 && progress_of(&state->transition, span->from) >= 1) {
        state->transition = (transition){0};
    }
}

static void jump(wlk_world *world) {
    regional_state *state = state_of(world);
    if (state->transition.by_calendar) {
        state->transition = (transition){0};
    }
}

static void refresh(wlk_world *world) {
    wlk_regional_at(world, wlk_moment_of(world), &state_of(world)->now);
}

static void transfer(wlk_world *world, wlk_archive *archive) {
    regional_state *state = state_of(world);
    if (wlk_reading(archive)) {
        wlk_archive_keep(archive, look_up_forced(world));
    }
    wlk_archive_double(archive, &state->transition.seconds, 0, WLK_LONGEST_TRANSITION_S);
    if (state->transition.seconds > 0) {
        wlk_archive_bool(archive, &state->transition.by_calendar);
        wlk_moment_transfer(archive, &state->transition.start);
        wlk_weather_transfer(archive, &state->transition.from);
    }
    if (archive->mode != WLK_ARCHIVE_HASH) { // events are local
        wlk_moment_transfer(archive, &state->notice.moment);
        wlk_archive_text(archive, state->notice.preset, sizeof state->notice.preset);
        wlk_archive_bool(archive, &state->notice.ended);
    }
}

// Forces the preset `name`, or releases it if that is "auto". If `custom` is given, it is first defined by that name.
static wlk_status begin_transition(wlk_world *world, const char *name, const wlk_weather *custom, transition blend) {
    if (!(blend.seconds >= 0 && blend.seconds <= WLK_LONGEST_TRANSITION_S)) {
        return wlk_fail(WLK_INVALID, "a transition cannot take %s seconds: give 0 to %s",
                        wlk_format_number(blend.seconds).text, wlk_format_number(WLK_LONGEST_TRANSITION_S).text);
    }
    blend.from = frozen_at(world, blend.start);
    wlk_status status = custom ? wlk_preset_define(world, name, custom) : WLK_OK;
    status = status == WLK_OK ? wlk_world_set(world, "weather.preset", name) : status;
    if (status == WLK_OK && blend.seconds > 0) {
        state_of(world)->transition = blend;
    }
    return status;
}

wlk_status wlk_regional_cue(wlk_world *world, const char *name, wlk_moment start, double transition_s) {
    return begin_transition(world, name ? name : WLK_AUTO, NULL,
                            (transition){.seconds = transition_s, .by_calendar = true, .start = start});
}

typedef struct forcing {
    char preset[WLK_SETTING_TEXT_BYTES];
    double transition_s;
    bool is_custom;
    wlk_weather custom;
} forcing;

static wlk_status force(wlk_world *world, const void *arguments) {
    const forcing *asked = arguments;
    return begin_transition(world, asked->preset, asked->is_custom ? &asked->custom : NULL,
                            (transition){.seconds = asked->transition_s, .start = wlk_moment_of(world)});
}

static void transfer_forcing(wlk_archive *archive, void *arguments) {
    forcing *asked = arguments;
    wlk_archive_text(archive, asked->preset, sizeof asked->preset);
    wlk_archive_doubles(archive, &asked->transition_s, 1);
    wlk_archive_bool(archive, &asked->is_custom);
    if (asked->is_custom) {
        wlk_weather_transfer(archive, &asked->custom);
    }
}

static const wlk_command FORCE = {"force", sizeof(forcing), transfer_forcing, .apply = force};
static const wlk_command *const COMMANDS[] = {&FORCE, NULL};

const wlk_system wlk_regional_system = {
    WLK_SYSTEM_SETTINGS(SETTINGS, regional_settings),
    .state_bytes = sizeof(regional_state),
    .create = look_up_forced,
    .change = change,
    .before_command = before_command,
    .after_command = after_command,
    .tick = tick,
    .tick_stride = WLK_TICKS_PER_SECOND,
    .elapse = elapse,
    .jump = jump,
    .refresh = refresh,
    .tag = "DIRE",
    .version = 2,
    .transfer = transfer,
    .commands = COMMANDS,
};

const wlk_weather *wlk_weather_of(const wlk_world *world) {
    return &state_of(world)->now.weather;
}

bool wlk_precipitation_is_pinned(const wlk_world *world) {
    return !isnan(settings_of(world)->pins.precipitation_mm_h);
}

const wlk_regional *wlk_regional_of_span(const wlk_world *world) {
    return &state_of(world)->of_span;
}

wlk_outlook wlk_outlook_of(const wlk_world *world) {
    const regional_state *state = state_of(world);
    wlk_outlook outlook = {.size = sizeof outlook,
                           .source = source_of(world),
                           .time = wlk_clocks_of(world).calendar,
                           .forced = state->is_forced,
                           .progress = state->now.progress};
    strncat(outlook.preset, state->now.preset, sizeof outlook.preset - 1);
    return outlook;
}

wlk_status wlk_world_weather(const wlk_world *world, wlk_weather *weather) {
    return world ? WLK_WRITE_SIZED(wlk_weather, weather, wlk_weather_of(world)) : wlk_fail_null("world");
}

wlk_status wlk_world_outlook(const wlk_world *world, wlk_outlook *outlook) {
    if (!world) {
        return wlk_fail_null("world");
    }
    const wlk_outlook now = wlk_outlook_of(world);
    return WLK_WRITE_SIZED(wlk_outlook, outlook, &now);
}

wlk_status wlk_world_next_change(const wlk_world *world, double *seconds) {
    if (!world || !seconds) {
        return wlk_fail_null(world ? "seconds" : "world");
    }
    *seconds = SOURCES[source_of(world)]->next_change_s(world, wlk_moment_of(world));
    return WLK_OK;
}

wlk_status wlk_world_force_preset(wlk_world *world, const char *name, double transition_s) {
    forcing asked = {.transition_s = transition_s, .custom.size = sizeof(wlk_weather)};
    const wlk_status status = wlk_preset_get(world, name, &asked.custom);
    if (status != WLK_OK) {
        return status;
    }
    strncat(asked.preset, name, sizeof asked.preset - 1);
    return wlk_command_run(world, &FORCE, &asked);
}

wlk_status wlk_world_force_weather(wlk_world *world, const wlk_weather *weather, double transition_s) {
    forcing asked = {.preset = CUSTOM_PRESET, .transition_s = transition_s, .is_custom = true};
    const wlk_status status = world ? WLK_READ_SIZED(wlk_weather, &asked.custom, weather) : wlk_fail_null("world");
    return status == WLK_OK ? wlk_command_run(world, &FORCE, &asked) : status;
}

wlk_status wlk_world_release_weather(wlk_world *world, double transition_s) {
    return wlk_command_run(world, &FORCE, &(forcing){.preset = WLK_AUTO, .transition_s = transition_s});
}
