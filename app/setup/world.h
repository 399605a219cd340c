// Makes the world that a command line describes: first the scene, then the named options, and last each --set.
#ifndef APP_SETUP_WORLD_H
#define APP_SETUP_WORLD_H

#include "cli/options.h"
#include <welkin/scene.h>
#include <welkin/world.h>

typedef struct world_setup {
    wlk_world *world;
    wlk_scene *scene; // null if there is none
} world_setup;

// The operand, if there is one, is the scene. Destroy the setup after a failure too.
wlk_status world_setup_create(const arguments *args, world_setup *setup);
void world_setup_destroy(world_setup *setup);

// Applies each --set alone.
wlk_status world_setup_apply_sets(const arguments *args, wlk_settings *settings);

#endif
