#version 430
// The panel's triangles; or, for a picture, one that covers the window.

// The scale from pixels to clip space, the top edge there, and what the texture holds.
#ifdef VULKAN
layout(push_constant) uniform Push {
    vec4 mapping;
};
#define VERTEX gl_VertexIndex
#else
layout(location = 0) uniform vec4 mapping;
#define VERTEX gl_VertexID
#endif

layout(location = 0) in vec2 position_px;
layout(location = 1) in vec2 given_uv;
layout(location = 2) in vec4 given_tint;

layout(location = 0) out vec2 uv;
layout(location = 1) out vec4 tint;
layout(location = 2) flat out int content;

void main() {
    content = int(mapping.w);
    tint = given_tint;
    uv = content == 0 ? given_uv : vec2(VERTEX & 2, VERTEX << 1 & 2);
    vec2 from_corner = content == 0 ? position_px * mapping.xy : 2.0 * uv * sign(mapping.xy);
    gl_Position = vec4(from_corner + vec2(-1.0, mapping.z), 0.0, 1.0);
}
