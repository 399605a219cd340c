// A small OpenGL engine: a window, and three textures of its size. It knows nothing of Welkin.
#ifndef EXAMPLES_OPENGL_HOST_H
#define EXAMPLES_OPENGL_HOST_H

#define GLFW_INCLUDE_GLCOREARB
#include <GLFW/glfw3.h>

#include "run.h"
#include "scene.h"

#define FRAMES_IN_FLIGHT 3

typedef struct opengl_host {
    run_options options;
    GLFWwindow *window;
    uint32_t width, height;
    GLuint color, depth, output;
    GLuint scene_framebuffer, output_framebuffer;

    double seconds, step_seconds; // since the start, and since the last frame
    uint64_t frame, completed; // the latest that was begun, from 1, and the latest that the GPU is known to have done
    GLsync fences[FRAMES_IN_FLIGHT];
} opengl_host;

opengl_host host_create(run_options options);

// Follows the window's size, and waits for the oldest frame in flight. False, with the GPU idle, once it is time to
// end.
bool host_begin_frame(opengl_host *host);

void host_projection(const opengl_host *host, float projection[16]);

// Clears the colour and the depth, and draws.
void host_draw_faces(const opengl_host *host, const float projection[16], const float view[16],
                     const float jitter_px[2], const scene_face *faces, int count);

// Shows the output, and writes the picture if this is its frame.
void host_present(opengl_host *host);

#endif
