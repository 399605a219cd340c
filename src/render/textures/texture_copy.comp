#version 450
#extension GL_GOOGLE_include_directive : require
// Copies rows of texels into the atlas.
#include "render/textures/layout.h"

layout(local_size_x = 32, local_size_y = 4) in;

layout(std140) uniform copy_block {
    texture_copy job;
};
layout(std430) readonly buffer texture_rows {
    uint texels[];
};
layout(rgba8) uniform writeonly image2D atlas;

void main() {
    ivec2 texel = ivec2(gl_GlobalInvocationID.xy);
    if (all(lessThan(texel, job.size))) {
        imageStore(atlas, job.corner + texel, unpackUnorm4x8(texels[texel.y * job.size.x + texel.x]));
    }
}
