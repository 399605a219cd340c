// Calls the renderer's stages as a game would, around images of its own.
#include "host/host.h"

#include <stdio.h>
#include <string.h>
#include <time.h>
#include <welkin/debug.h>
#include <welkin/simulate.h>

#include "host/backend.h"

#define SUN_HEADROOM 32.0f // lets the sun's disc into a half float whole, for a picture that is to keep its energy
#define POLE_GREY 0.18f    // a photographer's middle grey, once exposed

struct host {
    const host_driver *driver;
    void *device;
    wlk_renderer *renderer;
    host_frame frame;
    host_costs costs;
};

static const struct {
    const char *name;
    const host_driver *driver; // null if it is not built
} BACKENDS[] = {
    {"vulkan", &HOST_VULKAN_DRIVER},
#ifdef HOST_HAS_OPENGL
    {"opengl", &HOST_OPENGL_DRIVER},
#else
    {"opengl", NULL},
#endif
};

static wlk_status open_backend(host *self, const char *backend, const host_window *window) {
    for (size_t i = 0; i < sizeof BACKENDS / sizeof BACKENDS[0]; i++) {
        if (backend && strcmp(backend, BACKENDS[i].name) != 0) {
            continue;
        }
        self->driver = BACKENDS[i].driver;
        if (!self->driver) {
            return wlk_fail(WLK_UNSUPPORTED, "the %s backend is not built in: use vulkan", BACKENDS[i].name);
        }
        self->device = wlk_allocate(NULL, 1, self->driver->device_bytes);
        return self->device ? self->driver->open(self->device, window) : WLK_OUT_OF_MEMORY;
    }
    return wlk_fail(WLK_NOT_FOUND, "there is no backend \"%s\": use vulkan or opengl", backend);
}

wlk_status host_open(const char *backend, const host_window *window, host **result) {
    host *self = wlk_allocate(NULL, 1, sizeof *self);
    const wlk_status status = self ? open_backend(self, backend, window) : WLK_OUT_OF_MEMORY;
    if (status != WLK_OK) {
        host_destroy(self);
        return status;
    }
    *result = self;
    return WLK_OK;
}

wlk_status host_attach(host *self, wlk_world *world) {
    const double start_s = host_seconds();
    const wlk_status status = self->driver->create_renderer(self->device, world, &self->renderer);
    self->costs.creation_s = host_seconds() - start_s;
    return status;
}

void host_detach(host *self) {
    (void)host_wait(self);
    wlk_renderer_destroy(self->renderer);
    self->renderer = NULL;
}

wlk_status host_create(wlk_world *world, const char *backend, host **result) {
    host *self = NULL;
    wlk_status status = host_open(backend, NULL, &self);
    status = status ? status : host_attach(self, world);
    if (status != WLK_OK) {
        host_destroy(self);
        return status;
    }
    *result = self;
    return WLK_OK;
}

void host_destroy(host *self) {
    if (!self) {
        return;
    }
    if (self->device && self->driver->close(self->device, self->renderer) != WLK_OK) {
        (void)fprintf(stderr, "welkin: %s\n", wlk_error_message());
    }
    wlk_release(NULL, self->device);
    wlk_release(NULL, self);
}

host_api host_backend(const host *self) {
    return self->driver->api;
}

void *host_device(host *self, host_api api) {
    return self->driver->api == api ? self->device : NULL;
}

const char *host_device_name(const host *self) {
    return self->driver->name(self->device);
}

static const wlk_image *lend(const host *self, host_image image) {
    return self->driver->lend(self->device, image);
}

wlk_renderer *host_renderer(host *self) {
    return self->renderer;
}

host_costs host_costs_of(const host *self) {
    return self->costs;
}

// Of the part that is in the picture.
static uint32_t pole_width(const host_shot *shot) {
    const uint32_t end = shot->pole_columns[1] < shot->camera.width ? shot->pole_columns[1] : shot->camera.width;
    return end > shot->pole_columns[0] ? end - shot->pole_columns[0] : 0;
}

