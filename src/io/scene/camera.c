#include "io/arguments.h"
#include "io/scene/scene.h"
#include "io/text.h"

#include <math.h>
#include <welkin/text.h>

static const wlk_keyframe UNSET = {sizeof UNSET, 0, NAN, {NAN, NAN, NAN}, NAN, NAN, NAN};

static const double LARGEST_NUMBER = 1e9; // metres, degrees or seconds: what lies between two keyframes stays finite

static bool are_in_range(const double *numbers, uint32_t count) {
    for (uint32_t i = 0; i < count; i++) {
        if (!(fabs(numbers[i]) <= LARGEST_NUMBER)) {
            return false;
        }
    }
    return true;
}

static wlk_status read_numbers(const node *value, uint32_t count, const char *form, double *numbers) {
    if (!wlk_io_scan_numbers(value, count, numbers)) {
        return wlk_fail(WLK_INVALID, "write %s", form);
    }
    return are_in_range(numbers, count) ? WLK_OK
                                        : wlk_fail(WLK_INVALID, "write %s, within %g of 0", form, LARGEST_NUMBER);
}

static wlk_status read_time(const node *value, wlk_keyframe *keyframe) {
    return read_numbers(value, 1, "time_s as a number of seconds", &keyframe->time_s);
}

static wlk_status read_eye(const node *value, wlk_keyframe *keyframe) {
    return read_numbers(value, 3, "eye as three numbers: [east, height, south]", keyframe->eye);
}

static wlk_status read_look(const node *value, wlk_keyframe *keyframe) {
    double look_deg[2] = {0};
    TRY(read_numbers(value, 2, "look as two numbers: [heading, pitch]", look_deg));
    keyframe->heading_deg = look_deg[0];
    keyframe->pitch_deg = look_deg[1];
    return fabs(look_deg[1]) <= 90 ? WLK_OK
                                   : wlk_fail(WLK_INVALID, "look's pitch is %g, outside -90 to 90", look_deg[1]);
}

static wlk_status read_fov(const node *value, wlk_keyframe *keyframe) {
    TRY(read_numbers(value, 1, "fov as a number of degrees", &keyframe->fov_deg));
    const bool is_possible = keyframe->fov_deg > 0 && keyframe->fov_deg < 180;
    return is_possible ? WLK_OK : wlk_fail(WLK_INVALID, "fov is %g, and must lie between 0 and 180", keyframe->fov_deg);
}

static wlk_keyframe *camera_of(wlk_scene *scene) {
    if (scene->camera.size == 0) {
        scene->camera = UNSET;
        scene->camera.time_s = 0;
    }
    return &scene->camera;
}

wlk_status wlk_io_scene_eye(const tree *document, const node *value, wlk_scene *scene) {
    return wlk_io_tree_blame(document, value, read_eye(value, camera_of(scene)));
}

wlk_status wlk_io_scene_look(const tree *document, const node *value, wlk_scene *scene) {
    return wlk_io_tree_blame(document, value, read_look(value, camera_of(scene)));
}

wlk_status wlk_io_scene_fov(const tree *document, const node *value, wlk_scene *scene) {
    return wlk_io_tree_blame(document, value, read_fov(value, camera_of(scene)));
}

typedef struct keyframe_reading {
    const tree *document;
    wlk_keyframe *keyframe;
} keyframe_reading;

static wlk_status read_entry(void *context, const node *key, const node *value) {
    static const struct {
        const char *name;
        wlk_status (*read)(const node *value, wlk_keyframe *keyframe);
    } keys[] = {{"time_s", read_time}, {"eye", read_eye}, {"look", read_look}, {"fov", read_fov}};
    const keyframe_reading *reading = context;
    for (size_t i = 0; i < COUNT_OF(keys); i++) {
        if (strcmp(key->text, keys[i].name) == 0) {
            return wlk_io_tree_blame(reading->document, value, keys[i].read(value, reading->keyframe));
        }
    }
    const char *nearest = keys[0].name;
    for (size_t i = 1; i < COUNT_OF(keys); i++) {
        if (wlk_name_distance(key->text, keys[i].name) < wlk_name_distance(key->text, nearest)) {
            nearest = keys[i].name;
        }
    }
    return wlk_io_tree_blame(
        reading->document, key,
        wlk_fail(WLK_NOT_FOUND, "a keyframe has no \"%.64s\"; did you mean \"%s\"?", key->text, nearest));
}

