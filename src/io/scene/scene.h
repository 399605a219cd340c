// What a scene holds, and what its readers share.
#ifndef IO_SCENE_SCENE_H
#define IO_SCENE_SCENE_H

#include "io/scene/list.h"

#include <welkin/scene.h>

// What a scene says of a setting, or of one of its own keys that take one value.
typedef struct scene_value {
    const char *name;
    char *text;    // null if it says nothing
    uint32_t line; // 0 if the value is not from the file
} scene_value;

struct wlk_scene {
    wlk_allocator allocator;
    char *path;
    tree document;
    wlk_settings *trial;    // takes each setting first, so that only good ones are kept
    wlk_world *trial_world; // likewise each item that is added; null until then
    uint32_t value_count;
    scene_value *values; // by wlk_io_value_name()
    wlk_record_file *weather_record, *climate_record;
    wlk_keyframe camera; // its own keys, outside any keyframe; the size is 0 if it has none
    wlk_keyframe *keyframes;
    uint32_t keyframe_count;
    item_list lists[LIST_COUNT];
    wlk_scene_builder *builder;
    void *builder_user;
};

// Names the line in any failure.
typedef wlk_status key_reader(const tree *document, const node *value, wlk_scene *scene);

key_reader wlk_io_scene_eye, wlk_io_scene_look, wlk_io_scene_fov, wlk_io_scene_keyframes;

// The names that take one value are numbered: the settings', then the scene's own keys.
uint32_t wlk_io_value_count(void);
const char *wlk_io_value_name(uint32_t index);

// The count of values if none has that name.
uint32_t wlk_io_value_index(const wlk_scene *scene, const char *name);

bool wlk_io_value_is_path(uint32_t index);

// Checks a value and keeps it. A path from a line of the file gets the scene's folder before it.
wlk_status wlk_io_value_keep(wlk_scene *scene, uint32_t index, const char *text, uint32_t line);

// Puts "path:line: " before the message of a failure, if the value of that name is from the file.
wlk_status wlk_io_value_blame(const wlk_scene *scene, const char *name, wlk_status status);

// Copies a text. Releases what `kept` held.
wlk_status wlk_io_scene_keep_text(wlk_scene *scene, const char *text, char **kept);

// Copies a path, with the scene's folder before it unless it is absolute. Releases what `kept` held.
wlk_status wlk_io_scene_keep_path(const tree *document, const char *path, wlk_scene *scene, char **kept);

// Fills in what each keyframe leaves out, once every key has been read.
void wlk_io_scene_complete_keyframes(wlk_scene *scene);

// Only a world can tell whether a definition is sound, so a bare one tries them.
wlk_status wlk_io_scene_try_lists(wlk_scene *scene);
void wlk_io_scene_end_trial(wlk_scene *scene);

// Lays the water of a grid file on the world's terrain.
wlk_status wlk_io_scene_lay_water(wlk_scene *scene, const char *path, wlk_world *world);

// Whether a name is the first part of a setting's or a key's, as "weather" is.
bool wlk_io_is_scene_section(const char *name, size_t length);

#endif
