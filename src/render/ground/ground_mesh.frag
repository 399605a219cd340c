#version 450
#extension GL_GOOGLE_include_directive : require
// Marks the pixels that the ground wins.
#include "render/ground/marks.glsl"

layout(location = 0) in vec3 point;
layout(location = 0) out float mark;

void main() {
    mark = mark_of(point);
}
