// The textures that a game would own.
#include "host/opengl/egl.h"

static const struct {
    GLenum internal, layout, type;
} FORMATS[] = {
    [WLK_FORMAT_RGBA8] = {GL_RGBA8, GL_RGBA, GL_UNSIGNED_BYTE},
    [WLK_FORMAT_RGBA16F] = {GL_RGBA16F, GL_RGBA, GL_HALF_FLOAT},
    [WLK_FORMAT_RGBA32F] = {GL_RGBA32F, GL_RGBA, GL_FLOAT},
    [WLK_FORMAT_DEPTH32F] = {GL_DEPTH_COMPONENT32F, GL_DEPTH_COMPONENT, GL_FLOAT},
};

void context_clear(gl_context *self, const wlk_image *image, float value) {
    const context_functions *gl = &self->gl;
    const bool depth = image->format == WLK_FORMAT_DEPTH32F;
    const GLenum attachment = depth ? GL_DEPTH_ATTACHMENT : GL_COLOR_ATTACHMENT0;
    gl->Disable(GL_SCISSOR_TEST);
    gl->ColorMask(GL_TRUE, GL_TRUE, GL_TRUE, GL_TRUE);
    gl->DepthMask(GL_TRUE);
    gl->BindFramebuffer(GL_DRAW_FRAMEBUFFER, self->framebuffer);
    gl->FramebufferTexture(GL_DRAW_FRAMEBUFFER, attachment, (GLuint)image->handle, 0);
    gl->ClearBufferfv(depth ? GL_DEPTH : GL_COLOR, 0, (float[]){value, value, value, 1.0f});
    gl->FramebufferTexture(GL_DRAW_FRAMEBUFFER, attachment, 0, 0);
    gl->BindFramebuffer(GL_DRAW_FRAMEBUFFER, 0);
}

void context_paste(gl_context *self, const wlk_image *source, const wlk_image *target, uint32_t column) {
    self->gl.CopyImageSubData((GLuint)source->handle, GL_TEXTURE_2D, 0, 0, 0, 0, (GLuint)target->handle, GL_TEXTURE_2D,
                              0, (GLint)column, 0, 0, (GLsizei)source->width, (GLsizei)source->height, 1);
}

wlk_status context_fit_image(gl_context *self, wlk_image *image, wlk_format format, uint32_t width, uint32_t height) {
    if (image->handle && image->format == format && image->width == width && image->height == height) {
        return WLK_OK;
    }
    egl_make_current(self);
    context_free_image(self, image);
    GLint limit = 0;
    self->gl.GetIntegerv(GL_MAX_TEXTURE_SIZE, &limit);
    wlk_status status = host_check_size(self->name, width, height, (uint32_t)limit);
    if (status != WLK_OK) {
        return status;
    }
    GLuint texture = 0;
    self->gl.GenTextures(1, &texture);
    self->gl.BindTexture(GL_TEXTURE_2D, texture);
    self->gl.TexStorage2D(GL_TEXTURE_2D, 1, FORMATS[format].internal, (GLsizei)width, (GLsizei)height);
    *image = (wlk_image){sizeof *image, format, width, height, .handle = texture};
    context_clear(self, image, 0.0f);
    status = context_check(self, "make the picture");
    if (status != WLK_OK) {
        context_free_image(self, image);
    }
    return status;
}

void context_free_image(gl_context *self, wlk_image *image) {
    if (image->handle) {
        self->gl.DeleteTextures(1, &(GLuint){(GLuint)image->handle});
    }
    *image = (wlk_image){0};
}

wlk_status context_read(gl_context *self, const wlk_image *image, void *texels) {
    const wlk_status status = context_wait(self);
    if (status != WLK_OK) {
        return status;
    }
    self->gl.BindTexture(GL_TEXTURE_2D, (GLuint)image->handle);
    self->gl.GetTexImage(GL_TEXTURE_2D, 0, FORMATS[image->format].layout, FORMATS[image->format].type, texels);
    return context_check(self, "read the picture");
}
