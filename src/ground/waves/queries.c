// The waves at a place: summed at once on the CPU, or asked of the GPU, which sends back only its answers.
#include "astro/clock.h"
#include "base/maths.h"
#include "base/ranges.h"
#include "base/sized.h"
#include "ground/waves/state.h"
#include "ground/waves/sum_kernels.h"

_Static_assert(ASKED_PLACES == WLK_MOST_WAVE_PLACES, "the kernel answers for each");

static const double NEAR_ENOUGH_M = 2;
static const double NOWHERE = -1e6; // a place outside every window

enum {
    ANSWERED_TICKS = 2 * WLK_TICKS_PER_SECOND // after the latest question
};

static wlk_point corner_of(const wave_windows *windows) {
    return (wlk_point){wave_corner_m(windows, WAVE_WINDOWS - 1, 0), 0, wave_corner_m(windows, WAVE_WINDOWS - 1, 1)};
}

static float place_from(const wave_windows *windows, double corner_m, double metres) {
    return (float)wlk_clamp((metres - corner_m) / windows->finest_m, NOWHERE, -NOWHERE);
}

void wlk_waves_answer_questions(wave_sea *sea, int64_t tick) {
    wave_questions *questions = &sea->questions;
    const wave_windows *windows = &sea->windows;
    if (questions->seen != questions->count) {
        questions->seen = questions->count;
        questions->until_tick = windows->ticks + ANSWERED_TICKS;
    }
    if (questions->count == 0) {
        return;
    }
    const bool is_wanted = windows->ticks <= questions->until_tick;
    const wlk_point corner = corner_of(windows);
    for (size_t i = 0; i < WLK_MOST_WAVE_PLACES; i++) {
        const bool is_asked = is_wanted && i < questions->count;
        sea->table[2 * i] = is_asked ? place_from(windows, corner.x, questions->places[i][0]) : (float)NOWHERE;
        sea->table[2 * i + 1] = is_asked ? place_from(windows, corner.z, questions->places[i][1]) : (float)NOWHERE;
    }
    wlk_cell_grid_put(windows->grid, windows->fields.asked, sea->table, (size_t)2 * WLK_MOST_WAVE_PLACES);
    wlk_sea_run(sea, &wlk_waves_answer, 0, answering_rows(windows->grid->shape.columns));
    wlk_cell_grid_publish(windows->grid, tick, corner);
    if (!is_wanted) { // that last snapshot was empty, so that no answer grows old
        questions->seen = questions->count = 0;
    }
}

static void ask(wave_questions *questions, double x, double z) {
    wlk_monitor_enter(&questions->lock);
    double *place = questions->places[questions->count++ % WLK_MOST_WAVE_PLACES];
    place[0] = x;
    place[1] = z;
    wlk_monitor_leave(&questions->lock);
}

static const float *answers_in(const wave_windows *windows, int field) {
    return windows->grid->snapshot->words + ((size_t)field - windows->grid->first_shown);
}

// False if no place near enough has been answered.
static bool find_answer(const wave_windows *windows, double x, double z, wave_sum *sum) {
    const wlk_cell_grid *grid = windows->grid;
    const waves_fields *fields = &windows->fields;
    const vec2 place = {place_from(windows, grid->snapshot->stamp.corner.x, x),
                        place_from(windows, grid->snapshot->stamp.corner.z, z)};
    const float *east = answers_in(windows, fields->found_x);
    const float *south = answers_in(windows, fields->found_z);
    float nearest_square = (float)(NEAR_ENOUGH_M * NEAR_ENOUGH_M / (windows->finest_m * windows->finest_m));
    int nearest = -1;
    for (int row = 0; row < answering_rows(grid->shape.columns) && grid->snapshot->stamp.serial > 0; row++) {
        for (int at = column_index(grid->shape, 0, row); at < column_index(grid->shape, grid->shape.columns, row);
             at++) {
            const float square =
                (east[at] - place.x) * (east[at] - place.x) + (south[at] - place.y) * (south[at] - place.y);
            if (square < nearest_square) {
                nearest_square = square;
                nearest = at;
            }
        }
    }
    if (nearest >= 0) {
        *sum = (wave_sum){
            answers_in(windows, fields->found_height)[nearest], answers_in(windows, fields->found_east)[nearest],
            answers_in(windows, fields->found_south)[nearest], answers_in(windows, fields->found_rise)[nearest],
            floatBitsToUint(answers_in(windows, fields->found_foam)[nearest])};
    }
    return nearest >= 0;
}

static wlk_waves waves_in(const wlk_world *world, wave_sea *sea, double x, double z) {
    const wave_windows *windows = &sea->windows;
    const wlk_cell_grid *grid = windows->grid;
    const vec2 place = {place_from(windows, corner_of(windows).x, x), place_from(windows, corner_of(windows).z, z)};
    wlk_waves waves = {.size = sizeof waves, .awake = 1};
    wave_sum sum = {0};
    if (fade_of(grid->shape, sea->numbers, WAVE_WINDOWS - 1, place.x, place.y) == 0 ||
        wlk_waves_sound(world, x, z).depth_m <= 0) {
        return waves;
    }
    if (grid->recorder) {
        ask(&sea->questions, x, z);
        waves.pending = !find_answer(windows, x, z, &sum);
        waves.age_s = waves.pending
                          ? 0
                          : (float)((double)(wlk_clocks_of(world).ticks - grid->snapshot->stamp.tick) * WAVE_TICK_S);
    } else {
        sum = waves_summed((grid_cell){.grid = grid->shape, .words = grid->words}, windows->fields, sea->numbers,
                           place.x, place.y);
    }
    waves.height_m = sum.height * (float)windows->finest_m;
    waves.slope[0] = sum.east;
    waves.slope[1] = sum.south;
    waves.rise_ms = sum.rise * (float)(windows->finest_m / WAVE_STEP_S);
    waves.foam = cover_of(sum.foam);
    waves.foam_age_s = age_of(sum.foam) * (float)WAVE_TICK_S;
    return waves;
}

wlk_status wlk_waves_at(const wlk_world *world, double x, double z, wlk_waves *waves) {
    const wlk_status status = wlk_check_place(world, x, z, "wave");
    if (status != WLK_OK) {
        return status;
    }
    const wlk_waves found =
        wlk_wave_windows(world) ? waves_in(world, waves_of(world)->sea, x, z) : (wlk_waves){.size = sizeof found};
    return WLK_WRITE_SIZED(wlk_waves, waves, &found);
}
