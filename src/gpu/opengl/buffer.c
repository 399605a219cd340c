// Buffers. Those that the host touches stay mapped, or else have a copy in its memory.
#include "gpu/opengl/objects.h"

#include <string.h>

enum {
    LASTING = GL_MAP_PERSISTENT_BIT | GL_MAP_COHERENT_BIT
};

static const struct {
    GLbitfield access, placing; // for storage that stays mapped
    GLenum usage;               // for any other
} MEMORY[] = {
    [GPU_MEMORY_DEVICE] = {0, 0, GL_STATIC_COPY},
    [GPU_MEMORY_UNIFORM] = {GL_MAP_WRITE_BIT | LASTING, 0, GL_STREAM_DRAW},
    [GPU_MEMORY_UPLOAD] = {GL_MAP_WRITE_BIT | LASTING, GL_CLIENT_STORAGE_BIT, GL_STREAM_DRAW},
    [GPU_MEMORY_READBACK] = {GL_MAP_READ_BIT | LASTING, GL_CLIENT_STORAGE_BIT, GL_STREAM_READ},
};

static bool has_copy(const gpu_buffer *buffer) {
    return buffer->memory != GPU_MEMORY_DEVICE && !opengl_of(&buffer->resource)->has[OPENGL_BUFFER_STORAGE];
}

static wlk_status give_storage(gpu_buffer *buffer, GLenum target) {
    const opengl_device *device = opengl_of(&buffer->resource);
    const GLsizeiptr bytes = (GLsizeiptr)(buffer->bytes + 3) / 4 * 4; // it is filled in whole words
    const GLbitfield access = MEMORY[buffer->memory].access;
    if (device->has[OPENGL_BUFFER_STORAGE]) {
        device->gl.BufferStorage(target, bytes, NULL, access | MEMORY[buffer->memory].placing);
    } else {
        device->gl.BufferData(target, bytes, NULL, MEMORY[buffer->memory].usage);
    }
    GLint64 given = 0;
    device->gl.GetBufferParameteri64v(target, GL_BUFFER_SIZE, &given);
    buffer->resource.memory_bytes = (uint64_t)given;
    if (given == bytes && access) {
        buffer->mapped = has_copy(buffer) ? wlk_allocate(&device->front.allocator, 1, buffer->bytes)
                                          : device->gl.MapBufferRange(target, 0, bytes, access);
    }
    return given == bytes && (buffer->mapped || !access) ? WLK_OK : opengl_no_memory(&buffer->resource);
}

wlk_status wlk_opengl_create_buffer(gpu_buffer *front) {
    opengl_buffer *buffer = (opengl_buffer *)front;
    opengl_device *device = opengl_of(&front->resource);
    device->gl.GenBuffers(1, &buffer->handle);
    const wlk_status status = give_storage(front, wlk_opengl_bind_buffer(device, OPENGL_COPY_WRITE, buffer->handle));
    device->gl.ObjectLabel(GL_BUFFER, buffer->handle, -1, front->resource.name);
    wlk_opengl_restore(&device->front);
    return status;
}

void wlk_opengl_destroy_buffer(opengl_buffer *buffer) {
    const opengl_device *device = opengl_of(&buffer->front.resource);
    device->gl.DeleteBuffers(1, &buffer->handle);
    if (has_copy(&buffer->front)) {
        wlk_release(&device->front.allocator, buffer->front.mapped);
    }
}

void wlk_opengl_zero_buffer(opengl_device *device, GLuint buffer) {
    const GLenum target = wlk_opengl_bind_buffer(device, OPENGL_COPY_WRITE, buffer);
    device->gl.ClearBufferData(target, GL_R32UI, GL_RED_INTEGER, GL_UNSIGNED_INT, NULL);
}

// No wait is needed: the GPU either has done with this part, or is reading the very same bytes.
GLuint wlk_opengl_sent(const gpu_argument *argument) {
    const opengl_buffer *buffer = (const opengl_buffer *)argument->resource;
    if (!has_copy(&buffer->front)) {
        return buffer->handle;
    }
    opengl_device *device = opengl_of(argument->resource);
    const GLenum target = wlk_opengl_bind_buffer(device, OPENGL_COPY_READ, buffer->handle);
    void *place = device->gl.MapBufferRange(target, (GLintptr)argument->offset, (GLsizeiptr)argument->bytes,
                                            GL_MAP_WRITE_BIT | GL_MAP_UNSYNCHRONIZED_BIT);
    if (place) {
        memcpy(place, buffer->front.mapped + argument->offset, argument->bytes);
    }
    if (!place || !device->gl.UnmapBuffer(target)) {
        GPU_FAIL(&device->front, WLK_DEVICE_ERROR, "the OpenGL driver has lost the data of \"%s\"",
                 argument->resource->name);
    }
    return buffer->handle;
}

void wlk_opengl_receive(const gpu_buffer *front) {
    if (has_copy(front)) {
        opengl_device *device = opengl_of(&front->resource);
        const GLenum target = wlk_opengl_bind_buffer(device, OPENGL_COPY_READ, ((const opengl_buffer *)front)->handle);
        device->gl.GetBufferSubData(target, 0, (GLsizeiptr)front->bytes, front->mapped);
        wlk_opengl_restore(&device->front);
    }
}
