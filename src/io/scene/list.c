#include "io/arguments.h"
#include "io/scene/scene.h"
#include "io/text.h"

#include <welkin/text.h>

typedef struct item_reading {
    const tree *document;
    wlk_scene *scene;
    const list_form *form;
    char *item;
    uint32_t given; // a bit for each field
    uint32_t variant;
    const char *variant_name; // null if the item has none
} item_reading;

const list_form *wlk_io_list_form(wlk_scene_list list) {
    static const list_form *const FORMS[LIST_COUNT] = {
        [WLK_SCENE_MESHES] = &wlk_io_mesh_form,
        [WLK_SCENE_BOXES] = &wlk_io_box_form,
        [WLK_SCENE_LIGHTS] = &wlk_io_light_form,
        [WLK_SCENE_PRESETS] = &wlk_io_preset_form,
        [WLK_SCENE_CLIMATES] = &wlk_io_climate_form,
        [WLK_SCENE_BIOMES] = &wlk_io_biome_form,
        [WLK_SCENE_ZONES] = &wlk_io_zone_form,
        [WLK_SCENE_TIMELINE] = &wlk_io_step_form,
        [WLK_SCENE_CLOUDS] = &wlk_io_cloud_form,
        [WLK_SCENE_CLOUD_PAINT] = &wlk_io_paint_form,
        [WLK_SCENE_FRONTS] = &wlk_io_front_form,
        [WLK_SCENE_BLOCKERS] = &wlk_io_blocker_form,
        [WLK_SCENE_GROUND_MAPS] = &wlk_io_maps_form,
        [WLK_SCENE_PATHS] = &wlk_io_path_form,
        [WLK_SCENE_WATER_SOURCES] = &wlk_io_water_source_form,
        [WLK_SCENE_CONTACTS] = &wlk_io_contact_form,
        [WLK_SCENE_TRACKS] = &wlk_io_track_form,
    };
    return (uint32_t)list < LIST_COUNT ? FORMS[list] : NULL;
}

static uint32_t item_bytes(const list_form *form) {
    return *(const uint32_t *)form->defaults;
}

static char **path_in(char *item, const list_field *field) {
    return (char **)(void *)(item + field->offset);
}

bool wlk_io_scan_numbers(const node *value, size_t count, double *numbers) {
    const bool is_list = value->kind == NODE_LIST && value->count == count;
    bool is_right = is_list == (count > 1);
    const node *item = is_list ? value->first : value;
    for (uint32_t i = 0; i < count && is_right; i++, item = item->next) {
        const size_t length = strlen(item->text);
        is_right = length > 0 && wlk_number_scan(item->text, length, &numbers[i]) == length;
    }
    return is_right;
}

static wlk_status read_numbers(item_reading *reading, const list_field *field, const node *value) {
    static const char *const FORMS[] = {"", "a number", "two numbers: [a, b]", "three numbers: [a, b, c]"};
    double *numbers = (double *)(void *)(reading->item + field->offset);
    if (!wlk_io_scan_numbers(value, field->count, numbers)) {
        return wlk_fail(WLK_INVALID, "write %s as %s", field->name, FORMS[field->count]);
    }
    for (uint32_t i = 0; i < field->count; i++) {
        if (!(numbers[i] >= field->lowest && numbers[i] <= field->highest)) {
            return wlk_fail(WLK_INVALID, "%s has %g, outside %g to %g", field->name, numbers[i], field->lowest,
                            field->highest);
        }
    }
    return WLK_OK;
}

static wlk_status read_path(item_reading *reading, const list_field *field, const node *value) {
    if (!value->text[0]) {
        return wlk_fail(WLK_INVALID, "%s needs one path", field->name);
    }
    return wlk_io_scene_keep_path(reading->document, value->text, reading->scene, path_in(reading->item, field));
}

static const char *nearer(const char *given, const char *name, const char *other) {
    return wlk_name_distance(given, other) < wlk_name_distance(given, name) ? other : name;
}

