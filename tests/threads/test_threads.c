// Queries on many threads, and worlds on several. Most of what this shows, ThreadSanitizer sees.
#include "core/answers.h"
#include "core/antics.h"
#include "core/busy.h"
#include "threads/crew.h"

#include <sys/mman.h>

enum {
    PLACES = 12,
    ARENA_BYTES = 1 << 28,
};

typedef struct asker {
    const wlk_world *world;
    answers heard[PLACES];
    uint64_t checksum;
    size_t save_bytes;
    float forecast_c, snow_m[24 * 24], water_m[24 * 24];
    wlk_voxel_sample voxels[27];
    char message[200];
    uint32_t index;
} asker;

static bool sum_temperatures(void *sum_c, const wlk_outlook *outlook, const wlk_weather *weather) {
    (void)outlook;
    *(float *)sum_c += weather->temperature_c;
    return true;
}

static void *ask(void *item) {
    asker *own = item;
    wlk_bytes save = {0};
    char name[32];
    (void)snprintf(name, sizeof name, "unknown_%u", own->index);
    (void)wlk_preset_get(own->world, name, &(wlk_weather){.size = sizeof(wlk_weather)});
    for (int i = 0; i < PLACES; i++) {
        own->heard[i] = answers_at(own->world, 1 + 1.7 * i * i, -0.7 * i * i);
    }
    (void)wlk_world_checksum(own->world, &own->checksum);
    (void)wlk_world_save(own->world, &save);
    own->save_bytes = save.count;
    const wlk_allocator allocator = wlk_world_allocator(own->world);
    wlk_release(&allocator, save.data);
    (void)wlk_world_forecast(own->world, HOUR_S, 5, sum_temperatures, &own->forecast_c);
    (void)wlk_surface_copy(own->world, WLK_SURFACE_SNOW_DEPTH, own->snow_m, COUNT_OF(own->snow_m));
    (void)wlk_water_copy(own->world, WLK_WATER_DEPTH, own->water_m, COUNT_OF(own->water_m));
    (void)wlk_voxels_sample(own->world, 1, &(wlk_voxel_box){{3, 4, 3}, {5, 6, 5}}, own->voxels, COUNT_OF(own->voxels));
    (void)snprintf(own->message, sizeof own->message, "%s", wlk_error_message());
    return NULL;
}

static wlk_world *world_on(uint32_t threads) {
    wlk_world *world = NULL;
    assert_ok(wlk_world_create(&(wlk_world_desc){sizeof(wlk_world_desc), .threads = threads}, &world));
    return world;
}

// The crew asks first, so that it would meet whatever a query builds on demand.
static void assert_a_crew_hears_what_one_thread_does(const wlk_world *world) {
    static asker askers[CREW + 1];
    for (uint32_t i = 0; i <= CREW; i++) {
        askers[i] = (asker){.world = world, .index = i};
    }
    run_crew(ask, askers, sizeof askers[0], CREW);
    ask(&askers[CREW]);
    for (uint32_t i = 0; i < CREW; i++) {
        char name[32];
        (void)snprintf(name, sizeof name, "unknown_%u", i);
        assert_memory_equal(&askers[i], &askers[CREW], offsetof(asker, message));
        assert_non_null(strstr(askers[i].message, name)); // so no query failed, and messages are each thread's own
    }
}

TEST(queries_on_many_threads_agree_between_steps) {
    wlk_world *world = world_on(3);
    make_busy(world, "24");
    assert_a_crew_hears_what_one_thread_does(world);
    const wlk_contact_id ball = give_focus(world);
    assert_ok(wlk_world_settle(world));
    for (int frame = 0; frame < 4; frame++) {
        bob(world, ball, frame);
        assert_ok(wlk_world_advance(world, 0.3));
        assert_a_crew_hears_what_one_thread_does(world);
    }
    wlk_world_destroy(world);
}

// Memory that can be made read-only. While it is, and once it is full, the C library's is lent.
typedef struct arena {
    char *start;
    size_t used;
    bool is_sealed;
} arena;

