// Every OpenGL function that the back end calls, so that building needs no OpenGL header. From the Khronos registry.
#ifndef WLK_GPU_OPENGL_FUNCTIONS_H
#define WLK_GPU_OPENGL_FUNCTIONS_H

#include <stddef.h>
#include <stdint.h>

typedef char GLchar;
typedef unsigned char GLboolean, GLubyte;
typedef int GLint, GLsizei;
typedef unsigned int GLuint, GLenum, GLbitfield;
typedef int64_t GLint64;
typedef uint64_t GLuint64;
typedef ptrdiff_t GLintptr, GLsizeiptr;
typedef float GLfloat;
typedef double GLdouble;

#ifdef _WIN32
#define OPENGL_CALL __stdcall
#else
#define OPENGL_CALL
#endif

#define OPENGL_FUNCTIONS(X)                                                                                            \
    X(void, ActiveTexture, (GLenum))                                                                                   \
    X(void, AttachShader, (GLuint, GLuint))                                                                            \
    X(void, BindBuffer, (GLenum, GLuint))                                                                              \
    X(void, BindBufferBase, (GLenum, GLuint, GLuint))                                                                  \
    X(void, BindBufferRange, (GLenum, GLuint, GLuint, GLintptr, GLsizeiptr))                                           \
    X(void, BindFramebuffer, (GLenum, GLuint))                                                                         \
    X(void, BindImageTexture, (GLuint, GLuint, GLint, GLboolean, GLint, GLenum, GLenum))                               \
    X(void, BindSampler, (GLuint, GLuint))                                                                             \
    X(void, BindTexture, (GLenum, GLuint))                                                                             \
    X(void, BindVertexArray, (GLuint))                                                                                 \
    X(void, BufferData, (GLenum, GLsizeiptr, const void *, GLenum))                                                    \
    X(void, ClearBufferData, (GLenum, GLenum, GLenum, GLenum, const void *))                                           \
    X(void, ClearBufferfv, (GLenum, GLint, const GLfloat *))                                                           \
    X(void, ClearBufferuiv, (GLenum, GLint, const GLuint *))                                                           \
    X(void, ColorMaski, (GLuint, GLboolean, GLboolean, GLboolean, GLboolean))                                          \
    X(void, CompileShader, (GLuint))                                                                                   \
    X(void, CopyBufferSubData, (GLenum, GLenum, GLintptr, GLintptr, GLsizeiptr))                                       \
    X(GLuint, CreateProgram, (void))                                                                                   \
    X(GLuint, CreateShader, (GLenum))                                                                                  \
    X(void, DeleteBuffers, (GLsizei, const GLuint *))                                                                  \
    X(void, DeleteFramebuffers, (GLsizei, const GLuint *))                                                             \
    X(void, DeleteProgram, (GLuint))                                                                                   \
    X(void, DeleteQueries, (GLsizei, const GLuint *))                                                                  \
    X(void, DeleteSamplers, (GLsizei, const GLuint *))                                                                 \
    X(void, DeleteShader, (GLuint))                                                                                    \
    X(void, DeleteTextures, (GLsizei, const GLuint *))                                                                 \
    X(void, DeleteVertexArrays, (GLsizei, const GLuint *))                                                             \
    X(void, DepthFunc, (GLenum))                                                                                       \
    X(void, DepthMask, (GLboolean))                                                                                    \
    X(void, DepthRangeArrayv, (GLuint, GLsizei, const GLdouble *))                                                     \
    X(void, Disable, (GLenum))                                                                                         \
    X(void, Disablei, (GLenum, GLuint))                                                                                \
    X(void, DispatchCompute, (GLuint, GLuint, GLuint))                                                                 \
    X(void, DispatchComputeIndirect, (GLintptr))                                                                       \
    X(void, DrawArraysInstanced, (GLenum, GLint, GLsizei, GLsizei))                                                    \
    X(void, DrawElementsInstanced, (GLenum, GLsizei, GLenum, const void *, GLsizei))                                   \
    X(void, Enable, (GLenum))                                                                                          \
    X(void, Enablei, (GLenum, GLuint))                                                                                 \
    X(void, FramebufferTexture, (GLenum, GLenum, GLuint, GLint))                                                       \
    X(void, FrontFace, (GLenum))                                                                                       \
    X(void, GenBuffers, (GLsizei, GLuint *))                                                                           \
    X(void, GenFramebuffers, (GLsizei, GLuint *))                                                                      \
    X(void, GenQueries, (GLsizei, GLuint *))                                                                           \
    X(void, GenSamplers, (GLsizei, GLuint *))                                                                          \
    X(void, GenTextures, (GLsizei, GLuint *))                                                                          \
    X(void, GenVertexArrays, (GLsizei, GLuint *))                                                                      \
    X(void, GetBooleani_v, (GLenum, GLuint, GLboolean *))                                                              \
    X(void, GetBufferParameteri64v, (GLenum, GLenum, GLint64 *))                                                       \
    X(void, GetBufferSubData, (GLenum, GLintptr, GLsizeiptr, void *))                                                  \
    X(void, GetDoublei_v, (GLenum, GLuint, GLdouble *))                                                                \
    X(void, GetFloati_v, (GLenum, GLuint, GLfloat *))                                                                  \
    X(void, GetInteger64i_v, (GLenum, GLuint, GLint64 *))                                                              \
    X(void, GetInteger64v, (GLenum, GLint64 *))                                                                        \
    X(void, GetIntegeri_v, (GLenum, GLuint, GLint *))                                                                  \
    X(void, GetIntegerv, (GLenum, GLint *))                                                                            \
    X(void, GetProgramInfoLog, (GLuint, GLsizei, GLsizei *, GLchar *))                                                 \
    X(void, GetProgramiv, (GLuint, GLenum, GLint *))                                                                   \
    X(void, GetQueryObjectui64v, (GLuint, GLenum, GLuint64 *))                                                         \
    X(void, GetQueryiv, (GLenum, GLenum, GLint *))                                                                     \
    X(void, GetShaderInfoLog, (GLuint, GLsizei, GLsizei *, GLchar *))                                                  \
    X(void, GetShaderiv, (GLuint, GLenum, GLint *))                                                                    \
    X(const GLubyte *, GetString, (GLenum))                                                                            \
    X(const GLubyte *, GetStringi, (GLenum, GLuint))                                                                   \
    X(void, GetTexLevelParameteriv, (GLenum, GLint, GLenum, GLint *))                                                  \
    X(void, GetTexParameteriv, (GLenum, GLenum, GLint *))                                                              \
    X(GLboolean, IsEnabled, (GLenum))                                                                                  \
    X(GLboolean, IsEnabledi, (GLenum, GLuint))                                                                         \
    X(GLboolean, IsProgram, (GLuint))                                                                                  \
    X(GLboolean, IsTexture, (GLuint))                                                                                  \
    X(void, LinkProgram, (GLuint))                                                                                     \
    X(void *, MapBufferRange, (GLenum, GLintptr, GLsizeiptr, GLbitfield))                                              \
    X(void, MemoryBarrier, (GLbitfield))                                                                               \
    X(void, ObjectLabel, (GLenum, GLuint, GLsizei, const GLchar *))                                                    \
    X(void, PixelStorei, (GLenum, GLint))                                                                              \
    X(void, PolygonMode, (GLenum, GLenum))                                                                             \
    X(void, ProvokingVertex, (GLenum))                                                                                 \
    X(void, QueryCounter, (GLuint, GLenum))                                                                            \
    X(void, SamplerParameteri, (GLuint, GLenum, GLint))                                                                \
    X(void, ScissorIndexedv, (GLuint, const GLint *))                                                                  \
    X(void, ShaderSource, (GLuint, GLsizei, const GLchar *const *, const GLint *))                                     \
    X(void, TexParameteri, (GLenum, GLenum, GLint))                                                                    \
    X(void, TexStorage2D, (GLenum, GLsizei, GLenum, GLsizei, GLsizei))                                                 \
    X(void, TexStorage3D, (GLenum, GLsizei, GLenum, GLsizei, GLsizei, GLsizei))                                        \
    X(void, TexSubImage2D, (GLenum, GLint, GLint, GLint, GLsizei, GLsizei, GLenum, GLenum, const void *))              \
    X(void, TexSubImage3D,                                                                                             \
      (GLenum, GLint, GLint, GLint, GLint, GLsizei, GLsizei, GLsizei, GLenum, GLenum, const void *))                   \
    X(GLboolean, UnmapBuffer, (GLenum))                                                                                \
    X(void, UseProgram, (GLuint))                                                                                      \
    X(void, ViewportIndexedfv, (GLuint, const GLfloat *))

