// Makes the world that a command line describes: first the scene or a save, then the named options, and last each
// --set.
#ifndef APP_SETUP_WORLD_H
#define APP_SETUP_WORLD_H

#include "cli/options.h"
#include "setup/traffic.h"
#include <welkin/scene.h>

#define MOST_THREADS 256

typedef struct world_setup {
    wlk_world *world;
    wlk_scene *scene; // with the options laid over it
    traffic *tracks;  // null if it has none
} world_setup;

// The operand, if there is one, is the scene. `duration_s` is the calendar time that the world is to run through, for a
// warning if its record does not. Destroy the setup after a failure too.
wlk_status world_setup_create(const arguments *args, double duration_s, world_setup *setup);

// The same in three steps. The first reads a scene, or for a null path makes an empty one.
wlk_status world_setup_read(const char *path, wlk_scene **scene);
wlk_status world_setup_take_options(const arguments *args, wlk_scene *scene);

// The setup has its scene, and nothing else yet. The builder, which may be null, acts before the spin-up.
wlk_status world_setup_build(const arguments *args, double duration_s, wlk_scene_builder *builder, void *user,
                             world_setup *setup);
void world_setup_destroy(world_setup *setup);

// Passes a status on, but fails if the world has gone without memory, and so is not the one that was asked for.
wlk_status world_check_whole(wlk_status status, const wlk_world *world);

// Writes the save, if --save asks for one.
wlk_status world_setup_save(const arguments *args, const world_setup *setup);

// Applies each --set alone.
wlk_status world_setup_apply_sets(const arguments *args, wlk_settings *settings);

#endif
