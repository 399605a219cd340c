// Timestamps.
#include "gpu/opengl/objects.h"

#define TICK_MS 1e-6 // OpenGL counts nanoseconds

wlk_status wlk_opengl_create_timer(gpu_device *front, gpu_timer *timer) {
    ((opengl_device *)front)->gl.GenQueries(GPU_MAX_STAMPS, ((opengl_timer *)timer)->queries);
    return WLK_OK;
}

void wlk_opengl_destroy_timer(gpu_device *front, gpu_timer *timer) {
    ((opengl_device *)front)->gl.DeleteQueries(GPU_MAX_STAMPS, ((opengl_timer *)timer)->queries);
}

void wlk_opengl_stamp(gpu_device *front, void *commands, const gpu_timer *timer) {
    (void)commands;
    ((opengl_device *)front)->gl.QueryCounter(((const opengl_timer *)timer)->queries[timer->count], GL_TIMESTAMP);
}

static GLuint64 ask(const opengl_device *device, const gpu_timer *timer, uint32_t stamp, GLenum question) {
    GLuint64 answer = 0;
    device->gl.GetQueryObjectui64v(((const opengl_timer *)timer)->queries[stamp], question, &answer);
    return answer;
}

// Stamps arrive in order, so the last speaks for all.
bool wlk_opengl_read_timer(gpu_device *front, const gpu_timer *timer, double *ms) {
    opengl_device *device = (opengl_device *)front;
    if (device->has[OPENGL_QUERY_BUFFERS]) {
        wlk_opengl_bind_buffer(device, OPENGL_QUERY, 0); // or the answers would go to the host's buffer
    }
    const bool arrived = ask(device, timer, timer->count - 1, GL_QUERY_RESULT_AVAILABLE);
    GLuint64 last = 0;
    for (uint32_t i = 0; arrived && i < timer->count; i++) {
        const GLuint64 ticks = ask(device, timer, i, GL_QUERY_RESULT);
        ms[i] = ticks > last ? (double)(ticks - last) * TICK_MS : 0.0;
        last = ticks;
    }
    wlk_opengl_restore(front);
    return arrived;
}
