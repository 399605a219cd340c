#include "setup/studio.h"

#include "cli/values.h"
#include "host/checks.h"
#include "picture/aim.h"
#include <math.h>
#include <welkin/simulate.h>

#define LARGEST_SIDE_PX 16384
#define TALLEST_ORTHO_M 1e6
#define TICKS_IN_A_BATCH 4 // that the GPU is given at a time, while contacts move
#define MOST_PASSES 4096
#define FARTHEST_EYE_M 4e7 // a little beyond the geostationary orbit

static const value_part eye_parts[] = {
    {"the eye's distance east", -FARTHEST_EYE_M, FARTHEST_EYE_M, false},
    {"the eye's height above the ground", 0, FARTHEST_EYE_M, false},
    {"the eye's distance south", -FARTHEST_EYE_M, FARTHEST_EYE_M, false},
};

static const wlk_keyframe default_camera = {.eye = {0, 2, 0}, .heading_deg = 0, .pitch_deg = 10, .fov_deg = 45};

static wlk_status read_picture(const arguments *args, picture_options *picture) {
    static const value_part sides[] = {{"the width", 1, LARGEST_SIDE_PX, true},
                                       {"the height", 1, LARGEST_SIDE_PX, true}};
    double size[] = {picture->width, picture->height};
    uint32_t quality = WLK_QUALITY_HIGH - WLK_QUALITY_LOW;
    uint32_t layer = 0;
    wlk_status status = value_numbers(args, OPTION_SIZE, 'x', sides, COUNT_OF(sides), size);
    if (status == WLK_OK) {
        status = value_choice(args, OPTION_QUALITY, &quality);
    }
    if (status == WLK_OK) {
        status = value_choice(args, OPTION_LAYER, &layer);
    }
    if (status != WLK_OK) {
        return status;
    }
    picture->width = (uint32_t)size[0];
    picture->height = (uint32_t)size[1];
    picture->quality = (wlk_quality)(WLK_QUALITY_LOW + quality);
    picture->layer = (wlk_layer)layer;
    picture->panorama = args->values[OPTION_PANORAMA] != NULL;
    picture->overlay = args->values[OPTION_OVERLAY] != NULL;
    status = value_number(args, OPTION_ORTHO, 0.01, TALLEST_ORTHO_M, &picture->ortho_m);
    return status ? status : value_whole(args, OPTION_PASSES, 1, MOST_PASSES, &picture->passes);
}

// What the options do not give is NaN, as in a scene's keyframe.
static wlk_status read_camera(const arguments *args, wlk_keyframe *given) {
    static const value_part angles[] = {{"the heading", -360, 360, false}, {"the pitch", -90, 90, false}};
    const double unset = (double)NAN;
    double look[] = {unset, unset};
    *given = (wlk_keyframe){.eye = {unset, unset, unset}, .fov_deg = unset};
    wlk_status status = value_numbers(args, OPTION_EYE, ',', eye_parts, COUNT_OF(eye_parts), given->eye);
    if (status == WLK_OK) {
        status = value_numbers(args, OPTION_LOOK, ',', angles, COUNT_OF(angles), look);
    }
    given->heading_deg = look[0];
    given->pitch_deg = look[1];
    return status == WLK_OK ? value_number(args, OPTION_FOV, 0.01, 179, &given->fov_deg) : status;
}

static void overlay_value(double *value, double over) {
    *value = isnan(over) ? *value : over;
}

static void overlay(wlk_keyframe *key, const wlk_keyframe *over) {
    for (size_t i = 0; i < COUNT_OF(key->eye); i++) {
        overlay_value(&key->eye[i], over->eye[i]);
    }
    overlay_value(&key->heading_deg, over->heading_deg);
    overlay_value(&key->pitch_deg, over->pitch_deg);
    overlay_value(&key->fov_deg, over->fov_deg);
}

static wlk_status overlay_scene(wlk_keyframe *key, const char *file, const wlk_scene *scene, uint32_t index) {
    wlk_keyframe over = {.size = sizeof over};
    wlk_status status = wlk_scene_keyframe(scene, index, &over);
    for (size_t i = 0; i < COUNT_OF(eye_parts) && status == WLK_OK; i++) {
        status = value_check(&eye_parts[i], over.eye[i]);
    }
    if (status != WLK_OK) {
        return wlk_fail(status, "%s: the camera at %g s: %s", file, over.time_s, wlk_error_message());
    }
    key->time_s = over.time_s;
    overlay(key, &over);
    return WLK_OK;
}

static wlk_status create_path(const char *scene_file, const world_setup *setup, const wlk_keyframe *given,
                              camera_path **path) {
    uint32_t in_scene = wlk_scene_keyframe_count(setup->scene);
    uint32_t count = in_scene ? in_scene : 1;
    wlk_keyframe *keys = wlk_allocate(NULL, count, sizeof *keys);
    wlk_status status = keys ? WLK_OK : WLK_OUT_OF_MEMORY;
    for (uint32_t i = 0; i < count && status == WLK_OK; i++) {
        keys[i] = default_camera;
        status = in_scene ? overlay_scene(&keys[i], scene_file, setup->scene, i) : WLK_OK;
        overlay(&keys[i], given);
    }
    if (status == WLK_OK) {
        status = camera_path_create(setup->world, keys, count, path);
    }
    wlk_release(NULL, keys);
    return status;
}

wlk_status studio_focus(const studio *self, const picture_pose *pose) {
    const wlk_point focus = aim_focus(self->setup.world, pose, self->picture.ortho_m);
    return wlk_world_set_focus(self->setup.world, &focus);
}

