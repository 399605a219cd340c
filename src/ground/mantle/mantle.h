// The mantle: the snow and the film of water in each cell of the terrain. For the systems and the passes that read it.
#ifndef WLK_GROUND_MANTLE_MANTLE_H
#define WLK_GROUND_MANTLE_MANTLE_H

#include "base/shared_grid.h"
#include "base/system.h"
#include "ground/grid.h"
#include "ground/mantle/fields.h"

#include <welkin/air.h>

extern const wlk_system wlk_mantle_system;

// Column 0 and row 0 of its grid are the north-west cell of `land`. Its fields from `roof` to `soil` are shown.
typedef struct mantle_grid {
    wlk_shared_grid *grid; // null while the land is bare and dry
    mantle_fields fields;
    height_grid land; // with no heights: the terrain's extent, in the mantle's cells; none on level ground
    bool has_snow;    // false only if there is none anywhere
} mantle_grid;

WLK_API const mantle_grid *wlk_mantle_of(const wlk_world *world);

// The surface at a finite place that gets this share of the fall: 1 for that in the open, whatever stands above it.
// For queries and pictures, with or without a terrain. Only what is local may follow from it.
WLK_API wlk_surface wlk_exposed_surface_at(const wlk_world *world, double x, double z, float exposure);

// Shared state reads the rest, which is the same under either executor. It is as of a checkpoint 8 to 24 s ago, or of
// the end of a skip or the laying of snow, if that is later.

typedef struct ground_cover {
    float snow_depth_m, snow_water_mm, film_mm, soil_mm;
} ground_cover;

// In the open, at a finite place, with or without a terrain.
WLK_API ground_cover wlk_known_cover_at(const wlk_world *world, double x, double z);

// Each has a value for each cell of the mantle's land, row by row. All are null while there is no grid.
typedef struct known_cover {
    const float *snow_depth_m, *snow_water_mm, *film_mm;
    uint64_t revision; // grows when they change. It is not saved, so it may only spare work that would change nothing.
} known_cover;

WLK_API known_cover wlk_known_cover(const wlk_world *world);

// What the snow gives off, less the rain that it keeps, in metres a second of the calendar.
typedef struct mantle_melt {
    float mean_ms; // over the land; in a skip, that of the latest slow step
    float most_ms;
    uint64_t revision; // as above; 0 while every cell has none
} mantle_melt;

mantle_melt wlk_mantle_melt(const wlk_world *world);

// That of one row of another grid over the same terrain.
void wlk_mantle_melt_row(const wlk_world *world, const height_grid *land, uint32_t row, float *melt_ms);

#endif
