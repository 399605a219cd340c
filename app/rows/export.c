#include "rows/export.h"

#include "cli/values.h"
#include "rows/columns.h"
#include <string.h>
#include <welkin/air.h>
#include <welkin/terrain_file.h>
#include <welkin/water.h>

// Writes a field's value for each of the cells of the world's terrain.
typedef struct grid_field {
    const char *prefix;
    wlk_status (*copy)(const wlk_world *world, float *values, size_t count);
} grid_field;

static wlk_status copy_heights(const wlk_world *world, float *values, size_t count) {
    return wlk_terrain_copy(world, WLK_TERRAIN_HEIGHT, values, count);
}

static wlk_status copy_depths(const wlk_world *world, float *values, size_t count) {
    return wlk_water_copy(world, WLK_WATER_DEPTH, values, count);
}

static wlk_status copy_sediment(const wlk_world *world, float *values, size_t count) {
    return wlk_terrain_copy(world, WLK_TERRAIN_LOOSE, values, count);
}

static wlk_status copy_snow(const wlk_world *world, float *values, size_t count) {
    return wlk_surface_copy(world, WLK_SURFACE_SNOW_DEPTH, values, count);
}

static wlk_status copy_wetness(const wlk_world *world, float *values, size_t count) {
    return wlk_surface_copy(world, WLK_SURFACE_WETNESS, values, count);
}

static const grid_field FIELDS[] = {{"height=", copy_heights},
                                    {"sediment=", copy_sediment},
                                    {"water_depth=", copy_depths},
                                    {"snow_depth=", copy_snow},
                                    {"wetness=", copy_wetness}};

// Null if the text names none.
static const grid_field *field_in(const char *text) {
    for (size_t i = 0; i < COUNT_OF(FIELDS); i++) {
        if (strncmp(text, FIELDS[i].prefix, strlen(FIELDS[i].prefix)) == 0) {
            return &FIELDS[i];
        }
    }
    return NULL;
}

static wlk_status find_grid(const char *text, const wlk_world *world, wlk_heightfield *grid) {
    if (!field_in(text)) {
        return wlk_fail(WLK_INVALID,
                        "--export %s: write FIELD=FILE, for height, sediment, snow_depth, water_depth or wetness",
                        text);
    }
    const wlk_status status = wlk_world_terrain(world, grid);
    return status != WLK_OK || grid->width > 0
               ? status
               : wlk_fail(WLK_INVALID, "--export: level ground has no grid; give a --terrain");
}

uint32_t export_parts(const arguments *args) {
    uint32_t parts = 0;
    for (uint32_t i = 0; i < args->export_count; i++) {
        const grid_field *field = field_in(args->exports[i]);
        parts |= field && field->copy == copy_depths ? WATER_PARTS : 0;
    }
    return parts;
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

static wlk_status write_field(const char *text, const wlk_world *world, wlk_heightfield grid) {
    const size_t count = (size_t)grid.width * grid.height;
    float *values = wlk_allocate(NULL, count, sizeof *values);
    wlk_status status = values ? field_in(text)->copy(world, values, count) : WLK_OUT_OF_MEMORY;
    grid.heights_m = values;
    status = status == WLK_OK ? wlk_terrain_write(path_in(text), &grid, NULL) : status;
    wlk_release(NULL, values);
    return status;
}

wlk_status export_write(const arguments *args, const wlk_world *world) {
    wlk_status status = WLK_OK;
    for (uint32_t i = 0; i < args->export_count && status == WLK_OK; i++) {
        wlk_heightfield grid = {.size = sizeof grid};
        status = find_grid(args->exports[i], world, &grid);
        status = status == WLK_OK ? write_field(args->exports[i], world, grid) : status;
    }
    return status;
}
