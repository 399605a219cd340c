#version 450
// Copies a buffer, 16 bytes a thread.
layout(local_size_x = 256) in;

layout(std430) readonly buffer source {
    uvec4 source_words[];
};
layout(std430) writeonly buffer target {
    uvec4 target_words[];
};

void main() {
    uint i = gl_GlobalInvocationID.x + gl_GlobalInvocationID.y * gl_NumWorkGroups.x * gl_WorkGroupSize.x;
    target_words[i] = source_words[i];
}
