// A host that leaves OpenGL in a bad way, and wants it back just so.
#include "rig_opengl.h"

enum {
    UNITS = 4,
    BUFFER_BYTES = 4096,
    RANGE_BYTES = 256, // a multiple of any driver's alignment
};

static const GLenum SWITCHES[] = {
    GL_BLEND,
    GL_CULL_FACE,
    GL_SCISSOR_TEST,
    GL_STENCIL_TEST,
    GL_DEPTH_CLAMP,
    GL_DITHER,
    GL_COLOR_LOGIC_OP,
    GL_FRAMEBUFFER_SRGB,
    GL_POLYGON_OFFSET_FILL,
    GL_POLYGON_SMOOTH,
    GL_PRIMITIVE_RESTART,
    GL_PRIMITIVE_RESTART_FIXED_INDEX,
    GL_RASTERIZER_DISCARD,
    GL_SAMPLE_ALPHA_TO_COVERAGE,
    GL_CLIP_DISTANCE0,
    GL_CLIP_DISTANCE7,
};

static const GLenum UNPACKING[] = {GL_UNPACK_ALIGNMENT,   GL_UNPACK_ROW_LENGTH, GL_UNPACK_IMAGE_HEIGHT,
                                   GL_UNPACK_SKIP_PIXELS, GL_UNPACK_SKIP_ROWS,  GL_UNPACK_SKIP_IMAGES,
                                   GL_UNPACK_SWAP_BYTES};

static const GLenum BUFFER_TARGETS[] = {
    GL_UNIFORM_BUFFER,           GL_SHADER_STORAGE_BUFFER, GL_COPY_READ_BUFFER,     GL_COPY_WRITE_BUFFER,
    GL_DISPATCH_INDIRECT_BUFFER, GL_PIXEL_UNPACK_BUFFER,   GL_ELEMENT_ARRAY_BUFFER, GL_QUERY_BUFFER};

static const GLenum OF_CONTEXT[] = {
    GL_ACTIVE_TEXTURE,
    GL_CURRENT_PROGRAM,
    GL_VERTEX_ARRAY_BINDING,
    GL_DRAW_FRAMEBUFFER_BINDING,
    GL_READ_FRAMEBUFFER_BINDING,
    GL_UNIFORM_BUFFER_BINDING,
    GL_SHADER_STORAGE_BUFFER_BINDING,
    GL_COPY_READ_BUFFER_BINDING,
    GL_COPY_WRITE_BUFFER_BINDING,
    GL_DISPATCH_INDIRECT_BUFFER_BINDING,
    GL_PIXEL_UNPACK_BUFFER_BINDING,
    GL_ELEMENT_ARRAY_BUFFER_BINDING,
    GL_QUERY_BUFFER_BINDING,
    GL_DEPTH_TEST,
    GL_DEPTH_FUNC,
    GL_DEPTH_WRITEMASK,
    GL_FRONT_FACE,
    GL_PROVOKING_VERTEX,
    GL_POLYGON_MODE,
    GL_CLIP_ORIGIN,
    GL_CLIP_DEPTH_MODE,
    GL_TEXTURE_CUBE_MAP_SEAMLESS,
};

static const GLenum OF_INDEX[] = {
    GL_BLEND,
    GL_COLOR_WRITEMASK,
    GL_VIEWPORT,
    GL_SCISSOR_BOX,
    GL_DEPTH_RANGE,
    GL_UNIFORM_BUFFER_BINDING,
    GL_UNIFORM_BUFFER_START,
    GL_UNIFORM_BUFFER_SIZE,
    GL_SHADER_STORAGE_BUFFER_BINDING,
    GL_SHADER_STORAGE_BUFFER_START,
    GL_SHADER_STORAGE_BUFFER_SIZE,
    GL_IMAGE_BINDING_NAME,
    GL_IMAGE_BINDING_LEVEL,
    GL_IMAGE_BINDING_LAYERED,
    GL_IMAGE_BINDING_LAYER,
    GL_IMAGE_BINDING_ACCESS,
    GL_IMAGE_BINDING_FORMAT,
};

static const GLenum OF_TEXTURE_UNIT[] = {GL_TEXTURE_BINDING_2D, GL_TEXTURE_BINDING_3D, GL_TEXTURE_BINDING_CUBE_MAP,
                                         GL_SAMPLER_BINDING};

static GLuint new_name(PFNGLGENBUFFERSPROC generate) {
    GLuint name = 0;
    generate(1, &name);
    return name;
}

static GLuint new_buffer(GLenum target) {
    const GLuint buffer = new_name(GL(GENBUFFERS, GenBuffers));
    GL(BINDBUFFER, BindBuffer)(target, buffer);
    GL(BUFFERDATA, BufferData)(target, BUFFER_BYTES, NULL, GL_STATIC_DRAW);
    return buffer;
}

