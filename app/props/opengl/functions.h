// The OpenGL functions that the props call beyond the host's own.
#ifndef APP_PROPS_OPENGL_FUNCTIONS_H
#define APP_PROPS_OPENGL_FUNCTIONS_H

#include "host/opengl/functions.h"

#define PROPS_GL_FUNCTIONS(X)                                                                                          \
    X(PFNGLACTIVETEXTUREPROC, ActiveTexture)                                                                           \
    X(PFNGLBINDBUFFERPROC, BindBuffer)                                                                                 \
    X(PFNGLBINDBUFFERBASEPROC, BindBufferBase)                                                                         \
    X(PFNGLBINDSAMPLERPROC, BindSampler)                                                                               \
    X(PFNGLBINDVERTEXARRAYPROC, BindVertexArray)                                                                       \
    X(PFNGLBINDVERTEXBUFFERPROC, BindVertexBuffer)                                                                     \
    X(PFNGLBLENDFUNCPROC, BlendFunc)                                                                                   \
    X(PFNGLBUFFERDATAPROC, BufferData)                                                                                 \
    X(PFNGLCLIPCONTROLPROC, ClipControl)                                                                               \
    X(PFNGLDELETEBUFFERSPROC, DeleteBuffers)                                                                           \
    X(PFNGLDELETEPROGRAMPROC, DeleteProgram)                                                                           \
    X(PFNGLDELETEVERTEXARRAYSPROC, DeleteVertexArrays)                                                                 \
    X(PFNGLDEPTHFUNCPROC, DepthFunc)                                                                                   \
    X(PFNGLDRAWARRAYSPROC, DrawArrays)                                                                                 \
    X(PFNGLDRAWBUFFERPROC, DrawBuffer)                                                                                 \
    X(PFNGLENABLEVERTEXATTRIBARRAYPROC, EnableVertexAttribArray)                                                       \
    X(PFNGLGENBUFFERSPROC, GenBuffers)                                                                                 \
    X(PFNGLGENVERTEXARRAYSPROC, GenVertexArrays)                                                                       \
    X(PFNGLGETSTRINGIPROC, GetStringi)                                                                                 \
    X(PFNGLTEXPARAMETERIPROC, TexParameteri)                                                                           \
    X(PFNGLTEXSTORAGE3DPROC, TexStorage3D)                                                                             \
    X(PFNGLTEXSUBIMAGE3DPROC, TexSubImage3D)                                                                           \
    X(PFNGLUNIFORM1IPROC, Uniform1i)                                                                                   \
    X(PFNGLUSEPROGRAMPROC, UseProgram)                                                                                 \
    X(PFNGLVERTEXATTRIBBINDINGPROC, VertexAttribBinding)                                                               \
    X(PFNGLVERTEXATTRIBFORMATPROC, VertexAttribFormat)                                                                 \
    X(PFNGLVIEWPORTPROC, Viewport)

typedef struct props_functions {
    PROPS_GL_FUNCTIONS(CONTEXT_MEMBER)
} props_functions;

#endif
