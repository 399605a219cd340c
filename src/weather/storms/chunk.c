// The storms in a save. Of the step that is under way it holds the record, and its rows are done again after a load.
#include "astro/clock.h"
#include "weather/storms/state.h"

#define LONGEST_STEP_US ((int64_t)LONGEST_STEP_S * WLK_SECOND)

static void transfer_shares(wlk_archive *archive, wlk_storm_shares *shares) {
    wlk_archive_float(archive, &shares->towers, 0, 1);
    wlk_archive_float(archive, &shares->precipitation, 0, 1);
}

static void transfer_step(wlk_archive *archive, storm_step *step) {
    wlk_archive_float(archive, &step->nature_s, 1, LONGEST_STEP_S);
    wlk_archive_float(archive, &step->sky_s, 1e-3f, LONGEST_STEP_S);
    wlk_archive_float(archive, &step->idle_s, 0, IDLE_UNTIL_REST_S);
    wlk_archive_float(archive, &step->grain_m[0], 0, GRAIN_PERIOD_M);
    wlk_archive_float(archive, &step->grain_m[1], 0, GRAIN_PERIOD_M);
    wlk_sounding_transfer(archive, &step->air);
    transfer_shares(archive, &step->shares_from);
    transfer_shares(archive, &step->shares_to);
    wlk_archive_u64(archive, &step->last_id);
    wlk_archive_u32(archive, &step->front_count, WLK_MOST_FRONTS);
    for (uint32_t i = 0; i < step->front_count; i++) {
        wlk_front_line_transfer(archive, &step->fronts[i]);
    }
    wlk_archive_u32(archive, &step->cell_count, WLK_MOST_STORM_CELLS);
    for (storm_cell *cell = step->cells; cell < step->cells + step->cell_count; cell++) {
        wlk_archive_u64(archive, &cell->id);
        wlk_cell_shape_transfer(archive, &cell->from);
        wlk_cell_shape_transfer(archive, &cell->to);
    }
}

// The clocks' rates are settings, which a look follows at once.
static void transfer_look(const wlk_world *world, wlk_archive *archive, storms_look *look) {
    const wlk_clocks now = wlk_clocks_of(world);
    wlk_sounding_transfer(archive, &look->air);
    wlk_archive_i64(archive, &look->tick, now.ticks - now.ticks % WLK_TICKS_PER_SECOND, now.ticks);
    wlk_archive_i64(archive, &look->sky_us, 0, now.sky_us);
    if (wlk_reading(archive)) {
        look->sky_scale = wlk_clock_settings_of(world)->sky_scale;
        look->pace = storms_settings_of(world)->pace;
    }
}

static void transfer_run(const wlk_world *world, wlk_archive *archive, storm_run *run) {
    transfer_look(world, archive, &run->look);
    transfer_step(archive, &run->step);
    wlk_archive_i64(archive, &run->step_us, usual_step_us(run->grid.side), LONGEST_STEP_US);
    wlk_archive_i64(archive, &run->passed_us, 0, run->step_us - 1);
    wlk_archive_i64(archive, &run->awake_us, 0, DEVELOPED_US);
    wlk_storm_grid_transfer(archive, &run->grid);
}

// At rest nothing is hashed, so settling a calm sky leaves the checksum alone.
void wlk_storms_transfer(wlk_world *world, wlk_archive *archive) {
    storms_state *state = storms_of(world);
    bool awake = state->run != NULL;
    if (archive->mode == WLK_ARCHIVE_HASH && !awake) {
        return;
    }
    wlk_archive_bool(archive, &state->settled);
    wlk_archive_bool(archive, &awake);
    if (!awake) {
        wlk_archive_u64(archive, &state->last_id);
        return;
    }
    if (wlk_reading(archive) && archive->status == WLK_OK) {
        if (!storms_settings_of(world)->enabled) {
            archive->status = wlk_fail(WLK_BAD_FORMAT, "it has storms, though they are off");
            return;
        }
        state->run = wlk_storm_run_create(world);
        wlk_archive_keep(archive, state->run ? WLK_OK : WLK_OUT_OF_MEMORY);
    }
    if (state->run) {
        transfer_run(world, archive, state->run);
    }
}
