// Asks the public include for the waves at some positions, each with a footprint.
#version 450
#extension GL_GOOGLE_include_directive : require
#include "welkin/waves.glsl"

layout(local_size_x = 64) in;

layout(std430) buffer asked_waves {
    vec4 asked[];
};

void main() {
    uint i = gl_GlobalInvocationID.x;
    wlk_wave wave = wlk_wave_at(asked[i].xyz, asked[i].w);
    asked[i] = vec4(wave.lift.z, -wave.normal.xy / wave.normal.z, wave.foam);
}
