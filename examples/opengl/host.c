#include "host.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "functions.h"

#define DECLARE(type, name) type name;
#define LOAD(type, name) gl.name = (type)glfwGetProcAddress("gl" #name);
static struct { OPENGL_FUNCTIONS(DECLARE) } gl;

// One scene_face, as a strip of four vertices.
static const char VERTEX_SHADER[] =
    "#version 430\n"
    "layout(location = 0) uniform mat4 clip_from_world;\n"
    "layout(location = 1) uniform vec4 face[4];\n"
    "flat out vec3 face_color;\n"
    "void main() {\n"
    "    vec3 position = face[0].xyz + (gl_VertexID & 1) * face[1].xyz + (gl_VertexID >> 1) * face[2].xyz;\n"
    "    gl_Position = clip_from_world * vec4(position, 1);\n"
    "    face_color = face[3].rgb;\n"
    "}\n";

static const char FRAGMENT_SHADER[] = "#version 430\n"
                                      "flat in vec3 face_color;\n"
                                      "out vec4 color;\n"
                                      "void main() { color = vec4(face_color, 1); }\n";

static void print_glfw_error(int code, const char *text) {
    (void)fprintf(stderr, "GLFW error 0x%x: %s\n", (unsigned)code, text);
}

static void APIENTRY print_debug_message(GLenum source, GLenum type, GLuint id, GLenum severity, GLsizei length,
                                         const GLchar *text, const void *user) {
    (void)source, (void)id, (void)user;
    if (severity != GL_DEBUG_SEVERITY_NOTIFICATION && type != GL_DEBUG_TYPE_PERFORMANCE) {
        (void)fprintf(stderr, "OpenGL says: %.*s\n", (int)length, text);
    }
}

static GLFWwindow *open_window(uint32_t width, uint32_t height) {
    glfwSetErrorCallback(print_glfw_error);
    require(glfwInit(), "GLFW could not start");
    glfwWindowHint(GLFW_CONTEXT_VERSION_MAJOR, 4);
    glfwWindowHint(GLFW_CONTEXT_VERSION_MINOR, 3);
    glfwWindowHint(GLFW_OPENGL_PROFILE, GLFW_OPENGL_CORE_PROFILE);
    glfwWindowHint(GLFW_OPENGL_DEBUG_CONTEXT, GLFW_TRUE);
    GLFWwindow *window = glfwCreateWindow((int)width, (int)height, "Welkin", NULL, NULL);
    require(window, "no window with OpenGL 4.3 could be opened");
    glfwMakeContextCurrent(window);
    glfwSwapInterval(1);
    OPENGL_FUNCTIONS(LOAD)
    gl.DebugMessageCallback(print_debug_message, NULL);
    return window;
}

static GLuint compile(GLenum kind, const char *source) {
    const GLuint shader = gl.CreateShader(kind);
    gl.ShaderSource(shader, 1, &source, NULL);
    gl.CompileShader(shader);
    return shader;
}

opengl_host host_create(run_options options) {
    opengl_host host = {.options = options, .window = open_window(options.width, options.height)};
    gl.GenFramebuffers(1, &host.scene_framebuffer);
    gl.GenFramebuffers(1, &host.output_framebuffer);

    // This state is set once, and holds for every frame.
    const GLuint program = gl.CreateProgram();
    gl.AttachShader(program, compile(GL_VERTEX_SHADER, VERTEX_SHADER));
    gl.AttachShader(program, compile(GL_FRAGMENT_SHADER, FRAGMENT_SHADER));
    gl.LinkProgram(program);
    gl.UseProgram(program);
    GLuint no_vertices = 0;
    gl.GenVertexArrays(1, &no_vertices);
    gl.BindVertexArray(no_vertices);
    gl.Enable(GL_DEPTH_TEST);
    return host;
}

static void remake(const opengl_host *host, GLuint *texture, GLenum format, GLuint framebuffer, GLenum attachment) {
    gl.DeleteTextures(1, texture);
    gl.GenTextures(1, texture);
    gl.BindTexture(GL_TEXTURE_2D, *texture);
    gl.TexStorage2D(GL_TEXTURE_2D, 1, format, (GLsizei)host->width, (GLsizei)host->height);
    gl.BindFramebuffer(GL_FRAMEBUFFER, framebuffer);
    gl.FramebufferTexture(GL_FRAMEBUFFER, attachment, *texture, 0);
}

