// Draws lie on a jittered grid and are keyed by their number, and each blend is over by the next draw. So the weather
// of any moment follows from two draws, however far away it is.
#include "weather/biomes.h"

#include "astro/clock.h"
#include "base/maths.h"
#include "base/number.h"
#include "base/sized.h"
#include "weather/biome_table.h"
#include "weather/blend.h"
#include "weather/quantities.h"

#define LONGEST_INTERVAL_S 1e6
#define SLOWEST_RATE 1e-3
#define FASTEST_RATE 1e3
#define BLEND_FOLDS 6.907755278982137 // ln 1000: a blend ends when a thousandth of it would be left
#define LATEST_US (INT64_MAX / 2)

typedef struct biome_settings {
    char biome[WLK_SETTING_TEXT_BYTES];
    double shortest_s, longest_s, blend_rate;
} biome_settings;

// From one draw to the next.
typedef struct spell {
    int64_t start_us, end_us;
    double blend_rate;
    wlk_weather from, to;
} spell;

typedef struct biome_state {
    wlk_catalogue biomes;

    // The rules of the draws from `origin_us` on, of which the first has the number `first_draw`.
    biome_settings rules;
    wlk_random random;
    int64_t origin_us;
    uint64_t first_draw;

    // The spell that was under way when the rules changed, and ends at `origin_us`. Its preset is empty if none was.
    spell held;
    char held_preset[WLK_SETTING_TEXT_BYTES];
} biome_state;

static biome_state *state_of(const wlk_world *world) {
    return wlk_system_state(world, &wlk_biome_system);
}

static const biome_settings *settings_of(const wlk_world *world) {
    return wlk_system_settings(world, &wlk_biome_system);
}

static bool is_chosen(const biome_settings *settings) {
    return strcmp(settings->biome, WLK_AUTO) != 0;
}

bool wlk_has_biome(const wlk_world *world) {
    return is_chosen(settings_of(world));
}

// Null, with a message, if there is none of that name.
static const wlk_named_biome *biome_of(const biome_state *state, const biome_settings *rules) {
    return wlk_catalogue_find(&wlk_biome_kind, &state->biomes, is_chosen(rules) ? rules->biome : "none");
}

static int64_t period_us(const biome_settings *rules) {
    return (int64_t)((rules->shortest_s + rules->longest_s) / 2 * (double)WLK_SECOND);
}

// Two neighbours that each stray by a quarter of the range span all of it.
static int64_t time_of_draw(const biome_state *state, int64_t index) {
    const double lot = (double)wlk_random_unit(state->random, 2 * (state->first_draw + (uint64_t)index));
    const double jitter_s = index > 0 ? (lot - 0.5) * (state->rules.longest_s - state->rules.shortest_s) / 2 : 0.0;
    return state->origin_us + index * period_us(&state->rules) + (int64_t)(jitter_s * (double)WLK_SECOND);
}

static const char *preset_of_draw(const biome_state *state, const wlk_biome *biome, int64_t index) {
    return wlk_biome_draw(biome, wlk_random_unit(state->random, 2 * (state->first_draw + (uint64_t)index) + 1));
}

static bool is_held(const biome_state *state, int64_t lived_us) {
    return state->held_preset[0] && lived_us < state->origin_us;
}

// The latest draw, counted from the origin.
static int64_t draw_at(const biome_state *state, int64_t lived_us) {
    if (lived_us <= state->origin_us) {
        return 0;
    }
    const int64_t period = period_us(&state->rules);
    const int64_t nearest = (lived_us - state->origin_us + period / 2) / period;
    return time_of_draw(state, nearest) <= lived_us ? nearest : nearest - 1;
}

// Returns the spell's preset.
static const char *spell_at(const wlk_world *world, int64_t lived_us, spell *found) {
    const biome_state *state = state_of(world);
    if (is_held(state, lived_us)) {
        *found = state->held;
        return state->held_preset;
    }
    const wlk_biome *biome = &biome_of(state, &state->rules)->biome;
    const int64_t index = draw_at(state, lived_us);
    const char *preset = preset_of_draw(state, biome, index);
    found->start_us = time_of_draw(state, index);
    found->end_us = time_of_draw(state, index + 1);
    found->blend_rate = state->rules.blend_rate;
    found->to = wlk_biome_weather(world, biome, preset);
    if (index > 0) {
        found->from = wlk_biome_weather(world, biome, preset_of_draw(state, biome, index - 1));
    } else if (state->held_preset[0]) {
        found->from = state->held.to;
    } else {
        found->from = found->to;
        found->blend_rate = 0.0; // there is nothing to blend from
    }
    return preset;
}

