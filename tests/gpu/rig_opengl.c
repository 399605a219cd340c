// The rig on OpenGL.
#include "rig_opengl.h"

#include "gpu/opengl/opengl.h"

gl_context rig_context;
GLbitfield rig_barrier_bits;

static void APIENTRY counted_barrier(GLbitfield bits) {
    rig.barriers++;
    rig_barrier_bits = bits;
    GL(MEMORYBARRIER, MemoryBarrier)(bits);
}

static void APIENTRY counted_dispatch(GLuint x, GLuint y, GLuint z) {
    rig.dispatches++;
    GL(DISPATCHCOMPUTE, DispatchCompute)(x, y, z);
}

static wlk_opengl_function find_function(const char *name) {
    if (strcmp(name, "glMemoryBarrier") == 0) {
        return (wlk_opengl_function)counted_barrier;
    }
    if (strcmp(name, "glDispatchCompute") == 0) {
        return (wlk_opengl_function)counted_dispatch;
    }
    const bool later = strcmp(name, "glBufferStorage") == 0 || strcmp(name, "glClearTexImage") == 0 ||
                       strcmp(name, "glClipControl") == 0;
    return rig.plain && later ? NULL : rig_context.desc.get_proc_address(name);
}

static wlk_status open_context(void) {
    return context_open(&rig_context, NULL);
}

static wlk_status create(const wlk_allocator *allocator, gpu_device **device) {
    return wlk_gpu_create_opengl(&(wlk_opengl_desc){.get_proc_address = find_function}, allocator, device);
}

static wlk_status begin(void) {
    const wlk_status status = context_begin(&rig_context);
    rig.frame = (host_frame){rig_context.frame, rig_context.completed, NULL};
    return status;
}

static wlk_status submit(void) {
    return context_submit(&rig_context);
}

static wlk_status wait_for_frames(void) {
    return context_wait(&rig_context);
}

static wlk_status close_context(void) {
    return context_close(&rig_context);
}

const rig_api RIG_OPENGL = {open_context, create, begin, submit, wait_for_frames, close_context};
