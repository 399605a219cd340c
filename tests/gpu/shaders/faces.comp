#version 450
// Samples a cube in one direction.
layout(local_size_x = 1) in;

layout(std140) uniform where {
    vec4 place; // w is the mip level
};
uniform samplerCube probed;
layout(std430) writeonly buffer found {
    vec4 value;
};

void main() {
    value = textureLod(probed, place.xyz, place.w);
}