static void fill_unit(GLuint unit) {
    const context_functions *gl = &rig_context.gl;
    const GLuint volume = new_name(gl->GenTextures);
    GL(ACTIVETEXTURE, ActiveTexture)(GL_TEXTURE0 + unit);
    gl->BindTexture(GL_TEXTURE_2D, new_name(gl->GenTextures));
    gl->BindTexture(GL_TEXTURE_CUBE_MAP, new_name(gl->GenTextures));
    gl->BindTexture(GL_TEXTURE_3D, volume);
    GL(BINDSAMPLER, BindSampler)(unit, new_name(GL(GENSAMPLERS, GenSamplers)));
    GL(BINDIMAGETEXTURE, BindImageTexture)(unit, volume, 1, GL_FALSE, 2, GL_READ_ONLY, GL_RG16F);
    GL(BINDBUFFERRANGE, BindBufferRange)
    (GL_UNIFORM_BUFFER, unit, new_buffer(GL_UNIFORM_BUFFER), RANGE_BYTES, RANGE_BYTES);
    GL(BINDBUFFERBASE, BindBufferBase)(GL_SHADER_STORAGE_BUFFER, unit, new_buffer(GL_SHADER_STORAGE_BUFFER));
    GL(VIEWPORTINDEXEDF, ViewportIndexedf)(unit, (float)unit, 1.0f, 2.0f, 3.0f);
}

static void spoil_drawing(void) {
    const context_functions *gl = &rig_context.gl;
    for (size_t i = 0; i < COUNT_OF(SWITCHES); i++) {
        gl->Enable(SWITCHES[i]);
    }
    gl->ColorMask(GL_FALSE, GL_TRUE, GL_FALSE, GL_TRUE);
    gl->DepthMask(GL_FALSE);
    GL(BLENDFUNC, BlendFunc)(GL_ZERO, GL_ZERO);
    GL(CULLFACE, CullFace)(GL_FRONT_AND_BACK);
    GL(DEPTHFUNC, DepthFunc)(GL_NEVER);
    GL(DEPTHRANGE, DepthRange)(0.9, 0.1);
    GL(LOGICOP, LogicOp)(GL_CLEAR);
    GL(POLYGONMODE, PolygonMode)(GL_FRONT_AND_BACK, GL_POINT);
    GL(POLYGONOFFSET, PolygonOffset)(1.0f, 1e6f);
    GL(SCISSOR, Scissor)(1, 1, 0, 0);
    GL(STENCILFUNC, StencilFunc)(GL_NEVER, 0, 0);
    if (!rig.plain) {
        GL(CLIPCONTROL, ClipControl)(GL_UPPER_LEFT, GL_NEGATIVE_ONE_TO_ONE);
    }
}

void set_hostile_state(void) {
    const GLchar *source = "#version 430\nlayout(local_size_x = 1) in;\nvoid main() {}";
    GL(USEPROGRAM, UseProgram)(GL(CREATESHADERPROGRAMV, CreateShaderProgramv)(GL_COMPUTE_SHADER, 1, &source));
    GL(BINDVERTEXARRAY, BindVertexArray)(new_name(GL(GENVERTEXARRAYS, GenVertexArrays)));
    rig_context.gl.BindFramebuffer(GL_FRAMEBUFFER, new_name(rig_context.gl.GenFramebuffers));
    for (GLuint unit = 0; unit < UNITS; unit++) {
        fill_unit(unit);
    }
    for (size_t i = 0; i < COUNT_OF(BUFFER_TARGETS); i++) {
        new_buffer(BUFFER_TARGETS[i]);
    }
    for (size_t i = 0; i < COUNT_OF(UNPACKING); i++) {
        GL(PIXELSTOREI, PixelStorei)(UNPACKING[i], 8);
    }
    spoil_drawing();
    assert_ok(context_check(&rig_context, "set the state"));
}

// `index` is negative for state that has none.
static void record_values(state_record *record, const GLenum *names, size_t count, int index) {
    for (size_t i = 0; i < count; i++) {
        double *values = record->values[record->count];
        record->names[record->count++] = names[i];
        if (index < 0) {
            GL(GETDOUBLEV, GetDoublev)(names[i], values);
        } else {
            GL(GETDOUBLEI_V, GetDoublei_v)(names[i], (GLuint)index, values);
        }
    }
}

void record_state(state_record *record) {
    GLint active = 0;
    memset(record, 0, sizeof *record);
    record_values(record, SWITCHES, COUNT_OF(SWITCHES), -1);
    record_values(record, UNPACKING, COUNT_OF(UNPACKING), -1);
    record_values(record, OF_CONTEXT, COUNT_OF(OF_CONTEXT), -1);
    rig_context.gl.GetIntegerv(GL_ACTIVE_TEXTURE, &active);
    for (int unit = 0; unit < 2 * UNITS; unit++) {
        record_values(record, OF_INDEX, COUNT_OF(OF_INDEX), unit);
        GL(ACTIVETEXTURE, ActiveTexture)(GL_TEXTURE0 + (GLenum)unit);
        record_values(record, OF_TEXTURE_UNIT, COUNT_OF(OF_TEXTURE_UNIT), -1);
    }
    GL(ACTIVETEXTURE, ActiveTexture)((GLenum)active);
}

void assert_state_is(const state_record *record) {
    static state_record now;
    record_state(&now);
    for (size_t i = 0; i < record->count * 4; i++) {
        if (now.values[i / 4][i % 4] != record->values[i / 4][i % 4]) {
            fail_msg("state 0x%X was %g, and is %g", record->names[i / 4], record->values[i / 4][i % 4],
                     now.values[i / 4][i % 4]);
        }
    }
}
