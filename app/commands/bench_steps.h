// welkin bench --flood, --sandstorm and --snowfall: weather in which each tick takes a known number of steps of one
// grid, in every cell.
#ifndef APP_BENCH_STEPS_H
#define APP_BENCH_STEPS_H

#include "commands/bench_tally.h"
#include "setup/studio.h"

#include <welkin/terrain.h>

typedef struct step_bench {
    option_id option;
    const char *key, *subject; // for JSON, and for a sentence
    double steps_a_tick;
    wlk_status (*start)(wlk_world *world, const wlk_heightfield *terrain);
    bool (*is_busy)(const wlk_world *world, const wlk_heightfield *terrain);
} step_bench;

// Null if the arguments ask for none.
const step_bench *step_bench_of(const arguments *args);

wlk_status step_bench_start(const step_bench *bench, const studio *set);

// From frames of one tick each: the median, with a step's share of all else that is simulated. It sorts the times.
wlk_status step_bench_ms(const step_bench *bench, const wlk_world *world, const tally *gpu, double *step_ms);

#endif
