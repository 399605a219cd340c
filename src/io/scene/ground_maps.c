// What a scene may say of the maps of a layer of the ground.
#include "io/arguments.h"
#include "io/scene/list.h"

#include <stddef.h>

#define MAPS(member) #member, offsetof(wlk_placed_maps, member)

static const wlk_placed_maps DEFAULTS = {.size = sizeof DEFAULTS, .tile_m = 2};

static const char *const LAYERS[] = {"rock", "scree", "soil", "sand", "turf", NULL};

static const list_field FIELDS[] = {
    {MAPS(layer), .needed_by = ALL_VARIANTS, .kind = FIELD_CHOICE, .choices = LAYERS},
    {MAPS(color), .needed_by = ALL_VARIANTS, .kind = FIELD_PATH},
    {MAPS(normal), .kind = FIELD_PATH},
    {MAPS(roughness), .kind = FIELD_PATH},
    {MAPS(occlusion), .kind = FIELD_PATH},
    {MAPS(height), .kind = FIELD_PATH},
    {MAPS(packed), .kind = FIELD_PATH},
    {MAPS(tile_m), 1, 0.05, .highest = 512},
    {MAPS(own_color), 1, .highest = 1},
    {MAPS(normal_y_down), OTHER(wlk_io_read_flag)},
    {MAPS(delight), OTHER(wlk_io_read_flag)},
    {MAPS(make_tile), OTHER(wlk_io_read_flag)},
};

const list_form wlk_io_maps_form = {"ground_maps", "texture", &DEFAULTS, FORM_FIELDS(FIELDS)};

wlk_status wlk_scene_ground_maps(const wlk_scene *scene, uint32_t index, wlk_placed_maps *maps) {
    return scene && IS_SIZED(maps) ? wlk_io_list_item(scene, WLK_SCENE_GROUND_MAPS, index, maps)
                                   : fail_arguments(__func__);
}
