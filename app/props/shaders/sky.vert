#version 430 core
// Depth grows toward one direction of the sky.
#include "change.glsl"

#ifdef VULKAN
#define part gl_InstanceIndex
#else
layout(location = 1) uniform int part;
#endif

layout(location = 0) in vec4 vertex_position; // and its mover
layout(location = 2) in vec3 vertex_texel;
layout(location = 7) in vec4 vertex_change;

void main() {
    vec3 own = changed(vertex_position.xyz, vertex_texel.xy, vertex_change);
    vec3 at = (props.sky[part].from_position * vec4(moved(own, 1.0, vertex_position.w), 1.0)).xyz;
    gl_Position = device_clip(vec4(at.xy, 0.5 * at.z + 0.5, 1.0));
}
