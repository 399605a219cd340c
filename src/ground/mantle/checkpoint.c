// All that the CPU learns of the mantle's grid. It has a copy held at each checkpoint, and reads that half way to the
// next, by when a GPU has long sent it back.
#include "astro/calendar.h"
#include "astro/clock.h"
#include "base/maths.h"
#include "ground/mantle/column_kernels.h"
#include "ground/mantle/state.h"

// No checkpoint shares a tick with the water's. Each still falls between two of its rounds, or melt would be lost.
enum {
    CHECKPOINT_LEAD_TICKS = 3 * CHECKPOINT_TICKS / 4
};

static const float FASTEST_MELT_MS = 1e-3f;

static void hold(mantle_state *state, double seconds) {
    const mantle_grid *mantle = &state->mantle;
    const mantle_numbers numbers = wlk_mantle_numbers(mantle);
    const wlk_bands all = wlk_all_bands(mantle->grid);
    wlk_shared_grid_run(mantle->grid, &wlk_mantle_hold, &mantle->fields, &numbers, (wlk_tile_gates){0}, all);
    wlk_shared_grid_run(mantle->grid, &wlk_mantle_hold_tiles, &mantle->fields, &numbers, (wlk_tile_gates){0}, all);
    wlk_shared_grid_mark(mantle->grid);
    state->held_s = wlk_clamp(seconds, 1e-3, 1e9);
    state->melting_s = 0;
    state->fallen = state->round.falling; // a round that is under way may yet bring it
}

// In lanes, so that it is vectorised and still has one order. Cells beyond the land hold zeros.
static float mean_of(const mantle_grid *mantle, const float *field) {
    const grid_shape shape = mantle->grid->shape;
    double total = 0;
    for (int z = 0; z < shape.rows; z++) {
        float lanes[TILE_COLUMNS] = {0};
        for (int x = 0; x < shape.columns; x += TILE_COLUMNS) {
            const float *run = field + column_index(shape, x, z);
            for (int i = 0; i < TILE_COLUMNS; i++) {
                lanes[i] += run[i];
            }
        }
        for (int i = 0; i < TILE_COLUMNS; i++) {
            total += (double)lanes[i];
        }
    }
    return (float)(total / grid_cells(&mantle->land));
}

static float melt_ms_of(float melted_mm, float ms_per_mm) {
    return flushed(clamped(melted_mm * ms_per_mm, -FASTEST_MELT_MS, FASTEST_MELT_MS));
}

static void learn_melt(mantle_state *state, const float *melted_mm) {
    const mantle_grid *mantle = &state->mantle;
    const float ms_per_mm = (float)(1e-3 / state->held_s);
    float *melt_ms = known_plane(state, KNOWN_MELT);
    int32_t greatest = 0; // floats that are not negative are in the order of their bits
    uint32_t any = 0;
    for (uint32_t row = 0; row < mantle->land.height; row++, melt_ms += mantle->land.width) {
        const float *row_mm = melted_mm + column_index(mantle->grid->shape, 0, (int)row);
        for (size_t i = 0; i < mantle->land.width; i++) {
            melt_ms[i] = melt_ms_of(row_mm[i], ms_per_mm);
            const int32_t bits = (int32_t)floatBitsToUint(melt_ms[i]);
            greatest = bits > greatest ? bits : greatest;
            any |= (uint32_t)bits;
        }
    }
    state->has_melt = any != 0;
    state->most_melt_ms = uintBitsToFloat((uint32_t)greatest);
    state->mean_melt_ms = state->has_melt ? melt_ms_of(mean_of(mantle, melted_mm), ms_per_mm) : 0;
}

