// welkin bench: times every GPU pass of real-time frames.
#ifndef APP_BENCH_PASSES_H
#define APP_BENCH_PASSES_H

#include "cli/options.h"

wlk_status bench_passes(const arguments *args);

#endif
