// Sets the back end up on the host's context.
#include "gpu/opengl/objects.h"

#include <string.h>

enum {
    OLDEST_VERSION = 43, // versions are written as ten times the major, plus the minor
    NEVER_IN_CORE = 1000,
};

static const struct {
    const char *extension;
    GLint core_version;
} FEATURES[OPENGL_FEATURES] = {
    [OPENGL_BUFFER_STORAGE] = {"GL_ARB_buffer_storage", 44},
    [OPENGL_CLEAR_TEXTURE] = {"GL_ARB_clear_texture", 44},
    [OPENGL_CLIP_CONTROL] = {"GL_ARB_clip_control", 45},
    [OPENGL_PARALLEL_COMPILE_ARB] = {"GL_ARB_parallel_shader_compile", NEVER_IN_CORE},
    [OPENGL_PARALLEL_COMPILE_KHR] = {"GL_KHR_parallel_shader_compile", NEVER_IN_CORE},
    [OPENGL_QUERY_BUFFERS] = {"GL_ARB_query_buffer_object", 44},
    [OPENGL_SEAMLESS_SAMPLERS] = {"GL_ARB_seamless_cubemap_per_texture", NEVER_IN_CORE},
};

static wlk_opengl_function required(wlk_opengl_function function, const char *name, const char **missing) {
    *missing = function ? *missing : name;
    return function;
}

