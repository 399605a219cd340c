// What a shared grid has been told to do since its words were last whole. A GPU does it, and the CPU can do it again.
#ifndef WLK_BASE_SHARED_GRID_JOURNAL_H
#define WLK_BASE_SHARED_GRID_JOURNAL_H

#include "base/shared_grid.h"

enum {
    WLK_MOST_ENTRIES = 32768,
    PIECE_WORDS = 256, // the GPU sends back only the pieces that have changed
    NO_WORDS = -1,
};

// Rows of words, at even steps.
typedef struct wlk_grid_put {
    int start, count, rows, row_step;
    int source; // in the journal's words; NO_WORDS for zeros
} wlk_grid_put;

typedef struct wlk_grid_entry {
    bool is_put;
    union {
        wlk_cell_call call;
        wlk_grid_put put;
    };
} wlk_grid_entry;

// A place in a journal, or a length of it.
typedef struct wlk_journal_place {
    uint32_t entries, words;
} wlk_journal_place;

typedef struct wlk_pieces {
    uint32_t first, end;
} wlk_pieces;

typedef struct wlk_grid_journal {
    // Until the recorder has uploaded the words and set this, the journal is empty and the CPU does the work at once.
    bool is_on_gpu;
    wlk_grid_entry *entries;
    float *words; // of the puts
    uint32_t word_room;
    wlk_journal_place end, recorded;
    uint32_t marked;   // the entries before the latest mark
    uint64_t replayed; // entries that the CPU has had to do, ever

    bool is_wanted;            // all the words, as they are now
    struct wlk_monitor *guard; // of that, and of the recorder's changes to `end`: any thread may ask for the words

    bool is_published; // since the recorder last looked
    int64_t published_tick;

    // The recorder writes the grid's words while queries run, so from the first entry on those read this copy.
    bool has_parted;
    uint32_t sealed_with;
    float *shown;
    uint8_t *lacks;       // by piece: which of the two copies are behind the recorder's
    const float *arrived; // the recorder's, if it has news for `shown`
    int64_t arrived_tick;
    const float *seal; // a word of that copy, which holds `sealed_with` or the next number until the device is lost
} wlk_grid_journal;

static inline wlk_pieces wlk_all_pieces(const wlk_shared_grid *grid) {
    return (wlk_pieces){0, (uint32_t)(grid->word_count / PIECE_WORDS)};
}

static inline wlk_pieces wlk_shown_pieces(const wlk_shared_grid *grid) {
    return (wlk_pieces){(uint32_t)(grid->first_shown / PIECE_WORDS),
                        (uint32_t)((grid->first_shown + grid->shown_count + PIECE_WORDS - 1) / PIECE_WORDS)};
}

// shared_grid_journal.c

// With no memory for one, the grid stays on the CPU.
void wlk_grid_journal_open(wlk_shared_grid *grid);
void wlk_grid_journal_close(wlk_shared_grid *grid);

// False if the caller must do it now: the grid is on the CPU, or has just gone there for want of room.
bool wlk_grid_journal_run(wlk_shared_grid *grid, const wlk_cell_call *call);
bool wlk_grid_journal_put(wlk_shared_grid *grid, int start, const float *words, size_t count);

// Does the entries on the CPU, and leaves the grid there.
WLK_API void wlk_grid_journal_replay(wlk_shared_grid *grid);

// Whether the grid's words are those of now. If not, they are asked for.
bool wlk_grid_journal_ask(wlk_grid_journal *journal);

// Whether the recorder should fetch all the words.
WLK_API bool wlk_grid_journal_wants_all(wlk_grid_journal *journal);

// The grid's words have become those of a place in the journal.
void wlk_grid_journal_cut(wlk_grid_journal *journal, wlk_journal_place place);

// shared_grid_copies.c

// Makes queries read the journal's copy.
void wlk_shared_grid_part(wlk_shared_grid *grid);

// The recorder is about to overwrite a piece of its copy.
WLK_API void wlk_shared_grid_expect(wlk_shared_grid *grid, uint32_t piece);

// Its copy holds every piece that was expected. `place` is null unless it looked at all the pieces, there.
WLK_API void wlk_shared_grid_deliver(wlk_shared_grid *grid, const float *copy, int64_t tick,
                                     const wlk_journal_place *place);

// shared_grid.c

// On the CPU, now.
void wlk_shared_grid_do_call(wlk_shared_grid *grid, const wlk_cell_call *call);
void wlk_shared_grid_do_put(wlk_shared_grid *grid, int start, const float *words, size_t count);

// Raises the revisions of the bands in which some words are shown.
void wlk_shared_grid_note_words(wlk_shared_grid *grid, int start, size_t count);

#endif
