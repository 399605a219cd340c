#include "render/executor/courier.h"

#include "render/executor/dispatch.h"

GPU_SHADER(grid_compare_comp);

enum {
    LEGS = 2,
    LONGEST_GAP = 64, // of unchanged pieces, which are cheaper to copy than to go round
};

static const char GROUP[] = "simulation";
static const gpu_label COPIES = {"grid copies", GROUP};

typedef struct compare_block {
    uint32_t first, end; // words
    uint32_t piece_stamps, leg_stamps, stamp;
} compare_block;

_Static_assert(PIECE_WORDS == 256, "as in grid_compare.comp");

static size_t leg_stamp_at(const wlk_shared_grid *grid, trip_leg leg) {
    return grid->word_count + wlk_all_pieces(grid).end + (size_t)(leg - LEG_STAMPS);
}

static size_t sent_bytes(const wlk_shared_grid *grid) {
    return (leg_stamp_at(grid, LEG_STAMPS) + LEGS) * sizeof(float);
}

void wlk_courier_create_pipelines(gpu_scope *scope) {
    wlk_compute_pipeline(scope, &wlk_shader_grid_compare_comp);
}

bool wlk_courier_takes(const gpu_device *device, const wlk_shared_grid *grid) {
    return grid->journal && sent_bytes(grid) <= wlk_gpu_largest_buffer_bytes(device);
}

static void compare(grid_courier *self, gpu_scope *scope, const wlk_shared_grid *grid, wlk_pieces pieces) {
    const compare_block block = {pieces.first * PIECE_WORDS, pieces.end * PIECE_WORDS, (uint32_t)grid->word_count,
                                 (uint32_t)leg_stamp_at(grid, LEG_STAMPS), ++self->stamp};
    wlk_gpu_dispatch(scope, &(gpu_dispatch){.label = COPIES,
                                            .pipeline = wlk_compute_pipeline(scope, &wlk_shader_grid_compare_comp),
                                            .threads = {wlk_copying_threads(block.end - block.first)},
                                            .bindings = {{"compare_block", .data = &block, .bytes = sizeof block}}});
}

static void take_over(grid_courier *self, gpu_scope *scope, const wlk_shared_grid *grid) {
    self->words = wlk_gpu_buffer(scope, "grid_words", grid->word_count * sizeof(float));
    self->sent = wlk_gpu_buffer(scope, "sent_words", sent_bytes(grid));
    self->leg = LEG_NONE;
    wlk_gpu_upload_buffer(self->words, grid->words, grid->word_count * sizeof(float));
    compare(self, scope, grid, wlk_all_pieces(grid));
    grid->journal->is_on_gpu = true;
}

static void record_put(gpu_scope *scope, const wlk_grid_journal *journal, wlk_grid_put put) {
    wlk_dispatch_put(scope, COPIES, put, put.source != NO_WORDS ? journal->words + put.source : NULL);
}

static void record_entries(const grid_courier *self, gpu_scope *scope, const wlk_shared_grid *grid) {
    wlk_grid_journal *journal = grid->journal;
    grid_on_gpu on_gpu = {.words = self->words, .shape = grid->shape};
    for (uint32_t i = journal->recorded.entries; i < journal->end.entries; i++) {
        const wlk_grid_entry *entry = &journal->entries[i];
        if (entry->is_put) {
            record_put(scope, journal, entry->put);
        } else {
            wlk_dispatch_kernel(scope, (gpu_label){.group = GROUP}, &on_gpu, &entry->call);
        }
    }
    journal->recorded = journal->end;
}

static void read_back(const grid_courier *self, size_t first, size_t count) {
    wlk_gpu_read_back_part(self->sent, first * sizeof(float), count * sizeof(float));
}

static void begin_leg(grid_courier *self, const wlk_shared_grid *grid, trip_leg leg) {
    self->leg = leg;
    read_back(self, leg_stamp_at(grid, leg), 1);
}

static wlk_pieces pieces_of_trip(const grid_courier *self, const wlk_shared_grid *grid) {
    return self->is_for_all ? wlk_all_pieces(grid) : wlk_shown_pieces(grid);
}

static void set_out(grid_courier *self, gpu_scope *scope, const wlk_shared_grid *grid) {
    wlk_grid_journal *journal = grid->journal;
    self->is_for_all = wlk_grid_journal_wants_all(journal);
    if (!self->is_for_all && !journal->is_published) {
        return;
    }
    const wlk_pieces pieces = pieces_of_trip(self, grid);
    self->place = journal->recorded;
    self->tick = journal->published_tick;
    journal->is_published = false;
    compare(self, scope, grid, pieces);
    read_back(self, grid->word_count + pieces.first, pieces.end - pieces.first);
    begin_leg(self, grid, LEG_STAMPS);
}

// False if none has changed.
static bool send_for_pieces(const grid_courier *self, wlk_shared_grid *grid, const float *stamps) {
    const wlk_pieces pieces = pieces_of_trip(self, grid);
    size_t first = 0;
    size_t end = 0;
    for (uint32_t piece = pieces.first; piece < pieces.end; piece++) {
        if (floatBitsToUint(stamps[piece]) != self->stamp) {
            continue;
        }
        wlk_shared_grid_expect(grid, piece);
        if (end == 0 || piece > end + LONGEST_GAP) {
            read_back(self, first * PIECE_WORDS, (end - first) * PIECE_WORDS);
            first = piece;
        }
        end = piece + 1;
    }
    read_back(self, first * PIECE_WORDS, (end - first) * PIECE_WORDS);
    return end > 0;
}

static void meet_trip(grid_courier *self, wlk_shared_grid *grid) {
    const float *copy = wlk_gpu_read(self->sent, NULL);
    if (!copy) {
        return;
    }
    if (floatBitsToUint(copy[leg_stamp_at(grid, self->leg)]) != self->stamp) { // the frame never ran
        wlk_grid_journal_replay(grid);
    } else if (self->leg == LEG_STAMPS && send_for_pieces(self, grid, copy + grid->word_count)) {
        begin_leg(self, grid, LEG_PIECES);
    } else {
        grid->journal->seal = copy + leg_stamp_at(grid, LEG_STAMPS);
        grid->journal->sealed_with = self->stamp;
        wlk_shared_grid_deliver(grid, copy, self->tick, self->is_for_all ? &self->place : NULL);
        self->leg = LEG_NONE;
    }
}

void wlk_courier_run(grid_courier *self, gpu_scope *scope, wlk_shared_grid *grid) {
    if (wlk_shared_grid_is_on_gpu(grid) && self->leg != LEG_NONE) {
        meet_trip(self, grid);
    }
    if (!wlk_shared_grid_is_on_gpu(grid)) {
        take_over(self, scope, grid);
    }
    record_entries(self, scope, grid);
    if (self->leg == LEG_NONE) {
        set_out(self, scope, grid);
    }
}
