#include "weather/timeline.h"

#include "astro/calendar.h"
#include "astro/clock.h"
#include "astro/place.h"
#include "base/maths.h"
#include "base/shortage.h"
#include "base/sized.h"
#include "base/things.h"
#include "weather/track.h"

enum {
    MOST_CUES = 4096,
    LONGEST_LAG_STRIDES = 64,
    RAMP_TICKS = 4,    // between two values of a ramp
    LAPSE_SCALE = 300, // from which a ramp moves in every tick, since its steps would show as flicker
};

typedef struct timeline_state {
    wlk_track *tracks;
    uint32_t count, capacity;
    wlk_time reached;
    wlk_time paced_from; // what came before ran at another pace, and is not cut into a ramp's steps
    wlk_time utc_offset; // by which the beats were found
    bool busy;           // a keyframe is being set, which may move the calendar
} timeline_state;

static timeline_state *state_of(const wlk_world *world) {
    return wlk_system_state(world, &wlk_timeline_system);
}

static const wlk_setting *setting_of(const wlk_track *line) {
    return line->cues[0].setting;
}

static void locate(const timeline_state *state, wlk_track *line) {
    line->beats = wlk_beats_around(line->cues, line->count, state->reached, state->utc_offset);
}

static void locate_all(wlk_world *world) {
    timeline_state *state = state_of(world);
    state->utc_offset = wlk_utc_offset_of(world);
    for (uint32_t i = 0; i < state->count; i++) {
        locate(state, &state->tracks[i]);
    }
}

static wlk_status play(wlk_world *world, wlk_track *line, bool afresh) {
    timeline_state *state = state_of(world);
    state->busy = true;
    const wlk_status status = wlk_track_play(world, line, state->reached, afresh);
    state->busy = false;
    return status;
}

// In the hooks, a value that its system refuses is passed over: there is no caller to tell.
static void jump(wlk_world *world) {
    timeline_state *state = state_of(world);
    if (state->count == 0) {
        return;
    }
    state->reached = wlk_moment_of(world).calendar;
    state->paced_from = state->reached;
    locate_all(world);
    for (uint32_t i = 0; i < state->count && !state->busy; i++) {
        wlk_go_without(world, play(world, &state->tracks[i], true));
    }
}

static void elapse(wlk_world *world, const wlk_span *span) {
    timeline_state *state = state_of(world);
    if (state->count == 0 || span->to.calendar <= state->reached) {
        return;
    }
    // All tracks move before any plays, since a keyframe on the place's time zone finds every beat anew.
    state->reached = span->to.calendar;
    for (uint32_t i = 0; i < state->count; i++) {
        wlk_track *line = &state->tracks[i];
        line->pending = line->beats.next.time <= state->reached;
        if (line->pending) {
            locate(state, line);
        }
    }
    for (uint32_t i = 0; i < state->count; i++) {
        wlk_track *line = &state->tracks[i];
        if (line->pending || wlk_beats_ramp(&line->beats)) {
            wlk_go_without(world, play(world, line, false));
        }
    }
}

static int64_t due(const wlk_world *world, int64_t after, bool skipping) {
    const timeline_state *state = state_of(world);
    wlk_time first = INT64_MAX;
    bool ramping = false;
    for (uint32_t i = 0; i < state->count; i++) {
        const wlk_beats *beats = &state->tracks[i].beats;
        first = beats->next.time > after && beats->next.time < first ? beats->next.time : first;
        ramping |= !skipping && wlk_beats_ramp(beats);
    }
    if (!ramping) {
        return first;
    }
    const double scale = wlk_calendar_scale(world);
    const int64_t ticks = scale < LAPSE_SCALE ? RAMP_TICKS : 1;
    const wlk_time stride = (wlk_time)wlk_max((double)(ticks * WLK_TICK_US) * scale, 1.0);
    // Only a forged save lags further behind the clock, and catching up in strides could take billions of them.
    const wlk_time earliest = wlk_clocks_of(world).calendar - LONGEST_LAG_STRIDES * stride;
    const wlk_time from = after > state->paced_from ? after : state->paced_from;
    const wlk_time next = wlk_time_floor(from > earliest ? from : earliest, stride) + stride;
    return next < first ? next : first;
}

static wlk_status change(wlk_world *world, const char *name) {
    timeline_state *state = state_of(world);
    if (state->count == 0) {
        return WLK_OK;
    }
    if (strcmp(name, "place") == 0 && state->utc_offset != wlk_utc_offset_of(world)) {
        locate_all(world);
    } else if (strncmp(name, "clock.", strlen("clock.")) == 0) {
        state->paced_from = wlk_moment_of(world).calendar;
    }
    return WLK_OK;
}

static uint32_t cue_count(const timeline_state *state) {
    uint32_t count = 0;
    for (uint32_t i = 0; i < state->count; i++) {
        count += state->tracks[i].count;
    }
    return count;
}

// Appends a cue to its track, which must then be located. Null if there is no memory.
static wlk_track *append(wlk_world *world, const wlk_timed_cue *cue) {
    timeline_state *state = state_of(world);
    uint32_t index = 0;
    while (index < state->count && setting_of(&state->tracks[index]) != cue->setting) {
        index++;
    }
    wlk_track *tracks =
        wlk_with_room(&world->allocator, state->tracks, sizeof *tracks, state->count, index + 1, &state->capacity);
    if (!tracks) {
        return NULL;
    }
    state->tracks = tracks;
    wlk_track *line = &tracks[index];
    if (index == state->count) {
        *line = (wlk_track){0};
    }
    wlk_timed_cue *cues =
        wlk_with_room(&world->allocator, line->cues, sizeof *cues, line->count, line->count + 1, &line->capacity);
    if (!cues) {
        return NULL;
    }
    line->cues = cues;
    cues[line->count++] = *cue;
    state->count += index == state->count ? 1 : 0;
    return line;
}

