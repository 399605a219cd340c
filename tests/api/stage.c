#include "api/stage.h"

#include "astro/clock.h"
#include "astro/events.h"

enum {
    MOST_ROWS = 256
};

#define STALE_MESSAGE "an earlier failure"

row rows[MOST_ROWS];
size_t row_count;
stage_state stage;

static char latest_call[600];
static const row *playing;

void add_row(row added) {
    size_t at = row_count++;
    for (; at > 0 && strcmp(rows[at - 1].name, added.name) > 0; at--) {
        rows[at] = rows[at - 1];
    }
    rows[at] = added;
}

const row *row_named(const char *name) {
    for (size_t i = 0; i < row_count; i++) {
        if (strcmp(rows[i].name, name) == 0) {
            return &rows[i];
        }
    }
    return NULL;
}

bool stage_tell_of_failure(void) {
    if (*latest_call) {
        print_error("%s%s%s\n", latest_call, playing && stage.is_probing ? ", and then " : "",
                    playing && stage.is_probing ? playing->name : "");
    }
    return *latest_call != '\0';
}

// The sanitisers call these before they end the process.
// NOLINTBEGIN(bugprone-reserved-identifier)
void __asan_on_error(void);
void __ubsan_on_report(void);

void __asan_on_error(void) {
    (void)stage_tell_of_failure();
}

void __ubsan_on_report(void) {
    (void)stage_tell_of_failure();
}
// NOLINTEND(bugprone-reserved-identifier)

void require(bool holds, const char *otherwise) {
    if (!holds) {
        fail_msg("%s:%s. The latest message is: %s", otherwise, arguments_story(), wlk_error_message());
    }
}

wlk_allocator stage_allocator(void) {
    return (wlk_allocator){lend, take_back, &stage.memory};
}

wlk_bytes stage_save(void) {
    wlk_world aside = *stage.world;
    aside.allocator = (wlk_allocator){0};
    wlk_bytes save = {0};
    require(wlk_world_save(&aside, &save) == WLK_OK, "the world cannot be saved");
    return save;
}

static uint64_t hash_of(const uint8_t *bytes, size_t count) {
    uint64_t hash = count;
    for (size_t at = 0; at < count; at += sizeof hash) {
        uint64_t next = 0;
        memcpy(&next, bytes + at, count - at < sizeof next ? count - at : sizeof next);
        hash = wlk_mix64(hash ^ next);
    }
    return hash;
}

uint64_t stage_fingerprint(void) {
    const wlk_bytes save = stage_save();
    const uint64_t hash = hash_of(save.data, save.count);
    wlk_release(NULL, save.data);
    return hash ^ hash_of(wlk_system_state(stage.world, &wlk_events_system), wlk_events_system.state_bytes);
}

static bool is_watched(void) {
    return stage.may_change && !stage.is_probing && (stage.memory.last > 0 || stage.step % (1 + thinning() / 4) == 0);
}

void stage_call_begins(void) {
    if (!stage.is_probing) {
        (void)snprintf(latest_call, sizeof latest_call, "seed %lu, step %lu: %s%s", (unsigned long)stage.seed,
                       (unsigned long)stage.step, playing->name, arguments_story());
    }
    if (is_watched() && stage.fingerprint == 0) {
        stage.fingerprint = stage_fingerprint();
    }
    (void)wlk_fail(WLK_OK, STALE_MESSAGE);
    stage.calls++;
    stage.memory.asked = stage.memory.refused = 0;
    stage.memory.is_counting = true;
}

wlk_status stage_play(const row *played, int spoil) {
    const uint64_t variety = spoil == SPOIL_SOME || stage.is_probing ? stage.step : 0;
    playing = played;
    stage.may_change = false;
    arguments_begin(wlk_random_branch(wlk_random_for(stage.seed, played->name), variety), spoil);
    const wlk_status status = played->call();
    stage.memory.is_counting = false;
    require(status >= WLK_OK && status < WLK_DEVICE_ERROR, "the status is none of the core's");
    require(status == WLK_OK || (*wlk_error_message() && !strstr(wlk_error_message(), STALE_MESSAGE)),
            "a failure set no message");
    require(status != WLK_OUT_OF_MEMORY || stage.memory.refused > 0 || !stage.may_change, "memory was not refused");
    const char *fault = arguments_end(status == WLK_OK);
    require(!fault, fault);
    if (is_watched() && status != WLK_OK) {
        require(stage_fingerprint() == stage.fingerprint, "a failure changed the world");
    } else if (stage.may_change && status == WLK_OK) {
        stage.fingerprint = 0;
    }
    return status;
}

