// What a scene says in single values: settings, and keys of its own such as the names of files.
#include "io/arguments.h"
#include "io/scene/scene.h"

#include <string.h>
#include <welkin/metar.h>
#include <welkin/text.h>

static wlk_status check_metar(const char *text) {
    return wlk_metar_parse(text, &(wlk_metar){.size = sizeof(wlk_metar)});
}

static wlk_status check_duration(const char *text) {
    return wlk_duration_parse(text, &(double){0});
}

typedef struct own_key {
    const char *name;
    wlk_status (*check)(const char *text); // null for a path
    const char *stands_for;                // the setting that it overrules, if there is one
} own_key;

static const own_key OWN_KEYS[] = {
    {"terrain.file", NULL, "terrain.kind"},
    {"weather.metar", check_metar, "weather.preset"},
    {"weather.file", NULL, NULL},
    {"weather.climate_file", NULL, "weather.climate"},
    {"clock.spin_up", check_duration, NULL},
    {"water.initial_depth", NULL, NULL},
    {"world.file", NULL, NULL},
};

const char *wlk_scene_key_name(uint32_t index) {
    return index < COUNT_OF(OWN_KEYS) ? OWN_KEYS[index].name : NULL;
}

uint32_t wlk_io_value_count(void) {
    return wlk_setting_count() + (uint32_t)COUNT_OF(OWN_KEYS);
}

const char *wlk_io_value_name(uint32_t index) {
    if (index >= wlk_setting_count()) {
        return OWN_KEYS[index - wlk_setting_count()].name;
    }
    wlk_setting_info info = {.size = sizeof info};
    return wlk_setting_info_get(index, &info) == WLK_OK ? info.name : "";
}

uint32_t wlk_io_value_index(const wlk_scene *scene, const char *name) {
    uint32_t index = 0;
    while (index < scene->value_count && strcmp(scene->values[index].name, name) != 0) {
        index++;
    }
    return index;
}

bool wlk_io_value_is_path(uint32_t index) {
    return index >= wlk_setting_count() && !OWN_KEYS[index - wlk_setting_count()].check;
}

static wlk_status keep_joined(wlk_scene *scene, const char *prefix, size_t prefix_length, const char *text,
                              char **kept) {
    const size_t bytes = strlen(text) + 1;
    char *joined = wlk_allocate(&scene->allocator, prefix_length + bytes, 1);
    if (!joined) {
        return WLK_OUT_OF_MEMORY;
    }
    memcpy(joined, prefix, prefix_length);
    memcpy(joined + prefix_length, text, bytes);
    wlk_release(&scene->allocator, *kept);
    *kept = joined;
    return WLK_OK;
}

wlk_status wlk_io_scene_keep_text(wlk_scene *scene, const char *text, char **kept) {
    return keep_joined(scene, "", 0, text, kept);
}

wlk_status wlk_io_scene_keep_path(const tree *document, const char *path, wlk_scene *scene, char **kept) {
    const char *folder_end = wlk_io_is_absolute(path) ? document->path : wlk_io_file_name(document->path);
    return keep_joined(scene, document->path, (size_t)(folder_end - document->path), path, kept);
}

wlk_status wlk_io_value_keep(wlk_scene *scene, uint32_t index, const char *text, uint32_t line) {
    const own_key *key = index < wlk_setting_count() ? NULL : &OWN_KEYS[index - wlk_setting_count()];
    const bool is_path = key && wlk_io_value_is_path(index);
    if (strlen(text) > LONGEST_TEXT_BYTES) {
        return wlk_fail(WLK_TOO_LARGE, "%s has %zu bytes: keep to %d", wlk_io_value_name(index), strlen(text),
                        LONGEST_TEXT_BYTES);
    }
    if (!is_path) {
        TRY(key ? key->check(text) : wlk_settings_set(scene->trial, wlk_io_value_name(index), text));
    } else if (!text[0]) {
        return wlk_fail(WLK_INVALID, "%s needs one path", key->name);
    }
    scene_value *value = &scene->values[index];
    TRY(is_path && line > 0 ? wlk_io_scene_keep_path(&scene->document, text, scene, &value->text)
                            : wlk_io_scene_keep_text(scene, text, &value->text));
    value->line = line;
    return WLK_OK;
}

wlk_status wlk_io_value_blame(const wlk_scene *scene, const char *name, wlk_status status) {
    const uint32_t line = scene->values[wlk_io_value_index(scene, name)].line;
    return line > 0 ? wlk_io_tree_blame(&scene->document, &(node){.line = line}, status) : status;
}

static void forget(wlk_scene *scene, uint32_t index) {
    wlk_release(&scene->allocator, scene->values[index].text);
    scene->values[index] = (scene_value){.name = scene->values[index].name};
}

const char *wlk_scene_get(const wlk_scene *scene, const char *name) {
    const uint32_t index = scene && name ? wlk_io_value_index(scene, name) : UINT32_MAX;
    return scene && index < scene->value_count ? scene->values[index].text : NULL;
}

static const char *nearest_name(const char *given) {
    const char *nearest = wlk_io_value_name(0);
    for (uint32_t i = 1; i < wlk_io_value_count(); i++) {
        const char *name = wlk_io_value_name(i);
        nearest = wlk_name_distance(given, name) < wlk_name_distance(given, nearest) ? name : nearest;
    }
    return nearest;
}

wlk_status wlk_scene_set(wlk_scene *scene, const char *name, const char *value) {
    if (!scene || !name) {
        return fail_arguments(__func__);
    }
    const uint32_t index = wlk_io_value_index(scene, name);
    if (index == wlk_io_value_count()) {
        return wlk_fail(WLK_NOT_FOUND, "no setting is named \"%.100s\": did you mean \"%s\"?", name,
                        nearest_name(name));
    }
    if (!value) {
        forget(scene, index);
        return WLK_OK;
    }
    TRY(wlk_io_value_keep(scene, index, value, 0));
    for (uint32_t i = 0; i < COUNT_OF(OWN_KEYS); i++) {
        if (OWN_KEYS[i].stands_for && strcmp(OWN_KEYS[i].stands_for, name) == 0) {
            forget(scene, wlk_setting_count() + i);
        }
    }
    return WLK_OK;
}

wlk_status wlk_scene_resume(wlk_scene *scene, const char *path) {
    if (!scene || !path) {
        return fail_arguments(__func__);
    }
    const uint32_t kept = wlk_io_value_index(scene, "world.file");
    TRY(wlk_io_value_keep(scene, kept, path, 0));
    for (uint32_t i = 0; i < wlk_io_value_count(); i++) {
        if (i != kept) {
            forget(scene, i);
        }
    }
    for (wlk_scene_list list = WLK_SCENE_PRESETS; list <= WLK_SCENE_BLOCKERS; list++) {
        scene->lists[list] = (item_list){0};
    }
    scene->lists[WLK_SCENE_PATHS] = scene->lists[WLK_SCENE_WATER_SOURCES] = (item_list){0};
    wlk_io_list_release(scene, WLK_SCENE_TRACKS);
    wlk_io_scene_end_trial(scene);
    return WLK_OK;
}
