// Waves that things make in the water round the focus. They are local state: no part of a save or a checksum.
#ifndef WELKIN_WAVES_H
#define WELKIN_WAVES_H

#include <welkin/shelter.h>

#ifdef __cplusplus
extern "C" {
#endif

enum {
    WLK_MOST_CONTACTS = 256,
    WLK_MOST_WAVE_PLACES = 1024, // that the GPU keeps answers for
};

// An ellipsoid that pushes the water aside: a hull, a float, a leg, a stone. Only its motion through the water makes
// waves.
typedef struct wlk_contact {
    uint32_t size;
    float radii_m[3]; // along its own x, y and z, from 0.001 to 1000
    wlk_pose pose;    // of its middle
} wlk_contact;

// Never 0. An id that was removed is refused ever after.
typedef uint64_t wlk_contact_id;

// `id` may be null. Adding and removing make no waves. Contacts outlast a load.
WLK_API wlk_status wlk_contact_add(wlk_world *world, const wlk_contact *contact, wlk_contact_id *id);
WLK_API wlk_status wlk_contact_remove(wlk_world *world, wlk_contact_id id);

// The contact travels evenly to this pose during the next wlk_world_advance(). At over 200 m/s it jumps there.
WLK_API wlk_status wlk_contact_move(wlk_world *world, wlk_contact_id id, const wlk_pose *pose);

// All zeros where the water is calm, and where there is none.
typedef struct wlk_waves {
    uint32_t size;
    uint32_t pending; // 1 if the GPU has yet to answer for this place
    float height_m;   // above the surface of wlk_water_at(), or above waves.level_m
    float slope[2];   // the rise toward the east and the south
    float rise_ms;    // the water's vertical velocity
    float foam;       // the share of the surface that it covers
    float foam_age_s;
    float age_s;    // of this answer, in motion time: 0 without a renderer
    uint32_t awake; // 1 while there are waves anywhere
} wlk_waves;

// With a renderer the waves run on the GPU, which answers a few frames later for the places that were asked last. The
// call then gives the answer for the nearest of those within 2 m: so ask for a floating thing in every frame.
WLK_API wlk_status wlk_waves_at(const wlk_world *world, double x, double z, wlk_waves *waves);

#ifdef __cplusplus
}
#endif
#endif
