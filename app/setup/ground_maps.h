// The textures that a scene gives the ground's layers.
#ifndef APP_SETUP_GROUND_MAPS_H
#define APP_SETUP_GROUND_MAPS_H

#include <welkin/ground_maps.h>
#include <welkin/scene.h>

typedef struct ground_textures {
    wlk_ground_texture *of_layer[WLK_GROUND_LAYER_TURF + 1];
} ground_textures;

// Release them after a failure too, and not before the renderer.
wlk_status ground_textures_load(const wlk_scene *scene, ground_textures *self);
void ground_textures_release(ground_textures *self);

wlk_status ground_textures_show(const ground_textures *self, wlk_renderer *renderer);

#endif
