// The windows' life, and the order of a step's kernels.
#include "base/maths.h"
#include "ground/waves/move_kernels.h"
#include "ground/waves/press_kernels.h"
#include "ground/waves/state.h"
#include "ground/waves/step_kernels.h"

#define INDEX_OF(member) (offsetof(waves_fields, member) / sizeof(int))

enum {
    OWN_FIELDS = INDEX_OF(next_height),
    STAMPS_WORDS = WAVE_WINDOWS * MOST_STAMPS * STAMP_WORDS,
    USUAL_STAMPS_WORDS = 3000,                // of a few dozen contacts
    WAITING_TICKS = 3 * WLK_TICKS_PER_SECOND, // for which the GPU's queue has room
};

static size_t soundings_of(int cells) {
    const size_t side = (size_t)survey_side((grid_shape){.columns = cells});
    return side * side;
}

static int rows_of(int cells) {
    return first_row_of((grid_shape){.columns = cells}, WAVE_WINDOWS);
}

static size_t tiles_of(int cells) {
    return (size_t)first_stamp_word((grid_shape){.columns = cells, .rows = rows_of(cells)});
}

static wlk_cell_grid *create_grid(wlk_world *world, int cells, waves_fields *fields) {
    uint8_t kinds[OWN_FIELDS];
    size_t sizes[OWN_FIELDS] = {[INDEX_OF(weights)] = WEIGHT_WORDS,
                                [INDEX_OF(survey)] = (size_t)3 * WAVE_WINDOWS * soundings_of(cells),
                                [INDEX_OF(stamps)] = tiles_of(cells) + STAMPS_WORDS,
                                [INDEX_OF(asked)] = (size_t)2 * WLK_MOST_WAVE_PLACES};
    memset(kinds, WLK_FIELD_FLAT, sizeof kinds);
    for (size_t i = INDEX_OF(found_x); i <= INDEX_OF(found_foam); i++) {
        kinds[i] |= WLK_FIELD_SHOWN;
        sizes[i] = (size_t)(answering_rows(cells) + 1) * (size_t)(cells + 2);
    }
    const wlk_cell_grid_desc desc = {
        .name = "waves",
        .columns = cells,
        .rows = rows_of(cells),
        .layers = 1,
        .field_count = OWN_FIELDS,
        .kinds = kinds,
        .sizes = sizes,
        .put_words = WAITING_TICKS / STEP_TICKS * (tiles_of(cells) + USUAL_STAMPS_WORDS + sizes[INDEX_OF(asked)]) +
                     8 * sizes[INDEX_OF(survey)],
        .prefers_gpu = true,
    };
    return wlk_cell_grid_create(&world->executor, &desc, fields);
}

void wlk_sea_destroy(wave_sea *sea, const wlk_allocator *allocator) {
    if (sea) {
        wlk_monitor_finish(&sea->questions.lock);
        wlk_cell_grid_destroy(sea->windows.grid);
        wlk_release(allocator, sea->surveys[0].soundings);
        wlk_release(allocator, sea->table);
        wlk_release(allocator, sea->was_reached);
        wlk_release(allocator, sea);
    }
}

// The corner that puts the focus in a window's middle.
static int64_t corner_for(const wave_windows *windows, int window, double focus_m) {
    const double cells = focus_m / wave_cell_m(windows, window) - 0.5 * windows->grid->shape.columns;
    return SURVEY_CELLS * (int64_t)round(cells / SURVEY_CELLS);
}

wave_sea *wlk_sea_create(wlk_world *world, int cells, double finest_m, wlk_point focus) {
    const wlk_allocator *allocator = &world->allocator;
    wave_sea *sea = wlk_allocate(allocator, 1, sizeof *sea);
    if (!sea || !wlk_monitor_init(&sea->questions.lock)) {
        wlk_release(allocator, sea);
        return NULL;
    }
    wave_windows *windows = &sea->windows;
    const size_t count = soundings_of(cells);
    windows->finest_m = finest_m;
    windows->grid = create_grid(world, cells, &windows->fields);
    sea->table = wlk_allocate(allocator, 4 * count + tiles_of(cells) + STAMPS_WORDS, sizeof(float));
    sea->surveys[0].soundings = wlk_allocate(allocator, WAVE_WINDOWS * count, sizeof(sounding));
    sea->was_reached = wlk_allocate(allocator, tiles_of(cells), sizeof(bool));
    if (!windows->grid || !sea->table || !sea->was_reached || !sea->surveys[0].soundings) {
        wlk_sea_destroy(sea, allocator);
        return NULL;
    }
    for (int window = 0; window < WAVE_WINDOWS; window++) {
        sea->surveys[window].soundings = sea->surveys[0].soundings + (size_t)window * count;
        windows->corners[window][0] = corner_for(windows, window, focus.x);
        windows->corners[window][1] = corner_for(windows, window, focus.z);
    }
    wlk_waves_fit(finest_m, sea->table);
    wlk_cell_grid_put(windows->grid, windows->fields.weights, sea->table, WEIGHT_WORDS);
    sea->numbers = (waves_numbers){.pace = (float)wlk_wave_pace(finest_m), .per_finest_m = (float)(1 / finest_m)};
    return sea;
}

