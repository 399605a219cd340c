// A packet is one chunk: a head, and then the server's journal or a whole save.
#include "astro/clock.h"
#include "base/shared_grid.h"
#include "base/sized.h"
#include "world/lockstep_state.h"
#include "world/save.h"

#define PACKET_TAG "PACK"

enum {
    PACKET_VERSION = 2,
    CHECK_EVERY_TICKS = WLK_TICKS_PER_SECOND,
};

typedef struct packet_head {
    uint64_t number;
    uint64_t first_command; // how many the server had run before this packet's
    int64_t tick;           // that the server has reached
    bool holds_snapshot;
} packet_head;

static void transfer_head(wlk_archive *archive, packet_head *head) {
    wlk_archive_u64(archive, &head->number);
    wlk_archive_u64(archive, &head->first_command);
    wlk_archive_i64(archive, &head->tick, 0, INT64_MAX);
    wlk_archive_bool(archive, &head->holds_snapshot);
}

static bool passes_too_much_time(int64_t ticks, double skipped_s) {
    return ticks > (int64_t)MOST_PACKET_MINUTES * 60 * WLK_TICKS_PER_SECOND ||
           skipped_s > MOST_PACKET_SKIP_DAYS * 86400.0;
}

static wlk_status need_role(const wlk_world *world, wlk_role role) {
    if (lockstep_of(world)->role == role) {
        return WLK_OK;
    }
    return wlk_fail(WLK_INVALID, "the world is not a %s: call wlk_world_set_role() first",
                    role == WLK_ROLE_SERVER ? "server" : "client");
}

// The checksum travels as a command, and so is compared between the same two commands as it was taken.
static void note_checksum_if_due(wlk_world *world, int64_t now) {
    lockstep_state *state = lockstep_of(world);
    uint64_t checksum = 0;
    if (now - state->checked_tick >= CHECK_EVERY_TICKS && wlk_world_hash(world, true, &checksum) == WLK_OK) {
        wlk_lockstep_note(world, &wlk_check_command, &checksum);
        state->checked_tick = now;
    }
}

static wlk_archive write_packet(const wlk_world *world, packet_head head, uint8_t *out, size_t room) {
    const byte_list *journal = &lockstep_of(world)->journal;
    wlk_archive archive = {.mode = WLK_ARCHIVE_WRITE, .end = room};
    archive.out = out;
    const size_t start = wlk_chunk_begin(&archive, PACKET_TAG, PACKET_VERSION);
    transfer_head(&archive, &head);
    if (head.holds_snapshot) {
        wlk_save_write(world, &archive);
    } else {
        wlk_archive_bytes(&archive, journal->bytes, journal->count);
    }
    wlk_chunk_end(&archive, start);
    return archive;
}

wlk_status wlk_world_take_packet(wlk_world *world, const void **packet, size_t *bytes) {
    if (!world || !packet) {
        return wlk_fail_null(world ? "packet" : "world");
    }
    wlk_status status = bytes ? need_role(world, WLK_ROLE_SERVER) : wlk_fail_null("bytes");
    if (status != WLK_OK) {
        return status;
    }
    lockstep_state *state = lockstep_of(world);
    const int64_t now = wlk_clocks_of(world).ticks;
    note_checksum_if_due(world, now);
    state->needs_snapshot |= passes_too_much_time(now - state->server_tick, state->skipped_s);
    if (state->needs_snapshot) {
        wlk_shared_grids_catch_up(&world->executor);
    }
    const packet_head head = {state->next_packet, state->commands_run - state->entries, now, state->needs_snapshot};
    wlk_archive written = write_packet(world, head, NULL, SIZE_MAX);
    status = written.status == WLK_OK ? wlk_byte_list_reserve(&world->allocator, &state->packet, written.at)
                                      : written.status;
    if (status != WLK_OK) {
        return status;
    }
    written = write_packet(world, head, state->packet.bytes, state->packet.room);
    if (written.status == WLK_OK) {
        wlk_journal_clear(state);
        state->needs_snapshot = false;
        state->next_packet++;
        state->server_tick = now;
        *packet = written.out;
        *bytes = written.at;
    }
    return written.status;
}

static wlk_status open_packet(const void *packet, size_t bytes, wlk_chunk *chunk, packet_head *head) {
    wlk_archive whole = {.mode = WLK_ARCHIVE_READ, .in = packet, .end = bytes};
    wlk_status status = wlk_chunk_take(&whole, chunk);
    status = status == WLK_OK ? wlk_chunk_verify(chunk) : status;
    if (status != WLK_OK) {
        return status;
    }
    if (strcmp(chunk->tag, PACKET_TAG) != 0 || whole.at != whole.end) {
        return wlk_fail(WLK_BAD_FORMAT, "it is not one chunk \"%s\"", PACKET_TAG);
    }
    if (chunk->contents.version != PACKET_VERSION) {
        return wlk_fail(WLK_UNSUPPORTED, "it has version %u, and not %d", (unsigned)chunk->contents.version,
                        PACKET_VERSION);
    }
    transfer_head(&chunk->contents, head);
    return chunk->contents.status;
}

