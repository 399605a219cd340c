// A scene's own keys: those that are not settings. Each has a reader, listed once in scene.c.
#ifndef IO_SCENE_SCENE_H
#define IO_SCENE_SCENE_H

#include "io/scene/list.h"

#include <welkin/scene.h>

struct wlk_scene {
    wlk_allocator allocator;
    char *terrain_file, *metar;
    wlk_keyframe camera; // its own keys, outside any keyframe; the size is 0 if it has none
    wlk_keyframe *keyframes;
    uint32_t keyframe_count;
    item_list lists[LIST_COUNT];
};

// Names the line in any failure.
typedef wlk_status key_reader(const tree *document, const node *value, wlk_scene *scene);

key_reader wlk_io_scene_eye, wlk_io_scene_look, wlk_io_scene_fov, wlk_io_scene_keyframes;

// Copies a path, with the scene's folder before it unless it is absolute. Releases what `kept` held.
wlk_status wlk_io_scene_keep_path(const tree *document, const char *path, wlk_scene *scene, char **kept);

// Fills in what each keyframe leaves out, once every key has been read.
void wlk_io_scene_complete_keyframes(wlk_scene *scene);

// Whether a name is the first part of a setting's or a key's, as "weather" is.
bool wlk_io_is_scene_section(const char *name, size_t length);

#endif
