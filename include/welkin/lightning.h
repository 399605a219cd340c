// Lightning and thunder. Both are also events: see events.h.
#ifndef WELKIN_LIGHTNING_H
#define WELKIN_LIGHTNING_H

#include <welkin/world.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef enum wlk_strike_kind {
    WLK_STRIKE_GROUND = 1, // a bolt from the cloud to the ground
    WLK_STRIKE_CLOUD = 2,  // a flash within the cloud
} wlk_strike_kind;

typedef struct wlk_strike {
    uint32_t size;
    wlk_strike_kind kind;
    double at_m[2];  // east and south
    double strength; // up to 100; 1 is a typical one, and so is 0
} wlk_strike;

// Calls lightning down in the next tick, whatever the weather. Fails while 32 strikes are under way.
WLK_API wlk_status wlk_world_strike(wlk_world *world, const wlk_strike *strike);

// Adds a strike to the timeline. `at` is a time as a wlk_cue takes it. A skip passes over it, but a world that is set
// or skipped to its very time shows it.
WLK_API wlk_status wlk_timeline_add_strike(wlk_world *world, const char *at, const wlk_strike *strike);

// Since the world began, of both kinds.
WLK_API uint64_t wlk_world_strike_count(const wlk_world *world);

// Where thunder is heard; null for nowhere. It is no part of the checksum, and each client has its own.
WLK_API wlk_status wlk_world_set_listener(wlk_world *world, const wlk_point *position);

// The lightning of this moment as one distant light, for the host's own shading.
typedef struct wlk_flash {
    uint32_t size;
    float lux;          // normal to the direction; 0 between flashes
    float direction[3]; // toward it
    float color[3];     // linear Rec. 709, with a luminance of 1
} wlk_flash;

WLK_API wlk_status wlk_flash_at(const wlk_world *world, wlk_point position, wlk_flash *flash);

#ifdef __cplusplus
}
#endif
#endif
