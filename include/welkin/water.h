// Water on the terrain: floods, rivers and lakes. Waves are in waves.h, and what water does to the land in erosion.h.
#ifndef WELKIN_WATER_H
#define WELKIN_WATER_H

#include <welkin/world.h>

#ifdef __cplusplus
extern "C" {
#endif

enum {
    WLK_MOST_WATER_SOURCES = 1024
};

// Where there is no water, all but `surface_m` is 0.
typedef struct wlk_water {
    uint32_t size;
    float depth_m;        // over the smooth ground, without its detail
    double surface_m;     // above sea level, without waves; the smooth ground's height where it is dry
    float velocity_ms[2]; // toward the east and the south: the mean over the depth
    float silt_kg_m3;
    float age_s; // in motion time: 0 under the CPU executor
} wlk_water;

WLK_API wlk_status wlk_water_at(const wlk_world *world, double x, double z, wlk_water *water);

typedef enum wlk_water_source_kind {
    WLK_WATER_SOURCE = 1,
    WLK_WATER_SINK = 2, // takes no more than there is
} wlk_water_source_kind;

typedef struct wlk_water_source {
    uint32_t size;
    wlk_water_source_kind kind;
    double x, z;     // on the terrain's grid
    float radius_m;  // it is spread over the cells within this, and at least over one
    float rate_m3_s; // from 0, in the water's time
} wlk_water_source;

// Never 0. An id that was removed is refused ever after.
typedef uint64_t wlk_water_source_id;

// `id` may be null. Sources go when the terrain is replaced.
WLK_API wlk_status wlk_water_source_add(wlk_world *world, const wlk_water_source *source, wlk_water_source_id *id);
WLK_API wlk_status wlk_water_source_change(wlk_world *world, wlk_water_source_id id, const wlk_water_source *source);
WLK_API wlk_status wlk_water_source_remove(wlk_world *world, wlk_water_source_id id);

// Water for each cell of wlk_world_terrain(), row by row from the north-west corner.
typedef struct wlk_water_depths {
    uint32_t size;
    uint32_t width, height;
    uint32_t reserved;          // 0
    const float *depths_m;      // copied
    const float *velocities_ms; // east and south for each cell; null for still water
} wlk_water_depths;

// Replaces all the water.
WLK_API wlk_status wlk_world_set_water(wlk_world *world, const wlk_water_depths *depths);

typedef enum wlk_water_field {
    WLK_WATER_DEPTH = 1,
    WLK_WATER_BED = 2, // the terrain's height, with all that has been eroded and laid down so far
} wlk_water_field;

// Writes a value for each of the `count` cells of wlk_world_terrain(). Under the GPU executor it may answer
// WLK_PENDING, as a save does.
WLK_API wlk_status wlk_water_copy(const wlk_world *world, wlk_water_field field, float *values, size_t count);

// Since the world began or its terrain was replaced, as of the end of the latest round: at most 4 s ago.
typedef struct wlk_water_budget {
    uint32_t size;
    uint32_t moving_cells; // in the tiles that are being stepped
    double in_m3;          // rain, melt, sources, and water that was laid on the land
    double out_m3;         // into the ground and the air, down sinks and over the edges
    double stored_m3;
} wlk_water_budget;

WLK_API wlk_status wlk_world_water_budget(const wlk_world *world, wlk_water_budget *budget);

#ifdef __cplusplus
}
#endif
#endif
