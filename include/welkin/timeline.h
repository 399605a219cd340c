// A timeline: weather that is forced and released, and settings that change, at set times of the calendar.
#ifndef WELKIN_TIMELINE_H
#define WELKIN_TIMELINE_H

#include <welkin/weather.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef enum wlk_cue_kind {
    WLK_CUE_FORCE = 1,    // forces the preset `name`
    WLK_CUE_RELEASE = 2,  // releases forced weather
    WLK_CUE_KEYFRAME = 3, // the setting `name` has `value`. Numbers change evenly between keyframes; the rest step.
} wlk_cue_kind;

typedef struct wlk_cue {
    uint32_t size;
    wlk_cue_kind kind;
    // A date and time as clock.start takes it, or a time of day such as "06:30", which recurs daily in standard time.
    char at[WLK_SETTING_TEXT_BYTES];
    char name[WLK_SETTING_TEXT_BYTES];
    char value[WLK_SETTING_TEXT_BYTES];
    double transition_s; // of forcing or releasing, in calendar time
} wlk_cue;

// Adds a cue, in any order. Whenever the calendar is set, the world takes up what the cues before that time leave.
// The presets, biomes and climates that it names must exist.
WLK_API wlk_status wlk_timeline_add(wlk_world *world, const wlk_cue *cue);

// Removes every cue and every strike. What they have set stays.
WLK_API wlk_status wlk_timeline_clear(wlk_world *world);

#ifdef __cplusplus
}
#endif
#endif
