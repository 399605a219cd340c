// When the mantle's kernels run. The schedule depends on the clocks, the weather and the checkpoints alone, so a GPU
// can follow it.
#include "astro/calendar.h"
#include "astro/clock.h"
#include "astro/low_sun.h"
#include "astro/place.h"
#include "base/maths.h"
#include "base/shortage.h"
#include "ground/mantle/column_kernels.h"
#include "ground/mantle/drift_kernels.h"
#include "ground/mantle/state.h"
#include "ground/mantle/survey_kernels.h"
#include "ground/shelter/blockers.h"
#include "weather/aloft.h"
#include "weather/regional.h"

enum {
    USUAL_CELLS = 512 * 512, // a larger grid waits longer between steps
    MOST_PATIENCE = 8,
    SLICE_CELLS = 1 << 13,
    COLUMN_COST = 8, // over that of another phase
};

// A round begins after so much motion time, or so much of the calendar.
static const double ROUND_MOTION_S = 4, ROUND_CALENDAR_S = 60;
static const double SURVEY_S = 60;
static const double UNSLICED_S = 600; // a longer step would be seen to sweep over the land

static const float MOSTLY = 0.5f; // where it falls on more of the land, choosing tiles costs more than it saves

static const float USUAL_LOAD_MM = 3, MOST_LOAD_MM = 10; // in the air at capacity, which sets the count of hops
static const float LIFTING_M = 30, DROPPING_M = 3;       // the distances in which the load nears capacity
static const float PLANING = 0.3f;                       // the share of the flux that a slope of 1 turns downhill
static const float MOST_SPREADING = 0.2f;                // in an hour; more is unstable in a skip
static const float WANDER = 0.12f;                       // of the wind from one survey to the next, in radians

static double patience_of(const mantle_grid *mantle) {
    return wlk_clamp(floor((double)grid_cells(&mantle->land) / USUAL_CELLS), 1, MOST_PATIENCE);
}

static uint32_t last_phase(const mantle_round *round) {
    return (uint32_t)round->surveys_sun + round->surveys_wind + round->hops;
}

static void swap(int *one, int *other) {
    const int first = *one;
    *one = *other;
    *other = first;
}

static const wlk_grid_kernel *const SURVEYS[2][2] = {{&wlk_mantle_lee, &wlk_mantle_lee_roofed},
                                                     {&wlk_mantle_sun, &wlk_mantle_sun_roofed}};

static void run_phase(mantle_state *state, wlk_bands bands) {
    mantle_grid *mantle = &state->mantle;
    mantle_fields *fields = &mantle->fields;
    const mantle_round *round = &state->round;
    const bool ends = bands.end == tiles_down(mantle->grid->shape);
    const wlk_grid_kernel *kernel = SURVEYS[round->surveys_sun && round->phase == 0][round->has_roofs];
    wlk_tile_gates gates = {0};
    if (round->phase == last_phase(round)) {
        kernel = round->has_snow ? &wlk_mantle_snow : &wlk_mantle_film;
        gates = (wlk_tile_gates){0, round->admits_all ? 0 : mantle_plane(mantle, MANTLE_ADMITTED),
                                 mantle_plane(mantle, MANTLE_HOLDS)};
    } else if (round->phase >= last_phase(round) - round->hops) {
        kernel = &wlk_mantle_drift;
    }
    wlk_shared_grid_run(mantle->grid, kernel, fields, &round->numbers, gates, bands);
    if (ends && kernel == &wlk_mantle_drift) {
        swap(&fields->moving, &fields->next_moving);
    } else if (ends && kernel == &wlk_mantle_snow) {
        swap(&fields->slide_east, &fields->next_slide_east);
        swap(&fields->slide_south, &fields->next_slide_south);
    }
}

// Does the share of the round that is due, in whole slices.
static void catch_up(wlk_world *world) {
    mantle_state *state = mantle_of(world);
    mantle_round *round = &state->round;
    const grid_shape shape = state->mantle.grid->shape;
    const uint32_t bands = (uint32_t)tiles_down(shape);
    const uint32_t slice = (uint32_t)clamped_int(SLICE_CELLS / (shape.columns * TILE_ROWS), 1, SLICE_CELLS);
    const uint64_t due = (uint64_t)bands * (last_phase(round) + COLUMN_COST) * round->elapsed / round->ticks;
    while (round->phase <= last_phase(round)) {
        const uint64_t reached =
            (due - (uint64_t)bands * round->phase) / (round->phase == last_phase(round) ? COLUMN_COST : 1);
        const uint32_t end = reached >= bands ? bands : (uint32_t)reached / slice * slice;
        if (end > round->band) {
            run_phase(state, (wlk_bands){(int)round->band, (int)end});
            round->band = end;
        }
        if (end < bands) {
            return;
        }
        round->phase++;
        round->band = 0;
    }
    *round = (mantle_round){0};
    wlk_shared_grid_publish(state->mantle.grid, wlk_clocks_of(world).ticks);
}

