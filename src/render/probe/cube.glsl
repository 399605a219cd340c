// The faces and levels of the probe's cubes.
#ifndef WLK_RENDER_PROBE_CUBE_GLSL
#define WLK_RENDER_PROBE_CUBE_GLSL

#include "render/probe/probe_blocks.h"

// From the cube's centre to a texel, whose z is its face. The faces lie 1 away.
vec3 cube_point(ivec3 texel, int side) {
    vec2 at = (vec2(texel.xy) + 0.5) * 2.0 / float(side) - 1.0;
    float outward = (texel.z & 1) == 0 ? 1.0 : -1.0;
    if (texel.z < 2) {
        return vec3(outward, -at.y, -outward * at.x);
    }
    return texel.z < 4 ? vec3(at.x, outward, outward * at.y) : vec3(outward * at.x, -at.y, outward);
}

ivec3 texel_in_level(int index, int side) {
    return ivec3(index % side, index / side % side, index / (side * side));
}

// For an index among the texels of all levels: its texel in xyz, and its level in w.
ivec4 texel_in_cube(int index) {
    int level = 0;
    for (int count = PROBE_FACES * PROBE_SIDE * PROBE_SIDE; index >= count && count > 0; count /= 4) {
        index -= count;
        level++;
    }
    return ivec4(texel_in_level(index, PROBE_SIDE >> level), level);
}

#endif