// The name of a function that is missing, if any is.
static const char *load_functions(opengl_functions *gl, const wlk_opengl_desc *desc) {
    const char *missing = NULL;
#define LOAD(result, name, parameters) gl->name = (opengl_##name)desc->get_proc_address("gl" #name);
#define REQUIRE(result, name, parameters)                                                                              \
    gl->name = (opengl_##name)required(desc->get_proc_address("gl" #name), #name, &missing);
    OPENGL_FUNCTIONS(REQUIRE)
    OPENGL_LATER_FUNCTIONS(LOAD)
    return missing;
}

static void find_features(opengl_device *device, GLint version) {
    const GLuint count = (GLuint)opengl_integer(&device->gl, GL_NUM_EXTENSIONS);
    for (int feature = 0; feature < OPENGL_FEATURES; feature++) {
        bool found = version >= FEATURES[feature].core_version;
        for (GLuint i = 0; i < count && !found; i++) {
            const char *name = (const char *)device->gl.GetStringi(GL_EXTENSIONS, i);
            found = name && strcmp(name, FEATURES[feature].extension) == 0;
        }
        device->has[feature] = found;
    }
    device->has[OPENGL_BUFFER_STORAGE] &= device->gl.BufferStorage != NULL;
    device->has[OPENGL_CLEAR_TEXTURE] &= device->gl.ClearTexImage != NULL;
    device->has[OPENGL_CLIP_CONTROL] &= device->gl.ClipControl != NULL;
    device->has[OPENGL_PARALLEL_COMPILE_ARB] &= device->gl.MaxShaderCompilerThreadsARB != NULL;
    device->has[OPENGL_PARALLEL_COMPILE_KHR] &= device->gl.MaxShaderCompilerThreadsKHR != NULL;
}

static gpu_limits limits_of(const opengl_functions *gl) {
    const GLint alignment = opengl_integer(gl, GL_UNIFORM_BUFFER_OFFSET_ALIGNMENT);
    GLint64 buffer_bytes = 0;
    GLint tick_bits = 0;
    gl->GetInteger64v(GL_MAX_SHADER_STORAGE_BLOCK_SIZE, &buffer_bytes);
    gl->GetQueryiv(GL_TIMESTAMP, GL_QUERY_COUNTER_BITS, &tick_bits);
    return (gpu_limits){
        .image_size = (uint32_t)opengl_integer(gl, GL_MAX_TEXTURE_SIZE),
        .volume_size = (uint32_t)opengl_integer(gl, GL_MAX_3D_TEXTURE_SIZE),
        .buffer_bytes = (size_t)(buffer_bytes < INT32_MAX ? buffer_bytes : INT32_MAX),
        .uniform_alignment = (uint32_t)(alignment > OPENGL_BLOCK_GRAIN ? alignment : OPENGL_BLOCK_GRAIN),
        .timestamps = tick_bits > 0,
    };
}

static wlk_status study_context(opengl_device *device, const wlk_opengl_desc *desc) {
    const opengl_functions *gl = &device->gl;
    const char *missing = load_functions(&device->gl, desc);
    if (missing) {
        return wlk_fail(WLK_UNSUPPORTED,
                        "get_proc_address does not lead to gl%s: make an OpenGL 4.3 context current first", missing);
    }
    const char *name = (const char *)gl->GetString(GL_VERSION);
    if (!name) {
        return wlk_fail(WLK_INVALID, "no OpenGL context is current on this thread: make one current first");
    }
    const GLint version = 10 * opengl_integer(gl, GL_MAJOR_VERSION) + opengl_integer(gl, GL_MINOR_VERSION);
    if (version < OLDEST_VERSION) {
        return wlk_fail(WLK_UNSUPPORTED, "the context's version is \"%s\": ask for OpenGL 4.3 core or later", name);
    }
    find_features(device, version);
    device->front.limits = limits_of(gl);
    return WLK_OK;
}

static void destroy(gpu_resource *resource) {
    const opengl_functions *gl = &opengl_of(resource)->gl;
    switch (resource->kind) {
    case GPU_KIND_IMAGE:
        gl->DeleteTextures(1, &((opengl_image *)resource)->texture);
        break;
    case GPU_KIND_BUFFER:
        wlk_opengl_destroy_buffer((opengl_buffer *)resource);
        break;
    case GPU_KIND_PIPELINE:
        wlk_opengl_destroy_pipeline((opengl_pipeline *)resource);
        break;
    }
}

static void destroy_device(gpu_device *front) {
    const opengl_device *device = (opengl_device *)front;
    if (device->framebuffer) {
        device->gl.DeleteFramebuffers(1, &device->framebuffer);
        device->gl.DeleteVertexArrays(1, &device->vertex_array);
        device->gl.DeleteSamplers(OPENGL_FILTERS * OPENGL_WRAPS, device->samplers);
    }
}

// A lost context leaves the result of a query as it was. Asking for its reset status would take the news from the host.
static bool answers(gpu_device *front) {
    return opengl_integer(&((opengl_device *)front)->gl, GL_MAJOR_VERSION) != 0;
}

static const gpu_backend BACKEND = {
    .device_bytes = sizeof(opengl_device),
    .image_bytes = sizeof(opengl_image),
    .buffer_bytes = sizeof(opengl_buffer),
    .pipeline_bytes = sizeof(opengl_pipeline),
    .timer_bytes = sizeof(opengl_timer),
    .immediate = true,
    .destroy_device = destroy_device,
    .answers = answers,
    .create_image = wlk_opengl_create_image,
    .create_buffer = wlk_opengl_create_buffer,
    .create_pipeline = wlk_opengl_create_pipeline,
    .compile_pipelines = wlk_opengl_compile_pipelines,
    .destroy = destroy,
    .borrow = wlk_opengl_borrow,
    .export_image = wlk_opengl_export,
    .receive = wlk_opengl_receive,
    .create_timer = wlk_opengl_create_timer,
    .destroy_timer = wlk_opengl_destroy_timer,
    .read_timer = wlk_opengl_read_timer,
    .exchange = wlk_opengl_exchange,
    .fill_with_zeros = wlk_opengl_fill_with_zeros,
    .barrier = wlk_opengl_barrier,
    .record = wlk_opengl_record,
    .stamp = wlk_opengl_stamp,
    .finish = wlk_opengl_restore,
};

wlk_status wlk_gpu_create_opengl(const wlk_opengl_desc *desc, const wlk_allocator *allocator, gpu_device **device) {
    if (!desc->get_proc_address) {
        return wlk_fail(WLK_INVALID, "wlk_opengl_desc needs get_proc_address");
    }
    opengl_device *made = (opengl_device *)wlk_gpu_allocate_device(&BACKEND, allocator);
    if (!made) {
        return WLK_OUT_OF_MEMORY;
    }
    const wlk_status status = study_context(made, desc);
    if (status != WLK_OK) {
        wlk_gpu_destroy(&made->front);
        return status;
    }
    made->gl.GenFramebuffers(1, &made->framebuffer);
    made->gl.GenVertexArrays(1, &made->vertex_array);
    wlk_opengl_create_samplers(made);
    *device = &made->front;
    return WLK_OK;
}
