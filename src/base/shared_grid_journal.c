#include "base/shared_grid_journal.h"

#include "base/float_mode.h"
#include "base/thread.h"

enum {
    SPARE_WORDS = 1 << 16, // for puts, beyond two fields' worth
    MERGING_REACH = 8,     // entries
    CROWDED_SHARE = 4,     // once this part of the room is taken, the rest must last until a copy has come
};

static void release(const wlk_allocator *allocator, wlk_grid_journal *journal) {
    void *const blocks[] = {journal->entries, journal->words, journal->guard, journal->shown, journal->lacks, journal};
    for (size_t i = 0; i < sizeof blocks / sizeof blocks[0]; i++) {
        wlk_release(allocator, blocks[i]);
    }
}

void wlk_grid_journal_open(wlk_shared_grid *grid) {
    const wlk_allocator *allocator = &grid->executor->allocator;
    wlk_grid_journal *journal = wlk_allocate(allocator, 1, sizeof *journal);
    if (!journal) {
        return;
    }
    const wlk_pieces shown = wlk_shown_pieces(grid);
    journal->word_room = 2 * (uint32_t)grid->shape.layer_step + SPARE_WORDS;
    journal->published_tick = grid->shown_tick;
    journal->entries = wlk_allocate(allocator, WLK_MOST_ENTRIES, sizeof *journal->entries);
    journal->words = wlk_allocate(allocator, journal->word_room, sizeof(float));
    journal->guard = wlk_allocate(allocator, 1, sizeof *journal->guard);
    journal->shown = wlk_allocate(allocator, shown.end - shown.first, PIECE_WORDS * sizeof(float));
    journal->lacks = wlk_allocate(allocator, wlk_all_pieces(grid).end, 1);
    if (journal->entries && journal->words && journal->guard && journal->shown && journal->lacks &&
        wlk_monitor_init(journal->guard)) {
        grid->journal = journal;
    } else {
        release(allocator, journal);
    }
}

void wlk_grid_journal_close(wlk_shared_grid *grid) {
    if (grid->journal) {
        wlk_monitor_finish(grid->journal->guard);
        release(&grid->executor->allocator, grid->journal);
        grid->journal = NULL;
    }
}

static bool makes_room(wlk_shared_grid *grid, size_t words) {
    wlk_grid_journal *journal = grid->journal;
    if (!wlk_shared_grid_is_on_gpu(grid)) {
        return false;
    }
    if (journal->end.entries == WLK_MOST_ENTRIES || words > journal->word_room - journal->end.words) {
        wlk_grid_journal_replay(grid);
        return false;
    }
    if (!journal->has_parted) {
        wlk_shared_grid_part(grid);
    }
    return true;
}

static bool is_tiled(const wlk_cell_call *call) {
    return (call->kernel->traits & KERNEL_TILED) == KERNEL_TILED;
}

static bool continues(const wlk_cell_call *earlier, const wlk_cell_call *later) {
    const size_t alike_bytes = sizeof *later - offsetof(wlk_cell_call, gates);
    return earlier->kernel == later->kernel && earlier->first_row + earlier->rows == later->first_row &&
           memcmp((const char *)earlier + offsetof(wlk_cell_call, gates),
                  (const char *)later + offsetof(wlk_cell_call, gates), alike_bytes) == 0;
}

// Of two tiled kernels: whether neither can read what the other writes. A stencil reaches into the next band.
static bool keep_apart(const wlk_cell_call *a, const wlk_cell_call *b) {
    const int gap = (a->kernel->traits | b->kernel->traits) & KERNEL_STENCIL ? TILE_ROWS : 0;
    return a->first_row + a->rows + gap <= b->first_row || b->first_row + b->rows + gap <= a->first_row;
}

// Joins a slice to the one before it, if it may pass all that came between them.
static bool merge_call(wlk_grid_journal *journal, const wlk_cell_call *call) {
    const uint32_t waiting = journal->end.entries - journal->recorded.entries;
    for (uint32_t back = 1; back <= waiting && back <= MERGING_REACH; back++) {
        wlk_grid_entry *earlier = &journal->entries[journal->end.entries - back];
        if (earlier->is_put || !is_tiled(&earlier->call)) {
            return false;
        }
        if (continues(&earlier->call, call)) {
            earlier->call.rows += call->rows;
            return true;
        }
        if (!keep_apart(&earlier->call, call)) {
            return false;
        }
    }
    return false;
}

