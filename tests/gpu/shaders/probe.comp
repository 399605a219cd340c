#version 450
// Samples an image at one place.
layout(local_size_x = 1) in;

layout(std140) uniform where {
    vec4 place; // w is the mip level
};
uniform sampler2D probed;
layout(std430) writeonly buffer found {
    vec4 value;
};

void main() {
    value = textureLod(probed, place.xy, place.w);
}
