// A world: a place, its clocks, its weather and its ground. It needs no GPU.
//
// Functions that take a const world are queries, safe from any number of threads between calls that change it.
#ifndef WELKIN_WORLD_H
#define WELKIN_WORLD_H

#include <welkin/astro.h>
#include <welkin/settings.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef struct wlk_world wlk_world;

// Zero is a working default for every field but `size`.
typedef struct wlk_world_desc {
    uint32_t size;
    uint32_t threads;             // of the built-in pool, the caller's included; 0 for one a processor
    const wlk_settings *settings; // copied; null for the defaults
    wlk_allocator allocator;
    wlk_jobs jobs;
} wlk_world_desc;

// `desc` may be null.
WLK_API wlk_status wlk_world_create(const wlk_world_desc *desc, wlk_world **world);
WLK_API void wlk_world_destroy(wlk_world *world);

// Change one setting of a running world, at once. See wlk_settings_set().
WLK_API wlk_status wlk_world_set(wlk_world *world, const char *name, const char *value);
WLK_API wlk_status wlk_world_set_number(wlk_world *world, const char *name, double value);

// The world's present settings, for wlk_settings_get(). They last as long as the world.
WLK_API const wlk_settings *wlk_world_settings(const wlk_world *world);

#define WLK_TICKS_PER_SECOND 64

// Lets `seconds` of motion time pass. The world steps in whole ticks and keeps the remainder, so its state does not
// depend on how time is cut into frames. At most a day at once. If memory is refused, wlk_world_lockstep() tells of it.
WLK_API wlk_status wlk_world_advance(wlk_world *world, double seconds);

// Develops at once what a picture needs. The clouds' shapes take memory and some tens of milliseconds once, and change
// no result; a renderer makes them when it is created. Storms are grown anew, as if the present weather had held for
// over an hour, unless that was done since the calendar last jumped or skipped, or they have had time to grow.
// After a skip the water gets the rivers and pools that it would have left, which the next tick would also do, and
// the walls of trails slump. All three change the shared state, so a client leaves them to its server.
WLK_API wlk_status wlk_world_settle(wlk_world *world);

// The shared part of that alone (storms, water and trails), for a host that asks nothing about single clouds.
WLK_API wlk_status wlk_world_settle_shared(wlk_world *world);

// Where what is local lives, such as the fine wind field: usually the player or the camera. Null for nowhere, as at
// first. Set it before wlk_world_advance(). It is no part of the checksum, and each client has its own.
WLK_API wlk_status wlk_world_set_focus(wlk_world *world, const wlk_point *position);

// The three clocks at the latest tick, in microseconds.
typedef struct wlk_clocks {
    uint32_t size;
    float tick_fraction; // how much of the next tick has passed, 0 to 1
    int64_t ticks;
    int64_t motion_us; // since the start: water, wind, particles
    wlk_time calendar; // runs at clock.scale: the sun
    int64_t sky_us;    // since the start, at clock.sky_scale: the clouds
} wlk_clocks;

WLK_API wlk_status wlk_world_clocks(const wlk_world *world, wlk_clocks *clocks);

// Sets the calendar, forward or back. The other clocks are untouched, and so are snow and wetness; the weather becomes
// that of the new time.
WLK_API wlk_status wlk_world_set_time(wlk_world *world, wlk_time time);

// Lets up to a century of calendar time pass, in steps of an hour, on regional weather alone. The weather, its history,
// snow and wetness come out as if they had been stepped. No ticks pass.
WLK_API wlk_status wlk_world_skip(wlk_world *world, double seconds);

// Where on Earth the origin lies, with every "auto" setting resolved.
typedef struct wlk_place {
    uint32_t size;
    float utc_offset_h; // of standard time
    double latitude_deg, longitude_deg;
    double elevation_m; // the height at which regional weather holds
} wlk_place;

WLK_API wlk_status wlk_world_place(const wlk_world *world, wlk_place *place);

// The sun at the world's place and time, or where the settings sky.sun_* have put it.
WLK_API wlk_status wlk_world_sun(const wlk_world *world, wlk_sun *sun);

#ifdef __cplusplus
}
#endif
#endif
