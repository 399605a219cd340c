// What the core's tests share: seeded samples, worlds, and an allocator that counts and can run dry.
#ifndef TESTS_CORE_FIXTURE_H
#define TESTS_CORE_FIXTURE_H

#include "base/random.h"
#include "check.h"

#include <stdlib.h>
#include <welkin/weather.h>

// Sample `index` of the named sequence, from `low` to `high`.
static inline double sample(const char *sequence, uint64_t index, double low, double high) {
    return low + (high - low) * (double)(wlk_random_u64(wlk_random_for(1, sequence), index) >> 11) * 0x1p-53;
}

static inline wlk_time utc(const char *text) {
    wlk_time time = 0;
    assert_ok(wlk_time_parse(text, 0.0, &time));
    return time;
}

static inline wlk_world *default_world(void) {
    wlk_world *world = NULL;
    assert_ok(wlk_world_create(NULL, &world));
    return world;
}

static inline wlk_clocks clocks_of(const wlk_world *world) {
    wlk_clocks clocks = {.size = sizeof clocks};
    assert_ok(wlk_world_clocks(world, &clocks));
    return clocks;
}

static inline wlk_weather weather_of(const wlk_world *world) {
    wlk_weather weather = {.size = sizeof weather};
    assert_ok(wlk_world_weather(world, &weather));
    return weather;
}

static inline wlk_weather preset(const char *name) {
    wlk_weather weather = {.size = sizeof weather};
    assert_ok(wlk_preset_get(NULL, name, &weather));
    return weather;
}

static inline void assert_setting(const wlk_settings *settings, const char *name, const char *wanted) {
    char text[WLK_SETTING_TEXT_BYTES];
    assert_ok(wlk_settings_get(settings, name, text));
    assert_string_equal(text, wanted);
}

typedef struct ledger {
    int allowed; // how many blocks it will give in all
    int given, held;
} ledger;

static inline void *ledger_allocate(void *user, size_t bytes, size_t alignment) {
    ledger *book = user;
    if (book->given >= book->allowed) {
        return NULL;
    }
    book->given++;
    book->held++;
    return aligned_alloc(alignment, (bytes + alignment - 1) / alignment * alignment);
}

static inline void ledger_release(void *user, void *memory) {
    ((ledger *)user)->held--;
    free(memory);
}

static inline wlk_allocator allocator_of(ledger *book) {
    return (wlk_allocator){ledger_allocate, ledger_release, book};
}

#endif
