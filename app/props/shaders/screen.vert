#version 430 core
// One triangle over the whole viewport.
#include "uniforms.glsl"

#ifdef VULKAN
#define VERTEX gl_VertexIndex
#else
#define VERTEX gl_VertexID
#endif

layout(location = 0) flat out mat4 camera_from_clip;

void main() {
    camera_from_clip = inverse(props.clip_from_camera);
    gl_Position = vec4(4.0 * vec2(VERTEX & 1, VERTEX >> 1) - 1.0, 0.5, 1.0);
}
