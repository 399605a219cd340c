// Calls the renderer's stages as a game would, around images of its own.
#include "host/host.h"

#include <stdio.h>
#include <string.h>
#include <welkin/debug.h>

#include "host/vulkan/graphics.h"

#define SUN_HEADROOM 32.0f // lets the sun's disc into a half float whole, for a picture that is to keep its energy
#define POLE_GREY 0.18f    // a photographer's middle grey, once exposed

struct host {
    graphics gpu;
    wlk_renderer *renderer;
    graphics_image color, depth, output;
    graphics_image pole_color, pole_depth;
};

static wlk_status check_backend(const char *backend) {
    if (!backend || strcmp(backend, "vulkan") == 0) {
        return WLK_OK;
    }
    if (strcmp(backend, "opengl") == 0) {
        return wlk_fail(WLK_UNSUPPORTED, "the opengl backend is not built yet: use vulkan");
    }
    return wlk_fail(WLK_NOT_FOUND, "there is no backend \"%s\": use vulkan", backend);
}

wlk_status host_create(wlk_world *world, const char *backend, host **result) {
    wlk_status status = check_backend(backend);
    if (status != WLK_OK) {
        return status;
    }
    host *self = wlk_allocate(NULL, 1, sizeof *self);
    if (!self) {
        return WLK_OUT_OF_MEMORY;
    }
    status = graphics_open(&self->gpu);
    status = status ? status : wlk_renderer_create_vulkan(world, &self->gpu.desc, &self->renderer);
    status = status ? status : graphics_check(&self->gpu, VK_SUCCESS, "make the renderer");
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
    // Freeing an image waits for the GPU, and no frame is drawn without them.
    graphics_image *images[] = {&self->color, &self->depth, &self->output, &self->pole_color, &self->pole_depth};
    for (size_t i = 0; i < sizeof images / sizeof images[0]; i++) {
        graphics_free_image(&self->gpu, images[i]);
    }
    wlk_renderer_destroy(self->renderer);
    if (graphics_close(&self->gpu) != WLK_OK) {
        (void)fprintf(stderr, "welkin: %s\n", wlk_error_message());
    }
    wlk_release(NULL, self);
}

const char *host_device_name(const host *self) {
    return self->gpu.name;
}

wlk_renderer *host_renderer(host *self) {
    return self->renderer;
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
    graphics *gpu = &self->gpu;
    const uint32_t width = shot->image_px[0] ? shot->image_px[0] : shot->camera.width;
    const uint32_t height = shot->image_px[1] ? shot->image_px[1] : shot->camera.height;
    const uint32_t pole = pole_width(shot);
    wlk_status status = graphics_fit_image(gpu, &self->color, WLK_FORMAT_RGBA16F, width, height);
    status = status ? status : graphics_fit_image(gpu, &self->depth, WLK_FORMAT_DEPTH32F, width, height);
    status = status ? status : graphics_fit_image(gpu, &self->output, shot->output, width, height);
    if (pole > 0) {
        status = status ? status : graphics_fit_image(gpu, &self->pole_color, WLK_FORMAT_RGBA16F, pole, height);
        status = status ? status : graphics_fit_image(gpu, &self->pole_depth, WLK_FORMAT_DEPTH32F, pole, height);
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
    graphics *gpu = &self->gpu;
    graphics_clear(gpu, &self->color, 0.0f);
    graphics_clear(gpu, &self->depth, shot->camera.depth_order == WLK_DEPTH_REVERSED ? 0.0f : 1.0f);
    if (pole_width(shot) > 0) {
        const float gain = pre_exposure_of(self, shot) / wlk_renderer_exposure(self->renderer);
        graphics_clear(gpu, &self->pole_color, POLE_GREY * gain);
        graphics_clear(gpu, &self->pole_depth, shot->pole_depth);
        graphics_paste(gpu, &self->pole_color, &self->color, shot->pole_columns[0]);
        graphics_paste(gpu, &self->pole_depth, &self->depth, shot->pole_columns[0]);
    }
}

static wlk_status write_output(const host_pass *pass, const host_shot *shot) {
    const wlk_image *output = &pass->host->output.lent;
    if (shot->output == WLK_FORMAT_RGBA16F) {
        return wlk_view_motion(pass->view, output, pass->commands);
    }
    return shot->layer ? wlk_view_layer(pass->view, shot->layer, output, pass->commands)
                       : wlk_view_finish(pass->view, pass->color, output, pass->commands);
}

static wlk_status record_view(host *self, const host_shot *shot) {
    wlk_camera camera = shot->camera;
    camera.pre_exposure = pre_exposure_of(self, shot);
    const host_pass pass = {self, self->gpu.commands, shot->view, &camera, &self->color.lent, &self->depth.lent};
    wlk_status status = wlk_view_begin(pass.view, &camera, pass.commands);
    status = status || !shot->draw_opaque ? status : shot->draw_opaque(shot->user, &pass);
    status = status ? status : wlk_view_ground(pass.view, pass.color, pass.depth, pass.commands);
    status = status ? status : wlk_view_sky(pass.view, pass.color, pass.depth, pass.commands);
    status = status || !shot->draw_transparent ? status : shot->draw_transparent(shot->user, &pass);
    status = status || !shot->overlay ? status : wlk_view_overlay(pass.view, pass.color, pass.commands);
    return status ? status : write_output(&pass, shot);
}

static wlk_status record_frame(host *self, const host_shot *shots, uint32_t count) {
    const wlk_frame frame = {.size = sizeof frame,
                             .quality = shots->quality,
                             .number = self->gpu.frame,
                             .completed = self->gpu.completed,
                             .focus = shots->focus,
                             .flags = shots->frame_flags,
                             .omit = shots->omit,
                             .key_light = shots->key_light};
    wlk_status status = wlk_renderer_prepare(self->renderer, &frame, self->gpu.commands);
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
    status = status ? status : graphics_begin(&self->gpu);
    if (status != WLK_OK) {
        return status;
    }
    // Even after a failure: the renderer counts on what its earlier calls recorded.
    const wlk_status recorded = record_frame(self, shots, count);
    status = graphics_submit(&self->gpu);
    return status ? status : recorded;
}

wlk_status host_draw(host *self, const host_shot *shot) {
    return host_draw_views(self, shot, 1);
}

wlk_status host_read(host *self, void *pixels) {
    if (!self->output.handle) {
        return wlk_fail(WLK_INVALID, "there is no picture to read: draw a frame first");
    }
    return graphics_read(&self->gpu, &self->output, pixels);
}
