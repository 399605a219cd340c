// An allocator that counts, for the benchmarks and the soaks.
#ifndef WLK_BENCH_TALLY_H
#define WLK_BENCH_TALLY_H

#include <stdatomic.h>
#include <welkin/base.h>

typedef struct byte_tally {
    atomic_size_t held, most, blocks;
} byte_tally;

// Before each block stands its size, in as many bytes as the largest alignment that Welkin asks for.
enum {
    TALLY_WORDS = 64 / sizeof(size_t)
};

// `user` is a byte_tally.
static inline void *allocate_counted(void *user, size_t bytes, size_t alignment) {
    (void)alignment;
    byte_tally *tally = user;
    size_t *block = wlk_allocate(NULL, 1, TALLY_WORDS * sizeof *block + bytes);
    if (!block) {
        return NULL;
    }
    *block = bytes;
    tally->held += bytes;
    tally->blocks++;
    tally->most = tally->held > tally->most ? tally->held : tally->most;
    return block + TALLY_WORDS;
}

static inline void release_counted(void *user, void *memory) {
    byte_tally *tally = user;
    size_t *block = (size_t *)memory - TALLY_WORDS;
    tally->held -= *block;
    tally->blocks--;
    wlk_release(NULL, block);
}

#endif
