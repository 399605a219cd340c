// What a scene may say of water: its sources and sinks, and a grid of its depths.
#include "io/arguments.h"
#include "io/scene/scene.h"
#include "io/terrain/grid.h"

#include <welkin/water.h>

#define FARTHEST_M 1e7

typedef struct source_item {
    wlk_water_source source;
    double center[2];
} source_item;

static const char *const KINDS[] = {"source", "sink", NULL};

static const list_field FIELDS[] = {
    {"kind", offsetof(source_item, source.kind), .kind = FIELD_CHOICE, .choices = KINDS},
    {"center", offsetof(source_item, center), 2, -FARTHEST_M, FARTHEST_M, .needed_by = ALL_VARIANTS},
    {"radius_m", offsetof(source_item, source.radius_m), OTHER(wlk_io_read_float)},
    {"rate_m3_s", offsetof(source_item, source.rate_m3_s), .needed_by = ALL_VARIANTS, OTHER(wlk_io_read_float)},
};

static wlk_status add(const tree *document, const node *map, wlk_world *world) {
    source_item item = {.source = {.size = sizeof item.source, .kind = WLK_WATER_SOURCE}};
    TRY(wlk_io_item_read(document, map, &wlk_io_water_source_form, &item));
    item.source.x = item.center[0];
    item.source.z = item.center[1];
    return wlk_io_tree_blame(document, map, wlk_water_source_add(world, &item.source, NULL));
}

const list_form wlk_io_water_source_form = {"water_sources", "water source", FORM_FIELDS(FIELDS), .add = add};

wlk_status wlk_io_scene_lay_water(wlk_scene *scene, const char *path, wlk_world *world) {
    height_grid grid = {0};
    wlk_status status = wlk_io_read_depths(path, wlk_world_settings(world), &scene->allocator, &grid);
    if (status == WLK_OK) {
        status = wlk_world_set_water(
            world, &(wlk_water_depths){sizeof(wlk_water_depths), grid.width, grid.height, .depths_m = grid.heights_m});
    }
    wlk_release(&scene->allocator, grid.heights_m);
    return name_file(status, path);
}
