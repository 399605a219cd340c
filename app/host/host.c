// Calls the renderer's stages as a game would, around images of its own.
#include "host/host.h"

#include <stdio.h>
#include <string.h>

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
    if (shot->output != WLK_FORMAT_RGBA8 && shot->output != WLK_FORMAT_RGBA32F) {
        return wlk_fail(WLK_INVALID, "a shot's output is RGBA8 or RGBA32F, not format %d", (int)shot->output);
    }
    graphics *gpu = &self->gpu;
    const uint32_t width = shot->camera.width;
    const uint32_t height = shot->camera.height;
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

static void draw_own_geometry(host *self, const host_shot *shot, float pre_exposure) {
    graphics *gpu = &self->gpu;
    graphics_clear(gpu, &self->color, 0.0f);
    graphics_clear(gpu, &self->depth, shot->camera.depth_order == WLK_DEPTH_REVERSED ? 0.0f : 1.0f);
    if (pole_width(shot) > 0) {
        const float gain = pre_exposure > 0.0f ? pre_exposure / wlk_renderer_exposure(self->renderer) : 1.0f;
        graphics_clear(gpu, &self->pole_color, POLE_GREY * gain);
        graphics_clear(gpu, &self->pole_depth, shot->pole_depth);
        graphics_paste(gpu, &self->pole_color, &self->color, shot->pole_columns[0]);
        graphics_paste(gpu, &self->pole_depth, &self->depth, shot->pole_columns[0]);
    }
}

static wlk_status record_frame(host *self, const host_shot *shot) {
    VkCommandBuffer commands = self->gpu.commands;
    const wlk_frame frame = {.size = sizeof frame,
                             .quality = shot->quality,
                             .number = self->gpu.frame,
                             .completed = self->gpu.completed,
                             .focus = shot->focus,
                             .flags = shot->frame_flags};
    wlk_status status = wlk_renderer_prepare(self->renderer, &frame, commands);
    wlk_camera camera = shot->camera;
    if (camera.pre_exposure == 0.0f && shot->output == WLK_FORMAT_RGBA32F) {
        camera.pre_exposure = wlk_renderer_exposure(self->renderer) / SUN_HEADROOM;
    }
    status = status ? status : wlk_view_begin(shot->view, &camera, commands);
    if (status != WLK_OK) {
        return status;
    }
    draw_own_geometry(self, shot, camera.pre_exposure);
    status = wlk_view_ground(shot->view, &self->color.lent, &self->depth.lent, commands);
    status = status ? status : wlk_view_sky(shot->view, &self->color.lent, &self->depth.lent, commands);
    if (status != WLK_OK) {
        return status;
    }
    return shot->layer ? wlk_view_layer(shot->view, shot->layer, &self->output.lent, commands)
                       : wlk_view_finish(shot->view, &self->color.lent, &self->output.lent, commands);
}

wlk_status host_draw(host *self, const host_shot *shot) {
    wlk_status status = fit_images(self, shot);
    status = status ? status : graphics_begin(&self->gpu);
    if (status != WLK_OK) {
        return status;
    }
    // Even after a failure: the renderer counts on what its earlier calls recorded.
    const wlk_status recorded = record_frame(self, shot);
    status = graphics_submit(&self->gpu);
    return status ? status : recorded;
}

wlk_status host_read(host *self, void *pixels) {
    if (!self->output.handle) {
        return wlk_fail(WLK_INVALID, "there is no picture to read: draw a frame first");
    }
    return graphics_read(&self->gpu, &self->output, pixels);
}
