// A skip gathers its winds in a rose, and at its end lets each side blow in turn.
#include "base/maths.h"
#include "ground/sand/state.h"
#include "ground/sky_lattice.h"
#include "ground/surface.h"
#include "weather/regional.h"

enum {
    MOST_SKIP_STEPS = 2048,
    CYCLE_STEPS = 512, // the sides take turns once in so many, so that they shape the dunes together
};

// After the wind has turned, steps that move next to nothing carry its shadows so far.
static const double SHADOW_M = 80;
static const double FEWEST_TURNING_STEPS = 4;
static const double MOST_TURNING_STEPS = 64;
static const double TURNING_SHARE = 1.0 / 256; // of a step
static const double LEAST_DRIFT_M2 = 1e-12;

void wlk_sand_elapse(wlk_world *world, const wlk_span *span) {
    sand_state *state = sand_of(world);
    state->has_skipped |= span->skipping;
    const wlk_weather *weather = &wlk_regional_of_span(world)->weather;
    if (!span->skipping || !sand_may_move(world) || weather->wind_speed_ms <= THRESHOLD_MS) {
        return;
    }
    const ground_column cover = wlk_column_of_place(world);
    const float dry = 1 - wlk_sand_grip(cover.film_mm, cover.snow.depth_m);
    const double drift_m2 =
        (double)(dry * capacity_m2_s(weather->wind_speed_ms)) * span->seconds * sand_settings_of(world)->pace;
    if (drift_m2 > LEAST_DRIFT_M2) {
        const vec2 wind_ms = wlk_sky_wind_ms(weather);
        state->last_sector = (int)(wlk_wrap((double)weather->wind_from_deg, 360) * ROSE_SECTORS / 360) % ROSE_SECTORS;
        rose_sector *sector = &state->rose[state->last_sector];
        sector->drift_m2 += drift_m2;
        sector->east += drift_m2 * (double)wind_ms.x;
        sector->south += drift_m2 * (double)wind_ms.y;
        sector->speed_ms += drift_m2 * (double)weather->wind_speed_ms;
    }
}

static void take_steps(wlk_world *world, double steps, double seconds) {
    sand_state *state = sand_of(world);
    state->round = (sand_round){(uint32_t)steps, 0, (float)wlk_min(seconds / steps, (double)LONGEST_SAND_STEP_S)};
    wlk_sand_work_until(world, wlk_sand_jobs(state));
}

static void blow(wlk_world *world, rose_sector sector, double share) {
    sand_state *state = sand_of(world);
    const double speed_ms = wlk_max(sector.speed_ms / sector.drift_m2, (double)THRESHOLD_MS + 0.01);
    const double scale = speed_ms / sqrt(sector.east * sector.east + sector.south * sector.south);
    const vec2 wind_ms = {(float)(scale * sector.east), (float)(scale * sector.south)};
    const double drift_m2 = share * sector.drift_m2;
    const double seconds = drift_m2 / (double)capacity_m2_s((float)speed_ms);
    const double steps = ceil(drift_m2 / wlk_sand_step_m2(state));
    const double turning =
        wlk_clamp(ceil(SHADOW_M / (double)sand_cell_m(state)), FEWEST_TURNING_STEPS, MOST_TURNING_STEPS);
    const double turning_s = seconds / steps * turning * TURNING_SHARE;
    wlk_sand_send_even_wind(state, wind_ms);
    take_steps(world, turning, turning_s);
    take_steps(world, steps, seconds - turning_s);
    wlk_sand_turn_ripples(state, wind_ms, drift_m2);
}

static void blow_rose(wlk_world *world, double drift_m2) {
    sand_state *state = sand_of(world);
    const double kept_m2 = wlk_min(drift_m2, MOST_SKIP_STEPS * wlk_sand_step_m2(state));
    const int cycles = (int)ceil(kept_m2 / (CYCLE_STEPS * wlk_sand_step_m2(state)));
    state->dropped_m2 += drift_m2 - kept_m2;
    wlk_sand_clear_grip(world);
    wlk_sand_lay_damp(world, true);
    for (int turn = 1; turn <= cycles * ROSE_SECTORS; turn++) {
        const rose_sector sector = state->rose[(state->last_sector + turn) % ROSE_SECTORS];
        if (sector.drift_m2 > 0) {
            blow(world, sector, kept_m2 / drift_m2 / cycles);
        }
    }
}

void wlk_sand_follow_skip(wlk_world *world) {
    sand_state *state = sand_of(world);
    double drift_m2 = 0;
    for (int i = 0; i < ROSE_SECTORS; i++) {
        drift_m2 += state->rose[i].drift_m2;
    }
    if (state->grid) {
        wlk_sand_work_until(world, wlk_sand_jobs(state));
    }
    if (drift_m2 > 0 && wlk_sand_wake(world)) {
        blow_rose(world, drift_m2);
    }
    if (state->grid) {
        wlk_sand_put_to_rest(world);
    }
    memset(state->rose, 0, sizeof state->rose);
    state->has_skipped = false;
    state->dry_share = -1;
}
