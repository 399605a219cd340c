// Textures, Welkin's and the host's, and their samplers.
#include "gpu/opengl/objects.h"

static const opengl_format FORMATS[] = {
    [GPU_R8] = {GL_R8, GL_RED, GL_UNSIGNED_BYTE},
    [GPU_RG8] = {GL_RG8, GL_RG, GL_UNSIGNED_BYTE},
    [GPU_R16F] = {GL_R16F, GL_RED, GL_HALF_FLOAT},
    [GPU_RGBA8] = {GL_RGBA8, GL_RGBA, GL_UNSIGNED_BYTE},
    [GPU_RGBA16F] = {GL_RGBA16F, GL_RGBA, GL_HALF_FLOAT},
    [GPU_R32F] = {GL_R32F, GL_RED, GL_FLOAT},
    [GPU_R32UI] = {GL_R32UI, GL_RED_INTEGER, GL_UNSIGNED_INT},
    [GPU_RGBA32F] = {GL_RGBA32F, GL_RGBA, GL_FLOAT},
    [GPU_DEPTH32F] = {GL_DEPTH_COMPONENT32F, GL_DEPTH_COMPONENT, GL_FLOAT},
};

const opengl_format *wlk_opengl_format(gpu_format format) {
    return &FORMATS[format];
}

void wlk_opengl_create_samplers(opengl_device *device) {
    static const GLint FILTERS[OPENGL_FILTERS] = {GL_NEAREST, GL_LINEAR, GL_NEAREST_MIPMAP_NEAREST,
                                                  GL_LINEAR_MIPMAP_LINEAR};
    const opengl_functions *gl = &device->gl;
    gl->GenSamplers(OPENGL_FILTERS * OPENGL_WRAPS, device->samplers);
    for (int i = 0; i < OPENGL_FILTERS * OPENGL_WRAPS; i++) {
        const GLuint sampler = device->samplers[i];
        const int filter = i / OPENGL_WRAPS;
        const int wrap = i % OPENGL_WRAPS;
        gl->SamplerParameteri(sampler, GL_TEXTURE_MIN_FILTER, FILTERS[filter]);
        gl->SamplerParameteri(sampler, GL_TEXTURE_MAG_FILTER, FILTERS[filter % 2]);
        gl->SamplerParameteri(sampler, GL_TEXTURE_WRAP_S, wrap == GPU_CLAMP ? GL_CLAMP_TO_EDGE : GL_REPEAT);
        gl->SamplerParameteri(sampler, GL_TEXTURE_WRAP_T, wrap == GPU_CLAMP ? GL_CLAMP_TO_EDGE : GL_REPEAT);
        gl->SamplerParameteri(sampler, GL_TEXTURE_WRAP_R, wrap == GPU_REPEAT ? GL_REPEAT : GL_CLAMP_TO_EDGE);
        if (device->has[OPENGL_SEAMLESS_SAMPLERS]) { // for the host's shaders, whatever it has enabled
            gl->SamplerParameteri(sampler, GL_TEXTURE_CUBE_MAP_SEAMLESS, true);
        }
    }
}

static GLuint sampler_for(const gpu_image *image) {
    const uint32_t filter = (image->desc.levels > 1 ? 2u : 0u) + (image->desc.format == GPU_R32UI ? 0u : 1u);
    return opengl_of(&image->resource)->samplers[filter * OPENGL_WRAPS + image->desc.wrap];
}

static GLint parameter(const opengl_functions *gl, GLenum target, GLenum name) {
    GLint value = 0;
    gl->GetTexParameteriv(target, name, &value);
    return value;
}

static GLuint level_parameter(const opengl_functions *gl, GLint level, GLenum name) {
    GLint value = 0;
    gl->GetTexLevelParameteriv(GL_TEXTURE_2D, level, name, &value);
    return (GLuint)value;
}

wlk_status wlk_opengl_create_image(gpu_image *front) {
    opengl_image *image = (opengl_image *)front;
    opengl_device *device = opengl_of(&front->resource);
    const opengl_functions *gl = &device->gl;
    const gpu_image_desc *desc = &front->desc;
    const GLenum format = FORMATS[desc->format].internal;
    image->sampler = sampler_for(front);
    gl->GenTextures(1, &image->texture);
    const GLenum target = wlk_opengl_bind_texture(device, 0, opengl_shape_of(desc), image->texture);
    if (desc->depth) {
        gl->TexStorage3D(target, (GLsizei)desc->levels, format, (GLsizei)desc->width, (GLsizei)desc->height,
                         (GLsizei)desc->depth);
    } else {
        gl->TexStorage2D(target, (GLsizei)desc->levels, format, (GLsizei)desc->width, (GLsizei)desc->height);
    }
    // A texture of integers cannot be stored to while its own filters are linear.
    gl->TexParameteri(target, GL_TEXTURE_MIN_FILTER, GL_NEAREST_MIPMAP_NEAREST);
    gl->TexParameteri(target, GL_TEXTURE_MAG_FILTER, GL_NEAREST);
    gl->ObjectLabel(GL_TEXTURE, image->texture, -1, desc->name);
    const bool stored = parameter(gl, target, GL_TEXTURE_IMMUTABLE_FORMAT);
    wlk_opengl_restore(&device->front);
    for (uint32_t level = 0; stored && level < desc->levels; level++) {
        front->resource.memory_bytes += wlk_gpu_level_bytes(desc, level);
    }
    return stored ? WLK_OK : opengl_no_memory(&front->resource);
}

