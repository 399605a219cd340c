// Keeps what the viewer shows: as a picture, a save or a scene.
#include "viewer/viewer.h"
#include <math.h>
#include <stdio.h>
#include <string.h>
#include <sys/stat.h>
#include <welkin/save_file.h>

#define MOST_FILES 99999U
#define PATIENCE_S 3.0 // for a screenshot's passes

// These stand for a file or a report, which the scene names.
static bool stands_in(const wlk_scene *scene, const char *name, const char *value) {
    static const char *const STAND_INS[][3] = {{"terrain.kind", "none", "terrain.file"},
                                               {"weather.climate", "fitted", "weather.climate_file"}};
    for (size_t i = 0; i < COUNT_OF(STAND_INS); i++) {
        if (strcmp(name, STAND_INS[i][0]) == 0 && strcmp(value, STAND_INS[i][1]) == 0) {
            return wlk_scene_get(scene, STAND_INS[i][2]) != NULL;
        }
    }
    return strcmp(name, "weather.preset") == 0;
}

// What a scene leaves unsaid has its default, unless it starts from a save.
static wlk_status note_settings(const wlk_world *world, wlk_scene *scene) {
    wlk_settings *defaults = NULL;
    wlk_status status = wlk_settings_create(NULL, &defaults);
    const bool resumes = wlk_scene_get(scene, "world.file") != NULL;
    for (uint32_t i = 0; i < wlk_setting_count() && status == WLK_OK; i++) {
        wlk_setting_info info = {.size = sizeof info};
        char value[WLK_SETTING_TEXT_BYTES] = "";
        char usual[WLK_SETTING_TEXT_BYTES] = "";
        status = wlk_setting_info_get(i, &info);
        status = status ? status : wlk_settings_get(wlk_world_settings(world), info.name, value);
        status = status ? status : wlk_settings_get(defaults, info.name, usual);
        const bool is_needed = resumes ? wlk_scene_get(scene, info.name) != NULL : strcmp(value, usual) != 0;
        if (status == WLK_OK && !stands_in(scene, info.name, value)) {
            status = wlk_scene_set(scene, info.name, is_needed ? value : NULL);
        }
    }
    wlk_settings_destroy(defaults);
    return status;
}

// The timeline's earlier steps would overrule the user's choice, so that becomes a step too.
static wlk_status add_step(const wlk_outlook *outlook, wlk_scene *scene) {
    char at[WLK_TIME_TEXT_BYTES] = "";
    char step[4 * WLK_SETTING_TEXT_BYTES];
    const wlk_status status = wlk_time_format(outlook->time - outlook->time % WLK_SECOND - WLK_SECOND, at);
    (void)snprintf(step, sizeof step, "{at: %s, %s: %s, transition: 0s}", at, outlook->forced ? "force" : "release",
                   outlook->forced ? outlook->preset : "true");
    return status ? status : wlk_scene_add(scene, WLK_SCENE_TIMELINE, step);
}

static wlk_status note_weather_and_time(const viewer *self, wlk_scene *scene) {
    const wlk_world *world = self->set.setup.world;
    wlk_outlook outlook = {.size = sizeof outlook};
    char start[WLK_TIME_TEXT_BYTES];
    wlk_status status = wlk_world_outlook(world, &outlook);
    status = status ? status : wlk_time_format(outlook.time - outlook.time % WLK_SECOND, start);
    status = status ? status : wlk_scene_set(scene, "clock.start", start);
    if (status != WLK_OK || (outlook.forced && strcmp(outlook.preset, "custom") == 0)) {
        return status ? status : wlk_scene_set(scene, "weather.preset", NULL);
    }
    status = wlk_scene_set(scene, "weather.preset", outlook.forced ? outlook.preset : "auto");
    if (status == WLK_OK && self->has_forced && wlk_scene_count(scene, WLK_SCENE_TIMELINE) > 0) {
        status = add_step(&outlook, scene);
    }
    return status || outlook.forced || wlk_scene_get(scene, "world.file")
               ? status
               : wlk_scene_set(scene, "weather.preset", NULL);
}

static double rounded(double value) {
    return round(100 * value) / 100 + 0.0;
}

