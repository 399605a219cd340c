// When the waves wake, step and sleep. The ticks are stepped when a call ends, as only then is a contact's path known.
#include "astro/clock.h"
#include "base/maths.h"
#include "ground/waves/state.h"
#include "weather/wind/focus.h"

static const double CALM_M = 5e-4;     // the tallest dent has faded to this, before it spreads, when the waves sleep
static const double FOAM_LASTS_S = 12; // until it covers under 1%
static const double FASTEST_MS = 200;  // a contact that is faster has jumped

enum {
    CAUGHT_UP_TICKS = 2 * WLK_TICKS_PER_SECOND,
};

static const wlk_setting SETTINGS[] = {
    {"waves.enabled", offsetof(waves_settings, enabled), WLK_SETTING_FLAG, "true",
     .help = "Whether contacts make waves near the focus"},
    {"waves.cells", offsetof(waves_settings, cells), WLK_SETTING_INTEGER, "512",
     "Cells along each side of the waves' three windows, rounded down to a multiple of 32", .min = 128, .max = 1024},
    {"waves.cell_m", offsetof(waves_settings, cell_m), WLK_SETTING_NUMBER, "0.05",
     "A cell of the finest window of waves; the others' are 4 and 16 times as wide", "m", .min = 0.025, .max = 1},
    {"waves.decay_s", offsetof(waves_settings, decay_s), WLK_SETTING_NUMBER, "20",
     "The time in which a wave loses all but 1/e of its height", "s", .min = 0.5, .max = 600},
    {"waves.level_m", offsetof(waves_settings, level_m), WLK_SETTING_NUMBER, WLK_AUTO,
     "The height of a host's own still water, on which the waves then run; auto for the terrain's water", "m",
     .min = -1e5, .max = 1e5},
    {"waves.depth_m", offsetof(waves_settings, depth_m), WLK_SETTING_NUMBER, "10",
     "The depth of the water at waves.level_m, where no terrain makes it less", "m", .min = 0.01, .max = 1e4},
};

const wave_windows *wlk_wave_windows(const wlk_world *world) {
    const wave_sea *sea = waves_of(world)->sea;
    return sea && !sea->windows.grid->lost ? &sea->windows : NULL;
}

static void fall_asleep(wlk_world *world) {
    waves_state *state = waves_of(world);
    wlk_sea_destroy(state->sea, &world->allocator);
    state->sea = NULL;
}

static void destroy(wlk_world *world) {
    fall_asleep(world);
    wlk_release(&world->allocator, waves_of(world)->contacts);
}

static int cells_of(const waves_settings *settings) {
    return (int)settings->cells / TILE_COLUMNS * TILE_COLUMNS;
}

static ellipsoid between(const ellipsoid *from, const ellipsoid *to, double share) {
    ellipsoid made;
    for (int i = 0; i < 3; i++) {
        made.middle[i] = wlk_lerp(from->middle[i], to->middle[i], share);
        for (int j = 0; j < 3; j++) {
            made.shape[i][j] = wlk_lerp(from->shape[i][j], to->shape[i][j], share);
        }
    }
    return made;
}

static bool is_in_reach(const waves_settings *settings, const ellipsoid *body, wlk_point focus) {
    const double reach_m = 0.5 * cells_of(settings) * settings->cell_m / (double)fineness_of(WAVE_WINDOWS - 1);
    return fabs(body->middle[0] - focus.x) < reach_m + sqrt(body->shape[0][0]) &&
           fabs(body->middle[2] - focus.z) < reach_m + sqrt(body->shape[2][2]);
}

// With no memory to be had the water stays flat, and the next dent asks again.
static void disturb(wlk_world *world, const wave_dent *dents, uint32_t count, wlk_point focus) {
    waves_state *state = waves_of(world);
    const waves_settings *settings = waves_settings_of(world);
    double tallest_m = 0;
    for (uint32_t i = 0; i < count; i++) {
        tallest_m = wlk_max(tallest_m, wlk_dent_height_m(&dents[i], settings->cell_m));
    }
    if (!state->sea && tallest_m > CALM_M) {
        state->sea = wlk_sea_create(world, cells_of(settings), settings->cell_m, focus);
    }
    wave_sea *sea = state->sea;
    if (!sea) {
        return;
    }
    memcpy(sea->dents + sea->dent_count, dents, count * sizeof *dents);
    sea->dent_count += count;
    if (tallest_m > CALM_M) {
        const double lasts_s = wlk_max(settings->decay_s * wlk_log(tallest_m / CALM_M), FOAM_LASTS_S);
        const uint64_t calm_tick = sea->windows.ticks + (uint64_t)(lasts_s * WLK_TICKS_PER_SECOND);
        sea->calm_tick = calm_tick > sea->calm_tick ? calm_tick : sea->calm_tick;
    }
}

