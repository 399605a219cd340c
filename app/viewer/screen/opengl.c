// The screen on OpenGL.
#include "viewer/screen/screen.h"

#include "host/opengl/context.h"
#include "host/opengl/program.h"
#include <stddef.h>

// Those beyond the host's own.
#define SCREEN_FUNCTIONS(X)                                                                                            \
    X(PFNGLACTIVETEXTUREPROC, ActiveTexture)                                                                           \
    X(PFNGLBINDBUFFERPROC, BindBuffer)                                                                                 \
    X(PFNGLBINDSAMPLERPROC, BindSampler)                                                                               \
    X(PFNGLBINDVERTEXARRAYPROC, BindVertexArray)                                                                       \
    X(PFNGLBINDVERTEXBUFFERPROC, BindVertexBuffer)                                                                     \
    X(PFNGLBLENDFUNCSEPARATEPROC, BlendFuncSeparate)                                                                   \
    X(PFNGLBUFFERDATAPROC, BufferData)                                                                                 \
    X(PFNGLDRAWARRAYSPROC, DrawArrays)                                                                                 \
    X(PFNGLDRAWELEMENTSBASEVERTEXPROC, DrawElementsBaseVertex)                                                         \
    X(PFNGLENABLEVERTEXATTRIBARRAYPROC, EnableVertexAttribArray)                                                       \
    X(PFNGLGENBUFFERSPROC, GenBuffers)                                                                                 \
    X(PFNGLGENSAMPLERSPROC, GenSamplers)                                                                               \
    X(PFNGLGENVERTEXARRAYSPROC, GenVertexArrays)                                                                       \
    X(PFNGLMEMORYBARRIERPROC, MemoryBarrier)                                                                           \
    X(PFNGLSAMPLERPARAMETERIPROC, SamplerParameteri)                                                                   \
    X(PFNGLSCISSORPROC, Scissor)                                                                                       \
    X(PFNGLTEXSUBIMAGE2DPROC, TexSubImage2D)                                                                           \
    X(PFNGLUNIFORM4FPROC, Uniform4f)                                                                                   \
    X(PFNGLUSEPROGRAMPROC, UseProgram)                                                                                 \
    X(PFNGLVERTEXATTRIBBINDINGPROC, VertexAttribBinding)                                                               \
    X(PFNGLVERTEXATTRIBFORMATPROC, VertexAttribFormat)                                                                 \
    X(PFNGLVIEWPORTPROC, Viewport)

#define LOAD(type, name) self->gl.name = (type)self->context->desc.get_proc_address("gl" #name);

// Its objects go with the window's context.
typedef struct opengl_screen {
    gl_context *context;
    window *shown_in;
    struct {
        SCREEN_FUNCTIONS(CONTEXT_MEMBER)
    } gl;
    GLuint program, sampler, bare_array, vertex_array, vertices, indices;
    wlk_image atlas;
} opengl_screen;

static void create_arrays(opengl_screen *self) {
    self->gl.GenBuffers(1, &self->vertices);
    self->gl.GenBuffers(1, &self->indices);
    self->gl.GenVertexArrays(1, &self->bare_array);
    self->gl.GenVertexArrays(1, &self->vertex_array);
    self->gl.BindVertexArray(self->vertex_array);
    self->gl.BindBuffer(GL_ARRAY_BUFFER, self->vertices);
    self->gl.BindBuffer(GL_ELEMENT_ARRAY_BUFFER, self->indices);
    self->gl.BindVertexBuffer(0, self->vertices, 0, sizeof(screen_vertex));
    self->gl.VertexAttribFormat(0, 2, GL_FLOAT, GL_FALSE, offsetof(screen_vertex, x));
    self->gl.VertexAttribFormat(1, 2, GL_FLOAT, GL_FALSE, offsetof(screen_vertex, u));
    self->gl.VertexAttribFormat(2, 4, GL_UNSIGNED_BYTE, GL_TRUE, offsetof(screen_vertex, color));
    for (GLuint i = 0; i < 3; i++) {
        self->gl.EnableVertexAttribArray(i);
        self->gl.VertexAttribBinding(i, 0);
    }
}

