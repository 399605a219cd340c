// A scene as YAML: for a file, or for a copy.
#include "io/arguments.h"
#include "io/scene/emitter.h"
#include "io/scene/scene.h"
#include "io/text.h"

#include <math.h>
#include <string.h>

enum {
    SECTION_BYTES = 64
};

typedef struct writer {
    const wlk_scene *scene;
    emitter yaml;
    char folder[PATH_BYTES]; // absolute, with a separator at its end; empty to leave every path absolute
} writer;

static void put_numbers(writer *out, const char *key, const double *values, size_t count) {
    if (isnan(values[0])) {
        return;
    }
    wlk_io_emit_text(&out->yaml, key);
    if (count == 1) {
        wlk_io_emit_number(&out->yaml, values[0]);
        return;
    }
    wlk_io_emit_list(&out->yaml, true);
    for (size_t i = 0; i < count; i++) {
        wlk_io_emit_number(&out->yaml, values[i]);
    }
    wlk_io_emit_list_end(&out->yaml);
}

// `path` is from the folder of the file `beside`.
static void put_path(writer *out, const char *beside, const char *path) {
    char joined[PATH_BYTES];
    char whole[PATH_BYTES];
    if (!wlk_io_path_beside(beside, path, joined) || !wlk_io_make_absolute(joined, whole)) {
        out->yaml.status =
            out->yaml.status ? out->yaml.status : wlk_fail(WLK_TOO_LARGE, "the path of %.100s is too long", path);
        return;
    }
    const size_t shared = strlen(out->folder);
    const bool is_within = strncmp(whole, out->folder, shared) == 0 && whole[shared];
    wlk_io_emit_text(&out->yaml, is_within ? whole + shared : whole);
}

static bool names_a_file(const list_form *form, const char *key) {
    for (size_t i = 0; form && i < form->field_count; i++) {
        if (strcmp(form->fields[i].name, key) == 0) {
            return form->fields[i].kind == FIELD_PATH || strcmp(key, "file") == 0;
        }
    }
    return false;
}

// The form is null below an item's own keys.
// NOLINTNEXTLINE(misc-no-recursion): no deeper than the tree
static void put_node(writer *out, const node *at, const list_form *form) {
    if (at->kind == NODE_SCALAR) {
        wlk_io_emit_text(&out->yaml, at->text);
    } else if (at->kind == NODE_LIST) {
        wlk_io_emit_list(&out->yaml, true);
        for (const node *child = at->first; child; child = child->next) {
            put_node(out, child, NULL);
        }
        wlk_io_emit_list_end(&out->yaml);
    } else {
        wlk_io_emit_map(&out->yaml, true);
        for (const node *key = at->first; key; key = key->next->next) {
            put_node(out, key, NULL);
            if (names_a_file(form, key->text) && key->next->text[0]) {
                put_path(out, out->scene->document.path, key->next->text);
            } else {
                put_node(out, key->next, strcmp(key->text, "<<") == 0 ? form : NULL);
            }
        }
        wlk_io_emit_map_end(&out->yaml);
    }
}

static void put_list(writer *out, wlk_scene_list list) {
    const list_form *form = wlk_io_list_form(list);
    const item_list *items = &out->scene->lists[list];
    wlk_io_emit_text(&out->yaml, form->name);
    if (form->single) {
        put_node(out, items->first, form);
        return;
    }
    wlk_io_emit_list(&out->yaml, false);
    const node *item = items->first;
    for (uint32_t i = 0; i < items->count; i++, item = item->next) {
        put_node(out, item, form);
    }
    wlk_io_emit_list_end(&out->yaml);
}

static void put_view(writer *out, const wlk_keyframe *view) {
    put_numbers(out, "eye", view->eye, COUNT_OF(view->eye));
    put_numbers(out, "look", (double[]){view->heading_deg, view->pitch_deg}, 2);
    put_numbers(out, "fov", &view->fov_deg, 1);
}

static void put_camera(writer *out) {
    const wlk_scene *scene = out->scene;
    if (scene->keyframe_count == 0) {
        put_view(out, &scene->camera);
        return;
    }
    wlk_io_emit_text(&out->yaml, "keyframes");
    wlk_io_emit_list(&out->yaml, false);
    for (uint32_t i = 0; i < scene->keyframe_count; i++) {
        wlk_io_emit_map(&out->yaml, true);
        put_numbers(out, "time_s", &scene->keyframes[i].time_s, 1);
        put_view(out, &scene->keyframes[i]);
        wlk_io_emit_map_end(&out->yaml);
    }
    wlk_io_emit_list_end(&out->yaml);
}

static bool is_in_section(const char *name, const char *section) {
    const size_t length = strlen(section);
    return strncmp(name, section, length) == 0 && name[length] == '.';
}

// Those from `first` on that are in the section, with so many letters left off their names.
static void put_values(writer *out, uint32_t first, const char *section, size_t cut, bool *is_written) {
    for (uint32_t i = first; i < out->scene->value_count; i++) {
        const char *text = out->scene->values[i].text;
        if (text && (i == first || is_in_section(out->scene->values[i].name, section))) {
            wlk_io_emit_text(&out->yaml, out->scene->values[i].name + cut);
            wlk_io_value_is_path(i) ? put_path(out, "", text) : wlk_io_emit_text(&out->yaml, text);
            is_written[i] = true;
        }
    }
}

