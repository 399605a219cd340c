// Saves and packets with right lengths and CRCs, and any contents. The includer defines REQUIRE(condition).
//
// A recipe is a byte that chooses a specimen, and then pieces: PIECE_MARK, a tag, a byte for the version, and contents
// up to the next mark. Each takes the place of the specimen's chunk of that tag, or with version 0 removes it. Pieces
// tagged PACK are packets, for a client that has loaded the result; with SNAPSHOT_BIT in its version, the save follows.
#ifndef TESTS_CORE_FORGERY_H
#define TESTS_CORE_FORGERY_H

#include "core/ordeal.h"
#include "core/specimens.h"
#include "world/save_chunk.h"

#include <stdlib.h>

#define PIECE_MARK "<<<<"

enum {
    MARK_BYTES = 4,
    PIECE_HEAD_BYTES = MARK_BYTES + WLK_TAG_BYTES + 1,
    SNAPSHOT_BIT = 0x80,
    MOST_PIECES = 32,
    LONGEST_RECIPE = 1 << 16,
    FORGERY_BYTES = 4 * LONGEST_RECIPE,
};

typedef struct piece {
    const uint8_t *tag;
    uint32_t version;
    const uint8_t *contents;
    size_t bytes;
} piece;

typedef struct recipe {
    int specimen;
    size_t count;
    piece pieces[MOST_PIECES];
} recipe;

typedef struct forge {
    wlk_bytes saves[SPECIMENS];
    wlk_world *victim, *copy;
    uint64_t checksum; // the victim's
    uint8_t save[FORGERY_BYTES], packet[FORGERY_BYTES];
} forge;

static inline void open_forge(forge *self, wlk_allocator allocator) {
    const wlk_world_desc desc = {sizeof desc, 1, .allocator = allocator};
    for (int i = 0; i < SPECIMENS; i++) {
        wlk_world *world = make_specimen(i, (wlk_allocator){0});
        DO(wlk_world_save(world, &self->saves[i]));
        wlk_world_destroy(world);
    }
    DO(wlk_world_create(&desc, &self->victim));
    DO(wlk_world_create(&desc, &self->copy));
    DO(wlk_world_set_listener(self->victim, &(wlk_point){350, 900, -120}));
    self->checksum = hash_of(self->victim);
}

static inline void close_forge(forge *self) {
    for (int i = 0; i < SPECIMENS; i++) {
        wlk_release(NULL, self->saves[i].data);
    }
    wlk_world_destroy(self->victim);
    wlk_world_destroy(self->copy);
}

static inline recipe read_recipe(const uint8_t *data, size_t bytes) {
    recipe read = {.specimen = bytes > 0 ? data[0] % SPECIMENS : 0};
    bytes = bytes < LONGEST_RECIPE ? bytes : LONGEST_RECIPE;
    for (size_t at = 1; at < bytes;) {
        if (bytes - at >= PIECE_HEAD_BYTES && read.count < MOST_PIECES && data[at] == (uint8_t)PIECE_MARK[0] &&
            wlk_word_get(data + at) == wlk_word_get((const uint8_t *)PIECE_MARK)) {
            at += PIECE_HEAD_BYTES;
            read.pieces[read.count++] = (piece){data + at - 1 - WLK_TAG_BYTES, data[at - 1], data + at, 0};
        } else {
            at++;
            if (read.count > 0) {
                read.pieces[read.count - 1].bytes++;
            }
        }
    }
    return read;
}

// Steps through a save's chunks, from an `*at` of 0, but for the last.
static inline bool next_chunk(wlk_bytes save, size_t *at, piece *chunk) {
    const uint8_t *head = (const uint8_t *)save.data + (*at > 0 ? *at : 12);
    *chunk = (piece){head, wlk_word_get(head + 4), head + WLK_CHUNK_HEAD_BYTES, wlk_word_get(head + 8)};
    *at = (size_t)(chunk->contents + chunk->bytes + WLK_WORD_BYTES - (const uint8_t *)save.data);
    return *at < save.count;
}

static inline bool has_tag(const piece *chunk, const void *tag) {
    return memcmp(chunk->tag, tag, WLK_TAG_BYTES) == 0;
}

