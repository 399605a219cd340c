#version 450
#extension GL_GOOGLE_include_directive : require
// Fills one mip level of the detail's tiles with each pattern's slope and height: crags on the left, and swells on the
// right. Each has a margin that repeats it.
#define PICTURE_ONLY
#include "ground/makeup/patterns.h"
#include "render/ground/ground_blocks.h"

layout(local_size_x = 8, local_size_y = 8) in;

layout(rgba16f) uniform writeonly image2D ground_detail;

const int SIDE = 9; // of the corners of a group's texels

shared float corners[SIDE * SIDE];

void main() {
    ivec2 size = imageSize(ground_detail);
    ivec2 first = 8 * ivec2(gl_WorkGroupID.xy);
    float texel_units = float(DETAIL_PERIOD) / float(size.y);
    bool swells = 2 * first.x >= size.x;
    vec2 start = vec2(first.x % (size.x / 2) - (size.x / 2 - size.y) / 2, first.y);
    for (int corner = int(gl_LocalInvocationIndex); corner < SIDE * SIDE; corner += 64) {
        vec2 at = (start + vec2(corner % SIDE, corner / SIDE)) * texel_units;
        corners[corner] = swells ? swell_pattern(at) : crag_pattern(0, at);
    }
    barrier();
    int own = int(gl_LocalInvocationID.y) * SIDE + int(gl_LocalInvocationID.x);
    vec4 four = vec4(corners[own], corners[own + 1], corners[own + SIDE], corners[own + SIDE + 1]);
    vec2 slope = vec2(four.y + four.w - four.x - four.z, four.z + four.w - four.x - four.y) * (0.5 / texel_units);
    ivec2 texel = ivec2(gl_GlobalInvocationID.xy);
    if (texel.y < size.y) {
        imageStore(ground_detail, texel, vec4(slope, dot(four, vec4(0.25)), 0.0));
    }
}