static wlk_status fit_images(host *self, const host_shot *shot) {
    if (shot->output < WLK_FORMAT_RGBA8 || shot->output > WLK_FORMAT_RGBA32F) {
        return wlk_fail(WLK_INVALID, "a shot's output is a format of colour, not format %d", (int)shot->output);
    }
    const uint32_t width = shot->image_px[0] ? shot->image_px[0] : shot->camera.width;
    const uint32_t height = shot->image_px[1] ? shot->image_px[1] : shot->camera.height;
    const uint32_t pole = pole_width(shot);
    wlk_status status = self->driver->fit_image(self->device, HOST_COLOR, WLK_FORMAT_RGBA16F, width, height);
    status = status ? status : self->driver->fit_image(self->device, HOST_DEPTH, WLK_FORMAT_DEPTH32F, width, height);
    status = status ? status : self->driver->fit_image(self->device, HOST_OUTPUT, shot->output, width, height);
    const wlk_format materials = shot->narrow_materials ? WLK_FORMAT_RGBA8 : WLK_FORMAT_RGBA16F;
    for (host_image image = HOST_NORMALS; image <= HOST_FINISH && shot->draws_materials; image++) {
        status = status ? status : self->driver->fit_image(self->device, image, materials, width, height);
    }
    if (pole > 0) {
        status =
            status ? status : self->driver->fit_image(self->device, HOST_POLE_COLOR, WLK_FORMAT_RGBA16F, pole, height);
        status =
            status ? status : self->driver->fit_image(self->device, HOST_POLE_DEPTH, WLK_FORMAT_DEPTH32F, pole, height);
    }
    return status;
}

static float pre_exposure_of(const host *self, const host_shot *shot) {
    if (shot->camera.pre_exposure != 0.0f) {
        return shot->camera.pre_exposure;
    }
    return wlk_renderer_exposure(self->renderer) / (shot->output == WLK_FORMAT_RGBA32F ? SUN_HEADROOM : 1.0f);
}

static void clear_images(host *self, const host_shot *shot) {
    self->driver->clear(self->device, HOST_COLOR, 0.0f);
    self->driver->clear(self->device, HOST_DEPTH, shot->camera.depth_order == WLK_DEPTH_REVERSED ? 0.0f : 1.0f);
    if (pole_width(shot) > 0) {
        const float gain = pre_exposure_of(self, shot) / wlk_renderer_exposure(self->renderer);
        self->driver->clear(self->device, HOST_POLE_COLOR, POLE_GREY * gain);
        self->driver->clear(self->device, HOST_POLE_DEPTH, shot->pole_depth);
        self->driver->paste(self->device, HOST_POLE_COLOR, HOST_COLOR, shot->pole_columns[0]);
        self->driver->paste(self->device, HOST_POLE_DEPTH, HOST_DEPTH, shot->pole_columns[0]);
    }
}

static wlk_status write_output(const host_pass *pass, const host_shot *shot) {
    const wlk_image *output = lend(pass->host, HOST_OUTPUT);
    if (shot->output == WLK_FORMAT_RGBA16F) {
        return wlk_view_motion(pass->view, output, pass->commands);
    }
    return shot->layer ? wlk_view_layer(pass->view, shot->layer, output, pass->commands)
                       : wlk_view_finish(pass->view, pass->color, output, pass->commands);
}

static wlk_materials materials_of(const host *self, const host_shot *shot) {
    wlk_materials materials = {.size = sizeof materials};
    if (shot->draws_materials && wlk_renderer_is_weathered(self->renderer)) {
        materials.normals = lend(self, HOST_NORMALS);
        materials.albedo = lend(self, HOST_ALBEDO);
        materials.finish = lend(self, HOST_FINISH);
    }
    return materials;
}

