// An embedded shader, as cmake/EmbedShader.cmake writes it.
#ifndef WLK_GPU_SHADER_H
#define WLK_GPU_SHADER_H

#include "gpu/gpu.h"

struct gpu_shader {
    const char *name; // of its file
    const uint32_t *words;
    size_t word_count;
    const char *glsl; // for OpenGL, with no version line; empty if that back end is not built
};

#endif
