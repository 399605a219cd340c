// Barriers. OpenGL orders everything itself but a shader's stores, and a barrier names the use that follows them.
#include "gpu/opengl/objects.h"

enum {
    STORES = GL_SHADER_IMAGE_ACCESS_BARRIER_BIT | GL_SHADER_STORAGE_BARRIER_BIT,
    READS = STORES | GL_TEXTURE_FETCH_BARRIER_BIT,
};

// The host reads only what copies wrote, which needs no barrier.
static const GLbitfield BITS[GPU_USE_COUNT] = {
    [GPU_USE_COMPUTE_READ] = READS,
    [GPU_USE_COMPUTE_WRITE] = STORES,
    [GPU_USE_DRAW_READ] = READS,
    [GPU_USE_ATTACHMENT] = GL_FRAMEBUFFER_BARRIER_BIT,
    [GPU_USE_INDICES] = GL_ELEMENT_ARRAY_BARRIER_BIT,
    [GPU_USE_INDIRECT] = GL_COMMAND_BARRIER_BIT,
    [GPU_USE_COPY_READ] = GL_BUFFER_UPDATE_BARRIER_BIT,
    [GPU_USE_COPY_WRITE] = GL_BUFFER_UPDATE_BARRIER_BIT | GL_TEXTURE_UPDATE_BARRIER_BIT,
};

void wlk_opengl_barrier(gpu_device *front, void *commands, uint32_t earlier, uint32_t later) {
    (void)commands;
    GLbitfield bits = 0;
    for (uint32_t use = 0; use < GPU_USE_COUNT; use++) {
        bits |= later & GPU_BIT(use) ? BITS[use] : 0;
    }
    if (bits && (earlier | later) & GPU_BIT(GPU_USE_COMPUTE_WRITE)) {
        ((opengl_device *)front)->gl.MemoryBarrier(bits);
    }
}

// What the host has done, or will do, with the images is not known.
void wlk_opengl_exchange(gpu_device *front, void *commands, gpu_image *const *images, uint32_t count, bool back) {
    (void)images;
    (void)count;
    (void)back;
    wlk_opengl_barrier(front, commands, UINT32_MAX, UINT32_MAX);
}
