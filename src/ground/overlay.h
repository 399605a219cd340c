// What the shared grids that lie over the terrain have in common.
#ifndef WLK_GROUND_OVERLAY_H
#define WLK_GROUND_OVERLAY_H

#include "base/shared_grid.h"
#include "ground/terrain.h"

enum {
    LARGEST_OVERLAY_SIDE = 4096,
    LONGEST_OVERLAY_ROW = LARGEST_OVERLAY_SIDE + 2 * TILE_COLUMNS,
    CHECKPOINT_TICKS = 1024, // the CPU has a copy held so often, and reads it half way to the next
};

typedef struct overlay {
    wlk_shared_grid *grid;
    const height_grid *land;
    int ring; // cells of the grid that lie west of the land, and north of it
} overlay;

// The terrain's extent with no heights, in at most so many cells a side, or 2048 for NaN. Level ground has no cells.
height_grid wlk_overlay_land(const wlk_world *world, double most_cells);

// The terrain's height at one of the land's cells.
static inline float wlk_overlay_ground_m(const height_grid *land, const height_grid *terrain, uint32_t column,
                                         uint32_t row) {
    if (land->width == terrain->width && land->height == terrain->height) {
        return terrain->heights_m[(size_t)row * terrain->width + column];
    }
    return wlk_land_height(terrain, grid_place(land, column, row));
}

// The land's cells whose ground an edit of the terrain may have changed.
grid_region wlk_overlay_touched(const wlk_world *world, grid_region edit, const height_grid *land);

// A grid's size follows from the terrain and the settings, but is saved so that a mismatch shows. Returns whether all
// is still well.
bool wlk_overlay_transfer_size(wlk_archive *archive, const height_grid *land, const char *name);

// For a call that copies a field out: lends the terrain, and fails unless it has so many cells.
wlk_status wlk_overlay_check_room(const wlk_world *world, size_t count, height_grid *terrain);

// Gives all the cells of a field one value.
void wlk_overlay_fill(wlk_shared_grid *grid, int field, float value);

// Into how many runs of bands work on a grid is cut: at most `most`, each of about so many cells.
static inline uint32_t overlay_slices(grid_shape shape, int cells, int most) {
    const int slices = clamped_int(shape.columns * shape.rows / cells, 0, clamped_int(most, 0, tiles_down(shape)));
    return slices > 1 ? (uint32_t)slices : 1;
}

// A field that follows the blockers.
typedef struct roof_field {
    int field;
    float open; // its value where there is none
    float (*measure)(const wlk_world *world, wlk_point ground, vec2 cell_m);
} roof_field;

// What such a field shows. It is not saved.
typedef struct roof_watch {
    uint64_t revision; // set it to 0 when the ground has changed
    bool *is_roofed;   // by tile; all true if the field is still to be filled
} roof_watch;

// Measures again in the tiles where a blocker has come, moved or gone.
void wlk_overlay_follow_roofs(const wlk_world *world, overlay over, const roof_field *roofs, roof_watch *watch);

// One of four points that sample a cell, a little above the ground, since a floor is no roof.
static inline wlk_point roof_probe(wlk_point ground, vec2 cell_m, int corner) {
    return (wlk_point){ground.x + (corner & 1 ? 0.25 : -0.25) * (double)cell_m.x, ground.y + 0.01,
                       ground.z + (corner & 2 ? 0.25 : -0.25) * (double)cell_m.y};
}

#endif
