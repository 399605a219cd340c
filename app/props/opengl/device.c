// Draws the props in OpenGL. Welkin restores the state that it touches, so a view's bindings last through its calls.
#include "props/device.h"

#include "host/opengl/program.h"
#include "props/opengl/functions.h"
#include <string.h>

#define LOAD(type, name) self->gl.name = (type)self->context->desc.get_proc_address("gl" #name);
#define LOCATION_CLIPS_FROM_MINUS_ONE 0
#define LOCATION_PART 1

enum {
    VERTICES,
    OWN_UNIFORMS,
    WELKIN_UNIFORMS,
    TRAILS_UNIFORMS,
    BUFFER_COUNT
};

typedef struct opengl_props {
    gl_context *context;
    const context_functions *base;
    props_functions gl;
    bool has_clip_control; // without it, reversed depth loses its precision
    GLuint buffers[BUFFER_COUNT];
    GLuint vertex_array, framebuffer, base_colors;
    wlk_image shadow_map, sky_maps;
    GLuint programs[STEP_COUNT]; // each made when first drawn with
} opengl_props;

static bool find_clip_control(const opengl_props *self) {
    GLint count = 0;
    self->base->GetIntegerv(GL_NUM_EXTENSIONS, &count);
    for (GLint i = 0; i < count; i++) {
        if (strcmp((const char *)self->gl.GetStringi(GL_EXTENSIONS, (GLuint)i), "GL_ARB_clip_control") == 0) {
            return true;
        }
    }
    return false;
}

static void upload_vertices(opengl_props *self, const geometry *shapes) {
    const props_functions *gl = &self->gl;
    gl->BindBuffer(GL_ARRAY_BUFFER, self->buffers[VERTICES]);
    gl->BufferData(GL_ARRAY_BUFFER, (GLsizeiptr)(shapes->count * sizeof(vertex)), shapes->vertices, GL_STATIC_DRAW);
    gl->BindVertexArray(self->vertex_array);
    gl->BindVertexBuffer(0, self->buffers[VERTICES], 0, sizeof(vertex));
    for (GLuint i = 0; i < ATTRIBUTE_COUNT; i++) {
        gl->EnableVertexAttribArray(i);
        gl->VertexAttribFormat(i, (GLint)ATTRIBUTES[i].floats, GL_FLOAT, GL_FALSE, ATTRIBUTES[i].offset);
        gl->VertexAttribBinding(i, 0);
    }
}

static void upload_base_colors(opengl_props *self, const textures *colors) {
    const props_functions *gl = &self->gl;
    const GLsizei side = (GLsizei)colors->side;
    const GLsizei layers = (GLsizei)colors->layers;
    self->base->BindTexture(GL_TEXTURE_2D_ARRAY, self->base_colors);
    gl->TexStorage3D(GL_TEXTURE_2D_ARRAY, (GLsizei)colors->levels, GL_SRGB8_ALPHA8, side, side, layers);
    gl->TexParameteri(GL_TEXTURE_2D_ARRAY, GL_TEXTURE_MIN_FILTER, GL_LINEAR_MIPMAP_LINEAR);
    for (uint32_t level = 0; level < colors->levels; level++) {
        gl->TexSubImage3D(GL_TEXTURE_2D_ARRAY, (GLint)level, 0, 0, 0, side >> level, side >> level, layers, GL_RGBA,
                          GL_UNSIGNED_BYTE, colors->texels + textures_level_offset(colors, level));
    }
}

static wlk_status create_map(opengl_props *self, wlk_image *map, uint32_t width, uint32_t height) {
    static const struct {
        GLenum name;
        GLint value;
    } SAMPLING[] = {
        {GL_TEXTURE_MIN_FILTER, GL_LINEAR},    {GL_TEXTURE_MAG_FILTER, GL_LINEAR},
        {GL_TEXTURE_WRAP_S, GL_CLAMP_TO_EDGE}, {GL_TEXTURE_WRAP_T, GL_CLAMP_TO_EDGE},
        {GL_TEXTURE_COMPARE_FUNC, GL_GEQUAL},  {GL_TEXTURE_COMPARE_MODE, GL_COMPARE_REF_TO_TEXTURE},
    };
    const wlk_status status = context_fit_image(self->context, map, WLK_FORMAT_DEPTH32F, width, height);
    self->base->BindTexture(GL_TEXTURE_2D, (GLuint)map->handle);
    for (size_t i = 0; i < sizeof SAMPLING / sizeof SAMPLING[0] && status == WLK_OK; i++) {
        self->gl.TexParameteri(GL_TEXTURE_2D, SAMPLING[i].name, SAMPLING[i].value);
    }
    return status;
}

