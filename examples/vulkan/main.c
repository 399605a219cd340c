// Welkin's sky and ground around a Vulkan host's own boxes. host.c and faces.c are plain Vulkan.
// Usage: vulkan_host [PICTURE.ppm [FRAMES [WIDTH HEIGHT]]]
#include <welkin/debug.h>
#include <welkin/vulkan.h>

#include "host.h"
#include "lighting.h"

static wlk_image lend(const vulkan_host *host, const host_image *image, wlk_format format, VkImageLayout before,
                      VkImageLayout after) {
    return (wlk_image){sizeof(wlk_image),     format, host->width, host->height,         (uint64_t)image->handle,
                       (uint64_t)image->view, before, after,       .usage = image->usage};
}

static void draw_frame(vulkan_host *host, wlk_renderer *renderer, wlk_view *view, scene_face *faces) {
    VkCommandBuffer commands = host_begin_frame(host);

    // The host's camera, and its conventions: reversed depth with no far plane, and the first row on top.
    wlk_camera camera = {.size = sizeof camera,
                         .depth_range = WLK_DEPTH_ZERO_TO_ONE,
                         .depth_order = WLK_DEPTH_REVERSED,
                         .image_origin = WLK_ORIGIN_TOP,
                         .width = host->width,
                         .height = host->height};
    float eye[3];
    scene_look((double)host->frame / 60, eye, camera.view);
    host_projection(host, camera.projection);
    wlk_camera_jitter(&camera, (uint32_t)host->frame);

    // Welkin reuses a frame's memory once it hears that the GPU has completed it.
    const wlk_frame frame = {.size = sizeof frame,
                             .number = host->frame,
                             .completed = host->completed,
                             .focus = {(double)eye[0], (double)eye[1], (double)eye[2]}};
    check(wlk_renderer_prepare(renderer, &frame, commands));
    check(wlk_view_begin(view, &camera, commands));
    check(wlk_view_check(view)); // while you integrate: it names a likely mistake in the camera

    light_faces(renderer, faces);
    host_draw_faces(host, camera.projection, camera.view, camera.jitter_px, faces, SCENE_BOX_FACES);

    // Welkin makes the barriers, from the layout that each image is in to the one that the host wants back.
    const wlk_image color = lend(host, &host->color, WLK_FORMAT_RGBA16F, COLOR_LAYOUT, COLOR_LAYOUT);
    const wlk_image depth = lend(host, &host->depth, WLK_FORMAT_DEPTH32F, DEPTH_LAYOUT, DEPTH_LAYOUT);
    const wlk_image output = lend(host, &host->output, WLK_FORMAT_RGBA8, VK_IMAGE_LAYOUT_UNDEFINED, OUTPUT_LAYOUT);
    check(wlk_view_ground(view, &color, &depth, commands));
    check(wlk_view_water(view, &color, &depth, commands));
    check(wlk_view_sky(view, &color, &depth, commands));
    check(wlk_view_finish(view, &color, &output, commands));
    host_submit(host);
}

int main(int count, char **arguments) {
    const run_options options = read_options(count, arguments);
    vulkan_host host = host_create(options.width, options.height);
    scene_face faces[SCENE_FACES];
    scene_build(faces);

    const wlk_vulkan_desc desc = {.size = sizeof desc,
                                  .queue_family = host.queue_family,
                                  .get_instance_proc_addr = vkGetInstanceProcAddr,
                                  .instance = host.instance,
                                  .physical_device = host.physical_device,
                                  .device = host.device};
    wlk_world *world = NULL;
    wlk_renderer *renderer = NULL;
    wlk_view *view = NULL;
    check(wlk_world_create(NULL, &world));
    check(wlk_renderer_create_vulkan(world, &desc, &renderer));
    check(wlk_view_create(renderer, &view));

    while (host.frame < options.frames) {
        check(wlk_world_advance(world, 1.0 / 60));
        draw_frame(&host, renderer, view, faces);
    }
    host_save_output(&host, options.picture ? options.picture : "vulkan.ppm"); // waits for the GPU

    wlk_view_destroy(view);
    wlk_renderer_destroy(renderer);
    wlk_world_destroy(world);
    host_destroy(&host);
    return 0;
}