void wlk_mantle_work(wlk_world *world, int64_t ticks) {
    mantle_round *round = &mantle_of(world)->round;
    if (round->ticks > 0) {
        round->elapsed = ticks < round->ticks - round->elapsed ? round->elapsed + (uint32_t)ticks : round->ticks;
        catch_up(world);
    }
}

// The wind wanders a little, which also blurs the steps between the places that the survey samples.
static vec2 wandered(const wlk_world *world, vec2 wind_ms, wlk_time time) {
    const wlk_random random = wlk_world_random(world, "drift");
    const uint64_t minute = 2 * (uint64_t)(wlk_time_floor(time, WLK_MINUTE) / WLK_MINUTE);
    const float turn = WANDER * (2 * wlk_random_unit(random, minute) - 1);
    const vec2 turned = {wind_ms.x - turn * wind_ms.y, wind_ms.y + turn * wind_ms.x};
    const float scale =
        (0.7f + 0.6f * wlk_random_unit(random, minute + 1)) / sqrtf(turned.x * turned.x + turned.y * turned.y);
    return (vec2){turned.x * scale, turned.y * scale};
}

// The load moves a cell in each hop, however long that takes. So more hops keep it small beside the pack.
static void plan_drift(const wlk_world *world, const sky_lattice *lattice, wlk_time time, mantle_round *round) {
    mantle_numbers *numbers = &round->numbers;
    const float excess_ms = lattice->most_wind_ms - DRIFTING_MS;
    const float law = DRIFT_LAW * (float)mantle_settings_of(world)->drift;
    const vec2 wind_ms = lattice->mean_wind_ms;
    if (!round->has_snow || excess_ms < 1e-3f || law < 1e-9f || magnitude(wind_ms.x) + magnitude(wind_ms.y) < 1e-3f) {
        return;
    }
    const vec2 toward = wandered(world, wind_ms, time);
    const float side_m = least(numbers->east_m, numbers->south_m);
    numbers->wind_east = flushed(toward.x * side_m / numbers->east_m);
    numbers->wind_south = flushed(toward.y * side_m / numbers->south_m);
    const float hop_m = side_m * sqrtf(toward.x * toward.x + toward.y * toward.y) /
                        (magnitude(numbers->wind_east) + magnitude(numbers->wind_south));
    const float cube = excess_ms * excess_ms * excess_ms;
    const float load_mm = law * cube * numbers->seconds / hop_m;
    round->hops = (uint32_t)clamped(ceilf(load_mm / USUAL_LOAD_MM), 1, mantle_most_hops(numbers));
    numbers->carry = most(least(load_mm / (float)round->hops, MOST_LOAD_MM) / cube, 1e-12f);
    numbers->flux_per_mm = law / numbers->carry;
    numbers->lifting = hop_m / (hop_m + LIFTING_M);
    numbers->dropping = hop_m / (hop_m + DROPPING_M);
    const float hours = least((float)mantle_of(world)->wind_age_s + numbers->seconds, 3600) / 3600;
    numbers->spreading =
        hours * least(PLANING * law * cube * PACKED_M_PER_MM * 3600 / (side_m * side_m), MOST_SPREADING);
}

static bool is_stale(double *age_s, double seconds, bool is_needed) {
    *age_s = wlk_min(*age_s + seconds, LONGEST_WAIT_S);
    const bool surveys = is_needed && *age_s >= SURVEY_S;
    *age_s = surveys ? 0 : *age_s;
    return surveys;
}