static void *arena_allocate(void *user, size_t bytes, size_t alignment) {
    arena *own = user;
    const size_t at = (own->used + alignment - 1) / alignment * alignment;
    if (own->is_sealed || at + bytes >= ARENA_BYTES) {
        return wlk_allocate(NULL, bytes, 1);
    }
    own->used = at + bytes;
    return own->start + at;
}

static void arena_release(void *user, void *memory) {
    if ((uintptr_t)memory - (uintptr_t)((const arena *)user)->start >= ARENA_BYTES) {
        wlk_release(NULL, memory);
    }
}

static void seal(arena *own, bool is_sealed) {
    own->is_sealed = is_sealed;
    assert_int_equal(mprotect(own->start, ARENA_BYTES, is_sealed ? PROT_READ : PROT_READ | PROT_WRITE), 0);
}

// Even to store the value that is there would be a race. This needs no sanitiser, and no luck.
TEST(no_query_writes_to_the_world) {
    arena memory = {.start = mmap(NULL, ARENA_BYTES, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0)};
    wlk_world *world = NULL;
    assert_ok(wlk_world_create(
        &(wlk_world_desc){sizeof(wlk_world_desc), 1, .allocator = {arena_allocate, arena_release, &memory}}, &world));
    make_busy(world, "24");
    bob(world, give_focus(world), 1);
    for (uint64_t turn = 0; turn < 60; turn++) {
        static asker own;
        own.world = world;
        assert_ok(wlk_world_advance(world, 0.3));
        seal(&memory, true);
        ask(&own);
        seal(&memory, false);
        assert_int_equal(own.checksum, checksum_of(world));
        (void)play_antic(world, 5, turn);
    }
    wlk_world_destroy(world);
    assert_int_equal(munmap(memory.start, ARENA_BYTES), 0);
}

typedef struct life {
    const wlk_bytes *save;
    uint32_t threads;
    uint64_t checksum; // 0 after a failure
    answers heard;
} life;

static void *live(void *item) {
    life *own = item;
    wlk_world *world = NULL;
    wlk_bake *bake = NULL;
    float done = 0;
    bool ok = wlk_world_create(&(wlk_world_desc){sizeof(wlk_world_desc), .threads = own->threads}, &world) == WLK_OK &&
              wlk_world_load(world, own->save->data, own->save->count) == WLK_OK &&
              wlk_world_set_focus(world, &(wlk_point){0}) == WLK_OK && wlk_world_advance(world, 5) == WLK_OK &&
              wlk_world_skip(world, DAY_S) == WLK_OK && wlk_world_set(world, "terrain.kind", "mountains") == WLK_OK &&
              wlk_bake_create(world, &(wlk_bake_desc){sizeof(wlk_bake_desc), 50, 60}, &bake) == WLK_OK;
    while (ok && done < 1) {
        ok = wlk_bake_step(bake, &done) == WLK_OK;
    }
    wlk_bake_destroy(bake);
    if (ok && wlk_world_settle(world) == WLK_OK && wlk_world_advance(world, 5) == WLK_OK) {
        own->heard = answers_at(world, 3, 4);
        (void)wlk_world_checksum(world, &own->checksum);
    }
    wlk_world_destroy(world);
    return NULL;
}

TEST(two_worlds_at_once_end_like_one_alone) {
    wlk_world *world = world_on(1);
    make_busy(world, "24");
    const wlk_bytes save = save_of(world);
    life lives[] = {{.save = &save, .threads = 3}, {.save = &save, .threads = 2}, {.save = &save, .threads = 1}};
    run_crew(live, lives, sizeof lives[0], 2);
    live(&lives[2]);
    assert_int_not_equal(lives[2].checksum, 0);
    for (int i = 0; i < 2; i++) {
        assert_int_equal(lives[i].checksum, lives[2].checksum);
        assert_memory_equal(&lives[i].heard, &lives[2].heard, sizeof(answers));
    }
    wlk_release(NULL, save.data);
    wlk_world_destroy(world);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(two_worlds_at_once_end_like_one_alone),
        cmocka_unit_test(queries_on_many_threads_agree_between_steps),
        cmocka_unit_test(no_query_writes_to_the_world),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
