// The state of a server or a client, for the file that runs commands and the one that makes and reads packets.
#ifndef WLK_WORLD_LOCKSTEP_STATE_H
#define WLK_WORLD_LOCKSTEP_STATE_H

#include "world/lockstep.h"

// A server that would pass one of the first three sends a snapshot, and a client refuses a packet that does.
enum {
    MOST_PACKET_COMMAND_BYTES = 64 << 10,
    MOST_PACKET_MINUTES = 10, // of ticks
    MOST_PACKET_SKIP_DAYS = 31,
    MOST_QUEUED_MB = 16, // of the commands that a client has yet to run
};

typedef struct byte_list {
    uint8_t *bytes;
    size_t count, room;
} byte_list;

typedef struct lockstep_state {
    wlk_role role;
    // A world's place in its server's stream. A save holds these two and no more.
    uint64_t commands_run;
    uint64_t next_packet;

    // A server's commands since its last packet, or those that a client has yet to run, from `first_entry` on.
    byte_list journal;
    size_t first_entry;
    uint64_t entries;

    byte_list packet;     // a server's latest
    bool needs_snapshot;  // the journal does not tell all that the server did
    int64_t checked_tick; // of the latest checksum that the server sent

    double skipped_s; // by the journal's commands

    int64_t server_tick; // that of the latest packet
    double effort;       // of the commands that a client has run in this advance
    bool replaying;      // the command under way is the server's
    bool diverged;
} lockstep_state;

// A command as it travels.
typedef struct journal_entry {
    int64_t tick;
    const wlk_command *command;
    _Alignas(16) unsigned char arguments[WLK_LARGEST_COMMAND_BYTES];
} journal_entry;

static inline lockstep_state *lockstep_of(const wlk_world *world) {
    return wlk_system_state(world, &wlk_lockstep_system);
}

// Compares a client's checksum with its argument, a uint64_t.
extern const wlk_command wlk_check_command;

// By how many seconds a command would skip.
double wlk_command_skip_s(const wlk_command *command, const void *arguments);

// Returns whether it was read whole.
bool wlk_journal_read(wlk_archive *archive, journal_entry *entry);

void wlk_journal_clear(lockstep_state *state);

// Makes room for so many bytes in all, and keeps the ones that are there.
wlk_status wlk_byte_list_reserve(const wlk_allocator *allocator, byte_list *list, size_t room);

#endif
