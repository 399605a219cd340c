#version 450
#extension GL_GOOGLE_include_directive : require
// Fills one mip level of the two tiles of noise, with only the octaves that it can hold.
#include "render/ground/gradient_noise.glsl"
#include "render/ground/ground_blocks.h"

layout(local_size_x = 8, local_size_y = 8) in;

layout(rgba16f) uniform writeonly image2D ground_mottle;  // four unrelated fields, of deviation about 1
layout(rgba16f) uniform writeonly image2D ground_creases; // the slope and height of creased ground; a fifth field

const int LONGEST = 8; // lattice cells across the tile, in the first octave
const int OCTAVES = 5;

void main() {
    ivec2 texel = ivec2(gl_GlobalInvocationID.xy);
    int size = imageSize(ground_mottle).x;
    if (max(texel.x, texel.y) >= size) {
        return;
    }
    vec2 uv = (vec2(texel) + 0.5) / float(size);
    vec4 mottle = vec4(0.0);
    vec4 creases = vec4(0.0);
    vec2 bend = vec2(0.0);
    for (int octave = 0; octave < OCTAVES && 2 * (LONGEST << octave) <= size; octave++) {
        int period = LONGEST << octave;
        uint key = 8u * uint(octave);
        float weight = 0.58 * pow(0.84, float(octave));
        for (int field = 0; field < 4; field++) {
            mottle[field] += weight * gradient_noise(key + uint(field), uv * float(period), period).z;
        }
        // Folding noise at zero leaves sharp winding troughs between round ribs.
        vec3 noise = gradient_noise(key + 4u, (uv + bend) * float(period), period);
        float folded = sqrt(noise.z * noise.z + 0.01);
        creases.xy += 0.2 * pow(0.85, float(octave)) * noise.xy * noise.z / folded;
        creases.z += pow(0.62, float(octave)) * (folded - 0.8);
        creases.w += pow(0.42, float(octave)) * noise.z;
        bend += 0.02 * noise.yx / float(period);
    }
    imageStore(ground_mottle, texel, mottle);
    imageStore(ground_creases, texel, creases);
}
