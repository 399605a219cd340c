// welkin bench --fidelity: measures what speed costs the picture.
#ifndef APP_BENCH_FIDELITY_H
#define APP_BENCH_FIDELITY_H

#include "cli/options.h"

wlk_status bench_fidelity(const arguments *args);

#endif
