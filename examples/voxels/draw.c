#include "draw.h"

#include <stdlib.h>

#include "lighting.h"

#define SHADOW_REACH_M 24.0f

enum {
    FIRST_BINDING = 0,
    SHELTER_BINDING = 8,
    MANTLE_BINDING = 10,
    SHADOW_BINDING = 11,
};

static const char PRELUDE[] = "#version 430\n"
                              "#define WLK_FIRST_BINDING 0\n"
                              "#define WLK_SHELTER_BINDING 8\n"
                              "#define WLK_MANTLE_BINDING 10\n"
                              "#define SHADOW_BINDING 11\n";

static const char *const VERTEX_SOURCES[] = {EXAMPLE_DIR "/scene.vert", NULL};
static const char *const FRAGMENT_SOURCES[] = {WELKIN_SHADER_DIR "/welkin/welkin.glsl",
                                               WELKIN_SHADER_DIR "/welkin/shelter.glsl",
                                               WELKIN_SHADER_DIR "/welkin/surfaces.glsl",
                                               EXAMPLE_DIR "/materials.glsl",
                                               EXAMPLE_DIR "/scene.frag",
                                               NULL};

static GLuint make_program(bool shades) {
    const GLuint program = glCreateProgram();
    context_attach(program, GL_VERTEX_SHADER, PRELUDE, VERTEX_SOURCES);
    if (shades) {
        context_attach(program, GL_FRAGMENT_SHADER, PRELUDE, FRAGMENT_SOURCES);
    }
    glLinkProgram(program);
    return program;
}

static GLuint make_framebuffer(GLuint color, GLuint depth) {
    GLuint framebuffer = 0;
    glGenFramebuffers(1, &framebuffer);
    glBindFramebuffer(GL_FRAMEBUFFER, framebuffer);
    glFramebufferTexture(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, color, 0);
    glFramebufferTexture(GL_FRAMEBUFFER, GL_DEPTH_ATTACHMENT, depth, 0);
    return framebuffer;
}

static void describe_vertices(painter *self) {
    static const GLuint OFFSETS[3] = {offsetof(vertex, position), offsetof(vertex, normal), offsetof(vertex, snow)};
    GLuint layout = 0;
    glGenVertexArrays(1, &layout);
    glBindVertexArray(layout);
    glGenBuffers(1, &self->vertices);
    glGenBuffers(1, &self->indices);
    glBindBuffer(GL_ARRAY_BUFFER, self->vertices);
    glBindBuffer(GL_ELEMENT_ARRAY_BUFFER, self->indices);
    glBindVertexBuffer(0, self->vertices, 0, sizeof(vertex));
    for (GLuint i = 0; i < 3; i++) {
        glVertexAttribFormat(i, i < 2 ? 3 : 4, GL_FLOAT, GL_FALSE, OFFSETS[i]);
        glVertexAttribBinding(i, 0);
        glEnableVertexAttribArray(i);
    }
}

painter painter_create(uint32_t width, uint32_t height) {
    painter self = {width, height, .shadow_texels = height < 1024 ? 4 * height : 4096};
    self.color = context_texture(GL_RGBA16F, width, height);
    self.depth = context_texture(GL_DEPTH_COMPONENT32F, width, height);
    self.output = context_texture(GL_RGBA8, width, height);
    self.shadow = context_texture(GL_DEPTH_COMPONENT32F, self.shadow_texels, self.shadow_texels);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_COMPARE_MODE, GL_COMPARE_REF_TO_TEXTURE);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_LINEAR);
    self.framebuffer = make_framebuffer(self.color, self.depth);
    self.shadow_framebuffer = make_framebuffer(0, self.shadow);
    self.program = make_program(true);
    self.shadow_program = make_program(false);
    glGenBuffers(2, self.blocks);
    describe_vertices(&self);
    glEnable(GL_DEPTH_TEST);
    return self;
}

void painter_load(painter *self, const mesh *all) {
    glBufferData(GL_ARRAY_BUFFER, (GLsizeiptr)(all->vertex_count * sizeof(vertex)), all->vertices, GL_STATIC_DRAW);
    glBufferData(GL_ELEMENT_ARRAY_BUFFER, (GLsizeiptr)(all->index_count * sizeof(uint32_t)), all->indices,
                 GL_STATIC_DRAW);
    self->index_count = (GLsizei)all->index_count;
}

