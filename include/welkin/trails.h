// The trails that feet and wheels leave in snow, sand and mud. They are shared state: saved, and part of the checksum.
#ifndef WELKIN_TRAILS_H
#define WELKIN_TRAILS_H

#include <welkin/world.h>

#ifdef __cplusplus
extern "C" {
#endif

enum {
    WLK_MOST_IMPRINTS = 4096
};

typedef enum wlk_sole {
    WLK_SOLE_FLAT = 1, // a rectangle: a ski, a track, a crate
    WLK_SOLE_OVAL = 2, // a paw, a hoof, a ball
    WLK_SOLE_BOOT = 3,
    WLK_SOLE_TYRE = 4, // its tread rolls with it
} wlk_sole;

typedef struct wlk_imprint_pose {
    wlk_point position; // the middle of the sole's underside, or for a y of NaN the surface there
    float heading_deg;  // of its toe, clockwise from north
    float load_n;       // 0 while it is lifted
} wlk_imprint_pose;

// A sole that presses on the ground whenever it is within 0.1 m of the surface, or under it.
typedef struct wlk_imprint {
    uint32_t size;
    wlk_sole sole;
    float half_extents_m[2]; // across and along: 0.001 to 4
    wlk_imprint_pose pose;
} wlk_imprint;

// Never 0. An id that was removed is refused ever after.
typedef uint64_t wlk_imprint_id;

// `id` may be null.
WLK_API wlk_status wlk_imprint_add(wlk_world *world, const wlk_imprint *imprint, wlk_imprint_id *id);
WLK_API wlk_status wlk_imprint_remove(wlk_world *world, wlk_imprint_id id);

// If it presses here and pressed where it was, the sole is swept between the two, so that its track has no gap.
// A move of over 1 km is a jump, which prints only where it lands.
WLK_API wlk_status wlk_imprint_move(wlk_world *world, wlk_imprint_id id, const wlk_imprint_pose *pose);

// One print, for a footstep that an animation reports.
WLK_API wlk_status wlk_imprint_stamp(wlk_world *world, const wlk_imprint *imprint);

// What a print has reached.
typedef enum wlk_trail_floor {
    WLK_TRAIL_UNTOUCHED = 1,
    WLK_TRAIL_SNOW = 2, // packed
    WLK_TRAIL_SAND = 3,
    WLK_TRAIL_SOIL = 4,
    WLK_TRAIL_ROCK = 5, // or anything else that does not give
    WLK_TRAIL_WATER = 6,
} wlk_trail_floor;

typedef struct wlk_trail {
    uint32_t size;
    wlk_trail_floor floor;
    float depth_m; // under the untouched surface, snow included; negative on a rim
    float snow_m;  // how much of that is snow
} wlk_trail;

WLK_API wlk_status wlk_trail_at(const wlk_world *world, double x, double z, wlk_trail *trail);

// Erases the trails within a circle.
WLK_API wlk_status wlk_trails_clear(wlk_world *world, double x, double z, double radius_m);

// A host's own ground, in place of the terrain. Only the calls above that press ask it, on their own thread, and their
// commands carry the answers: a client and a loaded world need none.
typedef struct wlk_host_ground {
    uint32_t size;
    uint32_t reserved; // 0
    void (*at)(void *user, double x, double z, double *height_m, bool *is_sand);
    void *user;
} wlk_host_ground;

// Null goes back to the terrain.
WLK_API wlk_status wlk_world_set_host_ground(wlk_world *world, const wlk_host_ground *ground);

#ifdef __cplusplus
}
#endif
#endif
