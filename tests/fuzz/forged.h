// The targets `save` and `packet`. An input is a recipe, as tests/core/forgery.h describes it.
#ifndef TESTS_FUZZ_FORGED_H
#define TESTS_FUZZ_FORGED_H

#include "fuzz/rig.h"

#include "core/forgery.h"

// Settings may ask for grids that take minutes, as a host's own may. With no block for them, they fail at once.
enum {
    LARGEST_BLOCK = 3 << 20
};

static inline void *allocate_little(void *user, size_t bytes, size_t alignment) {
    return bytes <= LARGEST_BLOCK ? fuzz_allocator().allocate(user, bytes, alignment) : NULL;
}

// No time goes on a specimen as it was, or on the slow one but for what only that has.
static inline bool is_worth_trying(const forge *self, const recipe *given, bool with_packets) {
    if (given->count == 0 || with_packets) {
        return given->count > 0 && given->specimen != CRAFTED && has_tag(&given->pieces[given->count - 1], "PACK");
    }
    if (given->specimen == CRAFTED) {
        return has_tag(given->pieces, "PAIN") || has_tag(given->pieces, "OWNC");
    }
    piece chunk;
    for (size_t at = 0; next_chunk(self->saves[given->specimen], &at, &chunk);) {
        if (has_tag(given->pieces, chunk.tag)) {
            return true;
        }
    }
    return false;
}

static inline int fuzz_recipe(const uint8_t *data, size_t bytes, bool with_packets) {
    static forge kept;
    if (!kept.victim) {
        wlk_allocator allocator = fuzz_allocator();
        allocator.allocate = allocate_little;
        open_forge(&kept, allocator);
    }
    const recipe given = read_recipe(data, bytes);
    if (is_worth_trying(&kept, &given, with_packets)) {
        (void)try_recipe(&kept, &given, with_packets);
    }
    return 0;
}

// One specimen is thirty times as slow as the rest, so libFuzzer is told to favour quick inputs.
int LLVMFuzzerInitialize(int *count, char ***arguments);  // NOLINT(readability-identifier-naming)
int LLVMFuzzerInitialize(int *count, char ***arguments) { // NOLINT(misc-definitions-in-headers)
    static char *more[64];
    static char option[] = "-entropic_scale_per_exec_time=1";
    REQUIRE(*count < 63);
    for (int i = 0; i < *count; i++) {
        more[i] = (*arguments)[i];
    }
    more[(*count)++] = option;
    *arguments = more;
    return 0;
}

#endif
