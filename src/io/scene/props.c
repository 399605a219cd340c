// What a scene may say of a mesh, a box and a light.
#include "io/arguments.h"
#include "io/scene/list.h"

#include <math.h>
#include <stddef.h>

#define FARTHEST_M 1e7
#define SMALLEST_M 1e-4
#define LARGEST_M 1e4
#define BRIGHTEST 1e9 // lumens, lux or cd/m2: beyond any searchlight

#define MESH(member) #member, offsetof(wlk_placed_mesh, member)
#define BOX(member) #member, offsetof(wlk_placed_box, member)
#define LIGHT(member) #member, offsetof(wlk_placed_light, member)

static const wlk_placed_mesh DEFAULT_MESH = {.size = sizeof DEFAULT_MESH, .scale = 1, .porosity = 0.6, .weathering = 1};

static const list_field MESH_FIELDS[] = {
    {MESH(file), .needed_by = ALL_VARIANTS, .kind = FIELD_PATH},
    {MESH(position), 3, -FARTHEST_M, .highest = FARTHEST_M},
    {MESH(heading_deg), 1, -360, .highest = 360},
    {MESH(scale), 1, SMALLEST_M, .highest = LARGEST_M},
    {MESH(porosity), 1, .highest = 1},
    {MESH(weathering), 1, .highest = 1},
};

static const wlk_placed_box DEFAULT_BOX = {.size = sizeof DEFAULT_BOX,
                                           .shape = WLK_BOX_PLAIN,
                                           .color = {0.5, 0.5, 0.5},
                                           .roughness = 0.8,
                                           .opacity = 1,
                                           .porosity = 0.6,
                                           .weathering = 1,
                                           .top = {1, 1}};

static const char *const SHAPES[] = {"box", "round", "tree", "spruce", "bush", "litter", NULL};

#define PLANTS (VARIANT(WLK_BOX_TREE) | VARIANT(WLK_BOX_SPRUCE) | VARIANT(WLK_BOX_BUSH) | VARIANT(WLK_BOX_LITTER))

static const list_field BOX_FIELDS[] = {
    {BOX(shape), .kind = FIELD_CHOICE, .choices = SHAPES},
    {BOX(center), 3, -FARTHEST_M, FARTHEST_M, .needed_by = ALL_VARIANTS},
    {BOX(half_extents), 3, SMALLEST_M, LARGEST_M, .needed_by = ALL_VARIANTS},
    {BOX(heading_deg), 1, -360, .highest = 360},
    {BOX(color), 3, .highest = 1},
    {BOX(roughness), 1, .highest = 1, .foreign_to = PLANTS},
    {BOX(metallic), 1, .highest = 1, .foreign_to = PLANTS},
    {BOX(opacity), 1, .highest = 1, .foreign_to = PLANTS | VARIANT(WLK_BOX_ROUND)},
    {BOX(porosity), 1, .highest = 1, .foreign_to = PLANTS},
    {BOX(weathering), 1, .highest = 1, .foreign_to = PLANTS},
    {BOX(pitch_deg), 1, -90, .highest = 90, .foreign_to = PLANTS},
    {BOX(top), 2, .highest = 1, .foreign_to = PLANTS},
    {BOX(tile_m), 2, .highest = LARGEST_M, .foreign_to = PLANTS},
    {BOX(luminance_cd_m2), 1, .highest = BRIGHTEST, .foreign_to = PLANTS},
    {BOX(wear), 1, .highest = 1, .foreign_to = PLANTS},
};

// The cone is that of glTF's KHR_lights_punctual.
static const wlk_placed_light DEFAULT_LIGHT = {
    .size = sizeof DEFAULT_LIGHT, .direction = {0, -1, 0}, .color = {1, 1, 1}, .outer_cone_deg = 45};

static const char *const LAMP_KINDS[] = {"point", "spot", "rectangle", "distant", NULL};

