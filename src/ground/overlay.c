#include "ground/overlay.h"

#include "base/maths.h"
#include "ground/shelter/blockers.h"

enum {
    USUAL_LARGEST_SIDE = 2048
};

static const double SKY_M = 1e6;

height_grid wlk_overlay_land(const wlk_world *world, double most_cells) {
    height_grid land;
    (void)wlk_terrain_grid(world, &land);
    const double scale =
        (isnan(most_cells) ? USUAL_LARGEST_SIDE : most_cells) / wlk_max(wlk_max(land.width, land.height), 1);
    if (scale < 1) {
        land.width = (uint32_t)wlk_max(round(land.width * scale), 2);
        land.height = (uint32_t)wlk_max(round(land.height * scale), 2);
    }
    return (height_grid){.width = land.width, .height = land.height, .reach_m = land.reach_m};
}

grid_region wlk_overlay_touched(const wlk_world *world, grid_region edit, const height_grid *land) {
    height_grid terrain;
    (void)wlk_terrain_grid(world, &terrain);
    const int margin = grid_cells(land) == grid_cells(&terrain) ? 0 : 3; // a spline's
    return (grid_region){
        grid_clamp((int)(edit.first_column * land->width / terrain.width) - margin, land->width),
        grid_clamp((int)(edit.first_row * land->height / terrain.height) - margin, land->height),
        grid_clamp((int)(edit.end_column * land->width / terrain.width) + margin, land->width + 1),
        grid_clamp((int)(edit.end_row * land->height / terrain.height) + margin, land->height + 1),
    };
}

bool wlk_overlay_transfer_size(wlk_archive *archive, const height_grid *land, const char *name) {
    uint32_t sides[2] = {land->width, land->height};
    wlk_archive_u32(archive, &sides[0], LARGEST_OVERLAY_SIDE);
    wlk_archive_u32(archive, &sides[1], LARGEST_OVERLAY_SIDE);
    if (archive->status == WLK_OK && (sides[0] != land->width || sides[1] != land->height || land->width == 0)) {
        wlk_archive_keep(archive, wlk_fail(WLK_BAD_FORMAT, "%s of %u by %u cells does not go with the terrain", name,
                                           (unsigned)sides[0], (unsigned)sides[1]));
    }
    return archive->status == WLK_OK;
}

wlk_status wlk_overlay_check_room(const wlk_world *world, size_t count, height_grid *terrain) {
    (void)wlk_terrain_grid(world, terrain);
    if (count != grid_cells(terrain)) {
        return wlk_fail(WLK_INVALID, "there is room for %llu values, and the terrain has %u cells",
                        (unsigned long long)count, (unsigned)grid_cells(terrain));
    }
    return WLK_OK;
}

void wlk_overlay_fill(wlk_shared_grid *grid, int field, float value) {
    float row[LONGEST_OVERLAY_ROW];
    for (int x = 0; x < grid->shape.columns; x++) {
        row[x] = value;
    }
    for (int z = 0; z < grid->shape.rows; z++) {
        wlk_shared_grid_put(grid, field + column_index(grid->shape, 0, z), row, (size_t)grid->shape.columns);
    }
}

static void send_tile(const wlk_world *world, overlay over, const roof_field *roofs, int across, int band,
                      bool is_roofed) {
    height_grid terrain;
    (void)wlk_terrain_grid(world, &terrain);
    for (int z = band * TILE_ROWS; z < (band + 1) * TILE_ROWS; z++) {
        float values[TILE_COLUMNS];
        for (int i = 0; i < TILE_COLUMNS; i++) {
            const uint32_t column = (uint32_t)(across * TILE_COLUMNS + i - over.ring);
            const uint32_t row = (uint32_t)(z - over.ring);
            values[i] = roofs->open;
            if (is_roofed && column < over.land->width && row < over.land->height) {
                const vec2 middle = grid_place(over.land, column, row);
                const float ground_m = wlk_overlay_ground_m(over.land, &terrain, column, row);
                values[i] = roofs->measure(world, (wlk_point){(double)middle.x, (double)ground_m, (double)middle.y},
                                           grid_cell_m(over.land));
            }
        }
        wlk_shared_grid_put(over.grid, roofs->field + column_index(over.grid->shape, across * TILE_COLUMNS, z), values,
                            TILE_COLUMNS);
    }
}

void wlk_overlay_follow_roofs(const wlk_world *world, overlay over, const roof_field *roofs, roof_watch *watch) {
    const grid_shape shape = over.grid->shape;
    const uint64_t since = watch->revision;
    watch->revision = wlk_blockers_revision(world) + 1;
    if (since == watch->revision) {
        return;
    }
    if (watch->is_roofed[0]) { // no tile's. Whole rows go to a GPU more cheaply than tiles.
        wlk_overlay_fill(over.grid, roofs->field, roofs->open);
        memset(watch->is_roofed, false, (size_t)tile_plane(shape, 0, 1));
    }
    const vec2 cell_m = grid_cell_m(over.land);
    const vec2 corner = {-over.land->reach_m.x - (float)over.ring * cell_m.x,
                         -over.land->reach_m.y - (float)over.ring * cell_m.y};
    for (int band = 0; band < tiles_down(shape); band++) {
        for (int across = 0; across < tiles_across(shape); across++) {
            const wlk_point low = {(double)(corner.x + (float)(across * TILE_COLUMNS) * cell_m.x), -SKY_M,
                                   (double)(corner.y + (float)(band * TILE_ROWS) * cell_m.y)};
            const wlk_point high = {low.x + TILE_COLUMNS * (double)cell_m.x, SKY_M,
                                    low.z + TILE_ROWS * (double)cell_m.y};
            const bool is_roofed = wlk_blockers_near(world, low, high);
            bool *was_roofed = &watch->is_roofed[tile_index(shape, across, band)];
            if ((is_roofed || *was_roofed) && (since == 0 || wlk_blockers_changed_in(world, since - 1, low, high))) {
                send_tile(world, over, roofs, across, band, is_roofed);
                *was_roofed = is_roofed;
            }
        }
    }
}
