#version 430 core
// Depth grows toward one direction of the sky.
#include "uniforms.glsl"

#ifdef VULKAN
#define part gl_InstanceIndex
#else
layout(location = 1) uniform int part;
#endif

layout(location = 0) in vec3 vertex_position;

void main() {
    vec3 at = (props.sky[part].from_position * vec4(vertex_position, 1.0)).xyz;
    gl_Position = device_clip(vec4(at.xy, 0.5 * at.z + 0.5, 1.0));
}