#define POINT VARIANT(WLK_LAMP_POINT)
#define SPOT VARIANT(WLK_LAMP_SPOT)
#define RECTANGLE VARIANT(WLK_LAMP_RECTANGLE)
#define DISTANT VARIANT(WLK_LAMP_DISTANT)

static const list_field LIGHT_FIELDS[] = {
    {LIGHT(kind), .needed_by = ALL_VARIANTS, .kind = FIELD_CHOICE, .choices = LAMP_KINDS},
    {LIGHT(position), 3, -FARTHEST_M, FARTHEST_M, .needed_by = ~DISTANT, .foreign_to = DISTANT},
    {LIGHT(direction), 3, -FARTHEST_M, FARTHEST_M, .foreign_to = POINT},
    {LIGHT(color), 3, .highest = 1},
    {LIGHT(lumens), 1, 0, BRIGHTEST, .needed_by = ~DISTANT, .foreign_to = DISTANT},
    {LIGHT(lux), 1, 0, BRIGHTEST, .needed_by = DISTANT, .foreign_to = ~DISTANT},
    {LIGHT(inner_cone_deg), 1, 0, 90, .foreign_to = ~SPOT},
    {LIGHT(outer_cone_deg), 1, 0.5, 90, .foreign_to = ~SPOT},
    {"size", offsetof(wlk_placed_light, size_m), 2, SMALLEST_M, LARGEST_M, .needed_by = RECTANGLE,
     .foreign_to = ~RECTANGLE},
};

static wlk_status complete_light(void *item) {
    static const double LUMINANCE[3] = {0.2126, 0.7152, 0.0722}; // Rec. 709
    wlk_placed_light *light = item;
    double length_squared = 0;
    double luminance = 0;
    for (int i = 0; i < 3; i++) {
        length_squared += light->direction[i] * light->direction[i];
        luminance += light->color[i] * LUMINANCE[i];
    }
    if (length_squared == 0 || luminance == 0) {
        return wlk_fail(WLK_INVALID, "a light's %s is all zeros: give it another, or leave it out",
                        luminance == 0 ? "color" : "direction");
    }
    if (light->inner_cone_deg > light->outer_cone_deg) {
        return wlk_fail(WLK_INVALID, "inner_cone_deg is %g: keep it within outer_cone_deg, which is %g",
                        light->inner_cone_deg, light->outer_cone_deg);
    }
    for (int i = 0; i < 3; i++) {
        light->direction[i] /= sqrt(length_squared);
        light->color[i] /= luminance;
    }
    return WLK_OK;
}

const list_form wlk_io_mesh_form = {"meshes", "mesh", &DEFAULT_MESH, FORM_FIELDS(MESH_FIELDS)};
const list_form wlk_io_box_form = {"boxes", "box", &DEFAULT_BOX, FORM_FIELDS(BOX_FIELDS)};
const list_form wlk_io_light_form = {"lights", "light", &DEFAULT_LIGHT, FORM_FIELDS(LIGHT_FIELDS),
                                     .complete = complete_light};

wlk_status wlk_scene_mesh(const wlk_scene *scene, uint32_t index, wlk_placed_mesh *mesh) {
    return scene && IS_SIZED(mesh) ? wlk_io_list_item(scene, WLK_SCENE_MESHES, index, mesh) : fail_arguments(__func__);
}

wlk_status wlk_scene_box(const wlk_scene *scene, uint32_t index, wlk_placed_box *box) {
    return scene && IS_SIZED(box) ? wlk_io_list_item(scene, WLK_SCENE_BOXES, index, box) : fail_arguments(__func__);
}

wlk_status wlk_scene_light(const wlk_scene *scene, uint32_t index, wlk_placed_light *light) {
    return scene && IS_SIZED(light) ? wlk_io_list_item(scene, WLK_SCENE_LIGHTS, index, light)
                                    : fail_arguments(__func__);
}
