#version 450
// Averages one level of an image into an image of half its size.
layout(local_size_x = 2, local_size_y = 2) in;

layout(std140) uniform halving {
    int level;
};
uniform sampler2D fine;
layout(rgba32f) writeonly uniform image2D coarse;

void main() {
    ivec2 texel = ivec2(gl_GlobalInvocationID.xy);
    if (any(greaterThanEqual(texel, imageSize(coarse)))) {
        return;
    }
    vec4 total = vec4(0.0);
    for (int i = 0; i < 4; i++) {
        total += texelFetch(fine, 2 * texel + ivec2(i % 2, i / 2), level);
    }
    imageStore(coarse, texel, total / 4.0);
}