static wlk_status open_screen(host *owner, window *shown_in, const screen_atlas *atlas, void **device) {
    opengl_screen *self = *device = wlk_allocate(NULL, 1, sizeof *self);
    if (!self) {
        return WLK_OUT_OF_MEMORY;
    }
    self->context = host_opengl(owner);
    self->shown_in = shown_in;
    SCREEN_FUNCTIONS(LOAD)
    wlk_status status = context_link(self->context, (const char *)props_window_vert.glsl,
                                     (const char *)props_window_frag.glsl, props_window_frag.name, &self->program);
    status =
        status ? status : context_fit_image(self->context, &self->atlas, WLK_FORMAT_RGBA8, atlas->width, atlas->height);
    if (status != WLK_OK) {
        return status;
    }
    self->context->gl.BindTexture(GL_TEXTURE_2D, (GLuint)self->atlas.handle);
    self->gl.TexSubImage2D(GL_TEXTURE_2D, 0, 0, 0, (GLsizei)atlas->width, (GLsizei)atlas->height, GL_RGBA,
                           GL_UNSIGNED_BYTE, atlas->texels);
    self->gl.GenSamplers(1, &self->sampler);
    self->gl.SamplerParameteri(self->sampler, GL_TEXTURE_MIN_FILTER, GL_LINEAR);
    self->gl.SamplerParameteri(self->sampler, GL_TEXTURE_WRAP_S, GL_CLAMP_TO_EDGE);
    self->gl.SamplerParameteri(self->sampler, GL_TEXTURE_WRAP_T, GL_CLAMP_TO_EDGE);
    create_arrays(self);
    return context_check(self->context, "prepare the window");
}

static void close_screen(void *device) {
    wlk_release(NULL, device);
}

static void bind(const opengl_screen *self, const screen_frame *frame, const wlk_image *image, screen_content content) {
    self->context->gl.BindTexture(GL_TEXTURE_2D, (GLuint)image->handle);
    self->gl.Uniform4f(0, 2 / (float)frame->size_px[0], -2 / (float)frame->size_px[1], 1, (float)content);
}

static void draw_panel(const opengl_screen *self, const screen_frame *frame) {
    const screen_drawing *drawing = &frame->drawing;
    bind(self, frame, &self->atlas, SCREEN_ATLAS);
    self->gl.BindVertexArray(self->vertex_array);
    self->gl.BindBuffer(GL_ARRAY_BUFFER, self->vertices);
    self->gl.BufferData(GL_ARRAY_BUFFER, (GLsizeiptr)(drawing->vertex_count * sizeof(screen_vertex)), drawing->vertices,
                        GL_STREAM_DRAW);
    self->gl.BufferData(GL_ELEMENT_ARRAY_BUFFER, (GLsizeiptr)(drawing->index_count * sizeof(uint16_t)),
                        drawing->indices, GL_STREAM_DRAW);
    self->context->gl.Enable(GL_BLEND);
    self->context->gl.Enable(GL_SCISSOR_TEST);
    self->gl.BlendFuncSeparate(GL_SRC_ALPHA, GL_ONE_MINUS_SRC_ALPHA, GL_ZERO, GL_ONE);
    for (uint32_t i = 0; i < drawing->batch_count; i++) {
        const screen_batch *batch = &drawing->batches[i];
        self->gl.Scissor((GLint)batch->corner_px[0],
                         (GLint)(frame->size_px[1] - batch->corner_px[1] - batch->size_px[1]),
                         (GLsizei)batch->size_px[0], (GLsizei)batch->size_px[1]);
        // NOLINTNEXTLINE(performance-no-int-to-ptr): OpenGL takes an offset as a pointer
        const void *offset = (const void *)(batch->first_index * sizeof(uint16_t));
        self->gl.DrawElementsBaseVertex(GL_TRIANGLES, (GLsizei)batch->index_count, GL_UNSIGNED_SHORT, offset,
                                        (GLint)batch->first_vertex);
    }
    self->context->gl.Disable(GL_SCISSOR_TEST);
}

static wlk_status show(void *device, const screen_frame *frame) {
    const opengl_screen *self = device;
    const context_functions *base = &self->context->gl;
    base->BindFramebuffer(GL_DRAW_FRAMEBUFFER, 0);
    base->Disable(GL_DEPTH_TEST);
    base->Disable(GL_BLEND);
    base->ClearBufferfv(GL_COLOR, 0, (float[]){0, 0, 0, 1});
    self->gl.Viewport(0, 0, (GLsizei)frame->size_px[0], (GLsizei)frame->size_px[1]);
    self->gl.UseProgram(self->program);
    self->gl.ActiveTexture(GL_TEXTURE0);
    self->gl.BindSampler(0, self->sampler);
    if (frame->picture) {
        self->gl.MemoryBarrier(GL_TEXTURE_FETCH_BARRIER_BIT);
        bind(self, frame, frame->picture, frame->content);
        self->gl.BindVertexArray(self->bare_array);
        self->gl.DrawArrays(GL_TRIANGLES, 0, 3);
    }
    if (frame->drawing.batch_count > 0) {
        draw_panel(self, frame);
    }
    self->gl.BindSampler(0, 0);
    window_swap(self->shown_in);
    return context_check(self->context, "show the picture");
}

const screen_backend SCREEN_OPENGL = {open_screen, close_screen, show};
