#version 430 core
// Depth grows toward the sun.
#include "uniforms.glsl"

layout(location = 0) in vec4 vertex_position; // and its mover

void main() {
    vec3 at = (props.shadow_from_position * vec4(moved(vertex_position.xyz, 1.0, vertex_position.w), 1.0)).xyz;
    gl_Position = device_clip(vec4(at.xy, 0.5 * at.z + 0.5, 1.0));
}
