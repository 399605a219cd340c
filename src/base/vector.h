// GLSL's vector types as plain C structs, for declarations and functions that both languages compile.
#ifndef WLK_BASE_VECTOR_H
#define WLK_BASE_VECTOR_H

#include <stdint.h>

typedef uint32_t uint;

typedef struct vec2 {
    float x, y;
} vec2;

typedef struct vec3 {
    float x, y, z;
} vec3;

typedef struct vec4 {
    float x, y, z, w;
} vec4;

typedef struct ivec2 {
    int32_t x, y;
} ivec2;

typedef struct mat4 {
    float m[16]; // column-major
} mat4;

#endif