// Exponential, and stretched to reach 1.
static float progress_of(const spell *during, int64_t lived_us) {
    const double folds_per_us = during->blend_rate / (double)WLK_SECOND;
    const double all = wlk_min(folds_per_us * (double)(during->end_us - during->start_us), BLEND_FOLDS);
    const double passed = folds_per_us * wlk_max((double)(lived_us - during->start_us), 0.0);
    return passed >= all ? 1.0f : (float)((1.0 - wlk_exp(-passed)) / (1.0 - wlk_exp(-all)));
}

static void ask(wlk_world *world, wlk_moment moment, wlk_regional *answer) {
    spell during;
    *answer = (wlk_regional){
        .preset = spell_at(world, moment.lived_us, &during), .shortwave_w_m2 = NAN, .longwave_w_m2 = NAN};
    answer->progress = progress_of(&during, moment.lived_us);
    wlk_weather_blend(&during.from, &during.to, answer->progress, &answer->weather);
}

static double next_change_s(const wlk_world *world, wlk_moment now) {
    const biome_state *state = state_of(world);
    const int64_t next = is_held(state, now.lived_us) ? 0 : draw_at(state, now.lived_us) + 1;
    return (double)(time_of_draw(state, next) - now.lived_us) / (double)WLK_SECOND;
}

const wlk_weather_source wlk_biome_source = {ask, next_change_s};

static bool is_in_use(const wlk_world *world) {
    double source = 0.0;
    wlk_settings_get_number(world->settings, "weather.source", &source);
    return is_chosen(&state_of(world)->rules) || source == WLK_SOURCE_BIOME;
}

// Before the rules change: lets the present spell run out as it is. One that nobody has seen is dropped.
static void hold_spell(const wlk_world *world, biome_state *state) {
    const int64_t now_us = wlk_moment_of(world).lived_us;
    if (now_us == 0 || !is_in_use(world)) {
        state->held_preset[0] = '\0';
        state->origin_us = now_us;
    } else if (!is_held(state, now_us)) {
        spell present;
        const char *preset = spell_at(world, now_us, &present);
        state->first_draw += (uint64_t)draw_at(state, now_us) + 1;
        state->origin_us = present.end_us;
        state->held = present;
        memcpy(state->held_preset, preset, strlen(preset) + 1);
    }
}

static wlk_status check_rules(const wlk_world *world) {
    const biome_settings *rules = settings_of(world);
    if (rules->shortest_s > rules->longest_s) {
        return wlk_fail(WLK_INVALID, "biome.shortest_s, %s, cannot be above biome.longest_s, %s",
                        wlk_format_number(rules->shortest_s).text, wlk_format_number(rules->longest_s).text);
    }
    return biome_of(state_of(world), rules) ? WLK_OK : WLK_NOT_FOUND;
}

static wlk_status create(wlk_world *world) {
    state_of(world)->rules = *settings_of(world);
    state_of(world)->random = wlk_world_random(world, "biome");
    return check_rules(world);
}

static bool same_rules(const biome_settings *a, const biome_settings *b) {
    return strcmp(a->biome, b->biome) == 0 && a->shortest_s == b->shortest_s && a->longest_s == b->longest_s &&
           a->blend_rate == b->blend_rate;
}

static wlk_status change(wlk_world *world, const char *name) {
    (void)name;
    biome_state *state = state_of(world);
    if (same_rules(&state->rules, settings_of(world))) {
        return WLK_OK;
    }
    const wlk_status status = check_rules(world);
    if (status != WLK_OK) {
        return status;
    }
    hold_spell(world, state);
    return create(world);
}

// A new seed is followed only now: the terrain may have no memory for it, and a held spell cannot be taken back.
static void after_command(wlk_world *world) {
    biome_state *state = state_of(world);
    const wlk_random random = wlk_world_random(world, "biome");
    if (random.key != state->random.key) {
        hold_spell(world, state);
        state->random = random;
    }
}

static wlk_status define(wlk_world *world, const void *arguments) {
    const wlk_named_biome *named = arguments;
    biome_state *state = state_of(world);
    const wlk_status checked = wlk_biome_check(world, &named->biome);
    if (checked != WLK_OK) {
        return checked;
    }
    biome_state after = *state;
    if (strcmp(named->name, biome_of(state, &state->rules)->name) == 0) {
        hold_spell(world, &after);
    }
    const wlk_status status = wlk_catalogue_put(&wlk_biome_kind, &after.biomes, &world->allocator, named);
    if (status == WLK_OK) {
        *state = after;
    }
    return status;
}