static wlk_status check_time(const wlk_keyframe *keyframes, uint32_t index) {
    const double time_s = keyframes[index].time_s;
    if (!(time_s >= 0)) {
        return wlk_fail(WLK_INVALID, "a keyframe needs a time_s of 0 or more");
    }
    if (index > 0 && time_s <= keyframes[index - 1].time_s) {
        return wlk_fail(WLK_INVALID, "time_s is %g, after %g; put the keyframes in order", time_s,
                        keyframes[index - 1].time_s);
    }
    return WLK_OK;
}

wlk_status wlk_io_scene_keyframes(const tree *document, const node *value, wlk_scene *scene) {
    if (value->kind != NODE_LIST) {
        return wlk_io_tree_blame(document, value,
                                 wlk_fail(WLK_INVALID, "write keyframes as a list, each with a time_s"));
    }
    TRY(wlk_io_tree_blame(document, value, wlk_io_list_check_count("keyframes", value->count)));
    wlk_release(&scene->allocator, scene->keyframes);
    scene->keyframe_count = 0;
    scene->keyframes = wlk_allocate(&scene->allocator, value->count, sizeof *scene->keyframes);
    if (!scene->keyframes) {
        return WLK_OUT_OF_MEMORY;
    }
    for (const node *item = value->first; item; item = item->next, scene->keyframe_count++) {
        keyframe_reading reading = {document, &scene->keyframes[scene->keyframe_count]};
        *reading.keyframe = UNSET;
        TRY(wlk_io_tree_visit(document, item, read_entry, &reading));
        TRY(wlk_io_tree_blame(document, item, check_time(scene->keyframes, scene->keyframe_count)));
    }
    return WLK_OK;
}

static void inherit(double *value, double before) {
    *value = isnan(*value) ? before : *value;
}

void wlk_io_scene_complete_keyframes(wlk_scene *scene) {
    for (uint32_t i = 0; i < scene->keyframe_count; i++) {
        wlk_keyframe *keyframe = &scene->keyframes[i];
        const wlk_keyframe *before = i > 0 ? keyframe - 1 : camera_of(scene);
        for (size_t axis = 0; axis < COUNT_OF(keyframe->eye); axis++) {
            inherit(&keyframe->eye[axis], before->eye[axis]);
        }
        inherit(&keyframe->heading_deg, before->heading_deg);
        inherit(&keyframe->pitch_deg, before->pitch_deg);
        inherit(&keyframe->fov_deg, before->fov_deg);
    }
}

uint32_t wlk_scene_keyframe_count(const wlk_scene *scene) {
    if (!scene) {
        return 0;
    }
    return scene->keyframe_count > 0 ? scene->keyframe_count : scene->camera.size != 0;
}

wlk_status wlk_scene_keyframe(const wlk_scene *scene, uint32_t index, wlk_keyframe *keyframe) {
    if (!scene || !IS_SIZED(keyframe)) {
        return fail_arguments(__func__);
    }
    if (index >= wlk_scene_keyframe_count(scene)) {
        return wlk_fail(WLK_NOT_FOUND, "there is no keyframe %u among %u", index, wlk_scene_keyframe_count(scene));
    }
    const uint32_t size = keyframe->size;
    *keyframe = scene->keyframe_count > 0 ? scene->keyframes[index] : scene->camera;
    keyframe->size = size;
    return WLK_OK;
}

wlk_status wlk_scene_set_camera(wlk_scene *scene, const wlk_keyframe *camera) {
    if (!scene || !IS_SIZED(camera)) {
        return fail_arguments(__func__);
    }
    if (!are_in_range(camera->eye, 3) || !are_in_range(&camera->heading_deg, 1) || !(fabs(camera->pitch_deg) <= 90) ||
        !(camera->fov_deg > 0 && camera->fov_deg < 180)) {
        return wlk_fail(
            WLK_INVALID,
            "the camera has the eye %g, %g, %g, the look %g, %g and the fov %g: keep all finite and within 1e9, "
            "the pitch from -90 to 90 and the fov between 0 and 180",
            camera->eye[0], camera->eye[1], camera->eye[2], camera->heading_deg, camera->pitch_deg, camera->fov_deg);
    }
    scene->keyframe_count = 0;
    scene->camera = *camera;
    scene->camera.size = sizeof scene->camera;
    scene->camera.time_s = 0;
    return WLK_OK;
}
