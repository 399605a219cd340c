// A small world with every system on, the table of calls that are made on it, and the checks that follow each.
#ifndef TESTS_API_STAGE_H
#define TESTS_API_STAGE_H

#include "api/arguments.h"
#include "api/lender.h"

typedef struct row {
    const char *name, *arguments;
    wlk_status (*call)(void);
} row;

// In the order of their names.
extern row rows[];
extern size_t row_count;
void add_row(row added);
const row *row_named(const char *name);

typedef enum thing {
    ZONE,
    CLOUD,
    FRONT,
    PATH,
    BLOCKER,
    VOXELS,
    SOURCE,
    IMPRINT,
    CONTACT,
    THING_COUNT,
} thing;

// All but the last have a terrain, and one of each thing.
typedef enum scenery {
    STORM,
    WINTER,
    DESERT,
    EMPTY,
    SCENERY_COUNT,
} scenery;

typedef struct stage_state {
    wlk_world *world;
    wlk_settings *settings;
    wlk_bake *bake;
    wlk_trial *trial;
    uint64_t ids[THING_COUNT], stale_ids[THING_COUNT];
    thing adding;
    wlk_bytes save, packet; // of the scenery, and what its server sends next
    lender memory;
    bool has_focus;       // which wakes the wind field and the waves, and is slow
    bool is_probing;      // calls are the stage's own, and not under test
    bool may_change;      // the latest call was given the world to change
    uint64_t fingerprint; // of the world's save and its events
    uint64_t seed, step;
    long calls;
} stage_state;

extern stage_state stage;

wlk_allocator stage_allocator(void);

// Puts a new world in the place of the last, which must leave no memory behind.
void stage_set(scenery which);

// A teardown for cmocka. It tells of the call that a failure has cut short.
int stage_clear(void **state);

// Names the latest call, unless the test has passed.
bool stage_tell_of_failure(void);

// In the C library's memory, which the lender cannot refuse.
wlk_bytes stage_save(void);
uint64_t stage_fingerprint(void);

// For a row: its arguments are ready.
void stage_call_begins(void);

// Makes a call whose arguments follow from the stage's seed and step, and checks that it ends cleanly.
wlk_status stage_play(const row *played, int spoil);

// A sound call of a row, by its name; "+2" advances, ">2" skips, "seed=2" sets, "@seed=2" is a keyframe a second after
// the scenery's time, and "bake" finishes one.
wlk_status stage_do(const char *step);

// The world answers every query, and a loaded copy keeps step with it.
void stage_prove_alive(void);

// Fails the test, naming the seed, the step and the call.
void require(bool holds, const char *otherwise);

// The test has passed.
void stage_end(void);

static inline uint64_t effort(void) {
    const char *asked = getenv("WELKIN_EFFORT");
    const uint64_t times = asked ? strtoull(asked, NULL, 10) : 1;
    return times > 0 ? times : 1;
}

// A short run checks one case in so many in full. From an effort of 16 it checks all, and then in more rounds.
static inline uint64_t thinning(void) {
    return effort() < 16 ? 16 / effort() : 1;
}

static inline uint64_t rounds(void) {
    return effort() < 16 ? 1 : effort() / 16;
}

// Four rounds bring each row to each scenery.
static inline scenery scenery_for(size_t index) {
    return (scenery)(stage.seed % SCENERY_COUNT == EMPTY ? EMPTY : (stage.seed + index) % EMPTY);
}

#endif