static void follow_window(opengl_host *host) {
    int width = 0;
    int height = 0;
    glfwGetFramebufferSize(host->window, &width, &height);
    const bool minimised = width == 0 || height == 0;
    if (minimised || ((uint32_t)width == host->width && (uint32_t)height == host->height)) {
        return;
    }
    host->width = (uint32_t)width;
    host->height = (uint32_t)height;
    remake(host, &host->color, GL_RGBA16F, host->scene_framebuffer, GL_COLOR_ATTACHMENT0);
    remake(host, &host->depth, GL_DEPTH_COMPONENT32F, host->scene_framebuffer, GL_DEPTH_ATTACHMENT);
    remake(host, &host->output, GL_RGBA8, host->output_framebuffer, GL_COLOR_ATTACHMENT0);
    gl.Viewport(0, 0, width, height);
}

static bool is_last_frame(const opengl_host *host) {
    return host->options.picture && host->frame == host->options.frames;
}

bool host_begin_frame(opengl_host *host) {
    glfwPollEvents();
    if (glfwWindowShouldClose(host->window) || is_last_frame(host)) {
        gl.Finish();
        return false;
    }
    follow_window(host);
    GLsync oldest = host->fences[++host->frame % FRAMES_IN_FLIGHT];
    if (oldest) {
        gl.ClientWaitSync(oldest, GL_SYNC_FLUSH_COMMANDS_BIT, INT64_MAX);
        gl.DeleteSync(oldest);
        host->completed = host->frame - FRAMES_IN_FLIGHT;
    }
    // A picture does not depend on how fast it was drawn.
    host->step_seconds = host->options.picture ? 1.0 / 60 : glfwGetTime() - host->seconds;
    host->seconds += host->step_seconds;
    return true;
}

// As gluPerspective() makes it.
void host_projection(const opengl_host *host, float projection[16]) {
    const float near_m = 1;
    const float far_m = 6000;
    memset(projection, 0, 16 * sizeof *projection);
    projection[0] = SCENE_ZOOM * (float)host->height / (float)host->width;
    projection[5] = SCENE_ZOOM;
    projection[10] = (far_m + near_m) / (near_m - far_m);
    projection[11] = -1;
    projection[14] = 2 * far_m * near_m / (near_m - far_m);
}

void host_draw_faces(const opengl_host *host, const float projection[16], const float view[16],
                     const float jitter_px[2], const scene_face *faces, int count) {
    float clip_from_world[16];
    scene_clip_from_world(projection, view, 2 * jitter_px[0] / (float)host->width,
                          2 * jitter_px[1] / (float)host->height, clip_from_world);
    gl.BindFramebuffer(GL_FRAMEBUFFER, host->scene_framebuffer);
    gl.Clear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT);
    gl.UniformMatrix4fv(0, 1, GL_FALSE, clip_from_world);
    for (int i = 0; i < count; i++) {
        gl.Uniform4fv(1, 4, (const float *)&faces[i]);
        gl.DrawArrays(GL_TRIANGLE_STRIP, 0, 4);
    }
}

static void save_output(const opengl_host *host) {
    uint8_t *rgba = malloc((size_t)host->width * host->height * 4);
    require(rgba, "there is no memory for the picture");
    gl.ReadPixels(0, 0, (GLsizei)host->width, (GLsizei)host->height, GL_RGBA, GL_UNSIGNED_BYTE, rgba);
    write_picture(host->options.picture, rgba, host->width, host->height, true);
    free(rgba);
}

void host_present(opengl_host *host) {
    const GLint width = (GLint)host->width;
    const GLint height = (GLint)host->height;
    gl.BindFramebuffer(GL_READ_FRAMEBUFFER, host->output_framebuffer);
    gl.BindFramebuffer(GL_DRAW_FRAMEBUFFER, 0);
    gl.BlitFramebuffer(0, 0, width, height, 0, 0, width, height, GL_COLOR_BUFFER_BIT, GL_NEAREST);
    if (is_last_frame(host)) {
        save_output(host);
    }
    glfwSwapBuffers(host->window);
    host->fences[host->frame % FRAMES_IN_FLIGHT] = gl.FenceSync(GL_SYNC_GPU_COMMANDS_COMPLETE, 0);
}
