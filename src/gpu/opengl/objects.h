// The OpenGL back end's objects, and what its files share.
//
// It never calls glGetError(), which would take the host's errors from it.
#ifndef WLK_GPU_OPENGL_OBJECTS_H
#define WLK_GPU_OPENGL_OBJECTS_H

#include "gpu/device.h"
#include "gpu/opengl/constants.h"
#include "gpu/opengl/opengl.h"
#include "gpu/opengl/state.h"

// What OpenGL 4.3 lacks, and is used where the driver has it.
typedef enum opengl_feature {
    OPENGL_BUFFER_STORAGE,
    OPENGL_CLEAR_TEXTURE,
    OPENGL_CLIP_CONTROL,
    OPENGL_PARALLEL_COMPILE_ARB,
    OPENGL_PARALLEL_COMPILE_KHR,
    OPENGL_QUERY_BUFFERS,
    OPENGL_SEAMLESS_SAMPLERS,
    OPENGL_FEATURES,
} opengl_feature;

enum {
    OPENGL_FILTERS = 4, // nearest and linear, then both with mip levels
    OPENGL_WRAPS = GPU_REPEAT_XY + 1,
    OPENGL_BLOCK_GRAIN = 16, // bytes; a driver rounds a uniform block's size up to this
};

struct opengl_device {
    gpu_device front;
    opengl_functions gl;
    bool has[OPENGL_FEATURES];
    GLuint samplers[OPENGL_FILTERS * OPENGL_WRAPS];
    GLuint framebuffer, vertex_array;
    opengl_state host;
};

typedef struct opengl_image {
    gpu_image front;
    GLuint texture, sampler;
} opengl_image;

// Without OPENGL_BUFFER_STORAGE, `mapped` is a copy in the host's memory.
typedef struct opengl_buffer {
    gpu_buffer front;
    GLuint handle;
} opengl_buffer;

typedef struct opengl_pipeline {
    gpu_pipeline front;
    GLuint program;
    GLuint shaders[2];           // which go with the program
    GLuint units[GPU_MAX_SLOTS]; // of each slot, counted among those of its kind
} opengl_pipeline;

typedef struct opengl_timer {
    gpu_timer front;
    GLuint queries[GPU_MAX_STAMPS];
} opengl_timer;

typedef struct opengl_format {
    GLenum internal, layout, type;
} opengl_format;

static inline opengl_device *opengl_of(const gpu_resource *resource) {
    return (opengl_device *)resource->device;
}

static inline opengl_shape opengl_shape_of(const gpu_image_desc *desc) {
    const opengl_shape flat = desc->cube ? OPENGL_CUBE : OPENGL_FLAT;
    return desc->depth ? OPENGL_VOLUME : flat;
}

static inline GLint opengl_integer(const opengl_functions *gl, GLenum name) {
    GLint value = 0;
    gl->GetIntegerv(name, &value);
    return value;
}

static inline void opengl_switch(const opengl_functions *gl, GLenum name, bool on) {
    (on ? gl->Enable : gl->Disable)(name);
}

static inline wlk_status opengl_no_memory(const gpu_resource *resource) {
    return wlk_fail(WLK_OUT_OF_MEMORY, "the GPU has no memory for \"%s\": lower the size or the quality",
                    resource->name);
}

const opengl_format *wlk_opengl_format(gpu_format format);
GLenum wlk_opengl_target(opengl_shape shape);
void wlk_opengl_create_samplers(opengl_device *device);

// Replaces a mip level with the texels at `offset` in a buffer.
void wlk_opengl_write_level(const opengl_image *image, uint32_t level, gpu_area area, GLuint buffer, size_t offset);
void wlk_opengl_zero_image(const opengl_image *image);
void wlk_opengl_zero_buffer(opengl_device *device, GLuint buffer);

// The argument's buffer, once what the host wrote to that part of it is there.
GLuint wlk_opengl_sent(const gpu_argument *argument);
void wlk_opengl_destroy_buffer(opengl_buffer *buffer);

// The entries of gpu_backend.
wlk_status wlk_opengl_create_image(gpu_image *front);
wlk_status wlk_opengl_create_buffer(gpu_buffer *front);
wlk_status wlk_opengl_create_pipeline(gpu_pipeline *front, const gpu_shader *stages);
wlk_status wlk_opengl_compile_pipelines(gpu_pipeline *first, wlk_executor *executor);
void wlk_opengl_destroy_pipeline(opengl_pipeline *pipeline);
wlk_status wlk_opengl_borrow(gpu_image *front);
gpu_exported wlk_opengl_export(const gpu_image *front);
void wlk_opengl_receive(const gpu_buffer *front);
wlk_status wlk_opengl_create_timer(gpu_device *front, gpu_timer *timer);
void wlk_opengl_destroy_timer(gpu_device *front, gpu_timer *timer);
bool wlk_opengl_read_timer(gpu_device *front, const gpu_timer *timer, double *ms);
void wlk_opengl_exchange(gpu_device *front, void *commands, gpu_image *const *images, uint32_t count, bool back);
void wlk_opengl_fill_with_zeros(gpu_device *front, void *commands, gpu_resource *resource);
void wlk_opengl_barrier(gpu_device *front, void *commands, uint32_t earlier, uint32_t later);
void wlk_opengl_record(gpu_device *front, void *commands, const gpu_command *command);
void wlk_opengl_stamp(gpu_device *front, void *commands, const gpu_timer *timer);

#endif
