// Turns queued commands into OpenGL's, which run at once.
#include "gpu/opengl/objects.h"

static GLuint handle_of(const void *buffer) {
    return ((const opengl_buffer *)buffer)->handle;
}

static GLuint texture_of(const void *image) {
    return ((const opengl_image *)image)->texture;
}

static void bind_block(opengl_device *device, const gpu_slot *slot, GLuint unit, const gpu_argument *argument) {
    const bool uniform = slot->kind == GPU_SLOT_UNIFORMS;
    const size_t grain = uniform ? OPENGL_BLOCK_GRAIN : 1;
    const opengl_range range = {(GLint)wlk_opengl_sent(argument), (GLint64)argument->offset,
                                (GLint64)((argument->bytes + grain - 1) / grain * grain)};
    wlk_opengl_bind_range(device, uniform ? OPENGL_UNIFORMS : OPENGL_STORAGE, unit, range);
}

static void bind_sampled(opengl_device *device, const gpu_slot *slot, GLuint unit, const gpu_argument *argument) {
    (void)slot;
    const opengl_image *image = (const opengl_image *)argument->resource;
    wlk_opengl_bind_texture(device, unit, opengl_shape_of(&image->front.desc), image->texture);
    wlk_opengl_bind_sampler(device, unit, image->sampler);
}

static void bind_stored(opengl_device *device, const gpu_slot *slot, GLuint unit, const gpu_argument *argument) {
    const GLint one_way = slot->writes ? GL_WRITE_ONLY : GL_READ_ONLY;
    const GLint parameters[] = {(GLint)texture_of(argument->resource),
                                (GLint)argument->level,
                                slot->volume || slot->cube,
                                0,
                                slot->reads && slot->writes ? GL_READ_WRITE : one_way,
                                (GLint)wlk_opengl_format(slot->format)->internal};
    wlk_opengl_bind_image(device, unit, parameters);
}

static void bind_pipeline(opengl_device *device, const gpu_command *command) {
    static void (*const BINDERS[])(opengl_device *, const gpu_slot *, GLuint, const gpu_argument *) = {
        [GPU_SLOT_UNIFORMS] = bind_block,
        [GPU_SLOT_BUFFER] = bind_block,
        [GPU_SLOT_SAMPLER] = bind_sampled,
        [GPU_SLOT_IMAGE] = bind_stored,
    };
    const opengl_pipeline *pipeline = (const opengl_pipeline *)command->pipeline;
    wlk_opengl_use_program(device, pipeline->program);
    for (uint32_t i = 0; i < pipeline->front.slot_count; i++) {
        const gpu_slot *slot = &pipeline->front.slots[i];
        BINDERS[slot->kind](device, slot, pipeline->units[i], &command->arguments[i]);
    }
}

static void dispatch(opengl_device *device, const gpu_command *command) {
    bind_pipeline(device, command);
    if (command->indirect) {
        wlk_opengl_bind_buffer(device, OPENGL_INDIRECT, handle_of(command->indirect));
        device->gl.DispatchComputeIndirect(0);
    } else {
        device->gl.DispatchCompute(command->groups[0], command->groups[1], command->groups[2]);
    }
}

static void attach(const opengl_functions *gl, GLuint color, GLuint depth) {
    gl->FramebufferTexture(GL_DRAW_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, color, 0);
    gl->FramebufferTexture(GL_DRAW_FRAMEBUFFER, GL_DEPTH_ATTACHMENT, depth, 0);
}

static void clear_color(const opengl_functions *gl, gpu_format format) {
    if (format == GPU_R32UI) {
        gl->ClearBufferuiv(GL_COLOR, 0, (GLuint[4]){0});
    } else {
        gl->ClearBufferfv(GL_COLOR, 0, (GLfloat[4]){0});
    }
}

static void draw(opengl_device *device, const gpu_command *command) {
    const opengl_functions *gl = &device->gl;
    bind_pipeline(device, command);
    wlk_opengl_set_draw_state(device, command->viewport, command->pipeline->desc.reversed_depth);
    attach(gl, texture_of(command->color), texture_of(command->depth));
    if (command->clear_color) {
        clear_color(gl, command->color->desc.format);
    }
    if (command->indices) {
        gl->BindBuffer(GL_ELEMENT_ARRAY_BUFFER, handle_of(command->indices));
        gl->DrawElementsInstanced(GL_TRIANGLES, (GLsizei)command->count, GL_UNSIGNED_SHORT, NULL,
                                  (GLsizei)command->instances);
    } else {
        gl->DrawArraysInstanced(GL_TRIANGLES, 0, (GLsizei)command->count, (GLsizei)command->instances);
    }
    attach(gl, 0, 0); // an attached texture would outlive its deletion
}

static void copy(opengl_device *device, const gpu_command *command) {
    const gpu_argument *source = &command->arguments[0];
    const gpu_argument *target = &command->arguments[1];
    const GLuint buffer = wlk_opengl_sent(source);
    if (target->resource->kind == GPU_KIND_IMAGE) {
        wlk_opengl_write_level((const opengl_image *)target->resource, target->level, command->area, buffer,
                               source->offset);
        return;
    }
    const GLenum from = wlk_opengl_bind_buffer(device, OPENGL_COPY_READ, buffer);
    const GLenum to = wlk_opengl_bind_buffer(device, OPENGL_COPY_WRITE, handle_of(target->resource));
    device->gl.CopyBufferSubData(from, to, (GLintptr)source->offset, (GLintptr)target->offset,
                                 (GLsizeiptr)source->bytes);
}

void wlk_opengl_record(gpu_device *front, void *commands, const gpu_command *command) {
    static void (*const RECORDERS[])(opengl_device *, const gpu_command *) = {
        [GPU_COMMAND_DISPATCH] = dispatch,
        [GPU_COMMAND_DRAW] = draw,
        [GPU_COMMAND_UPLOAD] = copy,
        [GPU_COMMAND_READ_BACK] = copy,
    };
    (void)commands;
    RECORDERS[command->kind]((opengl_device *)front, command);
}

void wlk_opengl_fill_with_zeros(gpu_device *front, void *commands, gpu_resource *resource) {
    (void)commands;
    if (resource->kind == GPU_KIND_BUFFER) {
        wlk_opengl_zero_buffer((opengl_device *)front, handle_of(resource));
    } else {
        wlk_opengl_zero_image((const opengl_image *)resource);
    }
}
