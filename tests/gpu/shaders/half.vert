#version 450
// The corners of a quad over the first half of the rows.
layout(std140) uniform sheet {
    float depth;
};

void main() {
    gl_Position = vec4(2 * (gl_VertexIndex % 2) - 1, gl_VertexIndex / 2 - 1, depth, 1.0);
}