bool wlk_grid_journal_run(wlk_shared_grid *grid, const wlk_cell_call *call) {
    if (!makes_room(grid, 0)) {
        return false;
    }
    wlk_grid_journal *journal = grid->journal;
    if (!is_tiled(call) || !merge_call(journal, call)) {
        journal->entries[journal->end.entries++] = (wlk_grid_entry){.call = *call};
    }
    return true;
}

// The later put, of one row, may lengthen the earlier one's only row, or become its next.
static bool merge_put(wlk_grid_put *earlier, wlk_grid_put later) {
    const int step = earlier->rows > 1 ? earlier->row_step : later.start - earlier->start;
    if ((earlier->source == NO_WORDS) != (later.source == NO_WORDS)) {
        return false;
    }
    if (earlier->rows == 1 && step == earlier->count) {
        earlier->count += later.count;
        return true;
    }
    if (later.count != earlier->count || step < later.count || later.start != earlier->start + earlier->rows * step) {
        return false;
    }
    earlier->rows++;
    earlier->row_step = step;
    return true;
}

bool wlk_grid_journal_put(wlk_shared_grid *grid, int start, const float *words, size_t count) {
    if (!makes_room(grid, words ? count : 0)) {
        return false;
    }
    wlk_grid_journal *journal = grid->journal;
    const wlk_grid_put put = {start, (int)count, 1, 0, words ? (int)journal->end.words : NO_WORDS};
    if (words) {
        memcpy(journal->words + journal->end.words, words, count * sizeof *words);
        journal->end.words += (uint32_t)count;
    }
    wlk_grid_entry *next = journal->entries + journal->end.entries;
    if (journal->end.entries == journal->recorded.entries || !next[-1].is_put || !merge_put(&next[-1].put, put)) {
        *next = (wlk_grid_entry){true, .put = put};
        journal->end.entries++;
    }
    return true;
}

void wlk_grid_journal_cut(wlk_grid_journal *journal, wlk_journal_place place) {
    const wlk_journal_place end = {journal->end.entries - place.entries, journal->end.words - place.words};
    memmove(journal->entries, journal->entries + place.entries, end.entries * sizeof *journal->entries);
    memmove(journal->words, journal->words + place.words, end.words * sizeof *journal->words);
    for (wlk_grid_entry *entry = journal->entries; entry < journal->entries + end.entries; entry++) {
        if (entry->is_put && entry->put.source != NO_WORDS) {
            entry->put.source -= (int)place.words;
        }
    }
    journal->recorded.entries -= place.entries;
    journal->recorded.words -= place.words;
    journal->marked -= journal->marked < place.entries ? journal->marked : place.entries;
    wlk_monitor_enter(journal->guard);
    journal->end = end;
    journal->is_wanted = journal->is_wanted && end.entries > 0;
    wlk_monitor_leave(journal->guard);
}

static void replay_put(wlk_shared_grid *grid, wlk_grid_put put) {
    for (int row = 0; row < put.rows; row++) {
        const float *words = put.source == NO_WORDS ? NULL : &grid->journal->words[put.source + row * put.count];
        wlk_shared_grid_do_put(grid, put.start + row * put.row_step, words, (size_t)put.count);
    }
}

void wlk_grid_journal_replay(wlk_shared_grid *grid) {
    wlk_grid_journal *journal = grid->journal;
    for (const wlk_grid_entry *entry = journal->entries; entry < journal->entries + journal->end.entries; entry++) {
        if (entry->is_put) {
            replay_put(grid, entry->put);
        } else {
            WLK_WITH_PLAIN_FLOATS(wlk_shared_grid_do_call(grid, &entry->call));
        }
    }
    journal->replayed += journal->end.entries;
    journal->recorded = journal->end;
    journal->is_on_gpu = journal->has_parted = journal->is_published = false;
    journal->arrived = NULL;
    wlk_grid_journal_cut(journal, journal->end);
}

bool wlk_grid_journal_ask(wlk_grid_journal *journal) {
    wlk_monitor_enter(journal->guard);
    const bool is_whole = journal->end.entries == 0;
    journal->is_wanted = !is_whole;
    wlk_monitor_leave(journal->guard);
    return is_whole;
}

// A request is met by the next copy that is started, unless the world has moved on by then and it is made again.
bool wlk_grid_journal_wants_all(wlk_grid_journal *journal) {
    wlk_monitor_enter(journal->guard);
    const bool was_wanted = journal->is_wanted;
    journal->is_wanted = false;
    wlk_monitor_leave(journal->guard);
    return was_wanted || journal->marked > 0 || journal->end.entries > WLK_MOST_ENTRIES / CROWDED_SHARE ||
           journal->end.words > journal->word_room / CROWDED_SHARE;
}
