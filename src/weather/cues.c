#include "weather/cues.h"

#include "astro/calendar.h"
#include "base/maths.h"
#include "base/number.h"
#include "weather/blend.h"

#include <stdio.h>
#include <string.h>
#include <welkin/biome.h>
#include <welkin/climate.h>

#define FULL_TURN_DEG 360.0

static wlk_status read_time(const char *text, wlk_timed_cue *timed) {
    const size_t digits = strspn(text, "0123456789");
    wlk_written_time written = {0};
    timed->daily = digits <= 2 && text[digits] == ':';
    if (timed->daily) {
        char dated[2 * WLK_SETTING_TEXT_BYTES];
        (void)snprintf(dated, sizeof dated, "1970-01-01T%s%s", digits == 1 ? "0" : "", text);
        if (wlk_written_time_parse(dated, &written) != WLK_OK) {
            return wlk_fail(WLK_INVALID, "a cue cannot be at \"%s\": write a time of day as 06:30", text);
        }
    } else if (wlk_written_time_parse(text, &written) != WLK_OK) {
        return wlk_fail(WLK_INVALID, "a cue is at a time of day such as 06:30, or at a date, and %s",
                        wlk_error_message());
    }
    timed->time = written.time;
    timed->has_zone = written.has_zone;
    return WLK_OK;
}

static wlk_status read_keyframe(wlk_timed_cue *timed) {
    const wlk_cue *cue = &timed->given;
    if (strcmp(cue->name, "clock.start") == 0) {
        return wlk_fail(WLK_INVALID, "clock.start can have no keyframe, since it sets the calendar that cues follow");
    }
    wlk_setting_value value;
    timed->setting = wlk_setting_named(cue->name);
    if (!timed->setting) {
        return WLK_NOT_FOUND;
    }
    const wlk_status status = wlk_setting_from_text(timed->setting, cue->value, &value);
    if (status == WLK_OK && timed->setting->type == WLK_SETTING_NUMBER) {
        timed->number = value.number;
    }
    return status;
}

wlk_status wlk_cue_read(const wlk_cue *cue, wlk_timed_cue *timed) {
    if (cue->kind != WLK_CUE_FORCE && cue->kind != WLK_CUE_RELEASE && cue->kind != WLK_CUE_KEYFRAME) {
        return wlk_fail(WLK_INVALID, "a cue's kind cannot be %d: give a wlk_cue_kind", (int)cue->kind);
    }
    if (!memchr(cue->at, '\0', sizeof cue->at) || !memchr(cue->name, '\0', sizeof cue->name) ||
        !memchr(cue->value, '\0', sizeof cue->value)) {
        return wlk_fail(WLK_INVALID, "a cue's `at`, `name` or `value` has no terminator");
    }
    if (!(cue->transition_s >= 0.0 && cue->transition_s <= WLK_LONGEST_TRANSITION_S)) {
        return wlk_fail(WLK_INVALID, "a cue's transition_s cannot be %s: give 0 to %s",
                        wlk_format_number(cue->transition_s).text, wlk_format_number(WLK_LONGEST_TRANSITION_S).text);
    }
    *timed = (wlk_timed_cue){.given = *cue, .number = (double)NAN};
    const wlk_status status = read_time(cue->at, timed);
    return status == WLK_OK && cue->kind == WLK_CUE_KEYFRAME ? read_keyframe(timed) : status;
}

static wlk_status check_preset(const wlk_world *world, const char *name) {
    return wlk_preset_get(world, name, &(wlk_weather){.size = sizeof(wlk_weather)});
}

static wlk_status check_biome(const wlk_world *world, const char *name) {
    return wlk_biome_get(world, name, &(wlk_biome){.size = sizeof(wlk_biome)});
}

static wlk_status check_climate(const wlk_world *world, const char *name) {
    return wlk_climate_get(world, name, &(wlk_climate){.size = sizeof(wlk_climate)});
}

static const struct {
    const char *setting;
    wlk_status (*check)(const wlk_world *world, const char *name);
} NAMING_SETTINGS[] = {
    {"weather.preset", check_preset},
    {"weather.biome", check_biome},
    {"weather.climate", check_climate},
};

wlk_status wlk_cue_check_names(const wlk_world *world, const wlk_timed_cue *timed) {
    const wlk_cue *cue = &timed->given;
    if (!timed->setting) {
        return cue->kind == WLK_CUE_FORCE ? check_preset(world, cue->name) : WLK_OK;
    }
    for (size_t i = 0; i < WLK_COUNT_OF(NAMING_SETTINGS); i++) {
        if (strcmp(cue->name, NAMING_SETTINGS[i].setting) == 0 &&
            strcmp(cue->value, timed->setting->default_value) != 0) {
            return NAMING_SETTINGS[i].check(world, cue->value);
        }
    }
    return WLK_OK;
}

void wlk_cue_transfer(wlk_archive *archive, void *cue) {
    wlk_cue *given = cue;
    uint32_t kind = (uint32_t)given->kind;
    wlk_archive_u32(archive, &kind, WLK_CUE_KEYFRAME);
    if (wlk_reading(archive)) {
        given->size = sizeof *given;
        given->kind = (wlk_cue_kind)kind;
    }
    wlk_archive_text(archive, given->at, sizeof given->at);
    wlk_archive_text(archive, given->name, sizeof given->name);
    wlk_archive_text(archive, given->value, sizeof given->value);
    wlk_archive_doubles(archive, &given->transition_s, 1);
}

wlk_beats wlk_beats_around(const wlk_timed_cue *cues, uint32_t count, wlk_time time, wlk_time utc_offset) {
    wlk_beats beats = {{NULL, INT64_MIN}, {NULL, INT64_MAX}};
    for (uint32_t i = 0; i < count; i++) {
        const wlk_timed_cue *cue = &cues[i];
        wlk_time last = cue->time - (cue->has_zone ? 0 : utc_offset);
        wlk_time next = last;
        if (cue->daily) {
            last += wlk_time_floor(time - last, WLK_DAY);
            next = last + WLK_DAY;
        }
        if (last <= time && last >= beats.last.time) {
            beats.last = (wlk_beat){cue, last};
        }
        if (next > time && next < beats.next.time) {
            beats.next = (wlk_beat){cue, next};
        }
    }
    return beats;
}

bool wlk_beats_ramp(const wlk_beats *beats) {
    return beats->last.cue && beats->next.cue && fabs(beats->next.cue->number - beats->last.cue->number) > 0.0;
}

double wlk_beats_number(const wlk_beats *beats, wlk_time time) {
    const wlk_setting *setting = beats->last.cue->setting;
    const double from = beats->last.cue->number;
    const double to = beats->next.cue->number;
    const double share = (double)(time - beats->last.time) / (double)(beats->next.time - beats->last.time);
    if (setting->unit && strcmp(setting->unit, "deg") == 0 && setting->max - setting->min == FULL_TURN_DEG) {
        const double turn = wlk_wrap(to - from + FULL_TURN_DEG / 2, FULL_TURN_DEG) - FULL_TURN_DEG / 2;
        return setting->min + wlk_wrap(from + turn * share - setting->min, FULL_TURN_DEG);
    }
    return wlk_clamp(wlk_lerp(from, to, share), setting->min, setting->max);
}
