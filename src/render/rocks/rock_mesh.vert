#version 450
#extension GL_GOOGLE_include_directive : require
#include "render/rocks/blocks.h"
#include "render/view.glsl"

layout(std430) readonly buffer rocks_placed {
    placed_rock placed[];
};
layout(std430) readonly buffer rock_vertices {
    rock_vertex vertices[];
};

layout(location = 0) flat out float number;

void main() {
    uint index = rock_draw.first_rock + uint(gl_InstanceIndex);
    rock_vertex vertex = vertices[rock_draw.first_vertex + placed[index].shape * rock_draw.vertices + gl_VertexIndex];
    vec4 at = mix(vertex.coarse, vertex.fine, placed[index].morph);
    vec3 point = vec3(dot(placed[index].rows[0], at), dot(placed[index].rows[1], at), dot(placed[index].rows[2], at));
    gl_Position = view.clip_from_eye * vec4(point, 1.0);
    number = float(index + 1);
}
