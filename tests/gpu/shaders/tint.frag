#version 450
// One colour. Compiled alone, this block gets the same binding number as the vertex shader's.
layout(std140) uniform paint {
    vec4 tint;
};
layout(location = 0) out vec4 color;

void main() {
    color = tint;
}