// While the camera follows the scene's path, that is kept.
static wlk_status note_camera(const viewer *self, wlk_scene *scene) {
    const picture_pose *pose = &self->pilot.pose;
    const wlk_keyframe camera = {sizeof camera,
                                 .eye = {rounded(pose->eye.x),
                                         rounded(fmax(pilot_height_m(&self->pilot, self->set.setup.world), 0)),
                                         rounded(pose->eye.z)},
                                 rounded(pose->heading_deg), rounded(pose->pitch_deg), pose->fov_deg};
    return self->pilot.mode == MODE_PATH ? WLK_OK : wlk_scene_set_camera(scene, &camera);
}

wlk_status snapshot_scene(const viewer *self, wlk_scene **scene) {
    const wlk_world *world = self->set.setup.world;
    wlk_status status = wlk_scene_copy(self->set.setup.scene, scene);
    status = status ? status : note_settings(world, *scene);
    return status ? status : note_weather_and_time(self, *scene);
}

// The first of welkin-001, welkin-002 and so on that is not there yet.
static wlk_status name_file(const viewer *self, const char *ending, char path[VIEWER_TEXT_BYTES]) {
    const char *folder = self->args.values[OPTION_FOLDER];
    struct stat found;
    for (uint32_t number = 1; number <= MOST_FILES; number++) {
        (void)snprintf(path, VIEWER_TEXT_BYTES, "%s%swelkin-%03u%s", folder ? folder : "", folder ? "/" : "", number,
                       ending);
        if (stat(path, &found) != 0) {
            return WLK_OK;
        }
    }
    return wlk_fail(WLK_TOO_LARGE, "%s is there already, and all before it: move some away", path);
}

// As large as the window whatever is drawn in it, and as settled as a few seconds allow.
static wlk_status write_picture(viewer *self, const char *path) {
    picture_options options = self->set.picture;
    const double pass_s = self->cost_s * self->size_px[1] * self->size_px[1] / options.height / options.height;
    options.width = self->size_px[0];
    options.height = self->size_px[1];
    options.quality = self->choices.quality;
    options.layer = self->choices.layer;
    options.overlay = self->choices.shows_grid;
    options.ortho_m = self->pilot.ortho_m;
    options.timed = false;
    options.passes = (uint32_t)fmin(fmax(PATIENCE_S / fmax(pass_s, 1e-3), 1), picture_passes(&options));
    void *pixels = wlk_allocate(NULL, 1, picture_bytes(&options));
    wlk_status status =
        pixels ? painter_still(self->set.painter, &self->pilot.pose, &options, pixels) : WLK_OUT_OF_MEMORY;
    const wlk_picture picture = {sizeof picture, options.pixels, options.width, options.height, pixels};
    status = status ? status : wlk_picture_write(path, &picture, NULL);
    wlk_release(NULL, pixels);
    self->governor.frames = 0;
    return status;
}

static wlk_status write_world(viewer *self, const char *path) {
    tools_pause(&self->tools, self->set.setup.world);
    const wlk_status status = studio_await_kernels(&self->set);
    return status ? status : wlk_world_save_file(self->set.setup.world, path);
}

static wlk_status write_scene(viewer *self, const char *path) {
    wlk_scene *scene = NULL;
    wlk_status status = snapshot_scene(self, &scene);
    status = status ? status : note_camera(self, scene);
    status = status ? status : wlk_scene_write(scene, path);
    wlk_scene_destroy(scene);
    return status;
}

static wlk_status keep(viewer *self, const char *text) {
    char path[VIEWER_TEXT_BYTES];
    chore_work *write = strcmp(text, ".png") == 0 ? write_picture : write_world;
    write = strcmp(text, ".yaml") == 0 ? write_scene : write;
    wlk_status status = name_file(self, text, path);
    status = status ? status : write(self, path);
    if (status == WLK_OK && write == write_scene && self->pilot.ortho_m > 0) {
        viewer_tell(self, "Saved %s, to be drawn with --ortho %.4g", path, self->pilot.ortho_m);
    } else if (status == WLK_OK) {
        viewer_tell(self, "Saved %s", path);
    }
    return status;
}

void viewer_save_picture(viewer *self) {
    viewer_defer(self, "Drawing a screenshot...", keep, ".png");
}

void viewer_save_world(viewer *self) {
    viewer_defer(self, "Saving the world...", keep, ".wlk");
}

void viewer_save_scene(viewer *self) {
    viewer_defer(self, "Saving the scene...", keep, ".yaml");
}
