// A world is a list of systems. Each declares its settings, state and hooks in its own file, and is named once, in
// world/systems.c. It may use the systems listed before it.
#ifndef WLK_BASE_SYSTEM_H
#define WLK_BASE_SYSTEM_H

#include "base/command.h"
#include "base/kernel.h"
#include "base/random.h"
#include "base/setting.h"

// A reading of the two clocks that the weather is a function of.
typedef struct wlk_moment {
    int64_t calendar; // a wlk_time
    int64_t lived_us; // motion time, and what the skips would have taken of it. It never goes back.
} wlk_moment;

// A slow step: a stretch of the calendar, of at most an hour. They end at the same times whatever the frame rate: each
// hour in a skip, and else about each second of motion time. None crosses a whole hour of UTC.
typedef struct wlk_span {
    wlk_moment from, to;
    double seconds;
    bool skipping;
} wlk_span;

// Any member may be left zero.
typedef struct wlk_system {
    const wlk_setting *settings;
    size_t setting_count;
    size_t settings_bytes; // of the struct that holds their values
    size_t state_bytes;    // the state starts as zeros

    wlk_status (*create)(wlk_world *world);

    // Releases what the state holds. Also called after a `create` that failed.
    void (*destroy)(wlk_world *world);

    // A setting of any system has a new value, or the name is one of wlk_systems_announce()'s.
    // A hook that fails must leave its state as it was. The old value is then
    // put back and the earlier systems hear of that too, which they must be able to follow without failing.
    wlk_status (*change)(wlk_world *world, const char *name);

    // These two stand round every command, which may be part of another. The second is called only after a success.
    void (*before_command)(wlk_world *world);
    void (*after_command)(wlk_world *world);

    // A later system has edited the terrain with no command, and this one has had its tick.
    void (*reshaped)(wlk_world *world);

    // So many ticks have passed. The result must not depend on how they are grouped.
    void (*tick)(wlk_world *world, int64_t ticks);
    uint32_t tick_stride; // no group runs past a multiple of this; 0 if a group may be of any length
    uint32_t (*stride)(const wlk_world *world); // in place of that, if it changes with the state

    // A slow step has passed. The clock itself may already be up to a tick further on.
    void (*elapse)(wlk_world *world, const wlk_span *span);

    // The first calendar time after `after` at which a slow step must end; INT64_MAX for none.
    int64_t (*due)(const wlk_world *world, int64_t after, bool skipping);

    // The calendar has been set, and no time has passed. Also called once when a world is new.
    void (*jump)(wlk_world *world);

    // Works out what queries read, and is neither saved nor hashed. Called at the end of every call that changes the
    // world, so how often depends on the frame rate: no other hook may read what it writes.
    void (*refresh)(wlk_world *world);

    // The system's chunk of a save, without its settings. Reading takes the place of `create`: the state is zeros, and
    // the settings and the earlier systems are in place. A system with no chunk in a save is created.
    char tag[5];
    uint32_t version; // from 1
    void (*transfer)(wlk_world *world, wlk_archive *archive);
    bool local; // its settings and state are no part of the checksum, and a client keeps its own

    // A load has moved the state that was read into the host's world, whose earlier state is now in `old`. This mends
    // pointers into the state itself, and takes over what a renderer holds.
    void (*succeed)(wlk_world *world, wlk_world *old);

    const wlk_command *const *commands; // ends with a null
    bool has_own_commands;              // nothing that any hook reads follows from them, so none is called

    // Builds what is local, for wlk_world_settle() and for a new renderer. It may be called again and again.
    wlk_status (*settle)(wlk_world *world);

    // Likewise what is shared, by a command if there is anything to do. A renderer never calls it, nor does a client.
    wlk_status (*develop)(wlk_world *world);
} wlk_system;

// The first three members of a wlk_system, from its array of rows and the type of its values.
#define WLK_SYSTEM_SETTINGS(rows, type)                                                                                \
    .settings = (rows), .setting_count = sizeof(rows) / sizeof((rows)[0]), .settings_bytes = sizeof(type)

enum {
    WLK_MOST_SYSTEMS = 64,
    WLK_SYSTEM_SLOTS = 256,
};

struct wlk_settings {
    wlk_allocator allocator;
    void *values[WLK_MOST_SYSTEMS]; // each system's struct
};

struct wlk_world {
    wlk_allocator allocator;
    wlk_executor executor;
    wlk_settings *settings;
    const wlk_system *const *systems;
    size_t system_count;
    void *states[WLK_MOST_SYSTEMS];
    uint8_t indices[WLK_SYSTEM_SLOTS]; // a hash table, from a system's address to its index plus 1
    uint32_t depth;                    // of the commands and steps that are under way
};

// Gives the next of the world's systems its state.
void wlk_system_enlist(wlk_world *world, void *state);

// A listed system's state, and its struct of settings. Both stay in place for the life of the world.
WLK_API void *wlk_system_state(const wlk_world *world, const wlk_system *system);
WLK_API const void *wlk_system_settings(const wlk_world *world, const wlk_system *system);

// Tells every system, through `change`, of something that is no setting and that none may refuse:
// "place" when the resolved place has changed or the world is new, "presets" when one has been defined, and
// "timeline" when that has been cleared.
void wlk_systems_announce(wlk_world *world, const char *name);

// Calls a hook of every system that has it, in their order.
#define WLK_SYSTEMS_CALL(world, hook, ...)                                                                             \
    for (size_t each = 0; each < (world)->system_count; each++) {                                                      \
        if ((world)->systems[each]->hook) {                                                                            \
            (void)(world)->systems[each]->hook(__VA_ARGS__);                                                           \
        }                                                                                                              \
    }

// Owns the setting "seed".
extern const wlk_system wlk_seed_system;

// The random sequence of this name under the world's seed.
WLK_API wlk_random wlk_world_random(const wlk_world *world, const char *name);

#endif