// Stores to such a texture are dropped without a word.
static bool lacks_mip_levels(const opengl_functions *gl, const gpu_image_desc *desc) {
    const GLint filter = parameter(gl, GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER);
    return filter != GL_NEAREST && filter != GL_LINEAR && desc->width * desc->height > 1 &&
           !parameter(gl, GL_TEXTURE_2D, GL_TEXTURE_IMMUTABLE_FORMAT) &&
           parameter(gl, GL_TEXTURE_2D, GL_TEXTURE_MAX_LEVEL) > 0 && level_parameter(gl, 1, GL_TEXTURE_WIDTH) == 0;
}

static wlk_status check_texture(opengl_device *device, GLuint texture, const gpu_image_desc *desc) {
    const opengl_functions *gl = &device->gl;
    wlk_opengl_bind_texture(device, 0, OPENGL_FLAT, texture);
    if ((GLuint)opengl_integer(gl, GL_TEXTURE_BINDING_2D) != texture) {
        return wlk_fail(WLK_INVALID, "is not a GL_TEXTURE_2D");
    }
    const GLuint width = level_parameter(gl, 0, GL_TEXTURE_WIDTH);
    const GLuint height = level_parameter(gl, 0, GL_TEXTURE_HEIGHT);
    if (width != desc->width || height != desc->height) {
        return wlk_fail(WLK_INVALID, "is %u x %u, and is said to be %u x %u", width, height, desc->width, desc->height);
    }
    const GLuint format = level_parameter(gl, 0, GL_TEXTURE_INTERNAL_FORMAT);
    if (format != FORMATS[desc->format].internal) {
        return wlk_fail(WLK_INVALID, "has the internal format 0x%X, and is said to be %s (0x%X)", format,
                        wlk_gpu_format(desc->format)->name, FORMATS[desc->format].internal);
    }
    if (parameter(gl, GL_TEXTURE_2D, GL_TEXTURE_BASE_LEVEL) != 0) {
        return wlk_fail(WLK_INVALID, "must have a GL_TEXTURE_BASE_LEVEL of 0");
    }
    if (desc->usage & GPU_STORAGE && lacks_mip_levels(gl, desc)) {
        return wlk_fail(WLK_INVALID,
                        "is incomplete: make it with glTexStorage2D(), or give it a filter with no mipmaps");
    }
    return WLK_OK;
}

wlk_status wlk_opengl_borrow(gpu_image *front) {
    opengl_image *image = (opengl_image *)front;
    opengl_device *device = opengl_of(&front->resource);
    image->texture = (GLuint)front->foreign.handle;
    image->sampler = sampler_for(front);
    const bool exists = image->texture == front->foreign.handle && device->gl.IsTexture(image->texture);
    const wlk_status status = exists ? check_texture(device, image->texture, &front->desc)
                                     : wlk_fail(WLK_INVALID, "does not exist in the current context");
    wlk_opengl_restore(&device->front);
    return status == WLK_OK ? WLK_OK
                            : wlk_fail(status, "image \"%s\": texture %llu %s", front->resource.name,
                                       (unsigned long long)front->foreign.handle, wlk_error_message());
}

gpu_exported wlk_opengl_export(const gpu_image *front) {
    const opengl_image *image = (const opengl_image *)front;
    return (gpu_exported){image->texture, wlk_opengl_target(opengl_shape_of(&front->desc)), image->sampler, 0};
}

void wlk_opengl_write_level(const opengl_image *image, uint32_t level, gpu_area area, GLuint buffer, size_t offset) {
    opengl_device *device = opengl_of(&image->front.resource);
    const gpu_image_desc *desc = &image->front.desc;
    const opengl_format *format = &FORMATS[desc->format];
    const GLsizei width = (GLsizei)area.width;
    const GLsizei height = (GLsizei)area.height;
    const GLenum target = wlk_opengl_bind_texture(device, 0, opengl_shape_of(desc), image->texture);
    wlk_opengl_unpack_from(device, buffer);
    if (desc->depth) {
        device->gl.TexSubImage3D(target, (GLint)level, 0, 0, 0, width, height,
                                 (GLsizei)gpu_level_size(desc->depth, level), format->layout, format->type,
                                 opengl_offset(offset));
        return;
    }
    const size_t face_bytes = wlk_gpu_level_bytes(desc, level) / gpu_faces(desc);
    for (uint32_t face = 0; face < gpu_faces(desc); face++) {
        device->gl.TexSubImage2D(desc->cube ? GL_TEXTURE_CUBE_MAP_POSITIVE_X + face : target, (GLint)level,
                                 (GLint)area.x, (GLint)area.y, width, height, format->layout, format->type,
                                 opengl_offset(offset + face * face_bytes));
    }
}

static void upload_zeros(opengl_device *device, const opengl_image *image) {
    const gpu_image_desc *desc = &image->front.desc;
    GLuint zeros = 0;
    device->gl.GenBuffers(1, &zeros);
    device->gl.BufferData(wlk_opengl_bind_buffer(device, OPENGL_COPY_WRITE, zeros),
                          (GLsizeiptr)(wlk_gpu_level_bytes(desc, 0) + 3) / 4 * 4, NULL, GL_STREAM_COPY);
    wlk_opengl_zero_buffer(device, zeros);
    for (uint32_t level = 0; level < desc->levels; level++) {
        wlk_opengl_write_level(image, level, gpu_whole_level(desc, level), zeros, 0);
    }
    device->gl.DeleteBuffers(1, &zeros);
}

void wlk_opengl_zero_image(const opengl_image *image) {
    opengl_device *device = opengl_of(&image->front.resource);
    if (!device->has[OPENGL_CLEAR_TEXTURE]) {
        upload_zeros(device, image);
        return;
    }
    const opengl_format *format = &FORMATS[image->front.desc.format];
    for (uint32_t level = 0; level < image->front.desc.levels; level++) {
        device->gl.ClearTexImage(image->texture, (GLint)level, format->layout, format->type, NULL);
    }
}
