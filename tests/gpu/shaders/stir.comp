#version 450
#extension GL_GOOGLE_include_directive : require
// Stirs each value with the next, in the kernel dialect.
#include "../../core/stir.h"

layout(local_size_x = 64) in;

layout(std430) readonly buffer source {
    float before[];
};
layout(std430) writeonly buffer target {
    float after[];
};

void main() {
    int i = int(gl_GlobalInvocationID.x);
    after[i] = stirred_cell(before[i], before[i + 1], 7U, i, -i);
}
