// What the benchmarks share: two clocks, their end at a failure, and the heads of their tables.
#ifndef WLK_BENCH_MEASURE_H
#define WLK_BENCH_MEASURE_H

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>
#include <welkin/base.h>

static inline void check(wlk_status status) {
    if (status != WLK_OK) {
        (void)fprintf(stderr, "%s\n", wlk_error_message());
        exit(EXIT_FAILURE);
    }
}

// Of all the program's threads. Other programs add little to it.
static inline double processor_ms(void) {
    return 1e3 * (double)clock() / CLOCKS_PER_SEC;
}

// Counted from the first call, so that a double holds every nanosecond.
static inline double wall_ms(void) {
    static time_t first_s;
    struct timespec now = {0};
    (void)timespec_get(&now, TIME_UTC);
    first_s = first_s ? first_s : now.tv_sec;
    return 1e3 * (double)(now.tv_sec - first_s) + 1e-6 * (double)now.tv_nsec;
}

// Begins a table of Markdown. `heads` has a bar between each two.
static inline void print_heads(const char *heads) {
    printf("\n| %s |\n|---|", heads);
    for (const char *bar = strchr(heads, '|'); bar; bar = strchr(bar + 1, '|')) {
        printf("---|");
    }
    putchar('\n');
}

static inline int by_size(const void *a, const void *b) {
    return (*(const double *)a > *(const double *)b) - (*(const double *)a < *(const double *)b);
}

#endif