// The contents go on with `more`. Returns the chunk's size.
static inline size_t seal(uint8_t *out, piece chunk, wlk_bytes more) {
    const size_t covered = WLK_CHUNK_HEAD_BYTES + chunk.bytes + more.count;
    memcpy(out, chunk.tag, WLK_TAG_BYTES);
    wlk_word_put(out + 4, chunk.version);
    wlk_word_put(out + 8, (uint32_t)(chunk.bytes + more.count));
    memcpy(out + WLK_CHUNK_HEAD_BYTES, chunk.contents, chunk.bytes);
    if (more.count > 0) {
        memcpy(out + WLK_CHUNK_HEAD_BYTES + chunk.bytes, more.data, more.count);
    }
    wlk_word_put(out + covered, wlk_crc32(out, covered));
    return covered + WLK_WORD_BYTES;
}

static inline wlk_bytes forge_save(forge *self, const recipe *given) {
    const wlk_bytes base = self->saves[given->specimen];
    wlk_bytes save = {memcpy(self->save, base.data, 12), 12};
    uint8_t chunks = 0;
    piece chunk;
    for (size_t at = 0; next_chunk(base, &at, &chunk);) {
        for (const piece *each = given->pieces; each < given->pieces + given->count; each++) {
            chunk = has_tag(each, chunk.tag) ? *each : chunk;
        }
        save.count += chunk.version > 0 ? seal(self->save + save.count, chunk, (wlk_bytes){0}) : 0;
        chunks = (uint8_t)(chunks + (chunk.version > 0));
    }
    save.count += seal(self->save + save.count, (piece){(const uint8_t *)"END ", 1, &chunks, 1}, (wlk_bytes){0});
    return save;
}

// From a block of their own size, whose ends a sanitiser can see. A refusal must have a message, and change nothing.
static inline bool offer(forge *self, wlk_status (*call)(wlk_world *, const void *, size_t), wlk_bytes bytes) {
    void *own = malloc(bytes.count);
    REQUIRE(own);
    (void)wlk_world_load(NULL, NULL, 0); // leaves a message that no refusal here has
    const wlk_status status = call(self->victim, memcpy(own, bytes.data, bytes.count), bytes.count);
    free(own);
    if (status != WLK_OK) {
        REQUIRE(wlk_error_message()[0] && strcmp(wlk_error_message(), "the argument `world` is null") != 0);
        REQUIRE(hash_of(self->victim) == self->checksum);
    }
    return status == WLK_OK;
}

static inline bool give_packets(forge *self, const recipe *given, wlk_bytes save) {
    bool all_taken = true;
    for (const piece *each = given->pieces; each < given->pieces + given->count; each++) {
        if (has_tag(each, "PACK")) {
            const piece packet = {each->tag, each->version % SNAPSHOT_BIT, each->contents, each->bytes};
            const size_t bytes = seal(self->packet, packet, each->version >= SNAPSHOT_BIT ? save : (wlk_bytes){0});
            self->checksum = hash_of(self->victim);
            all_taken &= offer(self, wlk_world_give_packet, (wlk_bytes){self->packet, bytes});
            (void)wlk_world_advance(self->victim, 0.2);
        }
    }
    wlk_lockstep lockstep = {.size = sizeof lockstep};
    DO(wlk_world_lockstep(self->victim, &lockstep));
    return all_taken && !lockstep.diverged;
}

// Returns whether all of it was accepted, and every command succeeded.
static inline bool try_recipe(forge *self, const recipe *given, bool with_packets) {
    const wlk_bytes save = forge_save(self, given);
    if (!offer(self, wlk_world_load, save)) {
        return false;
    }
    if (!with_packets) {
        (void)require_a_true_copy(self->victim, self->copy, false);
    }
    DO(wlk_world_set_role(self->victim, with_packets ? WLK_ROLE_CLIENT : WLK_ROLE_ALONE));
    const bool accepted = !with_packets || give_packets(self, given, save);
    DO(wlk_world_set_role(self->victim, WLK_ROLE_ALONE));
    self->checksum = put_through_ordeal(self->victim, self->copy);
    return accepted;
}

#endif
