// The worlds that calls are made on. Each is built once, and then loaded afresh.
#include "api/stage.h"
#include "astro/events.h"

static const char *const SMALL[] = {"terrain.resolution=16", "terrain.extent_m=96",  "terrain.relief_m=12",
                                    "terrain.feature_m=50",  "storms.resolution=16", "wind.cells=16",
                                    "wind.layers=4",         "waves.cells=128",      "trails.memory_mb=0.5"};

static const char *const SCENERIES[SCENERY_COUNT][6] = {
    [STORM] = {"terrain.kind=hills", "weather.preset=thunderstorm", "water.start=lakes", "erosion.pace=100",
               "water.level_m=12"},
    [WINTER] = {"terrain.kind=mountains", "weather.preset=blizzard", "snow.initial_depth_m=0.4"},
    [DESERT] = {"terrain.kind=dunes", "weather.preset=clear", "weather.wind_speed_ms=20", "sand.pace=30"},
};

static const char *const THINGS[THING_COUNT] = {"zone",   "cloud",        "front",   "path",   "blocker",
                                                "voxels", "water_source", "imprint", "contact"};

static void play_soundly(const char *verb, const char *name) {
    char whole[WLK_SETTING_TEXT_BYTES];
    (void)snprintf(whole, sizeof whole, "wlk_%s%s", name, verb);
    require(stage_do(whole) == WLK_OK, "the stage cannot be set");
}

static void set_all(const char *const *settings, size_t count) {
    for (size_t i = 0; i < count && settings[i]; i++) {
        assert_ok(stage_do(settings[i]));
    }
}

static void strike_stage(void) {
    wlk_bake_destroy(stage.bake);
    wlk_trial_destroy(stage.trial);
    wlk_world_destroy(stage.world);
    wlk_settings_destroy(stage.settings);
    stage.bake = NULL;
    stage.trial = NULL;
    stage.world = NULL;
    stage.settings = NULL;
    stage.fingerprint = 0;
    require(stage.memory.held_bytes == 0, "memory has leaked");
}

static void new_world(void) {
    strike_stage();
    assert_ok(
        wlk_world_create(&(wlk_world_desc){sizeof(wlk_world_desc), 1, .allocator = stage_allocator()}, &stage.world));
}

typedef struct kept_scenery {
    wlk_bytes save, packet;
    uint64_t ids[THING_COUNT], stale_ids[THING_COUNT];
} kept_scenery;

static kept_scenery kept[SCENERY_COUNT];

static void furnish(thing which) {
    play_soundly("_add", THINGS[which]);
    play_soundly("_remove", THINGS[which]);
    stage.stale_ids[which] = stage.ids[which];
    play_soundly("_add", THINGS[which]);
}

static void build(scenery which) {
    new_world();
    set_all(SMALL, COUNT_OF(SMALL));
    set_all(SCENERIES[which], COUNT_OF(SCENERIES[which]));
    for (thing each = 0; which != EMPTY && each < CONTACT; each++) {
        furnish(each);
    }
    assert_ok(wlk_world_settle_shared(stage.world));
    assert_ok(wlk_world_advance(stage.world, 3));
    assert_ok(wlk_world_set_role(stage.world, WLK_ROLE_SERVER));
    kept[which].save = stage_save();
    memcpy(kept[which].ids, stage.ids, sizeof stage.ids);
    memcpy(kept[which].stale_ids, stage.stale_ids, sizeof stage.ids);
    assert_ok(wlk_world_force_preset(stage.world, "snow", 2));
    assert_ok(wlk_world_set(stage.world, "history.days", "9"));
    assert_ok(wlk_world_advance(stage.world, 0.5));
    const void *packet = NULL;
    assert_ok(wlk_world_take_packet(stage.world, &packet, &kept[which].packet.count));
    kept[which].packet.data = memcpy(wlk_allocate(NULL, kept[which].packet.count, 1), packet, kept[which].packet.count);
}

void stage_set(scenery which) {
    const uint64_t seed = stage.seed;
    const uint64_t step = stage.step;
    const long calls = stage.calls;
    stage.is_probing = true;
    stage.seed = stage.step = 0;
    stage.memory.last = 0;
    if (!kept[which].save.data) {
        build(which);
    }
    new_world();
    stage.save = kept[which].save;
    stage.packet = kept[which].packet;
    memcpy(stage.ids, kept[which].ids, sizeof stage.ids);
    memcpy(stage.stale_ids, kept[which].stale_ids, sizeof stage.ids);
    assert_ok(wlk_world_load(stage.world, stage.save.data, stage.save.count));
    (void)wlk_event_push(stage.world, WLK_EVENT_SEASON, 0, "summer");
    if (which != EMPTY) {
        play_soundly("_attach", "voxels");
        if (stage.has_focus) {
            play_soundly("_set_focus", "world");
        }
        play_soundly("_set_listener", "world");
        furnish(CONTACT);
    }
    stage.seed = seed;
    stage.step = step;
    stage.calls = calls;
    stage.is_probing = false;
}

int stage_clear(void **state) {
    (void)state;
    if (stage_tell_of_failure()) { // what a failure has left half done is not released
        return 0;
    }
    strike_stage();
    for (scenery each = 0; each < SCENERY_COUNT; each++) {
        wlk_release(NULL, kept[each].save.data);
        wlk_release(NULL, kept[each].packet.data);
        kept[each] = (kept_scenery){0};
    }
    return 0;
}
