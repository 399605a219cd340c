// Walks a scene's nested keys, and hands each dotted name to the settings or to a reader of the scene's own.
#include "io/scene/scene.h"

#include "io/arguments.h"
#include "io/text.h"

#include <welkin/text.h>

enum {
    NAME_BYTES = 128
};

static const struct {
    const char *name;
    key_reader *read;
} CAMERA_KEYS[] = {
    {"camera.eye", wlk_io_scene_eye},
    {"camera.look", wlk_io_scene_look},
    {"camera.fov", wlk_io_scene_fov},
    {"camera.keyframes", wlk_io_scene_keyframes},
};

// Names are numbered: those of single values, then the camera's keys, then the lists.
static uint32_t first_list(const wlk_scene *scene) {
    return scene->value_count + (uint32_t)COUNT_OF(CAMERA_KEYS);
}

static uint32_t name_count(const wlk_scene *scene) {
    return first_list(scene) + LIST_COUNT;
}

static const char *name_at(const wlk_scene *scene, uint32_t index) {
    if (index >= first_list(scene)) {
        return wlk_scene_list_name((wlk_scene_list)(index - first_list(scene)));
    }
    return index >= scene->value_count ? CAMERA_KEYS[index - scene->value_count].name : scene->values[index].name;
}

static bool is_in_section(const char *name, const char *section, size_t length) {
    return strncmp(name, section, length) == 0 && name[length] == '.';
}

static const char *first_in_section(const wlk_scene *scene, const char *section) {
    const size_t length = strlen(section);
    for (uint32_t i = 0; i < first_list(scene); i++) {
        if (is_in_section(name_at(scene, i), section, length)) {
            return name_at(scene, i);
        }
    }
    return NULL;
}

// The camera's keys share their section with settings.
bool wlk_io_is_scene_section(const char *name, size_t length) {
    for (uint32_t i = 0; i < LIST_COUNT; i++) {
        const char *list = wlk_scene_list_name((wlk_scene_list)i);
        if (strlen(list) == length && strncmp(list, name, length) == 0) {
            return true;
        }
    }
    for (uint32_t i = wlk_io_value_count(); i-- > 0;) {
        if (is_in_section(wlk_io_value_name(i), name, length)) {
            return true;
        }
    }
    return false;
}

// A right key under the wrong section, or under none, is as near as one slip.
static uint32_t distance(const char *given, const char *name) {
    const char *given_key = strrchr(given, '.');
    const char *key = strrchr(name, '.');
    const uint32_t whole = wlk_name_distance(given, name);
    const uint32_t moved = key ? 2 + 2 * wlk_name_distance(given_key ? given_key + 1 : given, key + 1) : whole;
    return moved < whole ? moved : whole;
}

static wlk_status fail_unknown(const wlk_scene *scene, const char *given) {
    const char *nearest = "";
    uint32_t least = UINT32_MAX;
    for (uint32_t i = 0; i < name_count(scene); i++) {
        const uint32_t found = distance(given, name_at(scene, i));
        if (found < least) {
            least = found;
            nearest = name_at(scene, i);
        }
    }
    return wlk_fail(WLK_NOT_FOUND, "a scene has no \"%s\"; did you mean \"%s\"?", given, nearest);
}

typedef struct walk {
    const tree *document;
    wlk_scene *scene;
    char prefix[NAME_BYTES]; // the dotted name of the map being visited
} walk;

static wlk_status read_value(wlk_scene *scene, uint32_t index, const node *key, const node *value) {
    if (value->kind != NODE_SCALAR) {
        return wlk_fail(WLK_INVALID, "%s takes one value", name_at(scene, index));
    }
    return wlk_io_value_keep(scene, index, value->text, key->line);
}

// A section with nothing under it is left when its last line is commented out.
static wlk_status check_empty_section(const wlk_scene *scene, const char *name, const node *value) {
    const char *example = first_in_section(scene, name);
    if (!example) {
        return fail_unknown(scene, name);
    }
    if (value->count > 0 || value->text[0]) {
        return wlk_fail(WLK_INVALID, "%s is a section; put keys under it, as in \"%s: {%s: ...}\"", name, name,
                        example + strlen(name) + 1);
    }
    return WLK_OK;
}

static wlk_status read_named(const walk *at, uint32_t index, const node *key, const node *value) {
    if (index >= first_list(at->scene)) {
        return wlk_io_list_read(at->document, value, at->scene, (wlk_scene_list)(index - first_list(at->scene)));
    }
    if (index >= at->scene->value_count) {
        return CAMERA_KEYS[index - at->scene->value_count].read(at->document, value, at->scene);
    }
    return wlk_io_tree_blame(at->document, key, read_value(at->scene, index, key, value));
}

static wlk_status visit_entry(void *context, const node *key, const node *value) {
    const walk *outer = context;
    walk at = *outer;
    const size_t used = strlen(at.prefix);
    (void)snprintf(at.prefix + used, sizeof at.prefix - used, "%s%s", used > 0 ? "." : "", key->text);
    // "clouds" is both a list and a section of settings.
    const bool is_section = value->kind == NODE_MAP && first_in_section(at.scene, at.prefix);
    for (uint32_t i = 0; i < (is_section ? first_list(at.scene) : name_count(at.scene)); i++) {
        if (strcmp(at.prefix, name_at(at.scene, i)) == 0) {
            return read_named(&at, i, key, value);
        }
    }
    if (value->kind == NODE_MAP && value->count > 0) {
        return wlk_io_tree_visit(at.document, value, visit_entry, &at);
    }
    return wlk_io_tree_blame(at.document, key, check_empty_section(at.scene, at.prefix, value));
}

