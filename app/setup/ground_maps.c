#include "setup/ground_maps.h"

#include "props/inputs.h"

#include <stdlib.h>

static wlk_status read_map(const char *path, wlk_ground_map *map) {
    decoded_image image = {0};
    const wlk_status status = path ? image_read(path, 0, &image) : WLK_OK;
    if (status != WLK_OK) {
        return wlk_fail(status, "the map %s %s", path, wlk_error_message());
    }
    *map = (wlk_ground_map){image.texels, (uint32_t)image.width, (uint32_t)image.height, (uint32_t)image.channels, 0};
    return WLK_OK;
}

static wlk_status load_layer(const wlk_placed_maps *files, wlk_ground_texture **texture) {
    wlk_ground_maps maps = {.size = sizeof maps,
                            .flags = files->normal_y_down * WLK_MAPS_NORMAL_Y_DOWN | files->delight * WLK_MAPS_DELIGHT |
                                     files->make_tile * WLK_MAPS_MAKE_TILE,
                            .tile_m = (float)files->tile_m,
                            .own_color = (float)files->own_color};
    const char *const paths[] = {files->color,     files->normal, files->roughness,
                                 files->occlusion, files->height, files->packed};
    wlk_ground_map *const targets[] = {&maps.color,     &maps.normal, &maps.roughness,
                                       &maps.occlusion, &maps.height, &maps.packed};
    const size_t count = sizeof paths / sizeof paths[0];
    wlk_status status = WLK_OK;
    for (size_t i = 0; i < count && status == WLK_OK; i++) {
        status = read_map(paths[i], targets[i]);
    }
    if (status == WLK_OK) {
        status = wlk_ground_texture_create(&maps, NULL, texture);
        status = status ? wlk_fail(status, "the maps with %s: %s", files->color, wlk_error_message()) : status;
    }
    for (size_t i = 0; i < count; i++) {
        free((void *)targets[i]->texels);
    }
    return status;
}

wlk_status ground_textures_load(const wlk_scene *scene, ground_textures *self) {
    wlk_status status = WLK_OK;
    for (uint32_t i = 0; i < wlk_scene_count(scene, WLK_SCENE_GROUND_MAPS) && status == WLK_OK; i++) {
        wlk_placed_maps files = {.size = sizeof files};
        status = wlk_scene_ground_maps(scene, i, &files);
        if (status == WLK_OK && self->of_layer[files.layer]) {
            return wlk_fail(WLK_INVALID, "%s is for a layer that has maps already: list each layer once", files.color);
        }
        status = status ? status : load_layer(&files, &self->of_layer[files.layer]);
    }
    return status;
}

void ground_textures_release(ground_textures *self) {
    for (wlk_ground_layer layer = WLK_GROUND_LAYER_ROCK; layer <= WLK_GROUND_LAYER_TURF; layer++) {
        wlk_ground_texture_destroy(self->of_layer[layer]);
    }
}

wlk_status ground_textures_show(const ground_textures *self, wlk_renderer *renderer) {
    wlk_status status = WLK_OK;
    for (wlk_ground_layer layer = WLK_GROUND_LAYER_ROCK; layer <= WLK_GROUND_LAYER_TURF && status == WLK_OK; layer++) {
        status = wlk_renderer_set_ground_texture(renderer, layer, self->of_layer[layer]);
    }
    return status;
}
