// Every OpenGL function that the host calls.
#ifndef APP_HOST_OPENGL_FUNCTIONS_H
#define APP_HOST_OPENGL_FUNCTIONS_H

#include <GL/glcorearb.h>

#define CONTEXT_FUNCTIONS(X)                                                                                           \
    X(PFNGLBINDFRAMEBUFFERPROC, BindFramebuffer)                                                                       \
    X(PFNGLBINDTEXTUREPROC, BindTexture)                                                                               \
    X(PFNGLCLEARBUFFERFVPROC, ClearBufferfv)                                                                           \
    X(PFNGLCLIENTWAITSYNCPROC, ClientWaitSync)                                                                         \
    X(PFNGLCOLORMASKPROC, ColorMask)                                                                                   \
    X(PFNGLCOPYIMAGESUBDATAPROC, CopyImageSubData)                                                                     \
    X(PFNGLDEBUGMESSAGECALLBACKPROC, DebugMessageCallback)                                                             \
    X(PFNGLDELETEFRAMEBUFFERSPROC, DeleteFramebuffers)                                                                 \
    X(PFNGLDELETESYNCPROC, DeleteSync)                                                                                 \
    X(PFNGLDELETETEXTURESPROC, DeleteTextures)                                                                         \
    X(PFNGLDEPTHMASKPROC, DepthMask)                                                                                   \
    X(PFNGLDISABLEPROC, Disable)                                                                                       \
    X(PFNGLENABLEPROC, Enable)                                                                                         \
    X(PFNGLFENCESYNCPROC, FenceSync)                                                                                   \
    X(PFNGLFINISHPROC, Finish)                                                                                         \
    X(PFNGLFLUSHPROC, Flush)                                                                                           \
    X(PFNGLFRAMEBUFFERTEXTUREPROC, FramebufferTexture)                                                                 \
    X(PFNGLGENFRAMEBUFFERSPROC, GenFramebuffers)                                                                       \
    X(PFNGLGENTEXTURESPROC, GenTextures)                                                                               \
    X(PFNGLGETERRORPROC, GetError)                                                                                     \
    X(PFNGLGETINTEGERVPROC, GetIntegerv)                                                                               \
    X(PFNGLGETSTRINGPROC, GetString)                                                                                   \
    X(PFNGLGETTEXIMAGEPROC, GetTexImage)                                                                               \
    X(PFNGLTEXSTORAGE2DPROC, TexStorage2D)

#define CONTEXT_MEMBER(type, name) type name;

typedef struct context_functions {
    CONTEXT_FUNCTIONS(CONTEXT_MEMBER)
} context_functions;

#endif
