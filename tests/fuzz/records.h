// What the targets for weather reports and records share.
#ifndef TESTS_FUZZ_RECORDS_H
#define TESTS_FUZZ_RECORDS_H

#include "rig.h"

#include <math.h>
#include <string.h>
#include <welkin/io.h>
#include <welkin/welkin.h>

static inline void require_one_line(const char *text) {
    REQUIRE(*text);
    for (; *text; text++) {
        REQUIRE((unsigned char)*text >= ' ');
    }
}

// A reader that refuses names the file, and never blames its caller.
static inline bool was_read(wlk_status status, const char *path) {
    if (status != WLK_OK) {
        REQUIRE(status == WLK_BAD_FORMAT || status == WLK_TOO_LARGE || status == WLK_UNSUPPORTED);
        REQUIRE(strncmp(wlk_error_message(), path, strlen(path)) == 0);
        require_one_line(wlk_error_message());
    }
    return status == WLK_OK;
}

// One serves every input, since it takes longer to make than a file takes to read.
static inline wlk_world *calm_world(void) {
    static wlk_world *world;
    if (!world) {
        REQUIRE(wlk_world_create(&(wlk_world_desc){.size = sizeof(wlk_world_desc), .threads = 1}, &world) == WLK_OK);
        REQUIRE(wlk_world_set(world, "storms.enabled", "false") == WLK_OK);
    }
    return world;
}

// A preset must be finite, and within every range.
static inline void require_usable(const wlk_weather *weather) {
    REQUIRE(wlk_preset_define(calm_world(), "fuzzed", weather) == WLK_OK);
    REQUIRE(weather->humidity >= 0 && weather->humidity <= 1 && weather->cloud_cover >= 0 && weather->cloud_cover <= 1);
}

static inline void require_playable(const wlk_record *record) {
    wlk_world *world = calm_world();
    REQUIRE(wlk_world_set_record(world, record) == WLK_OK);
    const wlk_time first = record->times[0];
    const wlk_time last = record->times[record->rows - 1];
    const wlk_time times[] = {first, first + (last - first) / 3, last};
    for (size_t i = 0; i < sizeof times / sizeof *times; i++) {
        wlk_weather weather = {.size = sizeof weather};
        REQUIRE(wlk_world_set_time(world, times[i]) == WLK_OK && wlk_world_weather(world, &weather) == WLK_OK);
        require_usable(&weather);
    }
}

static inline void try_record(const char *path, wlk_time near) {
    const wlk_allocator allocator = fuzz_allocator();
    wlk_record_file *file = NULL;
    if (was_read(wlk_record_file_read(path, near, &allocator, &file), path)) {
        require_playable(wlk_record_file_record(file));
        for (uint32_t i = 0; wlk_record_file_note(file, i); i++) {
            require_one_line(wlk_record_file_note(file, i));
        }
    }
    wlk_record_file_destroy(file);
    REQUIRE(fuzz_bytes_held() == 0);
}

#endif
