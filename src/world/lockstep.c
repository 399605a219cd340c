// A world's role: a server notes its commands in a journal, and a client runs them at the same ticks.
#include "astro/clock.h"
#include "base/maths.h"
#include "base/shortage.h"
#include "base/sized.h"
#include "world/lockstep_state.h"
#include "world/save.h"
#include "world/world.h"

enum {
    COMMAND_NAME_BYTES = 64,
};

// Efforts are in hours of a skip. Once a client's commands have taken the last in one advance, it leaves the rest for
// the next, so that no server can keep the game from its next frame for long.
static const double USUAL_EFFORT = 1.0 / 16, LONG_EFFORT = 32, MOST_EFFORT = 1024;

wlk_status wlk_byte_list_reserve(const wlk_allocator *allocator, byte_list *list, size_t room) {
    if (room <= list->room) {
        return WLK_OK;
    }
    room += list->room;
    uint8_t *bytes = wlk_allocate(allocator, room, 1);
    if (!bytes) {
        return WLK_OUT_OF_MEMORY;
    }
    if (list->count > 0) {
        memcpy(bytes, list->bytes, list->count);
    }
    wlk_release(allocator, list->bytes);
    *list = (byte_list){bytes, list->count, room};
    return WLK_OK;
}

void wlk_journal_clear(lockstep_state *state) {
    state->journal.count = 0;
    state->first_entry = 0;
    state->entries = 0;
    state->skipped_s = 0;
}

static bool can_be_sent(const wlk_command *command) {
    return command && command->transfer && command->bytes <= WLK_LARGEST_COMMAND_BYTES;
}

double wlk_command_skip_s(const wlk_command *command, const void *arguments) {
    return command == &wlk_skip_command ? wlk_max(*(const double *)arguments, 0) : 0;
}

// The arguments of "set" start with the setting's name.
static bool takes_long(const journal_entry *entry) {
    const wlk_setting *setting =
        entry->command == &wlk_set_command ? wlk_setting_named((const char *)entry->arguments) : NULL;
    return setting ? setting->takes_long : entry->command->takes_long;
}

static double effort_of(const journal_entry *entry) {
    if (entry->command == &wlk_skip_command) {
        return 1 + wlk_command_skip_s(entry->command, entry->arguments) / 3600;
    }
    return takes_long(entry) ? LONG_EFFORT : USUAL_EFFORT;
}

bool wlk_journal_read(wlk_archive *archive, journal_entry *entry) {
    char name[COMMAND_NAME_BYTES] = "";
    entry->tick = 0;
    wlk_archive_i64(archive, &entry->tick, 0, INT64_MAX);
    wlk_archive_text(archive, name, sizeof name);
    if (archive->status != WLK_OK) {
        return false;
    }
    entry->command = wlk_command_named(name);
    if (!can_be_sent(entry->command)) {
        wlk_archive_keep(archive, wlk_fail(WLK_UNSUPPORTED, "the command \"%s\" is unknown", name));
        return false;
    }
    memset(entry->arguments, 0, entry->command->bytes);
    entry->command->transfer(archive, entry->arguments);
    return archive->status == WLK_OK;
}

// A server has the room already, so that noting allocates nothing.
static bool append(const wlk_world *world, byte_list *journal, const wlk_command *command, const void *arguments) {
    wlk_archive archive = {
        .mode = WLK_ARCHIVE_WRITE, .out = journal->bytes, .at = journal->count, .end = MOST_PACKET_COMMAND_BYTES};
    int64_t tick = wlk_clocks_of(world).ticks;
    wlk_archive_i64(&archive, &tick, 0, INT64_MAX);
    wlk_archive_text(&archive, (char *)command->name, COMMAND_NAME_BYTES);
    command->transfer(&archive, (void *)arguments); // only reading changes them
    journal->count = archive.at;
    return archive.status == WLK_OK;
}

// A world that is alone counts its commands too, so that a client whose snapshot lacks some of them can tell.
void wlk_lockstep_note(wlk_world *world, const wlk_command *command, const void *arguments) {
    lockstep_state *state = lockstep_of(world);
    if (state->role == WLK_ROLE_CLIENT) {
        return;
    }
    state->commands_run++;
    if (state->role == WLK_ROLE_SERVER && !state->needs_snapshot) {
        state->needs_snapshot = !can_be_sent(command) || !append(world, &state->journal, command, arguments);
        state->entries++;
        state->skipped_s += wlk_command_skip_s(command, arguments);
    }
}

wlk_status wlk_lockstep_permit(const wlk_world *world, const wlk_command *command) {
    if (lockstep_of(world)->role != WLK_ROLE_CLIENT || lockstep_of(world)->replaying) {
        return WLK_OK;
    }
    return wlk_fail(WLK_INVALID,
                    "a client cannot run \"%s\", which changes the shared state: make the call on the server",
                    command->name);
}

// The systems must see just what they saw on the server: a command as the host's own, and nothing of a check.
static wlk_status run_entry(wlk_world *world, const journal_entry *entry) {
    if (entry->command == &wlk_check_command) {
        return entry->command->apply(world, entry->arguments);
    }
    const uint32_t depth = world->depth;
    world->depth = 0;
    lockstep_of(world)->replaying = true;
    const wlk_status status = wlk_command_run(world, entry->command, entry->arguments);
    lockstep_of(world)->replaying = false;
    world->depth = depth;
    return status;
}

