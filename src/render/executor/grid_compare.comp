// Brings a copy of a shared grid's words up to date, and stamps the pieces in which it was not.
#version 450

layout(local_size_x = 256) in;

const uint PIECE_WORDS = 256;

layout(std140) uniform compare_block {
    uint first, end;
    uint piece_stamps, leg_stamps, stamp;
}
compare;

layout(std430) readonly buffer grid_words {
    uint words[];
};

layout(std430) buffer sent_words {
    uint sent[];
};

void main() {
    uint threads = gl_NumWorkGroups.x * gl_WorkGroupSize.x;
    for (uint i = compare.first + gl_GlobalInvocationID.x; i < compare.end; i += threads) {
        uint word = words[i];
        if (sent[i] != word) {
            sent[i] = word;
            sent[compare.piece_stamps + i / PIECE_WORDS] = compare.stamp;
        }
    }
    if (gl_GlobalInvocationID.x < 2u) {
        sent[compare.leg_stamps + gl_GlobalInvocationID.x] = compare.stamp;
    }
}