static wlk_status read_choice(item_reading *reading, const list_field *field, const node *value) {
    const char *nearest = field->choices[0];
    for (uint32_t i = 0; field->choices[i]; i++) {
        if (strcmp(value->text, field->choices[i]) == 0) {
            reading->variant = i + 1;
            reading->variant_name = field->choices[i];
            memcpy(reading->item + field->offset, &reading->variant, sizeof reading->variant);
            return WLK_OK;
        }
        nearest = nearer(value->text, nearest, field->choices[i]);
    }
    return wlk_fail(WLK_NOT_FOUND, "a %s has no %s \"%.64s\"; did you mean \"%s\"?", reading->form->item_name,
                    field->name, value->text, nearest);
}

static wlk_status read_other(item_reading *reading, const list_field *field, const node *value) {
    return field->read(field, value, reading->item + field->offset);
}

static wlk_status read_entry(void *context, const node *key, const node *value) {
    static wlk_status (*const READERS[])(item_reading *, const list_field *,
                                         const node *) = {[FIELD_NUMBERS] = read_numbers,
                                                          [FIELD_PATH] = read_path,
                                                          [FIELD_CHOICE] = read_choice,
                                                          [FIELD_OTHER] = read_other};
    item_reading *reading = context;
    const list_form *form = reading->form;
    for (size_t i = 0; i < form->field_count; i++) {
        const list_field *field = &form->fields[i];
        if (strcmp(key->text, field->name) == 0) {
            reading->given |= 1U << i;
            return wlk_io_tree_blame(reading->document, key, READERS[field->kind](reading, field, value));
        }
    }
    const char *nearest = form->fields[0].name;
    for (size_t i = 1; i < form->field_count; i++) {
        nearest = nearer(key->text, nearest, form->fields[i].name);
    }
    return wlk_io_tree_blame(
        reading->document, key,
        wlk_fail(WLK_NOT_FOUND, "a %s has no \"%.64s\"; did you mean \"%s\"?", form->item_name, key->text, nearest));
}

static wlk_status check_item(const item_reading *reading) {
    const list_form *form = reading->form;
    const char *variant = reading->variant_name ? reading->variant_name : "";
    const char *space = reading->variant_name ? " " : "";
    for (size_t i = 0; i < form->field_count; i++) {
        const list_field *field = &form->fields[i];
        const bool is_given = (reading->given >> i & 1U) != 0;
        if ((is_given ? field->foreign_to : field->needed_by) & VARIANT(reading->variant)) {
            return wlk_fail(WLK_INVALID, "a %s%s%s %s \"%s\"", variant, space, form->item_name,
                            is_given ? "takes no" : "needs", field->name);
        }
    }
    return form->complete ? form->complete(reading->item) : WLK_OK;
}

static wlk_status read_item(item_reading *reading, const node *map) {
    TRY(wlk_io_tree_visit(reading->document, map, read_entry, reading));
    return wlk_io_tree_blame(reading->document, map, check_item(reading));
}

wlk_status wlk_io_item_read(const tree *document, const node *map, const list_form *form, void *item) {
    return read_item(&(item_reading){.document = document, .form = form, .item = item}, map);
}

static void release_paths(wlk_scene *scene, const list_form *form, char *item) {
    for (size_t i = 0; i < form->field_count; i++) {
        if (form->fields[i].kind == FIELD_PATH) {
            wlk_release(&scene->allocator, *path_in(item, &form->fields[i]));
        }
    }
}

void wlk_io_list_release(wlk_scene *scene, wlk_scene_list list) {
    const list_form *form = wlk_io_list_form(list);
    item_list *kept = &scene->lists[list];
    for (size_t i = 0; kept->items && i < kept->count; i++) {
        release_paths(scene, form, kept->items + i * item_bytes(form));
    }
    wlk_release(&scene->allocator, kept->items);
    *kept = (item_list){0};
}