static void take_back(wlk_world *world, wlk_track *line) {
    timeline_state *state = state_of(world);
    if (--line->count > 0) {
        locate(state, line);
    } else {
        wlk_release(&world->allocator, line->cues);
        state->count--;
    }
}

static wlk_status add(wlk_world *world, const void *arguments) {
    timeline_state *state = state_of(world);
    wlk_timed_cue cue;
    wlk_status status = wlk_cue_read(arguments, &cue);
    status = status == WLK_OK ? wlk_cue_check_names(world, &cue) : status;
    if (status != WLK_OK) {
        return status;
    }
    if (cue_count(state) == MOST_CUES) {
        return wlk_fail(WLK_TOO_LARGE, "a timeline holds at most %d cues", MOST_CUES);
    }
    wlk_track *line = append(world, &cue);
    if (!line) {
        return WLK_OUT_OF_MEMORY;
    }
    const wlk_time reached = state->reached;
    state->reached = wlk_moment_of(world).calendar;
    state->utc_offset = wlk_utc_offset_of(world);
    locate(state, line);

    // A cue that is still to come leaves alone what the host has done since the last.
    const bool past = cue.daily || wlk_beats_around(&cue, 1, state->reached, state->utc_offset).last.cue;
    status = past || wlk_beats_ramp(&line->beats) ? play(world, line, true) : WLK_OK;
    if (status == WLK_OK) {
        state->paced_from = state->reached;
    } else {
        state->reached = reached;
        take_back(world, line);
    }
    return status;
}

static void destroy(wlk_world *world) {
    timeline_state *state = state_of(world);
    for (uint32_t i = 0; i < state->count; i++) {
        wlk_release(&world->allocator, state->tracks[i].cues);
    }
    wlk_release(&world->allocator, state->tracks);
    *state = (timeline_state){0};
}

static wlk_status clear(wlk_world *world, const void *arguments) {
    (void)arguments;
    destroy(world);
    wlk_systems_announce(world, "timeline");
    return WLK_OK;
}

static const wlk_command ADD = {"timeline_add", sizeof(wlk_cue), wlk_cue_transfer, .apply = add};
static const wlk_command CLEAR = {"timeline_clear", 0, wlk_transfer_nothing, .apply = clear};

static void read_cue(wlk_world *world, wlk_archive *archive) {
    wlk_cue given = {0};
    wlk_timed_cue cue;
    wlk_cue_transfer(archive, &given);
    if (archive->status == WLK_OK && wlk_archive_keep(archive, wlk_cue_read(&given, &cue))) {
        wlk_archive_keep(archive, append(world, &cue) ? WLK_OK : WLK_OUT_OF_MEMORY);
    }
}

static void transfer_cues(wlk_world *world, wlk_archive *archive) {
    const timeline_state *state = state_of(world);
    uint32_t count = cue_count(state);
    wlk_archive_u32(archive, &count, MOST_CUES);
    if (wlk_reading(archive)) {
        for (uint32_t i = 0; i < count && archive->status == WLK_OK; i++) {
            read_cue(world, archive);
        }
        return;
    }
    for (uint32_t i = 0; i < state->count; i++) {
        for (uint32_t j = 0; j < state->tracks[i].count; j++) {
            wlk_cue_transfer(archive, &state->tracks[i].cues[j].given);
        }
    }
}

static void transfer(wlk_world *world, wlk_archive *archive) {
    timeline_state *state = state_of(world);
    transfer_cues(world, archive);
    if (state->count > 0) {
        wlk_archive_i64(archive, &state->reached, WLK_FIRST_TIME, WLK_LAST_TIME);
        wlk_archive_i64(archive, &state->paced_from, WLK_FIRST_TIME, WLK_LAST_TIME);
    }
    for (uint32_t i = 0; i < state->count; i++) {
        wlk_track *line = &state->tracks[i];
        wlk_archive_bool(archive, &line->engaged);
        if (line->engaged && archive->mode != WLK_ARCHIVE_HASH) { // that of a local setting differs among clients
            wlk_archive_text(archive, line->before, sizeof line->before);
        }
    }
    if (wlk_reading(archive)) {
        locate_all(world);
    }
}

const wlk_system wlk_timeline_system = {
    .state_bytes = sizeof(timeline_state),
    .destroy = destroy,
    .change = change,
    .elapse = elapse,
    .due = due,
    .jump = jump,
    .tag = "CUES",
    .version = 1,
    .transfer = transfer,
    .commands = (const wlk_command *const[]){&ADD, &CLEAR, NULL},
};

wlk_status wlk_timeline_add(wlk_world *world, const wlk_cue *cue) {
    wlk_cue given;
    const wlk_status status = WLK_READ_SIZED(wlk_cue, &given, cue);
    return status == WLK_OK ? wlk_command_run(world, &ADD, &given) : status;
}

wlk_status wlk_timeline_clear(wlk_world *world) {
    return wlk_command_run(world, &CLEAR, NULL);
}
