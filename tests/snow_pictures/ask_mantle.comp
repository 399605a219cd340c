// Asks the public include what lies along a row of places.
#version 450
#extension GL_GOOGLE_include_directive : require
#define WLK_MANTLE_BINDING 0
#include "welkin/welkin.glsl"
// This follows it.
#include "welkin/surfaces.glsl"

layout(local_size_x = 64) in;

layout(std140) uniform row_block {
    vec3 first; // the position of the first place; the rest run east
    float gap;
};

layout(std430) writeonly buffer answers_block {
    vec4 answers[];
};

void main() {
    vec3 position = first + vec3(gap * float(gl_GlobalInvocationID.x), 0.0, 0.0);
    wlk_weathering lying = wlk_weathering_at(position);
    wlk_coat coat = wlk_coat_on(position, vec3(0.0, 1.0, 0.0), gap, 1.0, wlk_finish(0.7, 0.0, 0.6, 1.0));
    answers[gl_GlobalInvocationID.x] = vec4(lying.snow_depth_m, lying.wetness, coat.snow, coat.wetness);
}