static wlk_status open_device(host *owner, const layout *scene, void **device) {
    opengl_props *self = wlk_allocate(NULL, 1, sizeof *self);
    *device = self;
    if (!self) {
        return WLK_OUT_OF_MEMORY;
    }
    self->context = host_opengl(owner);
    self->base = &self->context->gl;
    PROPS_GL_FUNCTIONS(LOAD)
    wlk_status status = context_wait(self->context); // which makes the context current
    status = status ? status : create_map(self, &self->shadow_map, SHADOW_SIDE_PX, SHADOW_SIDE_PX);
    status = status ? status : create_map(self, &self->sky_maps, SKY_COLUMNS * SKY_SIDE_PX, SKY_ROWS * SKY_SIDE_PX);
    if (status != WLK_OK) {
        return status;
    }
    self->has_clip_control = find_clip_control(self);
    self->gl.GenBuffers(BUFFER_COUNT, self->buffers);
    self->gl.GenVertexArrays(1, &self->vertex_array);
    self->base->GenFramebuffers(1, &self->framebuffer);
    self->base->GenTextures(1, &self->base_colors);
    upload_vertices(self, &scene->shapes);
    upload_base_colors(self, &scene->base_colors);
    return context_check(self->context, "hold the props");
}

static void close_device(void *device) {
    opengl_props *self = device;
    (void)context_wait(self->context);
    for (step_id id = 0; id < STEP_COUNT; id++) {
        self->gl.DeleteProgram(self->programs[id]);
    }
    self->gl.DeleteBuffers(BUFFER_COUNT, self->buffers);
    self->gl.DeleteVertexArrays(1, &self->vertex_array);
    self->base->DeleteFramebuffers(1, &self->framebuffer);
    self->base->DeleteTextures(1, &self->base_colors);
    context_free_image(self->context, &self->sky_maps);
    context_free_image(self->context, &self->shadow_map);
    wlk_release(NULL, self);
}

static void bind_uniforms(opengl_props *self, GLuint binding, GLuint buffer, const void *values, size_t bytes) {
    self->gl.BindBufferBase(GL_UNIFORM_BUFFER, binding, buffer);
    self->gl.BufferData(GL_UNIFORM_BUFFER, (GLsizeiptr)bytes, values, GL_STREAM_DRAW);
}

static void bind_texture(opengl_props *self, GLuint binding, GLenum target, uint64_t texture, uint64_t sampler) {
    self->gl.ActiveTexture(GL_TEXTURE0 + binding);
    self->base->BindTexture(target, (GLuint)texture);
    self->gl.BindSampler(binding, (GLuint)sampler);
    self->gl.ActiveTexture(GL_TEXTURE0);
}

static wlk_status begin_view(void *device, const host_pass *pass, const uniforms *values,
                             const wlk_shader_inputs *inputs, const wlk_trails_inputs *trails) {
    opengl_props *self = device;
    bind_uniforms(self, BINDING_UNIFORMS, self->buffers[OWN_UNIFORMS], values, sizeof *values);
    bind_uniforms(self, BINDING_WELKIN, self->buffers[WELKIN_UNIFORMS], inputs->uniforms, sizeof inputs->uniforms);
    bind_texture(self, BINDING_BASE_COLORS, GL_TEXTURE_2D_ARRAY, self->base_colors, 0);
    bind_texture(self, BINDING_SHADOW_MAP, GL_TEXTURE_2D, self->shadow_map.handle, 0);
    bind_texture(self, BINDING_SKY_MAPS, GL_TEXTURE_2D, self->sky_maps.handle, 0);
    bind_texture(self, BINDING_DEPTH, GL_TEXTURE_2D, pass->depth->handle, 0);
    for (GLuint i = 0; i < WLK_TEXTURE_COUNT; i++) {
        const wlk_texture *texture = &inputs->textures[i];
        bind_texture(self, BINDING_WELKIN + 1 + i, (GLenum)texture->view, texture->handle, texture->sampler);
    }
    bind_texture(self, BINDING_MANTLE, (GLenum)inputs->mantle.view, inputs->mantle.handle, inputs->mantle.sampler);
    bind_uniforms(self, BINDING_TRAILS, self->buffers[TRAILS_UNIFORMS], trails->uniforms, sizeof trails->uniforms);
    bind_texture(self, BINDING_TRAILS + 1, (GLenum)trails->relief.view, trails->relief.handle, trails->relief.sampler);
    bind_texture(self, BINDING_TRAILS + 2, (GLenum)trails->marks.view, trails->marks.handle, trails->marks.sampler);
    return context_check(self->context, "bind the props");
}