// Reads all of a packet's commands, and finds where those begin that the client lacks, and how many they are.
static wlk_status find_new_entries(const wlk_world *world, wlk_chunk *chunk, const packet_head *head, size_t *start,
                                   uint64_t *count) {
    const lockstep_state *state = lockstep_of(world);
    wlk_archive *archive = &chunk->contents;
    uint64_t held = state->commands_run + state->entries - head->first_command;
    int64_t tick = state->server_tick;
    double skipped_s = 0;
    journal_entry entry;
    *start = archive->at;
    while (archive->at < archive->end && wlk_journal_read(archive, &entry)) {
        if (held > 0) {
            held--;
            *start = archive->at;
        } else {
            tick = entry.tick >= tick ? entry.tick : INT64_MAX;
            ++*count;
            skipped_s += wlk_command_skip_s(entry.command, entry.arguments);
        }
    }
    const wlk_status status = wlk_chunk_finish(chunk);
    if (status == WLK_OK && (held > 0 || tick > head->tick || tick == INT64_MAX)) {
        return wlk_fail(WLK_INVALID, "it does not follow on from the client's state: load a new snapshot");
    }
    if (status == WLK_OK && passes_too_much_time(head->tick - state->server_tick, skipped_s)) {
        return wlk_fail(WLK_TOO_LARGE, "it advances by over %d minutes, or skips over %d days: load a new snapshot",
                        MOST_PACKET_MINUTES, MOST_PACKET_SKIP_DAYS);
    }
    return status;
}

static wlk_status queue_commands(wlk_world *world, wlk_chunk *chunk, const packet_head *head) {
    lockstep_state *state = lockstep_of(world);
    byte_list *journal = &state->journal;
    if (chunk->contents.end - chunk->contents.at > MOST_PACKET_COMMAND_BYTES) {
        return wlk_fail(WLK_TOO_LARGE, "it has over %d KB of commands", MOST_PACKET_COMMAND_BYTES >> 10);
    }
    size_t start = 0;
    uint64_t count = 0;
    wlk_status status = find_new_entries(world, chunk, head, &start, &count);
    if (status != WLK_OK || count == 0) {
        return status;
    }
    if (state->first_entry > 0) {
        journal->count -= state->first_entry;
        memmove(journal->bytes, journal->bytes + state->first_entry, journal->count);
        state->first_entry = 0;
    }
    const size_t bytes = chunk->contents.end - start;
    if (journal->count + bytes > (size_t)MOST_QUEUED_MB << 20) {
        return wlk_fail(WLK_TOO_LARGE, "over %d MB of commands would be waiting: advance, and give it again",
                        MOST_QUEUED_MB);
    }
    status = wlk_byte_list_reserve(&world->allocator, journal, journal->count + bytes);
    if (status == WLK_OK) {
        memcpy(journal->bytes + journal->count, chunk->contents.in + start, bytes);
        journal->count += bytes;
        state->entries += count;
    }
    return status;
}

static wlk_status accept(wlk_world *world, wlk_chunk *chunk, const packet_head *head) {
    lockstep_state *state = lockstep_of(world);
    if (head->number < state->next_packet) {
        return WLK_OK;
    }
    wlk_status status = WLK_OK;
    if (head->holds_snapshot) { // which makes up for any that were lost
        status =
            wlk_world_load(world, chunk->contents.in + chunk->contents.at, chunk->contents.end - chunk->contents.at);
    } else if (head->number > state->next_packet) {
        status = wlk_fail(WLK_INVALID,
                          "it is number %.0f, and number %.0f was lost: give that first, or load a new snapshot",
                          (double)head->number, (double)state->next_packet);
    } else {
        status = queue_commands(world, chunk, head);
        state->server_tick = status == WLK_OK ? head->tick : state->server_tick;
    }
    state->next_packet = status == WLK_OK ? head->number + 1 : state->next_packet;
    return status;
}

wlk_status wlk_world_give_packet(wlk_world *world, const void *packet, size_t bytes) {
    if (!world || !packet) {
        return wlk_fail_null(world ? "packet" : "world");
    }
    wlk_chunk chunk;
    packet_head head = {0};
    wlk_status status = need_role(world, WLK_ROLE_CLIENT);
    status = status == WLK_OK ? open_packet(packet, bytes, &chunk, &head) : status;
    status = status == WLK_OK ? accept(world, &chunk, &head) : status;
    if (status == WLK_OK) {
        return WLK_OK;
    }
    return wlk_fail(status, "the packet is %s: %s", status == WLK_BAD_FORMAT ? "damaged" : "refused",
                    wlk_error_message());
}