static const float *recall(mantle_state *state) {
    const mantle_grid *mantle = &state->mantle;
    const float *words = wlk_shared_grid_recall(mantle->grid);
    const int held[] = {[KNOWN_DEPTH] = mantle->fields.held_depth,
                        [KNOWN_WATER] = mantle->fields.held_water,
                        [KNOWN_FILM] = mantle->fields.held_film,
                        [KNOWN_SOIL] = mantle->fields.held_soil};
    const size_t width = mantle->land.width;
    state->digest = 0;
    for (int plane = 0; plane < KNOWN_MELT; plane++) {
        for (uint32_t row = 0; row < mantle->land.height; row++) {
            const float *from = words + held[plane] + column_index(mantle->grid->shape, 0, (int)row);
            float *to = known_plane(state, plane) + row * width;
            uint32_t sum = 0;
            for (size_t i = 0; i < width; i++) {
                to[i] = from[i];
                sum += floatBitsToUint(from[i]);
            }
            state->digest = wlk_mix64(state->digest + sum);
        }
    }
    learn_melt(state, words + mantle->fields.held_melted);
    state->held_s = 0;
    state->known_revision++;
    return words;
}

// The greatest HOLDS_* in a plane.
static float most_held(const mantle_grid *mantle, const float *words, int plane) {
    float greatest = 0;
    for (int word = mantle_plane(mantle, plane); word < mantle_plane(mantle, plane + 1); word++) {
        greatest = most(words[word], greatest);
    }
    return greatest;
}

static void look_back(wlk_world *world) {
    mantle_state *state = mantle_of(world);
    const float holds = most_held(&state->mantle, recall(state), MANTLE_HELD);
    state->mantle.has_snow &= holds >= HOLDS_SNOW || state->fallen == FALLEN_SNOW;
    if (holds == 0 && state->fallen == FALLEN_NOTHING && !state->has_melt && !state->mantle.has_snow) {
        wlk_mantle_release(world);
    }
}

static int64_t phase_of(const wlk_world *world) {
    return (wlk_clocks_of(world).ticks + CHECKPOINT_LEAD_TICKS) % CHECKPOINT_TICKS;
}

bool wlk_mantle_is_at_checkpoint(const wlk_world *world) {
    return mantle_of(world)->mantle.grid && phase_of(world) % (CHECKPOINT_TICKS / 2) == 0;
}

// Melt reaches the water at its rate in the calendar, as rain does, over the time from one recall to the next.
void wlk_mantle_keep_checkpoints(wlk_world *world) {
    mantle_state *state = mantle_of(world);
    const int64_t phase = phase_of(world);
    if (phase == 0) {
        hold(state, wlk_max(wlk_calendar_scale(world) * CHECKPOINT_TICKS / WLK_TICKS_PER_SECOND, state->melting_s));
    } else if (phase == CHECKPOINT_TICKS / 2 && state->held_s > 0) {
        look_back(world);
    }
}

void wlk_mantle_learn(wlk_world *world) {
    mantle_state *state = mantle_of(world);
    hold(state, state->melting_s);
    (void)recall(state);
    state->has_skipped = false;
    wlk_shared_grid_publish(state->mantle.grid, wlk_clocks_of(world).ticks);
}

// A bare, dry grid goes only at midnight, so that showers do not make one after another.
void wlk_mantle_look_at_skip(wlk_world *world, const wlk_span *span) {
    mantle_state *state = mantle_of(world);
    mantle_grid *mantle = &state->mantle;
    wlk_shared_grid_mark(mantle->grid);
    const float *words = wlk_shared_grid_recall(mantle->grid);
    const float holds = most_held(mantle, words, MANTLE_HOLDS);
    state->mean_melt_ms =
        mantle->has_snow ? melt_ms_of(mean_of(mantle, words + mantle->fields.melted), (float)(1e-3 / state->melting_s))
                         : 0;
    state->has_skipped = true;
    mantle->has_snow &= holds >= HOLDS_SNOW;
    if (holds == 0 && wlk_time_floor(span->to.calendar, WLK_DAY) == span->to.calendar) {
        wlk_mantle_release(world);
    }
}