// Runs the commands that are due, and returns the tick up to which there are no more.
static int64_t run_due_commands(wlk_world *world, int64_t now) {
    lockstep_state *state = lockstep_of(world);
    while (state->entries > 0) {
        wlk_archive archive = {.mode = WLK_ARCHIVE_READ,
                               .in = state->journal.bytes,
                               .at = state->first_entry,
                               .end = state->journal.count};
        journal_entry entry;
        const bool whole = wlk_journal_read(&archive, &entry);
        if (whole && (entry.tick > now || state->effort >= MOST_EFFORT)) {
            return entry.tick > now ? entry.tick : now;
        }
        state->effort += whole ? effort_of(&entry) : 0;
        state->first_entry = archive.at;
        state->entries--;
        state->commands_run++;
        state->diverged |= !whole || run_entry(world, &entry) != WLK_OK;
    }
    return state->server_tick;
}

int64_t wlk_lockstep_serve(wlk_world *world, int64_t ticks) {
    if (lockstep_of(world)->role != WLK_ROLE_CLIENT) {
        return ticks;
    }
    const int64_t now = wlk_clocks_of(world).ticks;
    const int64_t free_ticks = run_due_commands(world, now) - now;
    const int64_t allowed = ticks < free_ticks ? ticks : free_ticks;
    if (allowed <= 0) { // the advance ends
        lockstep_of(world)->effort = 0;
    }
    return allowed;
}

wlk_role wlk_lockstep_role(const wlk_world *world) {
    return lockstep_of(world)->role;
}

static void start_afresh(wlk_world *world) {
    lockstep_state *state = lockstep_of(world);
    wlk_journal_clear(state);
    state->server_tick = state->checked_tick = wlk_clocks_of(world).ticks;
    state->needs_snapshot = false;
    state->diverged = false;
}

void wlk_lockstep_loaded(wlk_world *world, const wlk_world *scratch) {
    lockstep_state *state = lockstep_of(world);
    start_afresh(world);
    if (state->role == WLK_ROLE_SERVER) {
        state->needs_snapshot = true;
    } else {
        state->commands_run = lockstep_of(scratch)->commands_run;
        state->next_packet = lockstep_of(scratch)->next_packet;
    }
}

wlk_status wlk_world_set_role(wlk_world *world, wlk_role role) {
    if (!world) {
        return wlk_fail_null("world");
    }
    if ((unsigned)role > WLK_ROLE_CLIENT) {
        return wlk_fail(WLK_INVALID, "there is no role %d: give a wlk_role", (int)role);
    }
    lockstep_state *state = lockstep_of(world);
    if (role == state->role) {
        return WLK_OK;
    }
    const wlk_status status = wlk_byte_list_reserve(&world->allocator, &state->journal,
                                                    role == WLK_ROLE_SERVER ? MOST_PACKET_COMMAND_BYTES : 0);
    if (status == WLK_OK) {
        state->role = role;
        start_afresh(world);
    }
    return status;
}

wlk_status wlk_world_lockstep(const wlk_world *world, wlk_lockstep *lockstep) {
    if (!world) {
        return wlk_fail_null("world");
    }
    const lockstep_state *state = lockstep_of(world);
    const wlk_lockstep told = {
        .diverged = state->diverged,
        .server_tick = state->role == WLK_ROLE_CLIENT ? state->server_tick : wlk_clocks_of(world).ticks,
        .waiting = state->role == WLK_ROLE_CLIENT ? state->entries : 0,
    };
    return WLK_WRITE_SIZED(wlk_lockstep, lockstep, &told);
}

static void transfer_checksum(wlk_archive *archive, void *arguments) {
    wlk_archive_u64(archive, arguments);
}

static wlk_status compare_checksum(wlk_world *world, const void *arguments) {
    uint64_t own = 0;
    const wlk_status status = wlk_world_hash(world, true, &own);
    if (status == WLK_OK && own != *(const uint64_t *)arguments) {
        return wlk_fail(WLK_INVALID, "the client's checksum is not the server's");
    }
    return status;
}

const wlk_command wlk_check_command = {"check", sizeof(uint64_t), transfer_checksum, .apply = compare_checksum};

static const wlk_command *const COMMANDS[] = {&wlk_check_command, NULL};

static void transfer(wlk_world *world, wlk_archive *archive) {
    wlk_archive_u64(archive, &lockstep_of(world)->commands_run);
    wlk_archive_u64(archive, &lockstep_of(world)->next_packet);
}

// A world that went without memory has left its course, and a server's clients must follow it.
static void refresh(wlk_world *world) {
    if (wlk_shortage_take(world)) {
        lockstep_of(world)->diverged = lockstep_of(world)->needs_snapshot = true;
    }
}

static void destroy(wlk_world *world) {
    wlk_release(&world->allocator, lockstep_of(world)->journal.bytes);
    wlk_release(&world->allocator, lockstep_of(world)->packet.bytes);
}

const wlk_system wlk_lockstep_system = {
    .state_bytes = sizeof(lockstep_state),
    .destroy = destroy,
    .refresh = refresh,
    .tag = "STEP",
    .version = 1,
    .transfer = transfer,
    .local = true,
    .commands = COMMANDS,
};
