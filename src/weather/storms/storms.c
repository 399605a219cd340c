// The storms among the world's systems: when the grid wakes and rests, and how its steps are spread over ticks.
#include "astro/clock.h"
#include "base/maths.h"
#include "base/shortage.h"
#include "weather/storms/land.h"
#include "weather/storms/state.h"

#define LONGEST_STEPS 8    // of the usual length, when the sky clock runs so fast that each tick takes a step
#define ABRUPT_CHANGE 0.5f // of the instability or the severity

static const wlk_setting SETTINGS[] = {
    {"storms.enabled", offsetof(storms_settings, enabled), WLK_SETTING_FLAG, "true",
     .help = "Whether storm cells, fronts and terrain redistribute the weather; off, precipitation falls evenly"},
    {"storms.pace", offsetof(storms_settings, pace), WLK_SETTING_NUMBER, "6",
     "How much faster than the sky clock storms grow and die; at 1 a thunderhead takes 20 minutes", .min = 1,
     .max = 100},
    {"storms.resolution", offsetof(storms_settings, resolution), WLK_SETTING_INTEGER, "256",
     "Cells along each side of the storms' grid of 65.5 km; the work grows with its cube", .min = FEWEST_GRID_CELLS,
     .max = MOST_GRID_CELLS},
};

storm_run *wlk_storm_run_create(const wlk_world *world) {
    storm_run *run = wlk_allocate(&world->allocator, 1, sizeof *run);
    if (!run) {
        return NULL;
    }
    if (wlk_storm_grid_create(&world->allocator, (uint32_t)storms_settings_of(world)->resolution, &run->grid) !=
        WLK_OK) {
        wlk_release(&world->allocator, run);
        return NULL;
    }
    const storms_state *state = storms_of(world);
    const wlk_clocks now = wlk_clocks_of(world);
    // Ids start from the sky clock, so that they do not depend on which earlier skies were settled.
    const uint64_t last_id = state->run ? state->run->step.last_id : state->last_id;
    run->step.last_id = last_id > (uint64_t)now.sky_us ? last_id : (uint64_t)now.sky_us;
    run->tick = now.ticks;
    run->land_revision = wlk_storm_land_of(world).revision;
    return run;
}

void wlk_storm_run_destroy(const wlk_world *world, storm_run *run) {
    if (run) {
        wlk_storm_grid_destroy(&world->allocator, &run->grid);
        wlk_release(&world->allocator, run);
    }
}

storms_look wlk_storms_look(wlk_world *world) {
    const wlk_clocks now = wlk_clocks_of(world);
    return (storms_look){wlk_sounding_take(world), now.ticks, now.sky_us, wlk_clock_settings_of(world)->sky_scale,
                         storms_settings_of(world)->pace};
}

int64_t wlk_storm_tick_us(const storm_run *run) {
    const double longest_us = (double)(LONGEST_STEPS * usual_step_us(run->grid.side));
    return (int64_t)round(wlk_min((double)WLK_TICK_US * run->look.sky_scale * run->look.pace, longest_us));
}

static void begin_step(wlk_world *world, storm_run *run) {
    const storms_look *look = &run->look;
    const int64_t tick_us = wlk_storm_tick_us(run);
    const int64_t usual_us = usual_step_us(run->grid.side);
    const int64_t sky_us = look->sky_us + (int64_t)((double)((run->tick - look->tick) * WLK_TICK_US) * look->sky_scale);
    run->step_us = tick_us > usual_us ? tick_us : usual_us;
    run->passed_us = run->passed_us < run->step_us ? run->passed_us : run->step_us - 1;
    run->rows_done = 0;
    wlk_storm_step_begin(world, &run->grid, (step_order){&look->air, sky_us, run->step_us, look->pace}, &run->step);
    storms_of(world)->serial++;
}

void wlk_storms_adopt(wlk_world *world, storm_run *run) {
    storms_state *state = storms_of(world);
    if (state->run) {
        state->last_id = state->run->step.last_id;
        wlk_storm_run_destroy(world, state->run);
    }
    state->run = run;
    if (run) {
        begin_step(world, run);
    }
}

static void run_rows_to(wlk_world *world, storm_run *run, uint32_t end) {
    if (end > run->rows_done) {
        wlk_storm_rows_run(world, &run->grid, &run->step, run->rows_done, end);
        run->rows_done = end;
    }
}

static void end_step(wlk_world *world, storm_run *run) {
    run_rows_to(world, run, run->grid.side);
    wlk_storm_step_finish(&run->grid);
    run->passed_us -= run->step_us;
    run->awake_us = run->awake_us + run->step_us < DEVELOPED_US ? run->awake_us + run->step_us : DEVELOPED_US;
    storms_of(world)->settled |= run->awake_us == DEVELOPED_US;
    begin_step(world, run);
}