static wlk_status record_view(host *self, const host_shot *shot) {
    wlk_camera camera = shot->camera;
    camera.pre_exposure = pre_exposure_of(self, shot);
    camera.flags |= shot->output == WLK_FORMAT_RGBA32F ? WLK_CAMERA_TRUE_MOON : 0;
    const host_pass pass = {self,
                            self->frame.commands,
                            shot->view,
                            &camera,
                            lend(self, HOST_COLOR),
                            lend(self, HOST_DEPTH),
                            materials_of(self, shot)};
    wlk_status status = wlk_view_begin(pass.view, &camera, pass.commands);
    status = status || !shot->draw_opaque ? status : shot->draw_opaque(shot->user, &pass);
    status = status ? status : wlk_view_ground(pass.view, pass.color, pass.depth, pass.commands);
    status = status || !shot->draw_on_ground ? status : shot->draw_on_ground(shot->user, &pass);
    status = status ? status : wlk_view_surfaces(pass.view, pass.color, pass.depth, &pass.materials, pass.commands);
    status = status ? status : wlk_view_water(pass.view, pass.color, pass.depth, pass.commands);
    status = status ? status : wlk_view_sky(pass.view, pass.color, pass.depth, pass.commands);
    status = status || !shot->draw_transparent ? status : shot->draw_transparent(shot->user, &pass);
    status = status || shot->layer ? status : wlk_view_precipitation(pass.view, pass.color, pass.commands);
    status = status || shot->layer ? status : wlk_view_lens(pass.view, pass.color, pass.commands);
    status = status || !shot->overlay ? status : wlk_view_overlay(pass.view, pass.color, pass.commands);
    return status ? status : write_output(&pass, shot);
}

static wlk_status record_frame(host *self, const host_shot *shots, uint32_t count) {
    const wlk_frame frame = {.size = sizeof frame,
                             .quality = shots->quality,
                             .number = self->frame.number,
                             .completed = self->frame.completed,
                             .focus = shots->focus,
                             .flags = shots->frame_flags,
                             .omit = shots->omit,
                             .key_light = shots->key_light,
                             .lamps = shots->lamps,
                             .lamp_count = shots->lamp_count};
    wlk_status status = wlk_renderer_prepare(self->renderer, &frame, self->frame.commands);
    if (status == WLK_OK) {
        clear_images(self, shots);
    }
    for (uint32_t i = 0; i < count && status == WLK_OK; i++) {
        status = record_view(self, &shots[i]);
    }
    return status;
}

wlk_status host_draw_views(host *self, const host_shot *shots, uint32_t count) {
    wlk_status status = fit_images(self, shots);
    status = status ? status : self->driver->begin(self->device, &self->frame);
    if (status != WLK_OK) {
        return status;
    }
    // Even after a failure: the renderer counts on what its earlier calls recorded.
    const double start_s = host_seconds();
    const wlk_status recorded = record_frame(self, shots, count);
    self->costs.recording_s = host_seconds() - start_s;
    status = self->driver->submit(self->device);
    return status ? status : recorded;
}

wlk_status host_draw(host *self, const host_shot *shot) {
    return host_draw_views(self, shot, 1);
}

wlk_status host_simulate(host *self) {
    wlk_status status = self->driver->begin(self->device, &self->frame);
    if (status != WLK_OK) {
        return status;
    }
    const wlk_frame frame = {.size = sizeof frame, .number = self->frame.number, .completed = self->frame.completed};
    const wlk_status recorded = wlk_renderer_simulate(self->renderer, &frame, self->frame.commands);
    status = self->driver->submit(self->device);
    return status ? status : recorded;
}

wlk_status host_wait(host *self) {
    return self->driver->wait(self->device);
}

const wlk_image *host_output(const host *self) {
    return lend(self, HOST_OUTPUT);
}

wlk_status host_read(host *self, void *pixels) {
    if (!lend(self, HOST_OUTPUT)->handle) {
        return wlk_fail(WLK_INVALID, "there is no picture to read: draw a frame first");
    }
    return self->driver->read(self->device, HOST_OUTPUT, pixels);
}

double host_seconds(void) {
    struct timespec now = {0};
#ifdef _WIN32
    (void)timespec_get(&now, TIME_UTC);
#else
    (void)clock_gettime(CLOCK_MONOTONIC, &now);
#endif
    return (double)now.tv_sec + 1e-9 * (double)now.tv_nsec;
}