static void bind_texture(GLuint unit, wlk_texture texture) {
    glActiveTexture(GL_TEXTURE0 + unit);
    glBindTexture((GLenum)texture.view, (GLuint)texture.handle);
    glBindSampler(unit, (GLuint)texture.sampler);
}

static void bind_inputs(const painter *self, const wlk_view *view) {
    wlk_shader_inputs light = {.size = sizeof light};
    wlk_shelter_inputs shelter = {.size = sizeof shelter};
    check(wlk_view_shader_inputs(view, &light));
    check(wlk_view_shelter_inputs(view, &shelter));
    glBindBufferBase(GL_UNIFORM_BUFFER, FIRST_BINDING, self->blocks[0]);
    glBufferData(GL_UNIFORM_BUFFER, sizeof light.uniforms, light.uniforms, GL_STREAM_DRAW);
    glBindBufferBase(GL_UNIFORM_BUFFER, SHELTER_BINDING, self->blocks[1]);
    glBufferData(GL_UNIFORM_BUFFER, sizeof shelter.uniforms, shelter.uniforms, GL_STREAM_DRAW);
    for (GLuint i = 0; i < WLK_TEXTURE_COUNT; i++) {
        bind_texture(FIRST_BINDING + 1 + i, light.textures[i]);
    }
    bind_texture(SHELTER_BINDING + 1, shelter.texture);
    bind_texture(MANTLE_BINDING, light.mantle);
    bind_texture(SHADOW_BINDING, (wlk_texture){.handle = self->shadow, .view = GL_TEXTURE_2D});
}

static void draw_into(const painter *self, GLuint framebuffer, uint32_t width, uint32_t height,
                      const float matrix[16]) {
    glBindFramebuffer(GL_FRAMEBUFFER, framebuffer);
    glViewport(0, 0, (GLsizei)width, (GLsizei)height);
    glClear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT);
    glUniformMatrix4fv(0, 1, GL_FALSE, matrix);
    glDrawElements(GL_TRIANGLES, self->index_count, GL_UNSIGNED_INT, NULL);
}

void painter_draw(const painter *self, const wlk_view *view, const wlk_camera *camera, xyz to_sun) {
    const xyz right = unit((xyz){to_sun.z, 0, -to_sun.x});
    const xyz rows[3] = {along((xyz){0, 0, 0}, right, 1 / SHADOW_REACH_M),
                         along((xyz){0, 0, 0}, crossed(to_sun, right), 1 / SHADOW_REACH_M),
                         along((xyz){0, 0, 0}, to_sun, -0.25f / SHADOW_REACH_M)};
    float shadow_from_world[16] = {[15] = 1};
    for (int i = 0; i < 3; i++) {
        shadow_from_world[i] = rows[i].x;
        shadow_from_world[4 + i] = rows[i].y;
        shadow_from_world[8 + i] = rows[i].z;
    }
    glUseProgram(self->shadow_program);
    draw_into(self, self->shadow_framebuffer, self->shadow_texels, self->shadow_texels, shadow_from_world);

    float clip_from_world[16];
    scene_clip_from_world(camera->projection, camera->view, 2 * camera->jitter_px[0] / (float)self->width,
                          2 * camera->jitter_px[1] / (float)self->height, clip_from_world);
    glUseProgram(self->program);
    glUniformMatrix4fv(1, 1, GL_FALSE, shadow_from_world);
    bind_inputs(self, view);
    draw_into(self, self->framebuffer, self->width, self->height, clip_from_world);
}

void painter_save(const painter *self, const char *path) {
    uint8_t *rgba = malloc((size_t)self->width * self->height * 4);
    require(rgba, "there is no memory for the picture");
    glBindTexture(GL_TEXTURE_2D, self->output);
    glGetTexImage(GL_TEXTURE_2D, 0, GL_RGBA, GL_UNSIGNED_BYTE, rgba);
    write_picture(path, rgba, self->width, self->height, false);
    free(rgba);
}