static void begin_round(wlk_world *world, sky_moment when, double seconds, uint32_t ticks) {
    mantle_state *state = mantle_of(world);
    mantle_grid *mantle = &state->mantle;
    const wlk_place place = wlk_place_of(world);
    const wlk_point sun = wlk_sun_toward(when.moment.calendar, place.latitude_deg, place.longitude_deg);
    sky_lattice lattice = {.planes = SKY_PLANES, .nodes = state->nodes};
    when.sun_rise = (float)sun.y;
    wlk_sky_sample(world, &mantle->land, when, &lattice);
    wlk_sky_send(&lattice, (overlay){mantle->grid, &mantle->land, 0}, mantle->fields.sky, state->plane);
    wlk_mantle_find_roofs(world);
    mantle->has_snow |= lattice.most_snow_ms > 0;
    const uint32_t falling = lattice.most_snow_ms > 0 ? FALLEN_SNOW : (uint32_t)(lattice.most_fall_ms > 0);
    state->fallen = falling > state->fallen ? falling : state->fallen;
    state->melting_s = wlk_min(state->melting_s + seconds, 1e9);

    mantle_round *round = &state->round;
    *round =
        (mantle_round){ticks, .has_snow = mantle->has_snow, .falling = falling, .numbers = wlk_mantle_numbers(mantle)};
    round->numbers.seconds = (float)seconds;
    const float sea_hpa = wlk_pressure_at_place_hpa(&when.regional->weather, place.elevation_m) *
                          exponential(PRESSURE_PER_M * (float)place.elevation_m);
    round->numbers.sea_hpa = clamped(sea_hpa, 0, MOST_SEA_HPA);
    round->numbers.sun_east = (float)sun.x;
    round->numbers.sun_up = (float)sun.y;
    round->numbers.sun_south = (float)sun.z;
    plan_drift(world, &lattice, when.moment.calendar, round);
    round->surveys_sun = is_stale(&state->sun_age_s, seconds, lattice.most_beam_w_m2 > 0);
    round->surveys_wind = is_stale(&state->wind_age_s, seconds, round->hops > 0);
    round->has_roofs = wlk_blockers_of(world)->count > 0;
    round->admits_all = round->hops > 0 || lattice.falling_share > MOSTLY;
    if (!round->admits_all) {
        wlk_shared_grid_run(mantle->grid, &wlk_mantle_admit, &mantle->fields, &round->numbers, (wlk_tile_gates){0},
                            wlk_all_bands(mantle->grid));
    }
}

// Bare, dry land needs no grid until something falls on it. With no memory for one, it stays so.
static void wake_if_wet(wlk_world *world, sky_moment when) {
    sky_lattice lattice = {0};
    wlk_sky_sample(world, &mantle_of(world)->mantle.land, when, &lattice);
    if (lattice.most_fall_ms > 0) {
        wlk_go_without(world, wlk_mantle_wake(world));
    }
}

static void step(wlk_world *world, const wlk_span *span, sky_moment when, double seconds, double motion_s) {
    mantle_state *state = mantle_of(world);
    const mantle_grid *mantle = &state->mantle;
    wlk_mantle_work(world, LONGEST_MANTLE_ROUND_TICKS);
    if (span->skipping) { // the water takes a skip's melt as a mean
        wlk_shared_grid_put(mantle->grid, mantle->fields.melted, NULL, (size_t)mantle->grid->shape.layer_step);
    }
    state->melting_s = span->skipping ? 0 : state->melting_s;
    begin_round(world, when, seconds,
                (uint32_t)wlk_clamp(0.5 * motion_s * WLK_TICKS_PER_SECOND, 1, LONGEST_MANTLE_ROUND_TICKS));
    if (span->skipping || seconds >= UNSLICED_S) {
        wlk_mantle_work(world, LONGEST_MANTLE_ROUND_TICKS);
    }
    if (span->skipping) {
        wlk_mantle_look_at_skip(world, span);
    }
}

void wlk_mantle_elapse(wlk_world *world, const wlk_span *span) {
    mantle_state *state = mantle_of(world);
    mantle_grid *mantle = &state->mantle;
    wlk_mantle_follow_terrain(world);
    if (mantle->land.width == 0) {
        return;
    }
    const double seconds = state->waiting_s + span->seconds;
    const double motion_s =
        state->waiting_motion_s + (double)(span->to.lived_us - span->from.lived_us) / (double)WLK_SECOND;
    const double patience = patience_of(mantle);
    const bool is_early = motion_s < patience * ROUND_MOTION_S || wlk_mantle_is_at_checkpoint(world);
    const bool waits = !span->skipping && is_early && seconds < patience * ROUND_CALENDAR_S;
    state->waiting_s = waits ? seconds : 0;
    state->waiting_motion_s = waits ? motion_s : 0;
    const sky_moment when = {wlk_regional_of_span(world),
                             {span->from.calendar + (span->to.calendar - span->from.calendar) / 2,
                              span->from.lived_us + (span->to.lived_us - span->from.lived_us) / 2},
                             .is_skipped = span->skipping};
    if (waits || seconds <= 0) {
        return;
    }
    if (!mantle->grid) {
        wake_if_wet(world, when);
    }
    if (mantle->grid) {
        step(world, span, when, seconds, motion_s);
    }
}