void wlk_sea_run(wave_sea *sea, const wlk_grid_kernel *kernel, int first_row, int end_row) {
    waves_fields fields = sea->windows.fields;
    fields.next_height = fields.weighted_near;
    fields.next_potential = fields.weighted_middle;
    fields.next_foam = fields.weighted_far;
    wlk_cell_call call = {.kernel = kernel, .first_row = first_row, .rows = end_row - first_row, .layers = 1};
    call.gates.tiles = has_tiles(kernel->traits) ? fields.stamps : 0;
    memcpy(call.fields, &fields, sizeof fields);
    memcpy(call.numbers, &sea->numbers, sizeof sea->numbers);
    wlk_cell_grid_call(sea->windows.grid, &call);
}

static void run_whole(wave_sea *sea, const wlk_grid_kernel *kernel) {
    wlk_sea_run(sea, kernel, 0, sea->windows.grid->shape.rows);
}

static void swap(int *one, int *other) {
    const int kept = *one;
    *one = *other;
    *other = kept;
}

// For a kernel that writes all three of the next fields.
static void move_state(wave_sea *sea, const wlk_grid_kernel *kernel) {
    waves_fields *fields = &sea->windows.fields;
    run_whole(sea, kernel);
    swap(&fields->height, &fields->weighted_near);
    swap(&fields->potential, &fields->weighted_middle);
    swap(&fields->foam, &fields->weighted_far);
}

// A window stays until the focus is a whole move from its middle, so that a trembling focus moves nothing.
static float follow_along(wave_windows *windows, int window, int axis, double focus_m) {
    const int cells = windows->grid->shape.columns;
    int64_t *corner = &windows->corners[window][axis];
    if (fabs(focus_m / wave_cell_m(windows, window) - 0.5 * cells - (double)*corner) < SURVEY_CELLS) {
        return 0;
    }
    const int64_t moved = corner_for(windows, window, focus_m) - *corner;
    *corner += moved;
    return (float)wlk_clamp((double)moved, -cells, cells);
}

static float place_along(const wave_windows *windows, int axis, double metres) {
    return (float)((metres - wave_corner_m(windows, WAVE_WINDOWS - 1, axis)) / windows->finest_m);
}

static float corner_place(const wave_windows *windows, int window, int axis) {
    return roundf(place_along(windows, axis, wave_corner_m(windows, window, axis)));
}

static void follow_focus(wave_sea *sea, wlk_point focus) {
    wave_windows *windows = &sea->windows;
    waves_numbers *numbers = &sea->numbers;
    float *const moves[WAVE_WINDOWS][2] = {{&numbers->finest_east, &numbers->finest_south},
                                           {&numbers->middle_east, &numbers->middle_south},
                                           {&numbers->coarsest_east, &numbers->coarsest_south}};
    bool has_moved = false;
    for (int window = 0; window < WAVE_WINDOWS; window++) {
        *moves[window][0] = follow_along(windows, window, 0, focus.x);
        *moves[window][1] = follow_along(windows, window, 1, focus.z);
        has_moved |= *moves[window][0] != 0 || *moves[window][1] != 0;
    }
    numbers->finest_x = corner_place(windows, 0, 0);
    numbers->finest_z = corner_place(windows, 0, 1);
    numbers->middle_x = corner_place(windows, 1, 0);
    numbers->middle_z = corner_place(windows, 1, 1);
    if (has_moved) {
        move_state(sea, &wlk_waves_scroll);
    }
}

// Finest first, since a window reads the finer surveys too.
static void follow_water(wave_sea *sea, const wlk_world *world) {
    const grid_shape shape = sea->windows.grid->shape;
    for (int window = 0; window < WAVE_WINDOWS; window++) {
        if (wlk_waves_survey(sea, world, window)) {
            wlk_waves_put_survey(sea, window);
            wlk_sea_run(sea, &wlk_waves_lay, first_row_of(shape, window), first_row_of(shape, window) + shape.columns);
        }
    }
}

static void drift(wave_sea *sea) {
    if (sea->surveys[0].flows || sea->surveys[1].flows || sea->surveys[2].flows) {
        move_state(sea, &wlk_waves_carry);
    }
}

// The two halves take about as long, with the answers that follow the second.
void wlk_sea_tick(wave_sea *sea, const wlk_world *world, wlk_point focus) {
    wave_windows *windows = &sea->windows;
    if (windows->ticks++ % STEP_TICKS == 0) {
        follow_focus(sea, focus);
        follow_water(sea, world);
        drift(sea);
        if (sea->dent_count > 0) {
            wlk_sea_press(sea);
            sea->dent_count = 0;
        }
        run_whole(sea, &wlk_waves_rise);
        run_whole(sea, &wlk_waves_blur);
    } else {
        sea->numbers.kept = (float)(1 - WAVE_STEP_S / waves_settings_of(world)->decay_s);
        run_whole(sea, &wlk_waves_pull);
        swap(&windows->fields.height, &windows->fields.weighted_near);
        drift(sea);
    }
    windows->focus = focus;
    sea->numbers.focus_x = place_along(windows, 0, focus.x);
    sea->numbers.focus_z = place_along(windows, 1, focus.z);
    sea->numbers.to_come = wave_rise_to_come(windows, 0);
}
