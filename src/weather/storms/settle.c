// Develops the storms of the present weather from nothing: most of the way on a coarse grid, and the rest on the real
// one, which sharpens the gust fronts again.
#include "astro/calendar.h"
#include "base/maths.h"
#include "base/things.h"
#include "weather/storms/state.h"

#define COARSE_US (4800 * WLK_SECOND) // of nature's time: the first cells have died, and others started on their pools

enum {
    COARSE_SIDE = 64,
    FINE_STEPS = 120,
};

// The steps end at `end_us` of the sky clock, and the fronts come from where they would have been.
static void develop(wlk_world *world, storm_grid *grid, storm_run *run, int64_t steps, int64_t end_us) {
    const int64_t step_us = usual_step_us(grid->side);
    for (int64_t left = steps; left > 0; left--) {
        const int64_t sky_us = end_us - (int64_t)((double)(left * step_us) / run->look.pace);
        wlk_storm_step_begin(world, grid, (step_order){&run->look.air, sky_us, step_us, run->look.pace}, &run->step);
        wlk_storm_rows_run(world, grid, &run->step, 0, grid->side);
        wlk_storm_step_finish(grid);
    }
}

static wlk_status develop_anew(wlk_world *world, const storms_look *look) {
    storm_run *run = wlk_storm_run_create(world);
    storm_grid coarse = {0};
    if (!run || wlk_storm_grid_create(&world->allocator, run->grid.side < COARSE_SIDE ? run->grid.side : COARSE_SIDE,
                                      &coarse) != WLK_OK) {
        wlk_storm_run_destroy(world, run);
        return WLK_OUT_OF_MEMORY;
    }
    run->look = *look;
    run->awake_us = DEVELOPED_US;
    wlk_fronts_settle(world);
    const int64_t fine_sky_us = (int64_t)((double)(FINE_STEPS * usual_step_us(run->grid.side)) / look->pace);
    develop(world, &coarse, run, COARSE_US / usual_step_us(coarse.side), look->sky_us - fine_sky_us);
    wlk_storm_grid_resample(&coarse, &run->grid);
    wlk_storm_grid_destroy(&world->allocator, &coarse);
    develop(world, &run->grid, run, FINE_STEPS, look->sky_us);
    wlk_storms_adopt(world, run);
    return WLK_OK;
}

static wlk_status settle(wlk_world *world, const void *arguments) {
    (void)arguments;
    const storms_look look = wlk_storms_look(world);
    const bool wanted = storms_settings_of(world)->enabled && wlk_storms_are_wanted(world, &look.air, look.sky_us);
    const wlk_status status = wanted ? develop_anew(world, &look) : WLK_OK;
    storms_of(world)->settled = status == WLK_OK;
    return status;
}

const wlk_command wlk_storms_settle_command = {"settle", 0, wlk_transfer_nothing, .apply = settle, .takes_long = true};

wlk_status wlk_storms_settle(wlk_world *world) {
    const bool is_due = storms_settings_of(world)->enabled && !storms_of(world)->settled;
    return is_due ? wlk_command_run(world, &wlk_storms_settle_command, NULL) : WLK_OK;
}
