// What the weather asks of the sand at the start of each round, and the ripples and the dust that come of it.
#include "astro/clock.h"
#include "base/maths.h"
#include "ground/sand/state.h"
#include "ground/sky_lattice.h"
#include "weather/fog/extinction.h"
#include "weather/regional.h"

enum {
    ROUNDS = CHECKPOINT_TICKS / SAND_ROUND_TICKS, // from one checkpoint to the next
    COVER_SAMPLES = 8,                            // along each side
};

#define ROUND_S ((double)SAND_ROUND_TICKS / WLK_TICKS_PER_SECOND)

// All these are round figures.
static const float DUST_M_S_PER_KG = 0.015f; // extinction for each kg/m/s: a visibility near 2 km at 18 m/s
static const float DUST_LAG = 0.1f;          // the share of a change in the dry land that the dust follows in a round
static const double RIPPLING_M2 = 0.005;     // the drift that raises ripples or wipes them out: a minute at 18 m/s
static const float RIPPLES_KEEP = 0.9f;      // the cosine of the wind's angle to them

static float speed_of(vec2 wind_ms) {
    return sqrtf(wind_ms.x * wind_ms.x + wind_ms.y * wind_ms.y);
}

static void send(sand_state *state, const sky_lattice *lattice) {
    wlk_sky_send(lattice, (overlay){state->grid, &state->land, 0}, state->fields.wind, state->plane);
}

void wlk_sand_send_even_wind(sand_state *state, vec2 wind_ms) {
    float nodes[WIND_PLANES * MOST_SKY_NODES];
    sky_lattice lattice = {.nodes = nodes};
    wlk_sky_lay_wind(&lattice, wind_ms);
    send(state, &lattice);
}

static float dry_share_of(const wlk_world *world) {
    const height_grid coarse = {
        .width = COVER_SAMPLES, .height = COVER_SAMPLES, .reach_m = sand_of(world)->land.reach_m};
    float dry = 0;
    for (uint32_t i = 0; i < grid_cells(&coarse); i++) {
        dry += 1 - wlk_sand_known_grip(world, grid_place(&coarse, i % COVER_SAMPLES, i / COVER_SAMPLES));
    }
    return dry / (float)grid_cells(&coarse);
}

void wlk_sand_turn_ripples(sand_state *state, vec2 wind_ms, double drift_m2) {
    if (drift_m2 <= 0) {
        return;
    }
    sand_ripples *ripples = &state->ripples;
    const vec2 downwind = {wind_ms.x / speed_of(wind_ms), wind_ms.y / speed_of(wind_ms)};
    const float work = (float)wlk_min(drift_m2 / RIPPLING_M2, 2);
    if (downwind.x * ripples->downwind.x + downwind.y * ripples->downwind.y > RIPPLES_KEEP) {
        ripples->height = least(ripples->height + work, 1);
    } else if (work < ripples->height) {
        ripples->height -= work;
    } else {
        *ripples = (sand_ripples){downwind, least(work - ripples->height, 1)};
    }
}

// Each round brings some of the cover up to date, and a new grid gets all of it.
static void follow_cover(wlk_world *world, bool is_new) {
    const int turn = (int)(wlk_clocks_of(world).ticks / SAND_ROUND_TICKS % ROUNDS);
    const int bands = tiles_down(sand_of(world)->grid->shape);
    wlk_sand_lay_grip(world,
                      is_new ? (wlk_bands){0, bands} : (wlk_bands){bands * turn / ROUNDS, bands * (turn + 1) / ROUNDS});
    if (is_new || turn == ROUNDS / 2) {
        wlk_sand_lay_damp(world, is_new);
    }
}

void wlk_sand_begin_round(wlk_world *world) {
    sand_state *state = sand_of(world);
    const wlk_moment now = wlk_moment_of(world);
    wlk_regional regional;
    wlk_regional_at(world, now, &regional);
    float nodes[WIND_PLANES * MOST_SKY_NODES];
    sky_lattice lattice = {.nodes = nodes};
    wlk_sky_sample_wind(world, &state->land, (sky_moment){.regional = &regional, .moment = now}, &lattice);
    const float dry = dry_share_of(world);
    state->dry_share = state->dry_share < 0 ? dry : saturated(flushed(blend(state->dry_share, dry, DUST_LAG)));
    const double seconds =
        wlk_min(ROUND_S * wlk_calendar_scale(world) * sand_settings_of(world)->pace, (double)LONGEST_SAND_STEP_S);
    const double drift_m2 = dry > 0 ? (double)capacity_m2_s(lattice.most_wind_ms) * seconds : 0;
    const bool is_new = !state->grid;
    if (drift_m2 > 0 && wlk_sand_wake(world)) {
        const double kept_m2 = wlk_min(drift_m2, SAND_ROUND_TICKS * wlk_sand_step_m2(state));
        const double steps = wlk_clamp(ceil(kept_m2 / wlk_sand_step_m2(state)), 1, SAND_ROUND_TICKS);
        state->round = (sand_round){(uint32_t)steps, 0, (float)(seconds * kept_m2 / drift_m2 / steps)};
        state->dropped_m2 += drift_m2 - kept_m2;
        state->is_quiet = false;
        send(state, &lattice);
        wlk_sand_turn_ripples(state, lattice.mean_wind_ms,
                              (double)(dry * capacity_m2_s(speed_of(lattice.mean_wind_ms))) * seconds);
    }
    if (state->grid) {
        follow_cover(world, is_new);
    }
}

// A visibility that was pinned or observed has its dust in it already.
static bool is_visibility_given(const wlk_world *world) {
    double pinned_m = (double)NAN;
    (void)wlk_settings_get_number(world->settings, "weather.visibility_m", &pinned_m);
    const wlk_outlook outlook = wlk_outlook_of(world);
    return !isnan(pinned_m) || (outlook.source == WLK_SOURCE_RECORD && !outlook.forced);
}

void wlk_sand_offer_dust(wlk_world *world) {
    const sand_state *state = sand_of(world);
    float dry = 0;
    if (sand_may_move(world) && !is_visibility_given(world)) {
        dry = state->dry_share < 0 ? dry_share_of(world) : state->dry_share;
    }
    wlk_dust_source_set(world, (wlk_dust_source){THRESHOLD_MS, dry * DUST_M_S_PER_KG * FLUX_KG_S2_M4});
}
