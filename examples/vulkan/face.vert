#version 450
// One scene_face, as a strip of four vertices.

layout(push_constant) uniform constants {
    mat4 clip_from_world;
    vec4 corner, edge_u, edge_v, color;
};

layout(location = 0) flat out vec3 face_color;

void main() {
    vec3 position = corner.xyz + (gl_VertexIndex & 1) * edge_u.xyz + (gl_VertexIndex >> 1) * edge_v.xyz;
    gl_Position = clip_from_world * vec4(position, 1);
    face_color = color.rgb;
}
