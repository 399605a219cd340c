// Welkin's sky over an OpenGL host's own boxes and lawn. host.c is plain OpenGL and GLFW.
// Usage: opengl_host [PICTURE.ppm [FRAMES [WIDTH HEIGHT]]]. With no picture, it runs until its window is closed.
// Hold the space bar for the overlay.
#include <welkin/debug.h>
#include <welkin/opengl.h>

#include "host.h"
#include "lighting.h"

static wlk_image lend(const opengl_host *host, GLuint texture, wlk_format format) {
    return (wlk_image){sizeof(wlk_image), format, host->width, host->height, .handle = texture};
}

static void draw_frame(const opengl_host *host, wlk_renderer *renderer, wlk_view *view, scene_face *faces) {
    // The host's camera, and its conventions: OpenGL's classic ones.
    wlk_camera camera = {.size = sizeof camera,
                         .depth_range = WLK_DEPTH_MINUS_ONE_TO_ONE,
                         .depth_order = WLK_DEPTH_NEAR_IS_LESS,
                         .image_origin = WLK_ORIGIN_BOTTOM,
                         .width = host->width,
                         .height = host->height};
    float eye[3];
    scene_look(host->seconds, eye, camera.view);
    host_projection(host, camera.projection);
    wlk_camera_jitter(&camera, (uint32_t)host->frame);

    const wlk_frame frame = {.size = sizeof frame,
                             .number = host->frame,
                             .completed = host->completed,
                             .focus = {(double)eye[0], (double)eye[1], (double)eye[2]}};
    check(wlk_renderer_prepare(renderer, &frame, NULL));
    check(wlk_view_begin(view, &camera, NULL));
    check(wlk_view_check(view)); // while you integrate: it names a likely mistake in the camera

    light_faces(renderer, faces);
    host_draw_faces(host, camera.projection, camera.view, camera.jitter_px, faces, SCENE_FACES);

    const wlk_image color = lend(host, host->color, WLK_FORMAT_RGBA16F);
    const wlk_image depth = lend(host, host->depth, WLK_FORMAT_DEPTH32F);
    const wlk_image output = lend(host, host->output, WLK_FORMAT_RGBA8);
    check(wlk_view_water(view, &color, &depth, NULL));
    check(wlk_view_sky(view, &color, &depth, NULL));
    if (glfwGetKey(host->window, GLFW_KEY_SPACE) == GLFW_PRESS) {
        check(wlk_view_overlay(view, &color, NULL));
    }
    check(wlk_view_finish(view, &color, &output, NULL));
}

int main(int count, char **arguments) {
    opengl_host host = host_create(read_options(count, arguments));
    scene_face faces[SCENE_FACES];
    scene_build(faces);

    const wlk_opengl_desc desc = {.size = sizeof desc, .get_proc_address = glfwGetProcAddress};
    wlk_world *world = NULL;
    wlk_renderer *renderer = NULL;
    wlk_view *view = NULL;
    check(wlk_world_create(NULL, &world));
    check(wlk_renderer_create_opengl(world, &desc, &renderer));
    check(wlk_view_create(renderer, &view));

    while (host_begin_frame(&host)) {
        check(wlk_world_advance(world, host.step_seconds));
        draw_frame(&host, renderer, view, faces);
        host_present(&host);
    }

    wlk_view_destroy(view);
    wlk_renderer_destroy(renderer);
    wlk_world_destroy(world);
    glfwTerminate();
    return 0;
}