// The tick ends when this share of the contacts' paths is behind them.
static void step(wlk_world *world, double share, wlk_point focus) {
    waves_state *state = waves_of(world);
    for (uint32_t i = 0; i < state->contact_count; i++) {
        placed_contact *contact = &state->contacts[i];
        const ellipsoid reached = between(&contact->from, &contact->to, share);
        wave_dent dents[CONTACT_DENTS];
        if (is_in_reach(waves_settings_of(world), &reached, focus)) {
            disturb(world, dents, wlk_waves_dent(world, &contact->stepped, &reached, dents), focus);
        }
        contact->stepped = reached;
    }
    if (state->sea && state->sea->windows.ticks >= state->sea->calm_tick) {
        fall_asleep(world);
    } else if (state->sea) {
        wlk_sea_tick(state->sea, world, focus);
    }
}

static bool has_jumped(const placed_contact *contact, double ticks) {
    double square_m2 = 0;
    for (int i = 0; i < 3; i++) {
        const double moved_m = contact->to.middle[i] - contact->from.middle[i];
        square_m2 += moved_m * moved_m;
    }
    return sqrt(square_m2) > FASTEST_MS * WAVE_TICK_S * ticks;
}

// A long advance takes only its last ticks, unless the waves would have died in it.
static void catch_up(wlk_world *world, double from_ticks, double to_ticks, wlk_point focus) {
    waves_state *state = waves_of(world);
    const double passed = to_ticks - from_ticks;
    const int64_t skipped = (int64_t)wlk_max(floor(to_ticks) - floor(from_ticks) - CAUGHT_UP_TICKS, 0);
    const int64_t start = (int64_t)from_ticks + skipped;
    if (state->sea && state->sea->windows.ticks + (uint64_t)skipped >= state->sea->calm_tick) {
        fall_asleep(world);
    }
    for (uint32_t i = 0; i < state->contact_count; i++) {
        placed_contact *contact = &state->contacts[i];
        if (has_jumped(contact, passed)) {
            contact->stepped = contact->from = contact->to;
        } else if (skipped > 0) {
            contact->stepped = between(&contact->from, &contact->to, ((double)start - from_ticks) / passed);
        }
    }
    const uint64_t turn = state->sea ? state->sea->windows.ticks / STEP_TICKS : 0;
    for (int64_t tick = start + 1; tick <= (int64_t)to_ticks; tick++) {
        step(world, ((double)tick - from_ticks) / passed, focus);
    }
    if (state->sea && state->sea->windows.ticks / STEP_TICKS != turn) {
        wlk_waves_answer_questions(state->sea, (int64_t)to_ticks);
    }
}

static bool is_outdated(const wave_windows *windows, const waves_settings *settings) {
    return windows->grid->lost || windows->grid->shape.columns != cells_of(settings) ||
           windows->finest_m != settings->cell_m;
}

static void refresh(wlk_world *world) {
    waves_state *state = waves_of(world);
    const wlk_point *focus = waves_settings_of(world)->enabled ? wlk_focus_of(world) : NULL;
    const wlk_clocks clocks = wlk_clocks_of(world);
    const double seen_ticks = state->seen_ticks;
    state->seen_ticks = (double)clocks.ticks + (double)wlk_minf(clocks.tick_fraction, 0.9999f);
    if (state->sea && (!focus || is_outdated(&state->sea->windows, waves_settings_of(world)))) {
        fall_asleep(world);
    }
    const bool runs = focus && state->seen_ticks > seen_ticks;
    if (runs && (state->sea || state->contact_count > 0)) {
        catch_up(world, seen_ticks, state->seen_ticks, *focus);
    }
    for (uint32_t i = 0; i < state->contact_count && state->seen_ticks != seen_ticks; i++) {
        placed_contact *contact = &state->contacts[i];
        contact->from = contact->to;
        contact->stepped = runs ? contact->stepped : contact->to;
    }
    if (state->sea) {
        wlk_cell_grid_receive(state->sea->windows.grid);
    }
}

// The game's contacts stay, on flat water.
static void succeed(wlk_world *world, wlk_world *old) {
    waves_state *state = waves_of(world);
    *state = *waves_of(old);
    *waves_of(old) = (waves_state){0};
    state->seen_ticks = INFINITY;
    fall_asleep(world);
}

const wlk_system wlk_waves_system = {
    WLK_SYSTEM_SETTINGS(SETTINGS, waves_settings),
    .state_bytes = sizeof(waves_state),
    .destroy = destroy,
    .refresh = refresh,
    .local = true,
    .succeed = succeed,
};
