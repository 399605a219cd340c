// The CPU's two copies of a shared grid that a GPU runs: all the words for saves, and the shown ones for queries.
#include "base/shared_grid_journal.h"

enum {
    WORDS_LACK = 1,
    SHOWN_LACKS = 2,
};

typedef struct piece_copy {
    uint8_t *lacks;
    uint8_t which;
    const float *from;
    float *to;
} piece_copy;

static void copy_lacking(void *context, uint32_t first, uint32_t end) {
    const piece_copy *copy = context;
    for (size_t piece = first; piece < end; piece++) {
        if (copy->lacks[piece] & copy->which) {
            memcpy(copy->to + piece * PIECE_WORDS, copy->from + piece * PIECE_WORDS, PIECE_WORDS * sizeof(float));
            copy->lacks[piece] &= (uint8_t)~copy->which;
        }
    }
}

void wlk_shared_grid_part(wlk_shared_grid *grid) {
    wlk_grid_journal *journal = grid->journal;
    const wlk_pieces pieces = wlk_shown_pieces(grid);
    grid->shown = journal->shown;
    grid->shown_start = (size_t)pieces.first * PIECE_WORDS;
    grid->shown_tick = journal->published_tick;
    memcpy(journal->shown, grid->words + grid->shown_start,
           (size_t)(pieces.end - pieces.first) * PIECE_WORDS * sizeof(float));
    memset(journal->lacks, 0, wlk_all_pieces(grid).end);
    journal->has_parted = true;
    wlk_shared_grid_note_words(grid, 0, grid->word_count);
}

void wlk_shared_grid_expect(wlk_shared_grid *grid, uint32_t piece) {
    grid->journal->lacks[piece] = WORDS_LACK | SHOWN_LACKS;
    grid->journal->arrived = NULL;
}

void wlk_shared_grid_deliver(wlk_shared_grid *grid, const float *copy, int64_t tick, const wlk_journal_place *place) {
    wlk_grid_journal *journal = grid->journal;
    journal->arrived = copy;
    journal->arrived_tick = tick;
    if (place) {
        wlk_parallel_for(grid->executor, copy_lacking, &(piece_copy){journal->lacks, WORDS_LACK, copy, grid->words},
                         wlk_all_pieces(grid).end);
        wlk_grid_journal_cut(journal, *place);
    }
}

void wlk_shared_grid_publish(wlk_shared_grid *grid, int64_t tick) {
    wlk_grid_journal *journal = grid->journal;
    if (journal) {
        journal->published_tick = tick;
        journal->is_published = journal->has_parted;
    } else {
        grid->shown_tick = tick;
    }
}

static void take_arrival(wlk_shared_grid *grid) {
    wlk_grid_journal *journal = grid->journal;
    const wlk_pieces pieces = wlk_shown_pieces(grid);
    bool has_news = false;
    for (uint32_t piece = pieces.first; piece < pieces.end; piece++) {
        if (journal->lacks[piece] & SHOWN_LACKS) {
            wlk_shared_grid_note_words(grid, (int)piece * PIECE_WORDS, PIECE_WORDS);
            has_news = true;
        }
    }
    piece_copy copy = {journal->lacks + pieces.first, SHOWN_LACKS, journal->arrived + grid->shown_start,
                       journal->shown};
    wlk_parallel_for(grid->executor, copy_lacking, &copy, has_news ? pieces.end - pieces.first : 0);
    grid->shown_tick = journal->arrived_tick;
    journal->arrived = NULL;
}

void wlk_shared_grid_receive(wlk_shared_grid *grid) {
    const wlk_grid_journal *journal = grid->journal;
    if (journal && journal->arrived) {
        if (floatBitsToUint(*journal->seal) - journal->sealed_with <= 1) {
            take_arrival(grid);
        }
    } else if (journal && !journal->has_parted) {
        if (grid->shown != grid->words) {
            wlk_shared_grid_note_words(grid, 0, grid->word_count);
        }
        grid->shown = grid->words;
        grid->shown_start = 0;
        grid->shown_tick = journal->published_tick;
    }
}

const float *wlk_shared_grid_shown(const wlk_shared_grid *grid, int field) {
    return grid->shown + ((size_t)field - grid->shown_start);
}

float *wlk_shared_grid_whole(const wlk_shared_grid *grid) {
    if (grid->journal && !wlk_grid_journal_ask(grid->journal)) {
        wlk_fail(WLK_PENDING, "the %s is still on the GPU: record frames without advancing the world, and ask again",
                 grid->name);
        return NULL;
    }
    return grid->words;
}

void wlk_shared_grid_mark(wlk_shared_grid *grid) {
    if (grid->journal) {
        grid->journal->marked = grid->journal->end.entries;
    }
}

const float *wlk_shared_grid_recall(wlk_shared_grid *grid) {
    if (grid->journal && grid->journal->marked > 0) {
        wlk_grid_journal_replay(grid);
    }
    return grid->words;
}
