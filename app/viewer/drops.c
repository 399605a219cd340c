// Files that are dropped on the window, and text that is pasted into it.
#include "viewer/viewer.h"
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>
#include <welkin/io.h>

#define MESH_REACH_M 300.0
#define MESH_AHEAD_M 15.0
#define OVERVIEW_M 300.0

typedef wlk_status scene_change(viewer *self, const char *path, wlk_scene *scene);

// They are said, and not left out, so that they overrule a save too.
static wlk_status give_defaults(wlk_scene *scene, const char *const *prefixes, size_t count) {
    wlk_setting_info info = {.size = sizeof info};
    wlk_status status = WLK_OK;
    for (uint32_t i = 0; i < wlk_setting_count() && status == WLK_OK; i++) {
        status = wlk_setting_info_get(i, &info);
        for (size_t j = 0; j < count && status == WLK_OK; j++) {
            const bool is_named = strncmp(info.name, prefixes[j], strlen(prefixes[j])) == 0;
            status = is_named ? wlk_scene_set(scene, info.name, info.default_value) : WLK_OK;
        }
    }
    return status;
}

// The place and the water were those of the last ground.
static wlk_status lay_terrain(viewer *self, const char *path, wlk_scene *scene) {
    static const char *const STALE[] = {"place.",           "terrain.kind",     "terrain.resolution",
                                        "terrain.extent_m", "terrain.relief_m", "water.level_m"};
    const picture_pose *pose = &self->pilot.pose;
    const wlk_keyframe overview = {sizeof overview, .eye = {0, OVERVIEW_M, 0}, pose->heading_deg, 0, pose->fov_deg};
    wlk_status status = give_defaults(scene, STALE, COUNT_OF(STALE));
    status = status ? status : wlk_scene_set(scene, "water.initial_depth", NULL);
    status = status ? status : wlk_scene_set_camera(scene, &overview);
    return status ? status : wlk_scene_set(scene, "terrain.file", path);
}

// A typical year or a lone report leaves the clock alone. A file that cannot be read is named when the world is made.
static wlk_status start_at_first_row(const viewer *self, const char *path, wlk_scene *scene) {
    wlk_clocks clocks = {.size = sizeof clocks};
    wlk_record_file *file = NULL;
    wlk_status status = wlk_world_clocks(self->set.setup.world, &clocks);
    if (status != WLK_OK || wlk_record_file_read(path, clocks.calendar, NULL, &file) != WLK_OK) {
        return status;
    }
    const wlk_record *record = wlk_record_file_record(file);
    if (record->rows > 1 && !(record->flags & WLK_RECORD_TYPICAL_YEAR)) {
        char start[WLK_TIME_TEXT_BYTES] = "";
        status = wlk_time_format(record->times[0], start);
        start[record->flags & WLK_RECORD_LOCAL_TIMES ? strcspn(start, "Z") : strlen(start)] = '\0';
        status = status ? status : wlk_scene_set(scene, "clock.start", start);
        status = status ? status : wlk_scene_set(scene, "clock.spin_up", NULL);
    }
    wlk_record_file_destroy(file);
    return status;
}

static wlk_status play_record(viewer *self, const char *path, wlk_scene *scene) {
    wlk_status status = give_defaults(scene, &(const char *){"weather."}, 1);
    status = status ? status : start_at_first_row(self, path, scene);
    return status ? status : world_setup_take_options(&(arguments){.values[OPTION_WEATHER] = path}, scene);
}

static wlk_status resume(viewer *self, const char *path, wlk_scene *scene) {
    (void)self;
    return wlk_scene_resume(scene, path);
}

// On the ground under the pointer, or a little way ahead if that is far off.
static wlk_status stand_mesh(viewer *self, const char *path, wlk_scene *scene) {
    const ray aimed = viewer_pointer_ray(self);
    double distance_m = HUGE_VAL;
    const wlk_status status = wlk_ground_ray(self->set.setup.world, aimed.from, aimed.direction,
                                             MESH_REACH_M + 3 * self->pilot.ortho_m, &distance_m);
    const wlk_point at = ray_at(&aimed, isinf(distance_m) ? MESH_AHEAD_M : distance_m);
    char item[2 * VIEWER_TEXT_BYTES + 128] = "{file: '";
    size_t length = strlen(item);
    for (const char *letter = path; *letter; letter++) {
        item[length++] = *letter;
        if (*letter == '\'') {
            item[length++] = '\'';
        }
    }
    (void)snprintf(item + length, sizeof item - length, "', position: [%.2f, 0, %.2f]}", at.x, at.z);
    return status ? status : wlk_scene_add(scene, WLK_SCENE_MESHES, item);
}

