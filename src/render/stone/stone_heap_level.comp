#version 450
#extension GL_GOOGLE_include_directive : require
// Averages one mip level of the heap into the next.

layout(local_size_x = 8, local_size_y = 8) in;

layout(rgba8) uniform readonly image2D finer;
layout(rgba8) uniform writeonly image2D coarser;

void main() {
    ivec2 texel = ivec2(gl_GlobalInvocationID.xy);
    vec4 sum = vec4(0.0);
    for (int corner = 0; corner < 4; corner++) {
        sum += imageLoad(finer, 2 * texel + ivec2(corner & 1, corner >> 1));
    }
    imageStore(coarser, texel, 0.25 * sum);
}