static void transfer_definition(wlk_archive *archive, void *named) {
    wlk_archive_text(archive, ((wlk_named_biome *)named)->name, WLK_SETTING_TEXT_BYTES);
    wlk_biome_kind.transfer(archive, named);
}

static const wlk_command DEFINE = {"biome", sizeof(wlk_named_biome), transfer_definition, .apply = define};

static void transfer(wlk_world *world, wlk_archive *archive) {
    biome_state *state = state_of(world);
    wlk_catalogue_transfer(&wlk_biome_kind, &state->biomes, &world->allocator, archive);
    wlk_archive_i64(archive, &state->origin_us, 0, LATEST_US);
    wlk_archive_u64(archive, &state->first_draw);
    wlk_archive_text(archive, state->held_preset, sizeof state->held_preset);
    if (state->held_preset[0]) {
        wlk_archive_i64(archive, &state->held.start_us, 0, state->origin_us);
        wlk_archive_double(archive, &state->held.blend_rate, 0.0, FASTEST_RATE);
        if (state->held.blend_rate > 0.0 && state->held.blend_rate < SLOWEST_RATE) {
            wlk_archive_keep(archive, wlk_fail(WLK_BAD_FORMAT, "a biome's blend is too slow"));
        }
        wlk_weather_transfer(archive, &state->held.from);
        wlk_weather_transfer(archive, &state->held.to);
    }
    if (wlk_reading(archive) && archive->status == WLK_OK) {
        state->held.end_us = state->origin_us;
        const wlk_named_biome *defined = state->biomes.defined;
        for (uint32_t i = 0; i < state->biomes.count; i++) {
            wlk_archive_keep(archive, wlk_biome_check(world, &defined[i].biome));
        }
        wlk_archive_keep(archive, create(world));
    }
}

static void destroy(wlk_world *world) {
    wlk_release(&world->allocator, state_of(world)->biomes.defined);
}

static const wlk_setting SETTINGS[] = {
    {"weather.biome", offsetof(biome_settings, biome), WLK_SETTING_TEXT, WLK_AUTO,
     .help = "The biome that the player is in, such as desert or grassy_plains; auto chooses none"},
    {"biome.shortest_s", offsetof(biome_settings, shortest_s), WLK_SETTING_NUMBER, "30",
     "The least motion time between a biome's draws", .unit = "s", .min = 1, .max = LONGEST_INTERVAL_S},
    {"biome.longest_s", offsetof(biome_settings, longest_s), WLK_SETTING_NUMBER, "120",
     "The most motion time between a biome's draws", .unit = "s", .min = 1, .max = LONGEST_INTERVAL_S},
    {"biome.blend_rate", offsetof(biome_settings, blend_rate), WLK_SETTING_NUMBER, "0.3",
     "How fast the weather closes in on a biome's draw, as a share of what is left", .unit = "1/s", .min = SLOWEST_RATE,
     .max = FASTEST_RATE},
};

const wlk_system wlk_biome_system = {
    WLK_SYSTEM_SETTINGS(SETTINGS, biome_settings),
    .state_bytes = sizeof(biome_state),
    .create = create,
    .destroy = destroy,
    .change = change,
    .after_command = after_command,
    .tag = "BIOM",
    .version = 2,
    .transfer = transfer,
    .commands = (const wlk_command *const[]){&DEFINE, NULL},
};

wlk_status wlk_biome_define(wlk_world *world, const char *name, const wlk_biome *biome) {
    wlk_named_biome named = {0};
    wlk_status status = wlk_catalogue_take_name(&wlk_biome_kind, name, named.name);
    status = status == WLK_OK ? WLK_READ_SIZED(wlk_biome, &named.biome, biome) : status;
    return status == WLK_OK ? wlk_command_run(world, &DEFINE, &named) : status;
}

wlk_status wlk_biome_get(const wlk_world *world, const char *name, wlk_biome *biome) {
    if (!name) {
        return wlk_fail_null("name");
    }
    const wlk_named_biome *named = wlk_catalogue_find(&wlk_biome_kind, world ? &state_of(world)->biomes : NULL, name);
    return named ? WLK_WRITE_SIZED(wlk_biome, biome, &named->biome) : WLK_NOT_FOUND;
}

const char *wlk_biome_name(const wlk_world *world, uint32_t index) {
    return wlk_catalogue_name(&wlk_biome_kind, world ? &state_of(world)->biomes : NULL, index);
}
