#version 450
// Adds an amount to each word of a buffer.
layout(local_size_x = 4) in;

layout(std140) uniform sum {
    uvec4 padding[2];
    uint amount;
};
layout(std430) readonly buffer source {
    uint source_words[];
};
layout(std430) writeonly buffer target {
    uint target_words[];
};

// Declared and never used, as a shared include may leave them.
uniform sampler3D unused_volume;
vec4 unused_function() {
    return textureLod(unused_volume, vec3(0.0), 0.0);
}

void main() {
    uint i = gl_GlobalInvocationID.x;
    if (i < target_words.length()) {
        target_words[i] = source_words[i] + amount;
    }
}
