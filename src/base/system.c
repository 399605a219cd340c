#include "base/system.h"

// Where a system stands in the world's table, or the free slot in which it would.
static size_t slot_of(const wlk_world *world, const wlk_system *system) {
    size_t slot = (uintptr_t)system / sizeof *system % WLK_SYSTEM_SLOTS;
    while (world->indices[slot] > 0 && world->systems[world->indices[slot] - 1] != system) {
        slot = (slot + 1) % WLK_SYSTEM_SLOTS;
    }
    return slot;
}

static size_t index_of(const wlk_world *world, const wlk_system *system) {
    return (size_t)world->indices[slot_of(world, system)] - 1;
}

void wlk_system_enlist(wlk_world *world, void *state) {
    const size_t slot = slot_of(world, world->systems[world->system_count]);
    world->states[world->system_count++] = state;
    world->indices[slot] = (uint8_t)world->system_count;
}

void *wlk_system_state(const wlk_world *world, const wlk_system *system) {
    return world->states[index_of(world, system)];
}

const void *wlk_system_settings(const wlk_world *world, const wlk_system *system) {
    return world->settings->values[index_of(world, system)];
}

void wlk_systems_announce(wlk_world *world, const char *name) {
    WLK_SYSTEMS_CALL(world, change, world, name)
}

typedef struct seed_settings {
    double seed;
} seed_settings;

#define LARGEST_SEED 9007199254740991.0 // 2^53 - 1, so that a double holds it exactly

static const wlk_setting SETTINGS[] = {
    {"seed", offsetof(seed_settings, seed), WLK_SETTING_INTEGER, "1", "Chooses everything that is random",
     .max = LARGEST_SEED, .takes_long = true},
};

const wlk_system wlk_seed_system = {WLK_SYSTEM_SETTINGS(SETTINGS, seed_settings)};

wlk_random wlk_world_random(const wlk_world *world, const char *name) {
    const seed_settings *settings = wlk_system_settings(world, &wlk_seed_system);
    return wlk_random_for((uint64_t)settings->seed, name);
}
