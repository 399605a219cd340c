#version 450
// Fills each face of a cube with 40 times its number.
layout(local_size_x = 1) in;

layout(rgba8) writeonly uniform imageCube cube;

void main() {
    imageStore(cube, ivec3(gl_GlobalInvocationID), vec4(float(gl_GlobalInvocationID.z) * 40.0 / 255.0));
}
