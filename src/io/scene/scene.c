// Walks a scene's nested keys, and hands each dotted name to the settings or to a reader of the scene's own.
#include "io/scene/scene.h"

#include "io/arguments.h"
#include "io/text.h"

#include <welkin/metar.h>
#include <welkin/text.h>

#define LARGEST_FILE (16 * MEBIBYTE)

enum {
    NAME_BYTES = 128
};

static wlk_status keep_text(wlk_scene *scene, const char *prefix, size_t prefix_length, const char *text, char **kept) {
    const size_t bytes = strlen(text) + 1;
    wlk_release(&scene->allocator, *kept);
    *kept = wlk_allocate(&scene->allocator, prefix_length + bytes, 1);
    if (!*kept) {
        return WLK_OUT_OF_MEMORY;
    }
    memcpy(*kept, prefix, prefix_length);
    memcpy(*kept + prefix_length, text, bytes);
    return WLK_OK;
}

wlk_status wlk_io_scene_keep_path(const tree *document, const char *path, wlk_scene *scene, char **kept) {
    const char *folder_end = wlk_io_is_absolute(path) ? document->path : wlk_io_file_name(document->path);
    return keep_text(scene, document->path, (size_t)(folder_end - document->path), path, kept);
}

static wlk_status read_terrain_file(const tree *document, const node *value, wlk_scene *scene) {
    if (!value->text[0]) {
        return wlk_io_tree_blame(document, value, wlk_fail(WLK_INVALID, "terrain.file needs one path"));
    }
    return wlk_io_scene_keep_path(document, value->text, scene, &scene->terrain_file);
}

static wlk_status read_metar(const tree *document, const node *value, wlk_scene *scene) {
    wlk_metar report = {.size = sizeof report};
    TRY(wlk_io_tree_blame(document, value, wlk_metar_parse(value->text, &report)));
    return keep_text(scene, "", 0, value->text, &scene->metar);
}

static const struct {
    const char *name;
    key_reader *read;
} OWN_KEYS[] = {
    {"terrain.file", read_terrain_file}, {"weather.metar", read_metar},    {"camera.eye", wlk_io_scene_eye},
    {"camera.look", wlk_io_scene_look},  {"camera.fov", wlk_io_scene_fov}, {"camera.keyframes", wlk_io_scene_keyframes},
};

// Names are numbered: the settings', then the scene's own keys, then its lists.
static uint32_t first_list(void) {
    return wlk_setting_count() + (uint32_t)COUNT_OF(OWN_KEYS);
}

static uint32_t name_count(void) {
    return first_list() + LIST_COUNT;
}

static const char *name_at(uint32_t index) {
    if (index >= first_list()) {
        return wlk_scene_list_name((wlk_scene_list)(index - first_list()));
    }
    if (index >= wlk_setting_count()) {
        return OWN_KEYS[index - wlk_setting_count()].name;
    }
    wlk_setting_info info = {.size = sizeof info};
    return wlk_setting_at(index, &info) == WLK_OK ? info.name : "";
}

static const char *first_in_section(const char *section, size_t length) {
    for (uint32_t i = 0; i < name_count(); i++) {
        const char *name = name_at(i);
        if (strncmp(name, section, length) == 0 && name[length] == '.') {
            return name;
        }
    }
    return NULL;
}

bool wlk_io_is_scene_section(const char *name, size_t length) {
    for (uint32_t i = first_list(); i < name_count(); i++) {
        if (strlen(name_at(i)) == length && strncmp(name_at(i), name, length) == 0) {
            return true;
        }
    }
    return first_in_section(name, length) != NULL;
}

// A right key under the wrong section, or under none, is as near as one slip.
static uint32_t distance(const char *given, const char *name) {
    const char *given_key = strrchr(given, '.');
    const char *key = strrchr(name, '.');
    const uint32_t whole = wlk_name_distance(given, name);
    const uint32_t moved = key ? 2 + 2 * wlk_name_distance(given_key ? given_key + 1 : given, key + 1) : whole;
    return moved < whole ? moved : whole;
}

static wlk_status fail_unknown(const char *given) {
    const char *nearest = "";
    uint32_t least = UINT32_MAX;
    for (uint32_t i = 0; i < name_count(); i++) {
        const uint32_t found = distance(given, name_at(i));
        if (found < least) {
            least = found;
            nearest = name_at(i);
        }
    }
    return wlk_fail(WLK_NOT_FOUND, "a scene has no \"%s\"; did you mean \"%s\"?", given, nearest);
}

typedef struct walk {
    const tree *document;
    wlk_scene *scene;
    wlk_settings *trial;     // takes each value first, so that the caller's settings see only good ones
    const char **values;     // for each setting; null if the scene leaves it alone
    char prefix[NAME_BYTES]; // the dotted name of the map being visited
} walk;

