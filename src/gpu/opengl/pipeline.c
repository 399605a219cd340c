// Programs. A shader's GLSL says `binding = WLK_UNIT_n` where its SPIR-V has binding n, and the macros are given here.
#include "gpu/opengl/objects.h"

#include <stdio.h>
#include <string.h>

enum {
    DEFINITION_BYTES = sizeof "#define WLK_UNIT_4294967295 99\n",
    LOG_BYTES = 200,
};

// With no clip control, z must run from -1 to 1 to leave the same depth texel.
static const char HIDE_MAIN[] = "#define main wlk_main\n";
static const char REMAP_DEPTH[] = "#undef main\n"
                                  "void main() {\n"
                                  "    wlk_main();\n"
                                  "    gl_Position.z = 2.0 * gl_Position.z - gl_Position.w;\n"
                                  "}\n";

// Each kind of resource has units of its own, and some kinds have few.
static void assign_units(opengl_pipeline *pipeline) {
    GLuint counts[GPU_SLOT_IMAGE + 1] = {0};
    for (uint32_t i = 0; i < pipeline->front.slot_count; i++) {
        pipeline->units[i] = counts[pipeline->front.slots[i].kind]++;
    }
}

static void define_units(const opengl_pipeline *pipeline, int stage, char *text) {
    for (uint32_t i = 0; i < pipeline->front.slot_count; i++) {
        const gpu_slot *slot = &pipeline->front.slots[i];
        if (slot->declared[stage].used) {
            text += snprintf(text, DEFINITION_BYTES, "#define WLK_UNIT_%u %u\n", slot->declared[stage].binding,
                             pipeline->units[i]);
        }
    }
}

static wlk_status refusal(const char *name, const char *log) {
    return wlk_fail(WLK_DEVICE_ERROR, "the OpenGL driver refuses %s, so try a newer one: %.*s", name,
                    (int)strcspn(log, "\n"), log);
}

// Mesa takes the temporaries of `out` parameters for uninitialised, and would tell the host's debug callback.
static const char PREAMBLE[] = "#version 430 core\n#pragma warning(off)\n";

static GLuint attach(const opengl_pipeline *pipeline, const gpu_shader *source, GLenum kind) {
    const opengl_device *device = opengl_of(&pipeline->front.resource);
    const opengl_functions *gl = &device->gl;
    const bool remap = kind == GL_VERTEX_SHADER && !device->has[OPENGL_CLIP_CONTROL];
    char units[GPU_MAX_SLOTS * DEFINITION_BYTES] = "";
    define_units(pipeline, kind == GL_FRAGMENT_SHADER, units);
    const GLchar *parts[] = {PREAMBLE, units, remap ? HIDE_MAIN : "", source->glsl, remap ? REMAP_DEPTH : ""};
    const GLuint shader = gl->CreateShader(kind);
    gl->ShaderSource(shader, sizeof parts / sizeof parts[0], parts, NULL);
    gl->CompileShader(shader);
    gl->AttachShader(pipeline->program, shader);
    gl->DeleteShader(shader);
    return shader;
}

// A shader that does not compile says more than its program does.
static wlk_status check_program(const opengl_pipeline *pipeline) {
    const opengl_functions *gl = &opengl_of(&pipeline->front.resource)->gl;
    GLint linked = 0;
    char log[LOG_BYTES] = "";
    gl->GetProgramiv(pipeline->program, GL_LINK_STATUS, &linked);
    if (linked) {
        return WLK_OK;
    }
    gl->GetProgramInfoLog(pipeline->program, sizeof log, NULL, log);
    for (int i = 0; i < 2 && pipeline->shaders[i]; i++) {
        GLint compiled = 0;
        gl->GetShaderiv(pipeline->shaders[i], GL_COMPILE_STATUS, &compiled);
        if (!compiled) {
            gl->GetShaderInfoLog(pipeline->shaders[i], sizeof log, NULL, log);
        }
    }
    return refusal(pipeline->front.resource.name, log);
}

wlk_status wlk_opengl_create_pipeline(gpu_pipeline *front, const gpu_shader *stages) {
    (void)stages;
    opengl_pipeline *pipeline = (opengl_pipeline *)front;
    const opengl_functions *gl = &opengl_of(&front->resource)->gl;
    assign_units(pipeline);
    pipeline->program = gl->CreateProgram();
    gl->ObjectLabel(GL_PROGRAM, pipeline->program, -1, front->resource.name);
    return WLK_OK;
}

static void start_compiling(opengl_pipeline *pipeline) {
    const gpu_pipeline_desc *desc = &pipeline->front.desc;
    if (desc->compute) {
        pipeline->shaders[0] = attach(pipeline, desc->compute, GL_COMPUTE_SHADER);
    } else {
        pipeline->shaders[0] = attach(pipeline, desc->vertex, GL_VERTEX_SHADER);
        pipeline->shaders[1] = attach(pipeline, desc->fragment, GL_FRAGMENT_SHADER);
    }
}

// Each step may wait for the one before, so all programs take it before any takes the next.
static wlk_status compile_and_link(const opengl_functions *gl, gpu_pipeline *first) {
    for (gpu_pipeline *front = first; front; front = front->next_uncompiled) {
        start_compiling((opengl_pipeline *)front);
    }
    for (const gpu_pipeline *front = first; front; front = front->next_uncompiled) {
        gl->LinkProgram(((const opengl_pipeline *)front)->program);
    }
    wlk_status status = WLK_OK;
    for (const gpu_pipeline *front = first; front && status == WLK_OK; front = front->next_uncompiled) {
        status = check_program((const opengl_pipeline *)front);
    }
    return status;
}

// The two extensions differ only in their names. Null with neither.
static opengl_MaxShaderCompilerThreadsKHR thread_setter(const opengl_device *device) {
    if (device->has[OPENGL_PARALLEL_COMPILE_KHR]) {
        return device->gl.MaxShaderCompilerThreadsKHR;
    }
    return device->has[OPENGL_PARALLEL_COMPILE_ARB] ? device->gl.MaxShaderCompilerThreadsARB : NULL;
}

// NVIDIA's driver compiles on one thread until it is given a number.
wlk_status wlk_opengl_compile_pipelines(gpu_pipeline *first, wlk_executor *executor) {
    const opengl_device *device = opengl_of(&first->resource);
    const opengl_MaxShaderCompilerThreadsKHR set_threads = thread_setter(device);
    if (!executor || !set_threads) {
        return compile_and_link(&device->gl, first);
    }
    const GLint hosts_threads = opengl_integer(&device->gl, GL_MAX_SHADER_COMPILER_THREADS_ARB);
    set_threads(executor->threads);
    const wlk_status status = compile_and_link(&device->gl, first);
    set_threads((GLuint)hosts_threads);
    return status;
}

void wlk_opengl_destroy_pipeline(opengl_pipeline *pipeline) {
    opengl_of(&pipeline->front.resource)->gl.DeleteProgram(pipeline->program);
}
