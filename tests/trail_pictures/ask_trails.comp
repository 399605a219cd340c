#version 450
#extension GL_GOOGLE_include_directive : require
// Asks the public include about some rays, for a host whose z is up. See `question` and `answer` in the test.
#include "welkin/trails.glsl"

layout(local_size_x = 64) in;

layout(std430) buffer asked_trails {
    vec4 asked[];
};

void main() {
    uint i = 4u * gl_GlobalInvocationID.x;
    wlk_print print = wlk_print_at(asked[i].xyz, vec3(0.0, 0.0, 1.0), asked[i + 1u].xyz, asked[i + 2u].xyz, asked[i].w);
    asked[i] = vec4(print.position, print.depth);
    asked[i + 1u] = vec4(print.normal, print.sunlit);
    asked[i + 2u] = vec4(print.snow, print.bared, print.soil, print.water);
    asked[i + 3u] = vec4(print.pressed, print.open, 0.0, 0.0);
}
