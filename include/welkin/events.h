// What has happened in a world, for a host to poll.
#ifndef WELKIN_EVENTS_H
#define WELKIN_EVENTS_H

#include <welkin/lightning.h>

#ifdef __cplusplus
extern "C" {
#endif

// Later releases add kinds: pass over those that you do not know.
typedef enum wlk_event_kind {
    WLK_EVENT_WEATHER_BEGINS = 1, // a change toward the preset `name`
    WLK_EVENT_WEATHER_ENDS = 2,   // that change is complete, or another has cut it short
    WLK_EVENT_SEASON = 3,         // `name` is spring, summer, autumn or winter
    WLK_EVENT_SUNRISE = 4,
    WLK_EVENT_SUNSET = 5,
    WLK_EVENT_STRIKE = 6,
    WLK_EVENT_THUNDER = 7,   // reaches the listener: see wlk_world_set_listener()
    WLK_EVENT_GUST = 8,      // starts near the focus, if there is one: see wlk_world_set_focus()
    WLK_EVENT_BAKE_ENDS = 9, // and the terrain has its result: see wlk_bake_step()
} wlk_event_kind;

typedef struct wlk_event {
    uint32_t size;
    wlk_event_kind kind;
    int64_t tick;  // in which it was noticed
    wlk_time time; // at which it happened
    char name[WLK_SETTING_TEXT_BYTES];
    uint64_t dropped; // how many events were lost just before this one: the queue keeps the latest 256
    // Of a strike and of its thunder.
    wlk_point position; // where it met the ground, or the middle of a flash in the cloud; y is above sea level
    wlk_strike_kind strike_kind;
    float strength; // 1 for a typical one
    // Of thunder alone.
    float distance_m;  // to the nearest part of the bolt
    float loudness_db; // the peak sound pressure level
    float rumble_s;    // how long it lasts
    // Of a gust, which starts at `position` and will add `strength` m/s. See wlk_gust.
    uint32_t gust; // its index, for wlk_gust_get()
    float heading_deg, speed_ms, width_m, life_s;
} wlk_event;

// Takes the oldest event off the queue, or returns WLK_NOT_FOUND if there is none. Polling changes no checksum.
WLK_API wlk_status wlk_world_poll(wlk_world *world, wlk_event *event);

#ifdef __cplusplus
}
#endif
#endif
