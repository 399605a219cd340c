#include "rows/export.h"

#include "cli/values.h"
#include <string.h>
#include <welkin/terrain_file.h>

// Finds the values of a field in the cells of the world's terrain.
typedef struct grid_field {
    const char *prefix;
    wlk_status (*find)(const wlk_world *world, const float **values);
} grid_field;

static wlk_status find_heights(const wlk_world *world, const float **values) {
    wlk_heightfield grid = {.size = sizeof grid};
    const wlk_status status = wlk_world_terrain(world, &grid);
    *values = grid.heights_m;
    return status;
}

static const grid_field FIELDS[] = {{"height=", find_heights}, {"sediment=", wlk_terrain_loose}};

static wlk_status find_grid(const char *text, const wlk_world *world, wlk_heightfield *grid) {
    const wlk_status status = wlk_world_terrain(world, grid);
    if (status != WLK_OK) {
        return status;
    }
    for (size_t i = 0; i < COUNT_OF(FIELDS); i++) {
        if (strncmp(text, FIELDS[i].prefix, strlen(FIELDS[i].prefix)) == 0) {
            return grid->width > 0 ? FIELDS[i].find(world, &grid->heights_m)
                                   : wlk_fail(WLK_INVALID, "--export: level ground has no grid; give a --terrain");
        }
    }
    return wlk_fail(WLK_INVALID, "--export %s: write height=FILE or sediment=FILE", text);
}

static const char *path_in(const char *text) {
    return text + strcspn(text, "=") + 1;
}

wlk_status export_check(const arguments *args, const wlk_world *world) {
    wlk_status status = WLK_OK;
    for (uint32_t i = 0; i < args->export_count && status == WLK_OK; i++) {
        wlk_heightfield grid = {.size = sizeof grid};
        status = find_grid(args->exports[i], world, &grid);
        status = status == WLK_OK ? wlk_terrain_check_name(path_in(args->exports[i])) : status;
        status = status == WLK_OK ? value_output(OPTION_EXPORT, path_in(args->exports[i]), NULL) : status;
    }
    return status;
}

wlk_status export_write(const arguments *args, const wlk_world *world) {
    wlk_status status = WLK_OK;
    for (uint32_t i = 0; i < args->export_count && status == WLK_OK; i++) {
        wlk_heightfield grid = {.size = sizeof grid};
        status = find_grid(args->exports[i], world, &grid);
        status = status == WLK_OK ? wlk_terrain_write(path_in(args->exports[i]), &grid, NULL) : status;
    }
    return status;
}
