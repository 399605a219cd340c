// Tries a scene's lists on a bare world, and adds items to them at a cost that does not grow with their length.
#include "io/arguments.h"
#include "io/scene/scene.h"

// The others are placed things, or need the terrain.
static bool is_tried(wlk_scene_list list) {
    return wlk_io_list_form(list)->add && list != WLK_SCENE_CLOUD_PAINT && list != WLK_SCENE_WATER_SOURCES;
}

void wlk_io_scene_end_trial(wlk_scene *scene) {
    wlk_world_destroy(scene->trial_world);
    scene->trial_world = NULL;
}

static wlk_status try_out(wlk_scene *scene, const list_form *form, const node *map) {
    return (form->try_out ? form->try_out : form->add)(&scene->document, map, scene->trial_world);
}

// End the trial after a failure too.
static wlk_status start_trial(wlk_scene *scene) {
    TRY(wlk_world_create(&(wlk_world_desc){sizeof(wlk_world_desc), .threads = 1, .allocator = scene->allocator},
                         &scene->trial_world));
    for (uint32_t i = 0; i < LIST_COUNT; i++) {
        const wlk_scene_list list = (wlk_scene_list)i;
        const node *item = scene->lists[list].first;
        for (uint32_t left = is_tried(list) ? scene->lists[list].count : 0; left > 0; left--, item = item->next) {
            TRY(try_out(scene, wlk_io_list_form(list), item));
        }
    }
    return WLK_OK;
}

wlk_status wlk_io_scene_try_lists(wlk_scene *scene) {
    uint32_t items = 0;
    for (uint32_t i = 0; i < LIST_COUNT; i++) {
        items += is_tried((wlk_scene_list)i) ? scene->lists[i].count : 0;
    }
    const wlk_status status = items > 0 ? start_trial(scene) : WLK_OK;
    wlk_io_scene_end_trial(scene);
    return status;
}

// The world is kept for the next item, unless this one may have left a part of itself there.
static wlk_status try_item(wlk_scene *scene, const list_form *form, const node *map) {
    wlk_status status = scene->trial_world ? WLK_OK : start_trial(scene);
    status = status == WLK_OK ? try_out(scene, form, map) : status;
    if (status != WLK_OK) {
        wlk_io_scene_end_trial(scene);
    }
    return status;
}

static wlk_status append(wlk_scene *scene, wlk_scene_list list, const char *text) {
    const list_form *form = wlk_io_list_form(list);
    item_list *kept = &scene->lists[list];
    const node *first = kept->first;
    node *last = kept->last;
    node *map = NULL;
    TRY(wlk_io_tree_parse_item(&scene->document, text, &map));
    TRY(last ? WLK_OK : wlk_io_tree_unshare(&scene->document, &first, kept->count, &last));
    if (form->add) {
        TRY(is_tried(list) ? try_item(scene, form, map) : WLK_OK);
        kept->count++;
    } else {
        TRY(wlk_io_list_append(scene, form, kept, map));
    }
    *(last ? &last->next : &first) = map;
    kept->first = first;
    kept->last = map;
    return WLK_OK;
}

wlk_status wlk_scene_add(wlk_scene *scene, wlk_scene_list list, const char *item) {
    const list_form *form = wlk_io_list_form(list);
    if (!scene || !form || !item) {
        return fail_arguments(__func__);
    }
    if (form->single && scene->lists[list].count > 0) {
        return wlk_fail(WLK_INVALID, "the scene has its one %s already", form->item_name);
    }
    TRY(wlk_io_list_check_count(form->name, scene->lists[list].count + 1));
    const tree before = scene->document;
    const wlk_status status = append(scene, list, item);
    if (status != WLK_OK) {
        wlk_io_tree_undo(&scene->document, &before);
    }
    return status;
}