// A key comes only once, so the section that has a list's name is written with dots. Returns whether it was the
// camera's.
static bool put_section(writer *out, uint32_t first, bool *is_written) {
    const char *name = out->scene->values[first].name;
    char section[SECTION_BYTES];
    (void)snprintf(section, sizeof section, "%.*s", (int)strcspn(name, "."), name);
    if (!strchr(name, '.') || strcmp(section, wlk_scene_list_name(WLK_SCENE_CLOUDS)) == 0) {
        put_values(out, first, section, 0, is_written);
        return false;
    }
    const bool is_camera = strcmp(section, "camera") == 0;
    wlk_io_emit_text(&out->yaml, section);
    wlk_io_emit_map(&out->yaml, false);
    put_values(out, first, section, strlen(section) + 1, is_written);
    if (is_camera && wlk_scene_keyframe_count(out->scene) > 0) {
        put_camera(out);
    }
    wlk_io_emit_map_end(&out->yaml);
    return is_camera;
}

static void put_scene(writer *out, bool *is_written) {
    bool lacks_camera = wlk_scene_keyframe_count(out->scene) > 0;
    wlk_io_emit_map(&out->yaml, false);
    for (uint32_t i = 0; i < out->scene->value_count; i++) {
        if (out->scene->values[i].text && !is_written[i] && put_section(out, i, is_written)) {
            lacks_camera = false;
        }
    }
    if (lacks_camera) {
        wlk_io_emit_text(&out->yaml, "camera");
        wlk_io_emit_map(&out->yaml, false);
        put_camera(out);
        wlk_io_emit_map_end(&out->yaml);
    }
    for (uint32_t list = 0; list < LIST_COUNT; list++) {
        if (out->scene->lists[list].count > 0) {
            put_list(out, (wlk_scene_list)list);
        }
    }
    wlk_io_emit_map_end(&out->yaml);
}

static wlk_status emit_scene(writer *out, bool as_ascii) {
    bool *is_written = wlk_allocate(&out->scene->allocator, out->scene->value_count, sizeof *is_written);
    if (!is_written) {
        return WLK_OUT_OF_MEMORY;
    }
    wlk_io_emit_start(&out->yaml, &out->scene->allocator, as_ascii);
    put_scene(out, is_written);
    wlk_release(&out->scene->allocator, is_written);
    return wlk_io_emit_finish(&out->yaml);
}

// Reading makes typographic spaces and the like plain, which would change the name of a file.
static wlk_status compare_decoded(const wlk_allocator *allocator, const buffer *text, bool *is_same) {
    buffer decoded = {wlk_allocate(allocator, text->length + 1, 1), text->length};
    if (!decoded.bytes) {
        return WLK_OUT_OF_MEMORY;
    }
    memcpy(decoded.bytes, text->bytes, text->length);
    const wlk_status status = wlk_io_decode_text(allocator, &decoded);
    *is_same = status == WLK_OK && strcmp(decoded.bytes, text->bytes) == 0;
    wlk_release(allocator, decoded.bytes);
    return status;
}

// Release the text after a failure too.
static wlk_status make_text(writer *out) {
    bool survives = false;
    TRY(emit_scene(out, false));
    TRY(compare_decoded(&out->scene->allocator, &out->yaml.text, &survives));
    if (survives) {
        return WLK_OK;
    }
    wlk_release(&out->scene->allocator, out->yaml.text.bytes);
    out->yaml.text = (buffer){0};
    return emit_scene(out, true);
}

// Expanded aliases, longer paths and what was added may have taken a scene past a limit.
static wlk_status check_readable(const wlk_allocator *allocator, const buffer *text) {
    if (text->length > LARGEST_SCENE_BYTES) {
        return wlk_fail(WLK_TOO_LARGE, "would be over %zu MiB, the limit for a scene", LARGEST_SCENE_BYTES / MEBIBYTE);
    }
    tree trial = {.path = "could not be read again", .allocator = allocator};
    const wlk_status status = wlk_io_tree_parse(&trial, text);
    wlk_io_tree_release(&trial);
    return status;
}

static wlk_status write_file(writer *out, const char *path) {
    if (!wlk_io_make_absolute(path, out->folder)) {
        return wlk_fail(WLK_TOO_LARGE, "the path is too long");
    }
    out->folder[wlk_io_file_name(out->folder) - out->folder] = '\0';
    TRY(make_text(out));
    TRY(check_readable(&out->scene->allocator, &out->yaml.text));
    output file;
    TRY(wlk_io_output_open(path, &file));
    (void)fwrite(out->yaml.text.bytes, 1, out->yaml.text.length, file.file);
    return wlk_io_output_close(&file, wlk_io_output_sync(&file));
}

wlk_status wlk_scene_write(const wlk_scene *scene, const char *path) {
    if (!scene || !path) {
        return fail_arguments(__func__);
    }
    writer out = {.scene = scene};
    const wlk_status status = name_file(write_file(&out, path), path);
    wlk_release(&scene->allocator, out.yaml.text.bytes);
    return status;
}

wlk_status wlk_scene_copy(const wlk_scene *scene, wlk_scene **copy) {
    if (!scene || !copy) {
        return fail_arguments(__func__);
    }
    writer out = {.scene = scene};
    wlk_status status = make_text(&out);
    if (status == WLK_OK) {
        status =
            wlk_scene_parse(out.yaml.text.bytes, out.yaml.text.length, scene->document.path, &scene->allocator, copy);
    }
    wlk_release(&scene->allocator, out.yaml.text.bytes);
    TRY(status);
    wlk_io_tree_forget_lines(&(*copy)->document);
    for (uint32_t i = 0; i < scene->value_count; i++) {
        (*copy)->values[i].line = scene->values[i].line;
    }
    return WLK_OK;
}