static wlk_status advance_world(studio *self, double seconds) {
    wlk_world *world = self->setup.world;
    host *gpu = self->painter ? painter_host(self->painter) : NULL;
    if (!props_can_move(self->props)) {
        // The next picture's frame takes a few ticks' work, and a benchmark must see it there.
        const bool is_long = seconds * WLK_TICKS_PER_SECOND > TICKS_IN_A_BATCH;
        return device_advance(world, self->device.simulates && is_long ? gpu : NULL, seconds);
    }
    const uint32_t steps = (uint32_t)ceil(seconds * WLK_TICKS_PER_SECOND);
    wlk_status status = WLK_OK;
    for (uint32_t step = 1; step <= steps && status == WLK_OK; step++) {
        status = props_move(self->props, world, self->time_s + seconds * step / steps);
        status = status ? status : wlk_world_advance(world, seconds / steps);
        status = status || !gpu || step % TICKS_IN_A_BATCH != 0 ? status : host_simulate(gpu);
    }
    self->time_s += seconds;
    return status;
}

wlk_status studio_advance(studio *self, double seconds) {
    const double longest_s = (double)TICKS_IN_A_BATCH / WLK_TICKS_PER_SECOND;
    wlk_status status = WLK_OK;
    do {
        const double step_s = fmin(seconds, fmax(traffic_rest_s(self->setup.tracks), longest_s));
        const bool is_cut = step_s < seconds && self->device.simulates;
        status = advance_world(self, step_s);
        status = status ? status : traffic_advance(self->setup.tracks, self->setup.world, step_s);
        status = status || !is_cut ? status : host_simulate(painter_host(self->painter));
        seconds -= step_s;
    } while (status == WLK_OK && seconds > 0);
    return world_check_whole(status, self->setup.world);
}

wlk_status studio_await_kernels(const studio *self) {
    if (!self->device.simulates && !props_can_move(self->props)) {
        return WLK_OK;
    }
    wlk_status status = WLK_OK;
    for (int frame = 0; frame <= GRAPHICS_FRAMES_IN_FLIGHT && status == WLK_OK; frame++) {
        status = host_simulate(painter_host(self->painter));
    }
    status = status ? status : device_await(self->setup.world, painter_host(self->painter));
    // A float takes the height that has just come back.
    return status || !props_can_move(self->props) ? status : props_move(self->props, self->setup.world, self->time_s);
}

wlk_status studio_await_world(const studio *self) {
    return device_await(self->setup.world, self->device.simulates ? painter_host(self->painter) : NULL);
}

// The first picture shows the waves that the contacts have made until then. All but the last ticks are taken before
// there is a renderer, since a software device takes far longer over them than the CPU does.
static wlk_status lead_in(studio *self) {
    const double last_s = (double)TICKS_IN_A_BATCH / WLK_TICKS_PER_SECOND;
    picture_pose pose;
    self->time_s = floor(fmin(props_start_s(self->props), -last_s));
    wlk_status status = camera_path_pose(self->path, 0, &pose);
    status = status ? status : studio_focus(self, &pose);
    status = status ? status : props_move(self->props, self->setup.world, self->time_s);
    return status ? status : advance_world(self, -last_s - self->time_s);
}

static wlk_status settle_round_camera(const studio *self) {
    picture_pose pose;
    wlk_status status = wlk_renderer_set_executor(host_renderer(painter_host(self->painter)),
                                                  self->device.simulates ? WLK_EXECUTOR_GPU : WLK_EXECUTOR_CPU);
    status = status ? status : camera_path_pose(self->path, 0, &pose);
    status = status ? status : studio_focus(self, &pose);
    return world_check_whole(status ? status : wlk_world_settle(self->setup.world), self->setup.world);
}

static wlk_status build_props(void *result, const wlk_scene *scene, wlk_world *world) {
    return props_load(scene, world, result);
}

wlk_status studio_load(const arguments *args, const picture_options *defaults, wlk_scene *scene, studio *self) {
    *self = (studio){.picture = *defaults, .setup.scene = scene};
    wlk_keyframe given = {0};
    wlk_status status = read_picture(args, &self->picture);
    if (status == WLK_OK) {
        status = read_camera(args, &given);
    }
    if (status == WLK_OK) {
        status = device_read(args, &self->device);
    }
    if (status == WLK_OK) {
        status = world_setup_build(args, 0, build_props, &self->props, &self->setup);
    }
    if (status == WLK_OK) {
        status = wlk_world_settle(self->setup.world);
    }
    if (status == WLK_OK) {
        status = create_path(args->operand, &self->setup, &given, &self->path);
    }
    status = status ? status : ground_textures_load(self->setup.scene, &self->textures);
    return status || !props_can_move(self->props) ? status : lead_in(self);
}

wlk_status studio_light(studio *self, host *lent) {
    wlk_status status = lent ? painter_create_on(self->setup.world, lent, &self->painter)
                             : painter_create(self->setup.world, self->device.backend, &self->painter);
    status = status ? status : ground_textures_show(&self->textures, host_renderer(painter_host(self->painter)));
    status = status ? status : settle_round_camera(self);
    status = status || !props_can_move(self->props) ? status : advance_world(self, -self->time_s);
    return status == WLK_OK ? painter_show(self->painter, self->props) : status;
}

wlk_status studio_open(const arguments *args, const picture_options *defaults, studio *self) {
    *self = (studio){0};
    wlk_status status = world_setup_read(args->operand, &self->setup.scene);
    status = status ? status : world_setup_take_options(args, self->setup.scene);
    status = status ? status : studio_load(args, defaults, self->setup.scene, self);
    return status ? status : studio_light(self, NULL);
}

void studio_close(studio *self) {
    props_destroy(self->props);
    painter_destroy(self->painter);
    ground_textures_release(&self->textures);
    camera_path_destroy(self->path);
    world_setup_destroy(&self->setup);
}
