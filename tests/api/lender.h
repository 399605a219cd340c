// The host's allocator: it keeps a list of its loans, and refuses on request.
#ifndef TESTS_API_LENDER_H
#define TESTS_API_LENDER_H

#include "check.h"

#include <stdlib.h>

enum {
    MOST_LOANS = 4096,
    MOST_LENT_BYTES = 24 << 20, // so that the largest grids are refused, and not run
};

// Sizes are kept apart from the blocks, so that the sanitiser sees both ends of each.
typedef struct loan {
    void *memory;
    size_t bytes;
} loan;

typedef struct lender {
    bool is_counting; // while a call lasts
    long first, last; // of the requests that it then refuses
    long asked, refused;
    size_t held_bytes, loan_count;
    loan loans[MOST_LOANS];
} lender;

static inline void *lend(void *user, size_t bytes, size_t alignment) {
    lender *book = user;
    book->asked += book->is_counting;
    const bool is_due = book->is_counting && book->asked >= book->first && book->asked <= book->last;
    void *memory = NULL;
    if (is_due || bytes > MOST_LENT_BYTES - book->held_bytes || book->loan_count == MOST_LOANS ||
        posix_memalign(&memory, alignment, bytes) != 0) {
        book->refused++;
        return NULL;
    }
    book->held_bytes += bytes;
    book->loans[book->loan_count++] = (loan){memory, bytes};
    return memory;
}

static inline void take_back(void *user, void *memory) {
    lender *book = user;
    size_t at = book->loan_count;
    while (at > 0 && book->loans[at - 1].memory != memory) {
        at--;
    }
    if (at == 0) {
        fail_msg("memory was released that was not lent");
        return;
    }
    book->held_bytes -= book->loans[at - 1].bytes;
    book->loans[at - 1] = book->loans[--book->loan_count];
    free(memory);
}

#endif