static wlk_status reserve(wlk_scene *scene, const list_form *form, item_list *kept, uint32_t capacity) {
    const size_t bytes = item_bytes(form);
    char *wider = wlk_allocate(&scene->allocator, capacity, bytes);
    if (!wider) {
        return WLK_OUT_OF_MEMORY;
    }
    if (kept->items) {
        memcpy(wider, kept->items, kept->count * bytes);
    }
    wlk_release(&scene->allocator, kept->items);
    kept->items = wider;
    kept->capacity = capacity;
    return WLK_OK;
}

wlk_status wlk_io_list_append(wlk_scene *scene, const list_form *form, item_list *kept, const node *map) {
    TRY(kept->count == kept->capacity ? reserve(scene, form, kept, 2 * kept->count + 1) : WLK_OK);
    item_reading reading = {.document = &scene->document, .scene = scene, .form = form};
    reading.item = memcpy(kept->items + (size_t)kept->count * item_bytes(form), form->defaults, item_bytes(form));
    const wlk_status status = read_item(&reading, map);
    if (status != WLK_OK) {
        release_paths(scene, form, reading.item);
    }
    kept->count += status == WLK_OK;
    return status;
}

wlk_status wlk_io_list_check_count(const char *name, uint32_t count) {
    return count <= MOST_ITEMS ? WLK_OK
                               : wlk_fail(WLK_TOO_LARGE, "there are %u %s: keep to %d", count, name, MOST_ITEMS);
}

// A list with nothing under it is left when its last item is commented out.
static wlk_status check_list(const list_form *form, const node *value) {
    if (value->kind != NODE_LIST && (value->count > 0 || value->text[0])) {
        return wlk_fail(WLK_INVALID, "write %s as a list, with \"- \" before each %s", form->name, form->item_name);
    }
    return wlk_io_list_check_count(form->name, value->count);
}

wlk_status wlk_io_list_read(const tree *document, const node *value, wlk_scene *scene, wlk_scene_list list) {
    const list_form *form = wlk_io_list_form(list);
    if (form->single) {
        scene->lists[list] = (item_list){.first = value, .count = 1};
        return WLK_OK;
    }
    TRY(wlk_io_tree_blame(document, value, check_list(form, value)));
    wlk_io_list_release(scene, list);
    item_list *kept = &scene->lists[list];
    kept->first = value->first;
    if (form->add) {
        kept->count = value->count;
        return WLK_OK;
    }
    TRY(reserve(scene, form, kept, value->count));
    for (const node *item = value->first; item; item = item->next) {
        TRY(wlk_io_list_append(scene, form, kept, item));
    }
    return WLK_OK;
}

wlk_status wlk_io_lists_add(const wlk_scene *scene, wlk_scene_list first, wlk_scene_list last, wlk_world *world) {
    for (wlk_scene_list list = first; list <= last; list++) {
        const node *item = scene->lists[list].first;
        for (uint32_t i = 0; i < scene->lists[list].count; i++, item = item->next) {
            TRY(wlk_io_list_form(list)->add(&scene->document, item, world));
        }
    }
    return WLK_OK;
}

const char *wlk_scene_list_name(wlk_scene_list list) {
    const list_form *form = wlk_io_list_form(list);
    return form ? form->name : NULL;
}

uint32_t wlk_scene_count(const wlk_scene *scene, wlk_scene_list list) {
    return scene && wlk_io_list_form(list) ? scene->lists[list].count : 0;
}

wlk_status wlk_io_list_item(const wlk_scene *scene, wlk_scene_list list, uint32_t index, void *item) {
    const list_form *form = wlk_io_list_form(list);
    const item_list *kept = &scene->lists[list];
    if (index >= kept->count) {
        return wlk_fail(WLK_NOT_FOUND, "there is no %s %u among %u", form->item_name, index, kept->count);
    }
    const size_t skip = sizeof(uint32_t);
    memcpy((char *)item + skip, kept->items + (size_t)index * item_bytes(form) + skip, item_bytes(form) - skip);
    return WLK_OK;
}
