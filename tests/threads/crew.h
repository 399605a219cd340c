// Threads of a host's own.
#ifndef TESTS_THREADS_CREW_H
#define TESTS_THREADS_CREW_H

#include <pthread.h>
#include <stdlib.h>
#include <welkin/base.h>

enum {
    CREW = 4
};

// Runs `work` on each of `count` items at once, and waits for them.
static inline void run_crew(void *(*work)(void *item), void *items, size_t item_bytes, size_t count) {
    pthread_t threads[2 * CREW];
    for (size_t i = 0; i < count; i++) {
        if (pthread_create(&threads[i], NULL, work, (char *)items + i * item_bytes) != 0) {
            abort();
        }
    }
    for (size_t i = 0; i < count; i++) {
        pthread_join(threads[i], NULL);
    }
}

#endif
