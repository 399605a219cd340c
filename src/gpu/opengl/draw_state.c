// The state that bears on a draw. Of state that each viewport or draw buffer has, only the first's is touched.
//
// Stencil, multisample and sRGB state have no effect on the formats that Welkin draws to.
#include "gpu/opengl/objects.h"

// Welkin draws with the first on, and the rest off.
static const GLenum SWITCHES[] = {
    GL_DEPTH_TEST,
    GL_CULL_FACE,
    GL_DEPTH_CLAMP,
    GL_DITHER,
    GL_COLOR_LOGIC_OP,
    GL_POLYGON_OFFSET_FILL,
    GL_POLYGON_SMOOTH,
    GL_PRIMITIVE_RESTART,
    GL_PRIMITIVE_RESTART_FIXED_INDEX,
    GL_RASTERIZER_DISCARD,
    GL_CLIP_DISTANCE0,
    GL_CLIP_DISTANCE1,
    GL_CLIP_DISTANCE2,
    GL_CLIP_DISTANCE3,
    GL_CLIP_DISTANCE4,
    GL_CLIP_DISTANCE5,
    GL_CLIP_DISTANCE6,
    GL_CLIP_DISTANCE7,
};

enum {
    SWITCH_COUNT = sizeof SWITCHES / sizeof SWITCHES[0]
};

static opengl_draw_state read_state(const opengl_device *device) {
    const opengl_functions *gl = &device->gl;
    opengl_draw_state state = {
        .blend = gl->IsEnabledi(GL_BLEND, 0),
        .scissor_test = gl->IsEnabledi(GL_SCISSOR_TEST, 0),
        .depth_mask = (GLboolean)opengl_integer(gl, GL_DEPTH_WRITEMASK),
        .framebuffer = opengl_integer(gl, GL_DRAW_FRAMEBUFFER_BINDING),
        .vertex_array = opengl_integer(gl, GL_VERTEX_ARRAY_BINDING),
        .depth_test = opengl_integer(gl, GL_DEPTH_FUNC),
        .front_face = opengl_integer(gl, GL_FRONT_FACE),
        .provoking_vertex = opengl_integer(gl, GL_PROVOKING_VERTEX),
    };
    for (uint32_t i = 0; i < SWITCH_COUNT; i++) {
        state.switches |= (uint32_t)gl->IsEnabled(SWITCHES[i]) << i;
    }
    gl->GetBooleani_v(GL_COLOR_WRITEMASK, 0, state.color_mask);
    gl->GetIntegerv(GL_POLYGON_MODE, state.polygon_mode);
    gl->GetIntegeri_v(GL_SCISSOR_BOX, 0, state.scissor);
    gl->GetFloati_v(GL_VIEWPORT, 0, state.viewport);
    gl->GetDoublei_v(GL_DEPTH_RANGE, 0, state.depth_range);
    if (device->has[OPENGL_CLIP_CONTROL]) {
        state.clip_origin = opengl_integer(gl, GL_CLIP_ORIGIN);
        state.clip_depth = opengl_integer(gl, GL_CLIP_DEPTH_MODE);
    }
    return state;
}

static void write_state(const opengl_device *device, const opengl_draw_state *state) {
    const opengl_functions *gl = &device->gl;
    for (uint32_t i = 0; i < SWITCH_COUNT; i++) {
        opengl_switch(gl, SWITCHES[i], state->switches >> i & 1);
    }
    (state->blend ? gl->Enablei : gl->Disablei)(GL_BLEND, 0);
    (state->scissor_test ? gl->Enablei : gl->Disablei)(GL_SCISSOR_TEST, 0);
    gl->DepthMask(state->depth_mask);
    gl->ColorMaski(0, state->color_mask[0], state->color_mask[1], state->color_mask[2], state->color_mask[3]);
    gl->BindFramebuffer(GL_DRAW_FRAMEBUFFER, (GLuint)state->framebuffer);
    gl->BindVertexArray((GLuint)state->vertex_array);
    gl->DepthFunc((GLenum)state->depth_test);
    gl->FrontFace((GLenum)state->front_face);
    gl->ProvokingVertex((GLenum)state->provoking_vertex);
    gl->PolygonMode(GL_FRONT_AND_BACK, (GLenum)state->polygon_mode[0]);
    gl->ScissorIndexedv(0, state->scissor);
    gl->ViewportIndexedfv(0, state->viewport);
    gl->DepthRangeArrayv(0, 1, state->depth_range);
    if (device->has[OPENGL_CLIP_CONTROL]) {
        gl->ClipControl((GLenum)state->clip_origin, (GLenum)state->clip_depth);
    }
}

void wlk_opengl_set_draw_state(opengl_device *device, const uint32_t viewport[4], bool reversed_depth) {
    if (!device->host.held.draw) {
        device->host.held.draw = true;
        device->host.draw = read_state(device);
    }
    opengl_draw_state state = {
        .switches = 1,
        .scissor_test = true,
        .depth_mask = true,
        .color_mask = {true, true, true, true},
        .framebuffer = (GLint)device->framebuffer,
        .vertex_array = (GLint)device->vertex_array,
        .depth_test = reversed_depth ? GL_GEQUAL : GL_LEQUAL,
        .front_face = GL_CW, // these two are as on Vulkan, which counts its rows downwards
        .provoking_vertex = GL_FIRST_VERTEX_CONVENTION,
        .polygon_mode = {GL_FILL},
        .clip_origin = GL_LOWER_LEFT,
        .clip_depth = GL_ZERO_TO_ONE,
        .depth_range = {0.0, 1.0},
    };
    for (int i = 0; i < 4; i++) {
        state.scissor[i] = (GLint)viewport[i];
        state.viewport[i] = (GLfloat)viewport[i];
    }
    write_state(device, &state);
}

void wlk_opengl_restore_draw_state(const opengl_device *device) {
    write_state(device, &device->host.draw);
}
