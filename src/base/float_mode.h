// A game may flush subnormals, or trap on a division by zero. Shared state is worked out without either, and rounded
// to nearest, on whichever thread does the work.
#ifndef WLK_BASE_FLOAT_MODE_H
#define WLK_BASE_FLOAT_MODE_H

#include <stdint.h>

// The thread's control register, less the flags that arithmetic raises.
typedef uint64_t wlk_float_mode;

// Puts the thread in the plain mode, and returns the one that it was in.
wlk_float_mode wlk_float_mode_make_plain(void);
void wlk_float_mode_set(wlk_float_mode mode);

#define WLK_WITH_PLAIN_FLOATS(statement)                                                                               \
    do {                                                                                                               \
        const wlk_float_mode hosts_mode = wlk_float_mode_make_plain();                                                 \
        statement;                                                                                                     \
        wlk_float_mode_set(hosts_mode);                                                                                \
    } while (0)

#endif
