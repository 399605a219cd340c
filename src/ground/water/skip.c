// What the water keeps of a skip. It is brought up to date by the next tick, or when the world is settled.
#include "base/maths.h"
#include "base/shortage.h"
#include "ground/mantle/mantle.h"
#include "ground/water/state.h"
#include "weather/regional.h"

static const float SHORTEST_SKIP_S = 600; // less leaves the water as it is
static const float LONGEST_SKIP_S = 1e10f;
// Rivers lag the rain by the time that this speed takes from the middle of the land to its edge, within a limit.
static const double RUNNING_MS = 2;
static const double LONGEST_LAG_S = 3600;
static const double FORGETTING_S = 6 * 3600;
static const float LEAST_RUNOFF_MS = 0.01f * MS_PER_MM_H;
static const float LEAST_RUN_OFF_M = 1e-4f;

void wlk_water_elapse(wlk_world *world, const wlk_span *span) {
    water_state *state = water_of(world);
    const water_settings *settings = water_settings_of(world);
    water_skip *skip = &state->skip;
    if (state->basin.land.width == 0 || !settings->enabled || settings->pace == 0) {
        return;
    }
    const wlk_regional *regional = wlk_regional_of_span(world);
    const float rain_mm_h = regional->weather.precipitation_mm_h * (1 - regional->weather.snow_fraction);
    const float net_ms =
        (rain_mm_h - (float)settings->infiltration_mm_h) * MS_PER_MM_H + wlk_mantle_melt(world).mean_ms;
    if (net_ms > 0 || skip->runoff_ms > 0) {
        const double lag_s = (double)most(state->basin.land.reach_m.x, state->basin.land.reach_m.y) / RUNNING_MS;
        const float runoff_ms =
            blend(saturated(net_ms), skip->runoff_ms, (float)wlk_exp(-span->seconds / wlk_min(lag_s, LONGEST_LAG_S)));
        skip->runoff_ms = net_ms > 0 || runoff_ms > LEAST_RUNOFF_MS ? saturated(runoff_ms) : 0;
    }
    if (span->skipping) {
        const float seconds = (float)span->seconds;
        const float run_off_m = skip->run_off_m * (float)wlk_exp(-span->seconds / FORGETTING_S);
        const bool dries = settings->evaporation && state->basin.grid;
        const float air_ms = dries ? wlk_water_evaporation_ms(world, regional, span->to.calendar) : 0;
        skip->seconds = least(skip->seconds + seconds, LONGEST_SKIP_S);
        skip->run_off_m =
            least((run_off_m > LEAST_RUN_OFF_M ? run_off_m : 0) + skip->runoff_ms * seconds, DEEPEST_WATER_M);
        skip->lost_m = least(skip->lost_m + most(air_ms - net_ms, 0) * seconds, DEEPEST_WATER_M);
    }
}

static bool is_due(const wlk_world *world) {
    const water_state *state = water_of(world);
    return state->skip.seconds >= SHORTEST_SKIP_S && water_settings_of(world)->enabled &&
           (state->basin.grid || state->skip.run_off_m > LEAST_RUN_OFF_M);
}

void wlk_water_forget_skip(wlk_world *world) {
    water_skip *skip = &water_of(world)->skip;
    *skip = (water_skip){.runoff_ms = skip->runoff_ms};
}

// With no memory, the water goes on from where it was.
void wlk_water_catch_up(wlk_world *world) {
    if (is_due(world)) {
        wlk_go_without(world, wlk_water_develop(world));
    }
    wlk_water_forget_skip(world);
}

static wlk_status apply(wlk_world *world, const void *arguments) {
    (void)arguments;
    return is_due(world) ? wlk_water_develop(world) : WLK_OK;
}

static void transfer_no_arguments(wlk_archive *archive, void *arguments) {
    (void)arguments;
    (void)archive;
}

const wlk_command wlk_water_settle_command = {"settle_water", 0, transfer_no_arguments, .apply = apply,
                                              .takes_long = true};

wlk_status wlk_water_settle(wlk_world *world) {
    return is_due(world) ? wlk_command_run(world, &wlk_water_settle_command, NULL) : WLK_OK;
}

void wlk_water_transfer_skip(wlk_world *world, wlk_archive *archive) {
    water_skip *skip = &water_of(world)->skip;
    wlk_archive_float(archive, &skip->runoff_ms, 0, 1);
    wlk_archive_float(archive, &skip->seconds, 0, LONGEST_SKIP_S);
    wlk_archive_float(archive, &skip->run_off_m, 0, DEEPEST_WATER_M);
    wlk_archive_float(archive, &skip->lost_m, 0, DEEPEST_WATER_M);
}