// Also called before a command, which a system listed earlier may run before this one has heard of the ticks.
static void catch_up(wlk_world *world) {
    storm_run *run = storms_of(world)->run;
    if (!run) {
        return;
    }
    const int64_t now = wlk_clocks_of(world).ticks;
    const int64_t tick_us = wlk_storm_tick_us(run);
    while (tick_us > 0 && run->tick < now) {
        const int64_t to_end = (run->step_us - run->passed_us + tick_us - 1) / tick_us;
        const int64_t ticks = to_end < now - run->tick ? to_end : now - run->tick;
        run->tick += ticks;
        run->passed_us += ticks * tick_us;
        if (ticks == to_end) {
            end_step(world, run);
        } else {
            run_rows_to(world, run, (uint32_t)(run->grid.side * run->passed_us / run->step_us));
        }
    }
    run->tick = now;
}

// With no memory to wake in, the weather stays even, and the next second tries again.
static void look_about(wlk_world *world) {
    storm_run *run = storms_of(world)->run;
    const storms_look look = wlk_storms_look(world);
    if (run) {
        run->look = look;
        if (run->step.idle_s >= IDLE_UNTIL_REST_S) {
            wlk_storms_adopt(world, NULL);
        }
    } else if (wlk_storms_are_wanted(world, &look.air, look.sky_us)) {
        run = wlk_storm_run_create(world);
        wlk_go_without(world, run ? WLK_OK : WLK_OUT_OF_MEMORY);
        if (run) {
            run->look = look;
            wlk_storms_adopt(world, run);
        }
    }
}

static void tick(wlk_world *world, int64_t ticks) {
    (void)ticks;
    catch_up(world);
    if (storms_settings_of(world)->enabled && wlk_clocks_of(world).ticks % WLK_TICKS_PER_SECOND == 0) {
        look_about(world);
    }
}

static void empty(wlk_world *world) {
    wlk_storms_adopt(world, NULL);
    storms_of(world)->settled = false;
}

static void elapse(wlk_world *world, const wlk_span *span) {
    if (span->skipping) {
        empty(world);
    }
}

static void before_command(wlk_world *world) {
    storms_state *state = storms_of(world);
    catch_up(world);
    if (world->depth == 1) {
        state->touched = false;
        state->before = state->run ? state->run->look.air : state->before;
    }
}

// Nothing is done until the command has succeeded.
static wlk_status change(wlk_world *world, const char *name) {
    storms_of(world)->touched = true;
    storm_run *run = storms_of(world)->run;
    if (run && strcmp(name, "seed") == 0) {
        run->land_revision = 0; // the warm spots follow from it
    }
    return WLK_OK;
}

static void follow_land(wlk_world *world, storm_run *run) {
    const uint64_t revision = wlk_storm_land_of(world).revision;
    if (run->land_revision != revision) {
        run->land_revision = revision;
        run->grid.land_rows = run->grid.rough_rows = 0;
        run->rows_done = 0;
    }
}

static bool is_another_sky(const storm_sounding *was, const storm_sounding *is) {
    return most(magnitude(is->instability - was->instability), magnitude(is->severity - was->severity)) > ABRUPT_CHANGE;
}

// When the host replaces the sky at once, that counts as a jump.
static void after_command(wlk_world *world) {
    storms_state *state = storms_of(world);
    const storms_settings *settings = storms_settings_of(world);
    const bool by_host = world->depth == 1 && state->touched;
    if (!settings->enabled || (state->run && state->run->grid.side != (uint32_t)settings->resolution)) {
        empty(world);
    } else if (state->run) {
        state->run->look = wlk_storms_look(world);
        follow_land(world, state->run);
        if (by_host && is_another_sky(&state->before, &state->run->look.air)) {
            empty(world);
        }
    } else if (by_host && state->settled) {
        const storms_look look = wlk_storms_look(world);
        state->settled = !wlk_storms_are_wanted(world, &look.air, look.sky_us);
    }
}

static void succeed(wlk_world *world, wlk_world *old) {
    storms_state *state = storms_of(world);
    state->serial = storms_of(old)->serial + 1;
    if (state->run) {
        state->run->land_revision = wlk_storm_land_of(world).revision;
    }
}

static void destroy(wlk_world *world) {
    wlk_storm_run_destroy(world, storms_of(world)->run);
}

static const wlk_command *const COMMANDS[] = {&wlk_storms_settle_command, NULL};

const wlk_system wlk_storms_system = {
    WLK_SYSTEM_SETTINGS(SETTINGS, storms_settings),
    .state_bytes = sizeof(storms_state),
    .destroy = destroy,
    .change = change,
    .before_command = before_command,
    .after_command = after_command,
    .tick = tick,
    .tick_stride = WLK_TICKS_PER_SECOND,
    .elapse = elapse,
    .jump = empty,
    .tag = "STRM",
    .version = 1,
    .transfer = wlk_storms_transfer,
    .succeed = succeed,
    .commands = COMMANDS,
    .develop = wlk_storms_settle,
};
