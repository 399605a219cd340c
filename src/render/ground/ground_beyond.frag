#version 450
#extension GL_GOOGLE_include_directive : require
// Marks the land beyond the host's far plane. It wins only where the depth is clear, and leaves it so; the nearest
// triangle shows because it is drawn last.
#include "render/ground/marks.glsl"

layout(location = 0) in vec3 point;
layout(location = 0) out float mark;

void main() {
    mark = mark_of(point);
    gl_FragDepth = view.clear_depth;
}
