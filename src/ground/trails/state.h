// The state of the trails, and what their files share.
#ifndef WLK_GROUND_TRAILS_STATE_H
#define WLK_GROUND_TRAILS_STATE_H

#include "ground/trails/soil.h"
#include "ground/trails/tiles.h"

#include <welkin/zone.h>

#define TRAIL_FARTHEST_M 1e12
#define TRAIL_FINEST_TEXEL_M 0.01
#define TRAIL_HIGHEST_M 1e7f
#define TRAIL_HEAVIEST_N 1e9f
#define TRAIL_SMALLEST_SOLE_M 0.001f
#define TRAIL_LARGEST_SOLE_M 4.0f

enum {
    STEPS_PER_M = 4096, // of a place, which is whole so that a move is sent as a small difference
    STEPS_PER_TURN = 16384,
    SLUMP_TICKS = 8, // between two looks at a loose tile
    WEAR_TICKS = 8,  // between two rounds of weathering
};

typedef struct trail_settings {
    double texel_m, memory_mb, mud;
} trail_settings;

typedef enum footing {
    ON_TERRAIN,
    ON_HOST_SOIL,
    ON_HOST_SAND,
} footing;

// A pose, once it is known whether the sole touches.
typedef struct stance {
    int64_t x, z;
    uint32_t heading;
    float load_n; // 0 unless it presses
    footing on;
    float height_m; // of a host's ground
} stance;

typedef struct sole_shape {
    wlk_sole kind;
    float half_extents_m[2];
} sole_shape;

typedef struct kept_imprint {
    wlk_imprint_id id;
    sole_shape shape;
    stance at;
    float rolled; // in TRAIL_ROLL_UNIT_M, from 0 to 256
} kept_imprint;

// What the weather has done to level, open ground.
typedef struct weathering {
    float rain_mm, snow_mm;
    float snow_drift, sand_drift; // as wear
} weathering;

typedef struct trails_state {
    tile_store tiles;
    double texel_m;         // of those tiles
    kept_imprint *imprints; // in the order of their ids
    uint32_t imprint_count, imprint_room;
    wlk_imprint_id last_id;
    double stepped_s; // of the calendar, while there were tiles; without the skips
    uint64_t digest;  // of all that has been done to the texels

    // These last no longer than a skip.
    bool has_skipped;
    weathering skipped, skipped_in_zones[WLK_MOST_ZONES];

    wlk_host_ground host; // neither saved nor hashed
} trails_state;

static inline trails_state *trails_of(const wlk_world *world) {
    return wlk_system_state(world, &wlk_trails_system);
}

static inline const trail_settings *trail_settings_of(const wlk_world *world) {
    return wlk_system_settings(world, &wlk_trails_system);
}

static inline uint32_t trail_budget(const wlk_world *world) {
    return (uint32_t)(trail_settings_of(world)->memory_mb * (1048576.0 / TILE_BYTES));
}

static inline void trim_spares(wlk_world *world) {
    const uint32_t most_spares = 256; // more than a wheel's move reserves at the finest texel
    tile_store *store = &trails_of(world)->tiles;
    const uint32_t room = trail_budget(world) - store->count;
    wlk_tiles_trim(store, &world->allocator, room < most_spares ? room : most_spares);
}

static inline void trail_note(trails_state *state, uint64_t outcome) {
    state->digest = wlk_random_u64((wlk_random){state->digest}, outcome);
}

// imprints.c: the commands, and their arguments.
typedef struct imprint_order {
    sole_shape shape;
    stance at;
} imprint_order;

typedef struct move_order {
    wlk_imprint_id id;
    stance by; // its place is from the one before
} move_order;

typedef struct clear_order {
    double x, z, radius_m;
} clear_order;

extern const wlk_command wlk_imprint_add_command, wlk_imprint_stamp_command, wlk_imprint_move_command,
    wlk_imprint_remove_command, wlk_trails_clear_command;

// Null, with a message, if there is none.
kept_imprint *wlk_imprint_find(const trails_state *state, wlk_imprint_id id);
wlk_status wlk_imprints_reserve(wlk_world *world, uint32_t count);
wlk_status wlk_trail_place_check(double x, double z);

// chunk.c
void wlk_sole_transfer(wlk_archive *archive, sole_shape *shape);
void wlk_stance_transfer(wlk_archive *archive, stance *at, int64_t farthest);
void wlk_trails_transfer(wlk_world *world, wlk_archive *archive);

// site.c. `at` says whose ground it is. A vehicle may be a blocker itself, and is no roof over its own wheels.
trail_site wlk_trail_site(const wlk_world *world, double x, double z, const stance *at, bool is_vehicle);
float wlk_trail_soak(const wlk_world *world, bool is_sand, float soil_mm, float snow_depth_m);
bool wlk_trail_is_touched(const wlk_world *world, wlk_point sole, const stance *at);
bool wlk_trail_is_roofed(const wlk_world *world, wlk_point ground, bool is_vehicle);

// sweep.c. Takes an imprint to a stance, and presses on the way. If it stays, it holds the ground under it.
wlk_status wlk_imprint_sweep(wlk_world *world, kept_imprint *imprint, const stance *to, bool stays);

// slump.c. Those rows of a tile may now be too steep.
void wlk_tile_disturb(wlk_world *world, kept_tile *tile, uint32_t rows);
void wlk_trails_slump(wlk_world *world, int64_t tick);
void wlk_trails_finish_slumping(wlk_world *world);

// wear.c
void wlk_trails_elapse(wlk_world *world, const wlk_span *span);
void wlk_trails_wear_some(wlk_world *world);
void wlk_trails_wear_after_skip(wlk_world *world);

// The tile, weathered until now and made the newest. It is made if need be, at the cost of the oldest.
kept_tile *wlk_tile_claim(wlk_world *world, int64_t column, int64_t row);
bool wlk_tile_is_blank(const kept_tile *tile);

#endif
