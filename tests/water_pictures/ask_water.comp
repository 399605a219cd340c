// Asks the public include about one position.
#version 450
#extension GL_GOOGLE_include_directive : require
#include "welkin/water.glsl"

layout(local_size_x = 1) in;

layout(std140) uniform question_block {
    vec4 position;
};

layout(std430) writeonly buffer answer_block {
    vec4 heights, velocity;
};

void main() {
    wlk_water water = wlk_water_at(position.xyz);
    heights = vec4(water.over_m, water.surface_m, water.depth_m, water.silt_kg_m3);
    velocity = vec4(water.velocity, 0.0);
}
