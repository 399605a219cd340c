// The scene that is shown: loads it, watches its file, and puts another in its place.
#include "cli/console.h"
#include "viewer/viewer.h"
#include <stdio.h>
#include <string.h>
#include <sys/stat.h>

#define LOOK_EVERY_S 0.2

extern const char VIEWER_DEMO[];

static const picture_options WINDOW = {.width = 1280, .height = 720, .pixels = WLK_PIXELS_SRGB8};

// Zeros for a file that is missing, as it may be while an editor replaces it.
static file_stamp stamp_of(const char *path) {
    struct stat found;
    if (stat(path, &found) != 0) {
        return (file_stamp){0};
    }
    file_stamp stamp = {found.st_mtime, 0, found.st_size, (int64_t)found.st_ino};
#ifdef __linux__
    stamp.nanoseconds = found.st_mtim.tv_nsec;
#endif
    return stamp;
}

static bool is_same(const file_stamp *a, const file_stamp *b) {
    return memcmp(a, b, sizeof *a) == 0;
}

static wlk_keyframe camera_of(const wlk_scene *scene) {
    wlk_keyframe first = {.size = sizeof first};
    return wlk_scene_keyframe(scene, 0, &first) == WLK_OK ? first : (wlk_keyframe){0};
}

static bool shows_the_demo(const arguments *args) {
    const char *const *given = args->values;
    return !args->operand && !given[OPTION_TERRAIN] && !given[OPTION_WEATHER] && !given[OPTION_CLIMATE] &&
           !given[OPTION_BIOME] && !given[OPTION_LOAD];
}

static wlk_status start_pilot(viewer *self, double ortho_m) {
    picture_pose pose;
    const wlk_status status = camera_path_pose(self->set.path, 0, &pose);
    if (status == WLK_OK) {
        self->pilot = pilot_start(self->set.setup.world, &pose, ortho_m);
        self->choices.mode = self->pilot.mode;
        self->source.ortho_m = ortho_m;
    }
    return status;
}

static void follow(viewer *self, const char *path, file_stamp stamp, const wlk_scene *scene) {
    (void)snprintf(self->source.path, sizeof self->source.path, "%s", path);
    self->source.read = self->source.seen = stamp;
    self->source.camera = camera_of(scene);
    self->said.scene_error[0] = '\0';
}

wlk_status stage_load_first(viewer *self) {
    const arguments *args = &self->args;
    const char *path = args->operand ? args->operand : "";
    const file_stamp stamp = stamp_of(path);
    wlk_scene **scene = &self->set.setup.scene;
    wlk_status status = shows_the_demo(args)
                            ? wlk_scene_parse(VIEWER_DEMO, strlen(VIEWER_DEMO), "demo.yaml", NULL, scene)
                            : world_setup_read(args->operand, scene);
    status = status ? status : world_setup_take_options(args, *scene);
    status = status ? status : studio_load(args, &WINDOW, *scene, &self->set);
    if (status != WLK_OK) {
        return status;
    }
    follow(self, path, stamp, *scene);
    return start_pilot(self, self->set.picture.ortho_m);
}

void stage_name_window(viewer *self) {
    char title[VIEWER_TEXT_BYTES + 16];
    const char *path = self->source.path;
    const char *slash = strrchr(path, '/');
    (void)snprintf(title, sizeof title, "%s%sWelkin", slash ? slash + 1 : path, path[0] ? " - " : "");
    window_set_title(self->window, title);
}

wlk_status stage_replace(viewer *self, wlk_scene *scene, bool keeps_camera) {
    studio next;
    wlk_status status = studio_load(&self->args, &WINDOW, scene, &next);
    if (status != WLK_OK) {
        studio_close(&next);
        return status;
    }
    const wlk_point eye = self->pilot.pose.eye;
    const double height_m = pilot_height_m(&self->pilot, self->set.setup.world);
    studio_close(&self->set);
    self->set = next;
    self->tools = (toolbox){0};
    self->has_forced = false;
    self->governor.frames = 0;
    self->changes++;
    pilot_place(&self->pilot, next.setup.world, eye.x, height_m, eye.z);
    status = keeps_camera ? WLK_OK : start_pilot(self, next.picture.ortho_m);
    self->fatal = status ? status : studio_light(&self->set, self->host);
    return self->fatal;
}

// An edit of the camera shows at once; any other leaves the user where they are.
static wlk_status read_again(viewer *self, const char *path) {
    wlk_scene *scene = NULL;
    wlk_status status = world_setup_read(path, &scene);
    status = status ? status : world_setup_take_options(&self->args, scene);
    if (status != WLK_OK) {
        wlk_scene_destroy(scene);
    } else {
        const wlk_keyframe camera = camera_of(scene);
        const viewer_mode mode = self->choices.mode;
        // NOLINTNEXTLINE(bugprone-suspicious-memory-comparison,cert-exp42-c,cert-flp37-c): its NaNs are to be equal
        status = stage_replace(self, scene, memcmp(&camera, &self->source.camera, sizeof camera) == 0);
        self->choices.mode = mode;
    }
    if (status != WLK_OK && self->fatal == WLK_OK) {
        (void)snprintf(self->said.scene_error, sizeof self->said.scene_error, "%s", wlk_error_message());
        console_error(self->said.scene_error);
    } else if (status == WLK_OK) {
        follow(self, path, self->source.read, scene);
        viewer_tell(self, "Read %s again", path);
    }
    return self->fatal;
}

// It waits for two looks that agree, lest it read half of a save.
void stage_watch(viewer *self) {
    scene_source *source = &self->source;
    if (!source->path[0] || host_seconds() < source->next_look_s) {
        return;
    }
    const file_stamp stamp = stamp_of(source->path);
    if (is_same(&stamp, &source->seen) && !is_same(&stamp, &source->read) && stamp.seconds != 0) {
        source->read = stamp;
        viewer_defer(self, "Reading the scene again...", read_again, source->path);
    }
    source->seen = stamp;
    source->next_look_s = host_seconds() + LOOK_EVERY_S;
}

// What the command line said of the world and the camera was meant for the first scene.
static void forget_options(arguments *args) {
    for (option_id id = OPTION_NONE + 1; id < OPTION_IDS; id++) {
        if (option_at(id)->group & (GROUP_WORLD | GROUP_SET | GROUP_CAMERA) && id != OPTION_SAVE &&
            id != OPTION_THREADS) {
            args->values[id] = NULL;
        }
    }
    args->set_count = 0;
}

wlk_status stage_open_scene(viewer *self, const char *text) {
    const file_stamp stamp = stamp_of(text);
    const arguments before = self->args;
    wlk_scene *scene = NULL;
    forget_options(&self->args);
    self->args.operand = text;
    wlk_status status = world_setup_read(text, &scene);
    status = status ? status : stage_replace(self, scene, false);
    if (status != WLK_OK) {
        self->args = before;
        return status;
    }
    follow(self, text, stamp, scene);
    self->args.operand = self->source.path;
    stage_name_window(self);
    return WLK_OK;
}