static const char *doing;

static wlk_status finish_bake(void) {
    wlk_status status = WLK_OK;
    for (float done = 0; done < 1 && status == WLK_OK;) {
        status = wlk_bake_step(stage.bake, &done);
    }
    return status;
}

static wlk_status do_step(void) {
    wlk_cue cue = {sizeof cue, WLK_CUE_KEYFRAME, "2026-06-21T15:00:04", .transition_s = 0};
    const bool is_setting = sscanf(doing + (*doing == '@'), "%63[^=]=%63s", cue.name, cue.value) == 2;
    stage.may_change = true;
    stage_call_begins();
    if (is_setting) {
        return *doing == '@' ? wlk_timeline_add(stage.world, &cue) : wlk_world_set(stage.world, cue.name, cue.value);
    }
    if (*doing == '+' || *doing == '>') {
        return (*doing == '+' ? wlk_world_advance : wlk_world_skip)(stage.world, strtod(doing + 1, NULL));
    }
    return finish_bake();
}

wlk_status stage_do(const char *step) {
    static row written = {.call = do_step};
    written.name = doing = step;
    return stage_play(row_named(step) ? row_named(step) : &written, SPOIL_NONE);
}

void stage_end(void) {
    *latest_call = '\0';
}

static void pass_time(wlk_world *world) {
    const bool has_room = clocks_of(world).calendar < utc("9998-01-01");
    const double share = fmin(1, 1e5 / (1 + wlk_calendar_scale(world)));
    require(wlk_world_advance(world, 0.3 * share) == WLK_OK || !has_room, "the world cannot advance");
    (void)wlk_world_skip(world, stage.step % 3 == 0 ? 4000 : 0);
    (void)wlk_world_advance(world, 0.8 * share);
}

static void ask_all(void) {
    const long refused = stage.memory.refused;
    for (size_t i = 0; i < row_count; i++) {
        if (strncmp(rows[i].arguments, "ASKED", strlen("ASKED")) == 0) {
            (void)stage_play(&rows[i], SPOIL_NONE);
            require(stage.memory.asked == 0, "a query took memory");
        }
    }
    stage.memory.refused = refused;
    playing = NULL;
}

void stage_prove_alive(void) {
    stage.is_probing = true;
    playing = NULL;
    stage.fingerprint = 0;
    stage.memory.last = stage.memory.refused = 0;
    assert_ok(wlk_world_set_role(stage.world, WLK_ROLE_ALONE));
    const wlk_bytes save = stage_save();
    wlk_world *copy = NULL;
    assert_ok(wlk_world_create(&(wlk_world_desc){sizeof(wlk_world_desc), .threads = 1}, &copy));
    require(wlk_world_load(copy, save.data, save.count) == WLK_OK, "the world's save cannot be loaded");
    wlk_release(NULL, save.data);
    require(checksum_of(copy) == checksum_of(stage.world), "a loaded copy differs");
    (void)wlk_world_advance(copy, 0.02);
    (void)wlk_world_advance(stage.world, 0.02);
    if (stage.has_focus) {
        ask_all();
    }
    assert_ok(wlk_world_set_focus(stage.world, NULL));
    pass_time(stage.world);
    if (stage.memory.refused == 0) {
        pass_time(copy);
        require(checksum_of(copy) == checksum_of(stage.world), "a loaded copy goes another way");
        const wlk_bytes later = stage_save();
        require(wlk_world_load(copy, later.data, later.count) == WLK_OK, "a later save cannot be loaded");
        wlk_release(NULL, later.data);
    }
    wlk_world_destroy(copy);
    ask_all();
    stage.is_probing = false;
}