static wlk_status try_setting(const walk *at, uint32_t index, const node *value) {
    if (value->kind != NODE_SCALAR) {
        return wlk_fail(WLK_INVALID, "%s takes one value", name_at(index));
    }
    at->values[index] = value->text;
    return wlk_settings_set(at->trial, name_at(index), value->text);
}

// A section with nothing under it is left when its last line is commented out.
static wlk_status check_empty_section(const char *name, const node *value) {
    const char *example = first_in_section(name, strlen(name));
    if (!example) {
        return fail_unknown(name);
    }
    if (value->count > 0 || value->text[0]) {
        return wlk_fail(WLK_INVALID, "%s is a section; put keys under it, as in \"%s: {%s: ...}\"", name, name,
                        example + strlen(name) + 1);
    }
    return WLK_OK;
}

static wlk_status read_named(const walk *at, uint32_t index, const node *key, const node *value) {
    if (index >= first_list()) {
        return wlk_io_list_read(at->document, value, at->scene, (wlk_scene_list)(index - first_list()));
    }
    if (index >= wlk_setting_count()) {
        return OWN_KEYS[index - wlk_setting_count()].read(at->document, value, at->scene);
    }
    return wlk_io_tree_blame(at->document, key, try_setting(at, index, value));
}

static wlk_status visit_entry(void *context, const node *key, const node *value) {
    const walk *outer = context;
    walk at = *outer;
    const size_t used = strlen(at.prefix);
    (void)snprintf(at.prefix + used, sizeof at.prefix - used, "%s%s", used > 0 ? "." : "", key->text);
    for (uint32_t i = 0; i < name_count(); i++) {
        if (strcmp(at.prefix, name_at(i)) == 0) {
            return read_named(&at, i, key, value);
        }
    }
    if (value->kind == NODE_MAP && value->count > 0) {
        return wlk_io_tree_visit(at.document, value, visit_entry, &at);
    }
    return wlk_io_tree_blame(at.document, key, check_empty_section(at.prefix, value));
}

static wlk_status apply(walk *top, wlk_settings *settings) {
    const node *root = top->document->root;
    if (root && (root->count > 0 || root->text[0])) {
        TRY(wlk_io_tree_visit(top->document, root, visit_entry, top));
    }
    wlk_io_scene_complete_keyframes(top->scene);
    for (uint32_t i = 0; i < wlk_setting_count(); i++) {
        if (top->values[i]) {
            TRY(wlk_settings_set(settings, name_at(i), top->values[i]));
        }
    }
    return WLK_OK;
}

static wlk_status read_tree(const tree *document, wlk_settings *settings, wlk_scene *scene) {
    walk top = {.document = document, .scene = scene};
    TRY(wlk_settings_create(document->allocator, &top.trial));
    top.values = (const char **)wlk_allocate(document->allocator, wlk_setting_count(), sizeof *top.values);
    const wlk_status status = top.values ? apply(&top, settings) : WLK_OUT_OF_MEMORY;
    wlk_release(document->allocator, (void *)top.values);
    wlk_settings_destroy(top.trial);
    return status;
}

static wlk_status read_file(const char *path, wlk_settings *settings, wlk_scene *scene) {
    buffer text;
    TRY(name_file(wlk_io_load_text(path, LARGEST_FILE, &scene->allocator, &text), path));
    tree document = {.path = path, .allocator = &scene->allocator};
    wlk_status status = wlk_io_tree_parse(&document, &text);
    wlk_release(&scene->allocator, text.bytes);
    if (status == WLK_OK) {
        status = read_tree(&document, settings, scene);
    }
    wlk_io_tree_release(&document);
    return status;
}

wlk_status wlk_scene_read(const char *path, wlk_settings *settings, const wlk_allocator *allocator, wlk_scene **scene) {
    if (!path || !settings || !scene) {
        return fail_arguments(__func__);
    }
    wlk_scene *made = wlk_allocate(allocator, 1, sizeof *made);
    if (!made) {
        return WLK_OUT_OF_MEMORY;
    }
    made->allocator = allocator_or_default(allocator);
    const wlk_status status = read_file(path, settings, made);
    if (status != WLK_OK) {
        wlk_scene_destroy(made);
        return status;
    }
    *scene = made;
    return WLK_OK;
}

void wlk_scene_destroy(wlk_scene *scene) {
    if (scene) {
        const wlk_allocator allocator = scene->allocator;
        wlk_release(&allocator, scene->terrain_file);
        wlk_release(&allocator, scene->metar);
        wlk_release(&allocator, scene->keyframes);
        wlk_io_lists_release(scene);
        wlk_release(&allocator, scene);
    }
}

const char *wlk_scene_terrain_file(const wlk_scene *scene) {
    return scene ? scene->terrain_file : NULL;
}

const char *wlk_scene_metar(const wlk_scene *scene) {
    return scene ? scene->metar : NULL;
}