static wlk_status create_program(opengl_props *self, step_id id) {
    const props_functions *gl = &self->gl;
    const step *work = &STEPS[id];
    const props_shader *fragment = work->fragment_shader;
    GLuint program = 0;
    const wlk_status status = context_link(self->context, (const char *)work->vertex_shader->glsl,
                                           fragment ? (const char *)fragment->glsl : NULL,
                                           (fragment ? fragment : work->vertex_shader)->name, &program);
    if (status != WLK_OK) {
        return status;
    }
    if (!work->fills_screen) {
        gl->UseProgram(program);
        gl->Uniform1i(LOCATION_CLIPS_FROM_MINUS_ONE, !self->has_clip_control);
    }
    self->programs[id] = program;
    return WLK_OK;
}

// Null for a step that draws in the view.
static wlk_image *map_of(opengl_props *self, step_id id) {
    wlk_image *maps[STEP_COUNT] = {[STEP_SHADOW] = &self->shadow_map, [STEP_SKY] = &self->sky_maps};
    return maps[id];
}

static void bind_targets(opengl_props *self, const host_pass *pass, step_id id) {
    const wlk_image *depth = map_of(self, id) ? map_of(self, id) : pass->depth;
    const bool has_color = STEPS[id].fragment_shader != NULL;
    self->base->BindFramebuffer(GL_DRAW_FRAMEBUFFER, self->framebuffer);
    self->base->FramebufferTexture(GL_DRAW_FRAMEBUFFER, GL_COLOR_ATTACHMENT0,
                                   has_color ? (GLuint)step_target(id, pass)->handle : 0, 0);
    self->base->FramebufferTexture(GL_DRAW_FRAMEBUFFER, GL_DEPTH_ATTACHMENT,
                                   STEPS[id].fills_screen ? 0 : (GLuint)depth->handle, 0);
    self->gl.DrawBuffer(has_color ? GL_COLOR_ATTACHMENT0 : GL_NONE);
}

static void set_state(const opengl_props *self, const drawing *job) {
    static const GLenum FACTORS[][2] = {
        [BLEND_NONE] = {GL_ONE, GL_ZERO},
        [BLEND_MULTIPLY] = {GL_DST_COLOR, GL_ZERO},
        [BLEND_OVER] = {GL_ONE, GL_ONE_MINUS_SRC_ALPHA},
    };
    const props_functions *gl = &self->gl;
    const step *work = &STEPS[job->step];
    if (self->has_clip_control) {
        gl->ClipControl(GL_LOWER_LEFT, GL_ZERO_TO_ONE);
    }
    self->base->Enable(GL_TEXTURE_CUBE_MAP_SEAMLESS);
    self->base->Enable(GL_DEPTH_TEST);
    self->base->DepthMask(work->fragment_shader == NULL);
    gl->DepthFunc(job->is_reversed ? GL_GEQUAL : GL_LEQUAL);
    (work->blend == BLEND_NONE ? self->base->Disable : self->base->Enable)(GL_BLEND);
    gl->BlendFunc(FACTORS[work->blend][0], FACTORS[work->blend][1]);
    gl->UseProgram(self->programs[job->step]);
    gl->BindVertexArray(self->vertex_array);
}

static void draw_part(const opengl_props *self, const drawing *job, uint32_t index) {
    const drawing part = drawing_part(job, index);
    self->gl.Viewport((GLint)part.corner_px[0], (GLint)part.corner_px[1], (GLsizei)part.size_px[0],
                      (GLsizei)part.size_px[1]);
    if (job->step == STEP_SKY) {
        self->gl.Uniform1i(LOCATION_PART, (GLint)index);
    }
    for (uint32_t i = 0; i < job->run_count; i++) {
        self->gl.DrawArrays(GL_TRIANGLES, (GLint)job->runs[i].first, (GLsizei)job->runs[i].count);
    }
}

static wlk_status draw(void *device, const host_pass *pass, const drawing *job) {
    opengl_props *self = device;
    const wlk_status status = self->programs[job->step] ? WLK_OK : create_program(self, job->step);
    if (status != WLK_OK) {
        return status;
    }
    if (map_of(self, job->step)) {
        context_clear(self->context, map_of(self, job->step), 0);
    }
    bind_targets(self, pass, job->step);
    set_state(self, job);
    for (uint32_t i = 0; i < drawing_part_count(job); i++) {
        draw_part(self, job, i);
    }
    return context_check(self->context, "draw the props");
}

const props_backend PROPS_OPENGL = {open_device, close_device, begin_view, draw};
