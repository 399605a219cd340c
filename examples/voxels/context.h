// OpenGL with no window, through EGL. It knows nothing of Welkin.
#ifndef EXAMPLES_VOXELS_CONTEXT_H
#define EXAMPLES_VOXELS_CONTEXT_H

#define GL_GLEXT_PROTOTYPES
#include <EGL/egl.h>
#include <GL/glcorearb.h>

// Makes a context of OpenGL 4.3 current, on the first device that has one.
void context_open(void);

// From files that are pasted together after a prelude, since OpenGL has no #include. The list ends with a null.
void context_attach(GLuint program, GLenum kind, const char *prelude, const char *const *paths);

GLuint context_texture(GLenum format, uint32_t width, uint32_t height);

#endif
