// Lets one declaration of a uniform block serve C and GLSL.
//
// Members must fall where std140 puts them: a vec3 starts on a multiple of 16 bytes and a scalar follows it, a vec2
// starts on a multiple of 8, arrays are of vec4, and the whole is a multiple of 16.
#ifndef WLK_RENDER_BLOCK_H
#define WLK_RENDER_BLOCK_H

#ifndef GL_core_profile
#include "base/vector.h"
#define BLOCK(name) struct name##_block
#define AS(name)
#else
#define BLOCK(name) layout(std140) uniform name##_block
#define AS(name) name
#endif

#endif