static wlk_status read_text(const buffer *text, const char *path, wlk_scene *scene) {
    TRY(wlk_io_scene_keep_text(scene, path, &scene->path));
    scene->document.path = scene->path;
    TRY(wlk_io_tree_parse(&scene->document, text));
    const node *root = scene->document.root;
    if (root && (root->count > 0 || root->text[0])) {
        TRY(wlk_io_tree_visit(&scene->document, root, visit_entry,
                              &(walk){.document = &scene->document, .scene = scene}));
    }
    wlk_io_scene_complete_keyframes(scene);
    return wlk_io_scene_try_lists(scene);
}

static wlk_status copy_settings(const wlk_scene *scene, wlk_settings *settings) {
    for (uint32_t i = 0; i < wlk_setting_count(); i++) {
        if (scene->values[i].text) {
            TRY(wlk_settings_set(settings, scene->values[i].name, scene->values[i].text));
        }
    }
    return WLK_OK;
}

wlk_status wlk_scene_create(const wlk_allocator *allocator, wlk_scene **scene) {
    if (!scene) {
        return fail_arguments(__func__);
    }
    wlk_scene *made = wlk_allocate(allocator, 1, sizeof *made);
    if (!made) {
        return WLK_OUT_OF_MEMORY;
    }
    made->allocator = allocator_or_default(allocator);
    made->document = (tree){.path = "", .allocator = &made->allocator};
    made->values = wlk_allocate(allocator, wlk_io_value_count(), sizeof *made->values);
    const wlk_status status = made->values ? wlk_settings_create(allocator, &made->trial) : WLK_OUT_OF_MEMORY;
    if (status != WLK_OK) {
        wlk_scene_destroy(made);
        return status;
    }
    made->value_count = wlk_io_value_count();
    for (uint32_t i = 0; i < made->value_count; i++) {
        made->values[i].name = wlk_io_value_name(i);
    }
    *scene = made;
    return WLK_OK;
}

// Releases the text.
static wlk_status make_from(buffer *text, const char *path, wlk_settings *settings, const wlk_allocator *allocator,
                            wlk_scene **scene) {
    wlk_scene *made = NULL;
    wlk_status status = wlk_scene_create(allocator, &made);
    status = status == WLK_OK ? read_text(text, path, made) : status;
    status = status == WLK_OK && settings ? copy_settings(made, settings) : status;
    wlk_release(allocator, text->bytes);
    if (status != WLK_OK) {
        wlk_scene_destroy(made);
        return status;
    }
    *scene = made;
    return WLK_OK;
}

wlk_status wlk_scene_read(const char *path, wlk_settings *settings, const wlk_allocator *allocator, wlk_scene **scene) {
    if (!path || !scene) {
        return fail_arguments(__func__);
    }
    buffer text;
    TRY(name_file(wlk_io_load_text(path, LARGEST_SCENE_BYTES, allocator, &text), path));
    return make_from(&text, path, settings, allocator, scene);
}

wlk_status wlk_scene_parse(const char *text, size_t bytes, const char *name, const wlk_allocator *allocator,
                           wlk_scene **scene) {
    if (!text || !name || !scene) {
        return fail_arguments(__func__);
    }
    if (bytes > LARGEST_SCENE_BYTES) {
        return wlk_fail(WLK_TOO_LARGE, "%s: has %zu bytes: keep a scene to %zu", name, bytes, LARGEST_SCENE_BYTES);
    }
    buffer decoded = {wlk_allocate(allocator, bytes + 1, 1), bytes};
    if (!decoded.bytes) {
        return WLK_OUT_OF_MEMORY;
    }
    memcpy(decoded.bytes, text, bytes);
    const wlk_status status = name_file(wlk_io_decode_text(allocator, &decoded), name);
    if (status != WLK_OK) {
        wlk_release(allocator, decoded.bytes);
        return status;
    }
    return make_from(&decoded, name, NULL, allocator, scene);
}

void wlk_scene_destroy(wlk_scene *scene) {
    if (!scene) {
        return;
    }
    const wlk_allocator allocator = scene->allocator;
    for (uint32_t i = 0; scene->values && i < scene->value_count; i++) {
        wlk_release(&allocator, scene->values[i].text);
    }
    wlk_release(&allocator, scene->values);
    wlk_settings_destroy(scene->trial);
    wlk_record_file_destroy(scene->weather_record);
    wlk_record_file_destroy(scene->climate_record);
    wlk_release(&allocator, scene->keyframes);
    wlk_io_scene_end_trial(scene);
    for (uint32_t list = 0; list < LIST_COUNT; list++) {
        wlk_io_list_release(scene, (wlk_scene_list)list);
    }
    wlk_io_tree_release(&scene->document);
    wlk_release(&allocator, scene->path);
    wlk_release(&allocator, scene);
}