// Of versions after 4.3, or their extensions.
#define OPENGL_LATER_FUNCTIONS(X)                                                                                      \
    X(void, BufferStorage, (GLenum, GLsizeiptr, const void *, GLbitfield))                                             \
    X(void, ClearTexImage, (GLuint, GLint, GLenum, GLenum, const void *))                                              \
    X(void, ClipControl, (GLenum, GLenum))                                                                             \
    X(void, MaxShaderCompilerThreadsARB, (GLuint))                                                                     \
    X(void, MaxShaderCompilerThreadsKHR, (GLuint))

// NOLINTNEXTLINE(bugprone-macro-parentheses): the arguments are parts of a declarator
#define OPENGL_TYPE(result, name, parameters) typedef result(OPENGL_CALL *opengl_##name) parameters;
#define OPENGL_MEMBER(result, name, parameters) opengl_##name name;

OPENGL_FUNCTIONS(OPENGL_TYPE)
OPENGL_LATER_FUNCTIONS(OPENGL_TYPE)

typedef struct opengl_functions {
    OPENGL_FUNCTIONS(OPENGL_MEMBER)
    OPENGL_LATER_FUNCTIONS(OPENGL_MEMBER)
} opengl_functions;

// OpenGL takes an offset into a bound buffer as a pointer.
static inline const void *opengl_offset(size_t bytes) {
    return (const void *)(uintptr_t)bytes; // NOLINT(performance-no-int-to-ptr)
}

#endif