static wlk_status change_scene(viewer *self, const char *path, scene_change *change) {
    wlk_scene *scene = NULL;
    wlk_status status = snapshot_scene(self, &scene);
    status = status ? status : change(self, path, scene);
    if (status != WLK_OK) {
        wlk_scene_destroy(scene);
        return status;
    }
    const arguments before = self->args;
    if (change == lay_terrain) {
        self->args.values[OPTION_EYE] = self->args.values[OPTION_LOOK] = self->args.values[OPTION_ORTHO] = NULL;
    }
    status = stage_replace(self, scene, change != lay_terrain);
    self->args = before;
    return status;
}

// glTF is JSON, and so would pass for a scene.
static bool is_mesh(const char *path) {
    static const char *const ENDINGS[] = {".gltf", ".glb", ".obj", ".fbx", ".dae", ".ply", ".stl", ".3ds", ".blend"};
    const char *ending = strrchr(path, '.');
    for (size_t i = 0; ending && i < COUNT_OF(ENDINGS); i++) {
        if (strcasecmp(ending, ENDINGS[i]) == 0) {
            return true;
        }
    }
    return false;
}

static wlk_status open_file(viewer *self, const char *text) {
    static scene_change *const CHANGES[] = {[WLK_FILE_TERRAIN] = lay_terrain,
                                            [WLK_FILE_METAR] = play_record,
                                            [WLK_FILE_RECORD] = play_record,
                                            [WLK_FILE_SAVE] = resume};
    char *path = realpath(text, NULL);
    if (!path) {
        return wlk_fail(WLK_NOT_FOUND, "\"%.200s\" is neither a METAR nor a file that can be opened", text);
    }
    wlk_file_kind kind = WLK_FILE_SCENE;
    wlk_status status = is_mesh(path) ? WLK_OK : wlk_file_identify(path, NULL, &kind);
    scene_change *change = kind < COUNT_OF(CHANGES) ? CHANGES[kind] : NULL;
    if (status == WLK_OK && is_mesh(path)) {
        status = change_scene(self, path, stand_mesh);
    } else if (status == WLK_OK) {
        status = change ? change_scene(self, path, change) : stage_open_scene(self, path);
    }
    if (status == WLK_OK) {
        viewer_tell(self, "Opened %s", path);
    }
    free(path);
    return status;
}

static wlk_status force_report(viewer *self, const char *text) {
    wlk_metar report = {.size = sizeof report};
    wlk_weather weather = {.size = sizeof weather};
    wlk_status status = wlk_metar_parse(text, &report);
    status = status ? status : wlk_metar_weather(&report, &weather);
    status = status ? status : wlk_world_force_weather(self->set.setup.world, &weather, 0);
    status = status ? status : wlk_scene_set(self->set.setup.scene, "weather.metar", text);
    status = status ? status : wlk_world_settle(self->set.setup.world);
    if (status == WLK_OK) {
        viewer_tell(self, "The weather is that of %s%s%s", report.station, report.ignored[0] ? ", without " : "",
                    report.ignored);
    }
    self->changes++;
    return status;
}

// What is copied from a page may be indented, broken over lines, or in quotes.
void viewer_take(viewer *self, const char *text) {
    static const char EDGES[] = " \t\r\n\"";
    char line[VIEWER_TEXT_BYTES + 1];
    (void)snprintf(line, sizeof line, "%s", text + strspn(text, EDGES));
    for (size_t length = strlen(line); length > 0 && strchr(EDGES, line[length - 1]); length--) {
        line[length - 1] = '\0';
    }
    for (char *end = strpbrk(line, "\r\n"); end; end = strpbrk(end, "\r\n")) {
        *end = ' ';
    }
    if (!line[0]) {
        (void)viewer_check(self, wlk_fail(WLK_INVALID, "there is no text to take: copy a METAR, or a file's path"));
    } else if (wlk_metar_looks_like(line)) {
        viewer_defer(self, "Making the weather...", force_report, line);
    } else {
        viewer_defer(self, "Opening the file...", open_file, line);
    }
}
