// welkin bench --flood: water so deep and restless that each tick takes a known number of steps in every cell.
#ifndef APP_BENCH_FLOOD_H
#define APP_BENCH_FLOOD_H

#include "commands/bench_tally.h"
#include "setup/studio.h"

wlk_status flood_start(const studio *set);

// From frames of one tick each: the median, with a step's share of the rain, erosion and budget. It sorts the times.
wlk_status flood_step_ms(const wlk_world *world, const tally *gpu, double *step_ms);

#endif
