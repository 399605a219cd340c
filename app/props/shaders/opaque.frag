#version 430 core
#include "material.glsl"

layout(location = 0) out vec4 result;

void main() {
    result = vec4(shaded(surface_here()), 1.0);
}
